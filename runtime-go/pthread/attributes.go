package pthread

// Attribute objects and scheduling. Only the detach state, a mutex's kind and robustness, and a
// condition's clock have an effect. The rest are checked and remembered: Go sizes stacks and schedules
// goroutines itself.

import (
	"runtime"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// Attr is pthread_attr_t.
type Attr struct {
	detached, explicitScheduling, policy uint8
	priority                             int32
	stack                                uintptr
	stackSize, guardSize                 uint64
	_                                    [3]uint64
}

// MutexAttr is pthread_mutexattr_t.
type MutexAttr struct {
	_                              [0]int32
	kind, shared, protocol, robust uint8
}

// CondAttr is pthread_condattr_t.
type CondAttr struct {
	_                   [0]int32
	clock, shared, _, _ uint8
}

// RWLockAttr is pthread_rwlockattr_t.
type RWLockAttr struct {
	_            [0]int64
	kind, shared uint8
	_            [6]uint8
}

// BarrierAttr is pthread_barrierattr_t.
type BarrierAttr struct {
	_               [0]int32
	shared, _, _, _ uint8
}

// SchedParam is struct sched_param.
type SchedParam struct{ Sched_priority int32 }

// CPUSet is cpu_set_t.
type CPUSet struct{ Bits [16]uint64 }

const minStackSize, defaultStackSize, defaultGuardSize = 16384, 8 << 20, 4096

func set(field *uint8, value, highest int32) int32 {
	if value < 0 || value > highest {
		return libc.EINVAL
	}
	*field = uint8(value)
	return 0
}

func put[T any](destination *T, value T) int32 {
	*destination = value
	return 0
}

func AttrInit(a *Attr) int32 {
	return put(a, Attr{stackSize: defaultStackSize, guardSize: defaultGuardSize})
}

func AttrSetStackSize(a *Attr, size uint64) int32 { return AttrSetStack(a, a.stack, size) }

func AttrSetStack(a *Attr, stack uintptr, size uint64) int32 {
	if size < minStackSize {
		return libc.EINVAL
	}
	a.stack, a.stackSize = stack, size
	return 0
}

func AttrGetStack(a *Attr, stack *uintptr, size *uint64) int32 {
	*stack, *size = a.stack, a.stackSize
	return 0
}

// AttrSetScope accepts only PTHREAD_SCOPE_SYSTEM, as Linux does.
func AttrSetScope(a *Attr, scope int32) int32 {
	if scope == 1 {
		return libc.ENOTSUP
	}
	return failIf(scope != 0, libc.EINVAL)
}

func AttrGetScope(a *Attr, scope *int32) int32       { return put(scope, 0) }
func AttrGetStackSize(a *Attr, size *uint64) int32   { return put(size, a.stackSize) }
func AttrGetGuardSize(a *Attr, size *uint64) int32   { return put(size, a.guardSize) }
func AttrSetGuardSize(a *Attr, size uint64) int32    { return put(&a.guardSize, size) }
func AttrGetSchedParam(a *Attr, p *SchedParam) int32 { return put(p, SchedParam{a.priority}) }
func AttrSetSchedParam(a *Attr, p *SchedParam) int32 { return put(&a.priority, p.Sched_priority) }

// GetAttr fails with ENOSYS. Its callers want the stack's bounds, and a goroutine's stack moves.
func GetAttr(id uint64, a *Attr) int32 { return libc.ENOSYS }

func AttrDestroy(a *Attr) int32                   { return 0 }
func AttrGetDetachState(a *Attr, v *int32) int32  { return put(v, int32(a.detached)) }
func AttrSetDetachState(a *Attr, v int32) int32   { return set(&a.detached, v, 1) }
func AttrGetInheritSched(a *Attr, v *int32) int32 { return put(v, int32(a.explicitScheduling)) }
func AttrSetInheritSched(a *Attr, v int32) int32  { return set(&a.explicitScheduling, v, 1) }
func AttrGetSchedPolicy(a *Attr, v *int32) int32  { return put(v, int32(a.policy)) }
func AttrSetSchedPolicy(a *Attr, v int32) int32   { return set(&a.policy, v, 2) }

func MutexAttrInit(a *MutexAttr) int32                  { return put(a, MutexAttr{}) }
func MutexAttrDestroy(a *MutexAttr) int32               { return 0 }
func MutexAttrGetType(a *MutexAttr, v *int32) int32     { return put(v, int32(a.kind)) }
func MutexAttrSetType(a *MutexAttr, v int32) int32      { return set(&a.kind, v, adaptiveMutex) }
func MutexAttrGetShared(a *MutexAttr, v *int32) int32   { return put(v, int32(a.shared)) }
func MutexAttrSetShared(a *MutexAttr, v int32) int32    { return set(&a.shared, v, 1) }
func MutexAttrGetProtocol(a *MutexAttr, v *int32) int32 { return put(v, int32(a.protocol)) }
func MutexAttrSetProtocol(a *MutexAttr, v int32) int32  { return set(&a.protocol, v, 2) }

func CondAttrInit(a *CondAttr) int32                { return put(a, CondAttr{}) }
func CondAttrDestroy(a *CondAttr) int32             { return 0 }
func CondAttrGetClock(a *CondAttr, v *int32) int32  { return put(v, int32(a.clock)) }
func CondAttrSetClock(a *CondAttr, v int32) int32   { return set(&a.clock, v, monotonicClock) }
func CondAttrGetShared(a *CondAttr, v *int32) int32 { return put(v, int32(a.shared)) }
func CondAttrSetShared(a *CondAttr, v int32) int32  { return set(&a.shared, v, 1) }

func RWLockAttrInit(a *RWLockAttr) int32                { return put(a, RWLockAttr{}) }
func RWLockAttrDestroy(a *RWLockAttr) int32             { return 0 }
func RWLockAttrGetKind(a *RWLockAttr, v *int32) int32   { return put(v, int32(a.kind)) }
func RWLockAttrSetKind(a *RWLockAttr, v int32) int32    { return set(&a.kind, v, 2) }
func RWLockAttrGetShared(a *RWLockAttr, v *int32) int32 { return put(v, int32(a.shared)) }
func RWLockAttrSetShared(a *RWLockAttr, v int32) int32  { return set(&a.shared, v, 1) }

func BarrierAttrInit(a *BarrierAttr) int32                { return put(a, BarrierAttr{}) }
func BarrierAttrDestroy(a *BarrierAttr) int32             { return 0 }
func BarrierAttrGetShared(a *BarrierAttr, v *int32) int32 { return put(v, int32(a.shared)) }
func BarrierAttrSetShared(a *BarrierAttr, v int32) int32  { return set(&a.shared, v, 1) }

const otherPolicy, fifoPolicy, roundRobinPolicy, batchPolicy, idlePolicy = 0, 1, 2, 3, 5

// priorityLimit gives a real-time policy's limit. The other policies have only priority 0.
func priorityLimit(policy, limit int32) int32 {
	switch policy {
	case fifoPolicy, roundRobinPolicy:
		return limit
	case otherPolicy, batchPolicy, idlePolicy:
		return 0
	}
	return withErrno(libc.EINVAL)
}

func PriorityMin(policy int32) int32 { return priorityLimit(policy, 1) }
func PriorityMax(policy int32) int32 { return priorityLimit(policy, 99) }

// GetSchedParam gives the default policy, which every thread has.
func GetSchedParam(id uint64, policy *int32, p *SchedParam) int32 {
	*policy, *p = otherPolicy, SchedParam{}
	return 0
}

// SetSchedParam refuses real-time policies, as Linux does for a user without privileges.
func SetSchedParam(id uint64, policy int32, p *SchedParam) int32 {
	if policy == fifoPolicy || policy == roundRobinPolicy {
		return libc.EPERM
	}
	return failIf(policy != otherPolicy || p.Sched_priority != 0, libc.EINVAL)
}

// GetThreadAffinity gives the processors that Go may use, numbered from 0.
func GetThreadAffinity(id, size uint64, set *CPUSet) int32 {
	bytes, count := unsafe.Slice((*byte)(unsafe.Pointer(set)), size), runtime.NumCPU()
	if count > 8*len(bytes) {
		return libc.EINVAL
	}
	clear(bytes)
	for cpu := range count {
		bytes[cpu/8] |= 1 << (cpu % 8)
	}
	return 0
}

func GetAffinity(pid int32, size uint64, set *CPUSet) int32 {
	return withErrno(GetThreadAffinity(0, size, set))
}

// Goroutines cannot be pinned, so these fail with ENOSYS.

func SetThreadAffinity(id, size uint64, set *CPUSet) int32  { return libc.ENOSYS }
func SetAffinity(pid int32, size uint64, set *CPUSet) int32 { return withErrno(libc.ENOSYS) }
func GetCPU() int32                                         { return withErrno(libc.ENOSYS) }

// CPUCount returns the number of processors in set.
func CPUCount(set *CPUSet) (count int32) {
	for _, word := range set.Bits {
		count += libc.Popcount64(word)
	}
	return count
}
