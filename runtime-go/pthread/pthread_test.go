package pthread

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"unsafe"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/internal/oracle"
	"cxgo-rs/runtime-go/libc"
)

func expect[T comparable](t *testing.T, what string, got, want T) {
	t.Helper()
	if got != want {
		t.Errorf("%s: got %v, want %v", what, got, want)
	}
}

func spawn(body func()) (id uint64) {
	Create(&id, nil, func(uintptr) uintptr { body(); return 0 }, 0)
	return id
}

const crowd = 6

func inThreads(body func()) {
	var ids [crowd]uint64
	for i := range ids {
		ids[i] = spawn(body)
	}
	for _, id := range ids {
		Join(id, nil)
	}
}

// inGoroutines calls body as the Go users of a translated library would.
func inGoroutines(body func()) {
	var group sync.WaitGroup
	for range crowd {
		group.Add(1)
		go func() { defer group.Done(); body() }()
	}
	group.Wait()
}

func soon(clock int32) *ctime.Timespec {
	var now ctime.Timespec
	ctime.ClockGettime(clock, &now)
	later := ctime.TimespecOf(now.Duration() + 2e6)
	return &later
}

func layout[T any]() string { return fmt.Sprintln(unsafe.Sizeof(*new(T)), unsafe.Alignof(*new(T))) }

func TestLayoutsAreGlibcs(t *testing.T) {
	want := oracle.Run(t, `#include <pthread.h>
		#include <semaphore.h>
		#include <stdio.h>
		#define L(T) printf("%zu %zu\n", sizeof(T), _Alignof(T));
		int main(void) {
			L(pthread_mutex_t) L(pthread_cond_t) L(pthread_rwlock_t) L(pthread_barrier_t) L(sem_t) L(pthread_attr_t)
			L(pthread_mutexattr_t) L(pthread_condattr_t) L(pthread_rwlockattr_t) L(pthread_barrierattr_t) L(cpu_set_t)
		}`, nil)
	expect(t, "sizes and alignments", layout[Mutex]()+layout[Cond]()+layout[RWLock]()+layout[Barrier]()+layout[Semaphore]()+layout[Attr]()+
		layout[MutexAttr]()+layout[CondAttr]()+layout[RWLockAttr]()+layout[BarrierAttr]()+layout[CPUSet](), string(want))
}

func TestJoinAndDetach(t *testing.T) {
	var id uint64
	var result uintptr
	var gate Semaphore
	Create(&id, nil, func(argument uintptr) uintptr {
		expect(t, "self", Equal(Self(), id), 1)
		SemWait(&gate)
		return argument + 1
	}, 41)
	expect(t, "tryjoin", TryJoin(id, nil), libc.EBUSY)
	expect(t, "timedjoin", TimedJoin(id, nil, soon(realtimeClock)), libc.ETIMEDOUT)
	var name [16]byte
	expect(t, "setname", SetName(id, "worker"), 0)
	expect(t, "getname", GetName(id, name[:], 16), 0)
	expect(t, "name", libc.Text(name[:]), "worker")
	SemPost(&gate)
	expect(t, "join", Join(id, &result), 0)
	expect(t, "result", result, 42)
	expect(t, "second join", Join(id, nil), libc.ESRCH)
	expect(t, "joining oneself", Join(Self(), nil), libc.EDEADLK)

	var attributes Attr
	AttrInit(&attributes)
	expect(t, "a tiny stack", AttrSetStackSize(&attributes, 1), libc.EINVAL)
	expect(t, "a bad detach state", AttrSetDetachState(&attributes, 2), libc.EINVAL)
	AttrSetDetachState(&attributes, 1)
	Create(&id, &attributes, func(uintptr) uintptr { return uintptr(SemWait(&gate)) }, 0)
	expect(t, "joining a detached thread", Join(id, nil), libc.EINVAL)
	expect(t, "detaching it again", Detach(id), libc.EINVAL)
	SemPost(&gate)
}

func TestExitRunsCleanupsThenDestructors(t *testing.T) {
	var order []uintptr
	record := func(value uintptr) { order = append(order, value) }
	var key uint32
	KeyCreate(&key, func(value uintptr) {
		record(value)
		SetSpecific(key, value+1)
	})
	SetSpecific(key, 99)
	var result uintptr
	Join(spawn(func() {
		expect(t, "a new thread's value", GetSpecific(key), 0)
		SetSpecific(key, 10)
		CleanupPush(record, 2)
		CleanupPush(record, 1)
		CleanupPush(record, 0)
		CleanupPop(0)
		Exit(7)
	}), &result)
	expect(t, "result", result, 7)
	expect(t, "order", slices.Equal(order, []uintptr{1, 2, 10, 11, 12, 13}), true)
	KeyDelete(key)
	expect(t, "a deleted key", SetSpecific(key, 1), libc.EINVAL)
	KeyCreate(&key, nil)
	expect(t, "a reused key", GetSpecific(key), 0)
}

func TestProcessOutlivesMainThread(t *testing.T) {
	if os.Getenv("PTHREAD_TEST_CHILD") != "" {
		libc.Start()
		first := Self()
		spawn(func() {
			var result uintptr
			Join(first, &result)
			fmt.Print("main gave ", result)
		})
		Exit(5)
	}
	child := exec.Command(os.Args[0], "-test.run=ProcessOutlives")
	child.Env = append(os.Environ(), "PTHREAD_TEST_CHILD=1")
	output, _ := child.Output()
	if child.ProcessState == nil {
		t.Skip("cannot run the test binary again")
	}
	expect(t, "output", string(output), "main gave 5")
}

