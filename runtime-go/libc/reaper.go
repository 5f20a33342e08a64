package libc

// Go does not tell when a goroutine ends. So once enough new ones have got an identity, the end of a
// visit lists the live goroutines, and ends the identities of all others.

import (
	"runtime"
	"sync"
	"sync/atomic"
	"time"
)

const (
	// An identity without a finalizer holds only a little memory.
	minVisitorsPerReap = 1024
	// A finalizer may free a slot in a table as small as smallTable, such as lmdb's of readers.
	maxClaimantsPerReap, smallTable = 32, 126
	// finalizerPatience bounds the wait for a finalizer, which may need a lock that the waiter holds.
	finalizerPatience = 100 * time.Millisecond
)

var reaper struct {
	sync.RWMutex                           // locked during a reap
	isOverdue                 atomic.Bool  // a claimant keeps trying
	lastSecond                atomic.Int64 // of the last reap, in Unix time
	isRunning                 atomic.Bool
	newVisitors, newClaimants atomic.Int64 // since the last reap
	finalizersLeft            atomic.Int64 // by the last reap
	unfinished                atomic.Int64 // finalizers that have begun
}

// IsVisitor reports whether the identity is that of a library's caller.
func (i *Identity) IsVisitor() bool { return i.isVisitor }

// SetFinalizer has finalizer run as this thread, some time after its goroutine has ended.
func (i *Identity) SetFinalizer(finalizer func()) {
	identities.Lock()
	defer identities.Unlock()
	i.finalizer = finalizer
	i.countAsClaimant()
}

func (i *Identity) countAsClaimant() {
	if !i.isClaimant {
		i.isClaimant = true
		reaper.newClaimants.Add(1)
	}
}

// AwaitReaper is for a thread that may be about to claim what finalizers free. Waiting keeps a
// burst of goroutines from outrunning them, and counting brings a reap even if every claim fails.
func (i *Identity) AwaitReaper() {
	for reaper.isRunning.Load() {
		reaper.RLock()
		reaper.RUnlock()
		runtime.Gosched()
	}
	if i.isClaimant && reaper.finalizersLeft.Load() >= smallTable/2 && time.Now().Unix() != reaper.lastSecond.Load() {
		reaper.isOverdue.Store(true)
	}
	i.countAsClaimant()
}

// isReapDue spaces reaps by their cost, which grows with the number of goroutines, as far as a small table allows.
func isReapDue() bool {
	visitors, claimants := reaper.newVisitors.Load(), reaper.newClaimants.Load()
	if claimants == 0 && visitors < minVisitorsPerReap {
		return reaper.isOverdue.Load()
	}
	goroutines, left := int64(runtime.NumGoroutine()), reaper.finalizersLeft.Load()
	allowed := min(goroutines/16, maxClaimantsPerReap, (smallTable-left)/2)
	if left > smallTable {
		allowed = left / 4
	}
	return claimants > allowed || visitors >= max(minVisitorsPerReap, 4*goroutines) || reaper.isOverdue.Load()
}

func reapIfDue() {
	if isReapDue() && !reaper.isRunning.Swap(true) {
		reaper.Lock()
		defer reaper.Unlock()
		defer reaper.isRunning.Store(false)
		for _, identity := range takeEndedIdentities() {
			identity.finalize()
		}
	}
}

// takeEndedIdentities releases those without a finalizer, and returns the others.
func takeEndedIdentities() (ended []*Identity) {
	// A goroutine that runs Go's finalizers is listed only while it does, so an identity has to be unused as well.
	uses := map[*Identity]uint64{}
	identities.Lock()
	reaper.isOverdue.Store(false)
	reaper.lastSecond.Store(time.Now().Unix())
	reaper.newVisitors.Store(0)
	reaper.newClaimants.Store(0)
	for _, identity := range identities.byGoroutine {
		if identity.isVisitor {
			uses[identity] = identity.uses.Load()
		}
	}
	identities.Unlock()

	live := liveGoroutines()

	identities.Lock()
	defer identities.Unlock()
	var finalizersLeft int64
	for identity, before := range uses {
		if live[identity.goroutine] || identity.uses.Load() != before || identities.byGoroutine[identity.goroutine] != identity {
			finalizersLeft += int64(BoolToInt(identity.finalizer != nil))
		} else if identity.leaveTable(); identity.finalizer == nil {
			identity.release()
		} else {
			ended = append(ended, identity)
		}
	}
	reaper.finalizersLeft.Store(finalizersLeft)
	return ended
}

// finalize gives the finalizer a goroutine that it may end or block. It drops a panic, such as
// exit's, since the caller that it was meant for is gone.
func (i *Identity) finalize() {
	runningThreads.Add(1)
	isAnotherStuck := reaper.unfinished.Add(1) > 1
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer reaper.unfinished.Add(-1)
		defer func() { recover() }()
		t := newThread(i, nil, nil)
		t.isVisit = true
		t.run(i.finalizer)
	}()
	if isAnotherStuck {
		runtime.Gosched()
		return
	}
	patience := time.NewTimer(finalizerPatience)
	defer patience.Stop()
	select {
	case <-done:
	case <-patience.C:
	}
}
