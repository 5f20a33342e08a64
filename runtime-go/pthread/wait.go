package pthread

// C's synchronisation objects hold only integers, so blocked threads queue elsewhere: in a table
// keyed by the object's address, as in Linux's futexes. Waking never touches the object, which its
// new owner may already have freed.
//
// A library may be called in the bubbles of testing/synctest, where a channel must not leave the
// bubble that made it. So there each wait has a new channel, and a wait for a lock, which any
// goroutine may hold, has none: like Go's own locks, it blocks on a sync.Mutex.

import (
	"math"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/libc"
)

type waiter struct {
	key            *uint32 // nil once off the queue
	queue          *queue
	previous, next *waiter
	woken          chan struct{} // nil if it waits on gate
	gate           sync.Mutex    // locked from enqueue until it is woken
}

type queue struct {
	sync.Mutex
	// length also counts a thread that is deciding whether to wait, so that wake cannot miss it.
	length      atomic.Int32
	first, last *waiter
	_           [32]byte // fills a cache line
}

var (
	queues       [127]queue
	spareWaiters sync.Pool
)

const everyone = math.MaxInt

func queueOf(key *uint32) *queue {
	return &queues[uintptr(unsafe.Pointer(key))%uintptr(len(queues))]
}

// waiterKind says what a waiter blocks on. Only a channel can also time out or be cancelled.
type waiterKind bool

const onChannel, onGate waiterKind = false, true

func newWaiter(kind waiterKind) *waiter {
	w, _ := spareWaiters.Get().(*waiter)
	if w == nil {
		w = new(waiter)
	}
	if kind == onGate {
		w.woken = nil
		w.gate.Lock()
	} else if w.woken == nil || !libc.Started() {
		w.woken = make(chan struct{}, 1)
	}
	return w
}

// enqueue joins key's queue if mustWait, which runs under the queue's lock, says so.
func enqueue(key *uint32, kind waiterKind, mustWait func() bool) *waiter {
	q := queueOf(key)
	q.Lock()
	defer q.Unlock()
	q.length.Add(1)
	if !mustWait() {
		q.length.Add(-1)
		return nil
	}
	w := newWaiter(kind)
	w.key, w.queue, w.previous, w.next = key, q, q.last, nil
	if q.last == nil {
		q.first = w
	} else {
		q.last.next = w
	}
	q.last = w
	return w
}

func (q *queue) remove(w *waiter) {
	if w.previous == nil {
		q.first = w.next
	} else {
		w.previous.next = w.next
	}
	if w.next == nil {
		q.last = w.previous
	} else {
		w.next.previous = w.previous
	}
	w.key = nil
	q.length.Add(-1)
}

// wake releases up to count of key's waiters, oldest first.
func wake(key *uint32, count int) {
	if q := queueOf(key); q.length.Load() != 0 {
		q.Lock()
		q.wake(key, count)
		q.Unlock()
	}
}

func (q *queue) wake(key *uint32, count int) {
	for w := q.first; w != nil && count > 0; {
		next := w.next
		if w.key == key {
			if q.remove(w); w.woken != nil {
				w.woken <- struct{}{}
			} else {
				w.gate.Unlock()
			}
			count--
		}
		w = next
	}
}

// leave takes w off its queue, and reports false if it was woken first.
func (w *waiter) leave() bool {
	w.queue.Lock()
	defer w.queue.Unlock()
	if w.key == nil {
		<-w.woken
		return false
	}
	w.queue.remove(w)
	return true
}

// sleep returns 0 once woken, or ETIMEDOUT, or ECANCELED if cancelled closes first.
func (w *waiter) sleep(until deadline, cancelled <-chan struct{}) int32 {
	status := await(w.woken, until, cancelled)
	if status != 0 && !w.leave() {
		status = 0
	}
	spareWaiters.Put(w)
	return status
}

func await(event <-chan struct{}, until deadline, cancelled <-chan struct{}) int32 {
	var expired <-chan time.Time
	if until.at != nil {
		timer := time.NewTimer(until.remaining())
		defer timer.Stop()
		expired = timer.C
	} else if cancelled == nil {
		<-event
		return 0
	}
	select {
	case <-event:
		return 0
	case <-expired:
		return libc.ETIMEDOUT
	case <-cancelled:
		return libc.ECANCELED
	}
}

// waitWhile sleeps if *word still equals value. It returns as sleep does, or EINVAL.
func waitWhile(word *uint32, value uint32, until deadline, cancelled <-chan struct{}) int32 {
	if !until.isValid() {
		return libc.EINVAL
	}
	if w := enqueue(word, onChannel, func() bool { return atomic.LoadUint32(word) == value }); w != nil {
		return w.sleep(until, cancelled)
	}
	return 0
}

// waitForLock is waitWhile for a word that says that a lock is held.
func waitForLock(word *uint32, value uint32, until deadline) int32 {
	if until.at != nil || libc.Started() {
		return waitWhile(word, value, until, nil)
	}
	if w := enqueue(word, onGate, func() bool { return atomic.LoadUint32(word) == value }); w != nil {
		w.gate.Lock()
		w.gate.Unlock()
		spareWaiters.Put(w)
	}
	return 0
}

// deadline is an instant on one of C's clocks. The zero value never comes.
type deadline struct {
	clock int32
	at    *ctime.Timespec
}

const realtimeClock, monotonicClock = 0, 1

func (d deadline) isValid() bool {
	return d.at == nil || uint64(d.at.Tv_nsec) < 1e9 && (d.clock == realtimeClock || d.clock == monotonicClock)
}

func (d deadline) remaining() time.Duration {
	if d.at.Tv_sec < 0 {
		return 0
	}
	var now ctime.Timespec
	ctime.ClockGettime(d.clock, &now)
	return d.at.Duration() - now.Duration()
}