func TestLocksExclude(t *testing.T) {
	normal, recursive, checked := (*Mutex)(libc.Calloc(1, 40)), &Mutex{Kind: recursiveMutex}, &Mutex{Kind: checkedMutex}
	var rw RWLock
	var spin int32
	semaphore := Semaphore{value: 1}
	for name, lock := range map[string][2]func(){
		"normal":    {func() { MutexLock(normal) }, func() { MutexUnlock(normal) }},
		"checked":   {func() { MutexLock(checked) }, func() { MutexUnlock(checked) }},
		"recursive": {func() { MutexLock(recursive); MutexLock(recursive); MutexUnlock(recursive) }, func() { MutexUnlock(recursive) }},
		"rwlock":    {func() { ReadLock(&rw); Yield(); RWUnlock(&rw); WriteLock(&rw) }, func() { RWUnlock(&rw) }},
		"spin":      {func() { SpinLock(&spin) }, func() { SpinUnlock(&spin) }},
		"semaphore": {func() { SemWait(&semaphore) }, func() { SemPost(&semaphore) }},
	} {
		const rounds = 500
		var total atomic.Int32
		for _, run := range []func(func()){inThreads, inGoroutines} {
			run(func() {
				for range rounds {
					lock[0]()
					before := total.Load()
					Yield()
					total.Store(before + 1)
					lock[1]()
				}
			})
		}
		expect(t, name, total.Load(), 2*crowd*rounds)
	}
}

func TestLockErrors(t *testing.T) {
	var attributes MutexAttr
	var m Mutex
	var rw RWLock
	MutexAttrSetType(&attributes, checkedMutex)
	MutexInit(&m, &attributes)
	expect(t, "unlocking a free mutex", MutexUnlock(&m), libc.EPERM)
	expect(t, "waiting without the mutex", CondWait(new(Cond), &m), libc.EPERM)
	MutexLock(&m)
	ReadLock(&rw)
	expect(t, "relocking", MutexLock(&m), libc.EDEADLK)
	expect(t, "destroying", MutexDestroy(&m), libc.EBUSY)
	inThreads(func() {
		expect(t, "another's unlock", MutexUnlock(&m), libc.EPERM)
		expect(t, "trylock", MtxTryLock(&m), 1)
		expect(t, "timedlock", MutexTimedLock(&m, soon(realtimeClock)), libc.ETIMEDOUT)
		expect(t, "a bad deadline", MutexTimedLock(&m, &ctime.Timespec{Tv_nsec: 1e9}), libc.EINVAL)
		expect(t, "a second reader", TryReadLock(&rw)+RWUnlock(&rw), 0)
		expect(t, "a writer", TimedWriteLock(&rw, soon(realtimeClock)), libc.ETIMEDOUT)
		expect(t, "semaphore", SemTimedWait(new(Semaphore), soon(realtimeClock)), -1)
		expect(t, "errno", *libc.Errno(), libc.ETIMEDOUT)
	})
	expect(t, "timed wait", CondTimedWait(&Cond{Clock: monotonicClock}, &m, soon(monotonicClock)), libc.ETIMEDOUT)
	expect(t, "unlock", MutexUnlock(&m), 0)
	RWUnlock(&rw)
	WriteLock(&rw)
	expect(t, "the writer reading", ReadLock(&rw), libc.EDEADLK)
	RWUnlock(&rw)
}

func TestConditionLosesNoSignal(t *testing.T) {
	var m Mutex
	var filled, emptied Cond
	slot, sum := 0, 0
	consumers := spawn(func() {
		inThreads(func() {
			MutexLock(&m)
			for range 200 {
				for slot == 0 {
					CondWait(&filled, &m)
				}
				sum, slot = sum+slot, 0
				CondBroadcast(&emptied)
			}
			MutexUnlock(&m)
		})
	})
	const items = 200 * crowd
	for item := 1; item <= items; item++ {
		MutexLock(&m)
		for slot != 0 {
			CondWait(&emptied, &m)
		}
		slot = item
		MutexUnlock(&m)
		CondSignal(&filled)
	}
	Join(consumers, nil)
	expect(t, "sum", sum, items*(items+1)/2)
}

func TestBarrierAndOnce(t *testing.T) {
	var barrier Barrier
	var once uint32
	var arrived, serial atomic.Int32
	BarrierInit(&barrier, nil, crowd)
	Join(spawn(func() { Once(&once, func() { Exit(0) }) }), nil)
	runs := 0
	inThreads(func() {
		Once(&once, func() { Yield(); runs++ })
		expect(t, "runs", runs, 1)
		for round := int32(1); round <= 100; round++ {
			arrived.Add(1)
			serial.Add(-BarrierWait(&barrier))
			expect(t, "all arrived", arrived.Load() >= round*crowd, true)
		}
	})
	expect(t, "serial threads", serial.Load(), 100)
}

func TestCancelWhileWaiting(t *testing.T) {
	m := Mutex{Kind: checkedMutex}
	id := spawn(func() {
		MutexLock(&m)
		CleanupPush(func(uintptr) { expect(t, "unlock in the cleanup", MutexUnlock(&m), 0) }, 0)
		CondWait(new(Cond), &m)
	})
	var result uintptr
	Cancel(id)
	Join(id, &result)
	expect(t, "result", result, cancelledResult)
	expect(t, "trylock", MutexTryLock(&m)+MutexUnlock(&m), 0)
}

func TestC11Results(t *testing.T) {
	var id uint64
	var result int32
	ThrdCreate(&id, func(uintptr) int32 { ThrdExit(-3); return 0 }, 0)
	expect(t, "join", ThrdJoin(id, &result), 0)
	expect(t, "result", result, -3)
	expect(t, "a bad sleep", ThrdSleep(&ctime.Timespec{Tv_nsec: -1}, nil), -2)
}
