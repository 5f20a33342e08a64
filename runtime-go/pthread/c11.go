package pthread

// C11's <threads.h>: the POSIX functions with other result codes.

import (
	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/libc"
)

func c11(status int32) int32 {
	const success, busy, failure, timedOut = 0, 1, 2, 4
	switch status {
	case 0:
		return success
	case libc.EBUSY:
		return busy
	case libc.ETIMEDOUT:
		return timedOut
	}
	return failure
}

func ThrdCreate[A any](id *uint64, start func(A) int32, argument A) int32 {
	return c11(Create(id, nil, func(argument A) uintptr { return uintptr(start(argument)) }, argument))
}

func ThrdJoin(id uint64, result *int32) int32 {
	var word uintptr
	status := Join(id, &word)
	if status == 0 && result != nil {
		*result = int32(word)
	}
	return c11(status)
}

// ThrdSleep returns -1 if a signal ended the sleep and -2 on other failures, and leaves errno alone.
func ThrdSleep(duration, remaining *ctime.Timespec) int32 {
	status := ctime.ClockNanosleep(realtimeClock, 0, duration, remaining)
	if status == libc.EINTR {
		return -1
	}
	return failIf(status != 0, -2)
}

func ThrdDetach(id uint64) int32 { return c11(Detach(id)) }
func ThrdExit(result int32)      { Exit(uintptr(result)) }
func ThrdYield()                 { Yield() }

// MtxInit relies on mtx_recursive being the bit of PTHREAD_MUTEX_RECURSIVE.
func MtxInit(m *Mutex, kind int32) int32 {
	return MutexInit(m, &MutexAttr{kind: uint8(kind & recursiveMutex)})
}

func MtxLock(m *Mutex) int32                             { return c11(MutexLock(m)) }
func MtxTryLock(m *Mutex) int32                          { return c11(MutexTryLock(m)) }
func MtxTimedLock(m *Mutex, until *ctime.Timespec) int32 { return c11(MutexTimedLock(m, until)) }
func MtxUnlock(m *Mutex) int32                           { return c11(MutexUnlock(m)) }
func MtxDestroy(m *Mutex)                                {}

func CndInit(c *Cond) int32           { return CondInit(c, nil) }
func CndWait(c *Cond, m *Mutex) int32 { return c11(CondWait(c, m)) }
func CndDestroy(c *Cond)              {}

func CndTimedWait(c *Cond, m *Mutex, until *ctime.Timespec) int32 {
	return c11(CondTimedWait(c, m, until))
}

func CallOnce(state *uint32, routine func()) { Once(state, routine) }

func TssCreate(key *uint32, destructor func(uintptr)) int32 { return c11(KeyCreate(key, destructor)) }
func TssSet(key uint32, value uintptr) int32                { return c11(SetSpecific(key, value)) }
func TssDelete(key uint32)                                  { KeyDelete(key) }
