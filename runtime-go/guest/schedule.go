package guest

// When sweeps run. One is due when the loans since the last weigh a fixed share of what that read,
// which bounds both the memory and the time. So that a buffer can be collected soon after the library
// lets go of it, sweeps also follow a new loan, a call that frees, and each of Go's collections, as
// long as those take under a fiftieth of the time.

import (
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

const (
	loanOverhead = 128
	leastWeight  = 512 << 10
	leastBacklog = 4096
	// Early sweeps may take maxAllowance nanoseconds in a row, and then one in earlyShare.
	// Each counts as at least leastCharge.
	maxAllowance, earlyShare, leastCharge = 5e6, 50, 5e4
)

// nanotime, unlike package time, goes on inside testing/synctest.
//
//go:linkname nanotime runtime.nanotime
func nanotime() int64

// Use is one call that may move loans about.
type Use struct{ calls *atomic.Int64 }

// gate counts those calls, and can hold new ones back. Goroutines spread over its counters.
var gate struct {
	sync.Mutex // held while closed
	isClosed   atomic.Bool
	counters   [16]struct {
		_     [120]byte
		calls atomic.Int64
	}
}

// Busy keeps sweeps from running until Done.
func Busy() Use {
	var local byte
	use := Use{&gate.counters[scattered(uintptr(unsafe.Pointer(&local))>>13)>>4].calls}
	if use.calls.Add(1); gate.isClosed.Load() {
		use.wait()
	}
	return use
}

func (u Use) wait() {
	u.calls.Add(-1)
	gate.Lock()
	u.calls.Add(1)
	gate.Unlock()
}

// Done ends the call, and sweeps if that is due.
func (u Use) Done() {
	if u.calls.Add(-1); schedule.isDue.Load() {
		schedule.run()
	}
}

// DoneFreeing is Done for a call that may have freed the owner of a loan.
func (u Use) DoneFreeing() {
	if u.calls.Add(-1); schedule.isDue.Load() || schedule.maySweepEarly.Load() {
		schedule.run()
	}
}

func isIdle() bool {
	for i := range gate.counters {
		if gate.counters[i].calls.Load() != 0 {
			return false
		}
	}
	return true
}

// sweepSchedule is guarded by the lock of the loans.
type sweepSchedule struct {
	isDue, maySweepEarly atomic.Bool

	// weight is what was lent since the last sweep. The next is due at leastWeight plus extraWeight.
	weight, extraWeight uintptr
	// spent is the time that early sweeps have taken, less their share of the time up to checked.
	spent, checked   int64
	followsCollector bool
	backlogLimit     int
}

var schedule sweepSchedule

func (s *sweepSchedule) weigh(size uintptr, isLoan bool) {
	if s.weight += size + loanOverhead; s.weight >= leastWeight+s.extraWeight || isLoan && s.spent < maxAllowance {
		s.isDue.Store(true)
	}
	if !s.followsCollector {
		s.followsCollector = true
		runtime.SetFinalizer(new(*byte), afterCollection)
	}
}

func afterCollection(sentinel **byte) {
	loans.Lock()
	s, now := &schedule, nanotime()
	s.spent, s.checked = max(s.spent-(now-s.checked)/earlyShare, 0), now
	s.followsCollector = len(loans.all) > 0 || s.weight > 0
	follows, sweeps := s.followsCollector, s.followsCollector && s.spent < maxAllowance
	loans.Unlock()
	if follows {
		runtime.SetFinalizer(sentinel, afterCollection)
	}
	if sweeps && !s.sweepIfIdle() {
		s.isDue.Store(true)
	}
}

// run sweeps if no call is under way.
func (s *sweepSchedule) run() bool {
	swept := s.sweepIfIdle()
	if swept && s.isBacklogged() {
		runtime.GC()
		s.sweepIfIdle()
		s.noteBacklog()
	}
	return swept
}

// isBacklogged reports whether many loans may only wait for their holders to be collected. They count
// as live meanwhile, which would put off each collection longer than the last.
func (s *sweepSchedule) isBacklogged() bool {
	loans.Lock()
	defer loans.Unlock()
	holders := len(loans.holders.byAddress)
	return holders > leastBacklog/64 && holders+len(loans.all) > max(s.backlogLimit, leastBacklog)
}

// noteBacklog allows the next one a fixed share of the heap, so that collections stay cheap in all.
func (s *sweepSchedule) noteBacklog() {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	loans.Lock()
	defer loans.Unlock()
	s.backlogLimit = 2*(len(loans.holders.byAddress)+len(loans.all)) + int(live[0].Value.Uint64()/(8*loanOverhead))
}

// sweepIfIdle waits for the calls under way only when a sweep is due, and then a nanosecond for each
// byte at stake, since the caller may itself be inside one of them.
func (s *sweepSchedule) sweepIfIdle() (swept bool) {
	if !gate.TryLock() {
		return false
	}
	defer gate.Unlock()
	s.isDue.Store(false)
	loans.Lock()
	start, weight := nanotime(), s.weight
	isEarly := weight < leastWeight+s.extraWeight
	loans.Unlock()

	gate.isClosed.Store(true)
	defer gate.isClosed.Store(false)
	canSweep := libc.AreRootsKnown()
	for swept = canSweep && isIdle(); canSweep && !swept && !isEarly && nanotime()-start < int64(weight); swept = isIdle() {
		runtime.Gosched()
	}

	loans.Lock()
	defer loans.Unlock()
	if swept = swept && libc.AreRootsKnown(); swept {
		s.weight, s.extraWeight = 0, loans.sweep()/4+uintptr(len(loans.all)+len(loans.holders.byAddress))*loanOverhead/2
	} else if !isEarly {
		loans.merge()
		s.extraWeight = 2 * s.weight
	}
	if isEarly {
		s.spent += max(nanotime()-start, leastCharge)
	}
	s.maySweepEarly.Store(s.spent < maxAllowance && len(loans.all) > 0)
	return swept
}
