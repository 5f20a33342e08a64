package libc

// A goroutine that calls a library's API is one C thread from call to call. Its labels cannot say
// which, since they are the host's between calls and new goroutines inherit them. So its identity
// is found by its number. That takes microseconds, and a visit does it only when C needs to know.

import (
	"sync"
	"sync/atomic"
	"unsafe"
)

// Identity is the state of a C thread that lasts as long as its goroutine.
type Identity struct {
	// Data belongs to package pthread.
	Data any

	errno       int32            // while no Thread has loaded it
	locale      *Locale          // nil for the global one
	locals      []unsafe.Pointer // the thread's copy of each ThreadLocal
	message     unsafe.Pointer   // messageSize bytes, or nil
	jump        *longJump        // the latest to have left a visit
	boundOwners []*lockOwner

	goroutine  uint64    // 0 if it is not in the table
	shadowed   *Identity // the goroutine's own, during RunThread
	isVisitor  bool      // only the reaper finds its end
	isClaimant bool      // it has, or may want, something for a finalizer to free
	finalizer  func()
	// uses changes when a visit finds it and when that ends.
	uses atomic.Uint64
}

const messageSize = 32

var (
	mainMessage  [messageSize]byte
	mainIdentity = Identity{message: unsafe.Pointer(&mainMessage)}

	identities struct {
		sync.Mutex
		byGoroutine map[uint64]*Identity
	}

	// savedErrnos counts the identities whose errno is not 0. Without any, a visit knows its own.
	savedErrnos atomic.Int64
)

// CurrentIdentity returns that of CurrentThread.
func CurrentIdentity() *Identity { return CurrentThread().Identity() }

// Identity must be called on the thread's own goroutine.
func (t *Thread) Identity() *Identity {
	if t.identity == nil {
		t.identity = goroutineIdentity()
	}
	return t.identity
}

func goroutineIdentity() *Identity {
	goroutine := goroutineID()
	identities.Lock()
	defer identities.Unlock()
	identity := identities.byGoroutine[goroutine]
	if identity == nil {
		identity = &Identity{isVisitor: true}
		identity.enterTable(goroutine)
		reaper.newVisitors.Add(1)
	}
	identity.uses.Add(1)
	return identity
}

// register lets visits from the calling goroutine find the identity of a thread that is no visit.
func (i *Identity) register() {
	if i.goroutine == 0 {
		goroutine := goroutineID()
		identities.Lock()
		defer identities.Unlock()
		i.enterTable(goroutine)
	}
}

// enterTable needs the table's lock.
func (i *Identity) enterTable(goroutine uint64) {
	if identities.byGoroutine == nil {
		identities.byGoroutine = map[uint64]*Identity{}
	}
	i.goroutine, i.shadowed = goroutine, identities.byGoroutine[goroutine]
	identities.byGoroutine[goroutine] = i
}

// leaveTable needs the table's lock.
func (i *Identity) leaveTable() {
	if i.shadowed != nil {
		identities.byGoroutine[i.goroutine] = i.shadowed
	} else {
		delete(identities.byGoroutine, i.goroutine)
	}
	i.goroutine = 0
}

func (i *Identity) saveErrno(code int32) {
	if (code != 0) != (i.errno != 0) {
		savedErrnos.Add(int64(BoolToInt(code != 0) - BoolToInt(i.errno != 0)))
	}
	i.errno = code
}

func (i *Identity) release() {
	if i.goroutine != 0 {
		identities.Lock()
		i.leaveTable()
		identities.Unlock()
	}
	i.saveErrno(0)
	i.unbindOwners()
	if i.takeJump(0) != nil {
		jumpsUnderWay.Add(-1)
	}
	for _, local := range i.locals {
		Free(local)
	}
	Free(i.message)
}
