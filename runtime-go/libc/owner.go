package libc

// The owners of locks that record one. A lock holds a token, which stands for one Thread, so a lock
// that is released before Go code runs again needs no identity. Otherwise the token is bound to
// the identity, for as long as any lock has it.

import (
	"slices"
	"sync"
	"sync/atomic"
)

type lockOwner struct {
	token    uint64 // odd
	locks    int
	identity *Identity            // nil unless bound
	_        [cacheLine - 24]byte // keeps other threads' counts out of the line
}

var (
	lastLockToken atomic.Uint64

	boundOwners struct {
		sync.Mutex
		byToken map[uint64]*lockOwner
		count   atomic.Int64
	}
)

func newLockOwner() *lockOwner { return &lockOwner{token: lastLockToken.Add(2) + 1} }

// TakeLock returns the token for a lock that the thread has just acquired.
func (t *Thread) TakeLock() uint64 {
	t.owner.locks++
	return t.owner.token
}

// OwnsLock reports whether a lock with this token was taken by the thread, in any of its visits.
func (t *Thread) OwnsLock(token uint64) bool {
	if token == t.owner.token {
		return true
	}
	_, identity := boundOwner(token)
	return identity != nil && identity == t.Identity()
}

// DropLock undoes the TakeLock of a lock that the thread owns.
func (t *Thread) DropLock(token uint64) {
	owner := t.owner
	if token != owner.token {
		owner, _ = boundOwner(token)
	}
	if owner.locks--; owner.locks == 0 && owner.identity != nil {
		boundOwners.Lock()
		owner.unbind()
		boundOwners.Unlock()
	}
}

func boundOwner(token uint64) (*lockOwner, *Identity) {
	if boundOwners.count.Load() == 0 {
		return nil, nil
	}
	boundOwners.Lock()
	defer boundOwners.Unlock()
	if owner := boundOwners.byToken[token]; owner != nil {
		return owner, owner.identity
	}
	return nil, nil
}

func (o *lockOwner) bind(identity *Identity) {
	boundOwners.Lock()
	defer boundOwners.Unlock()
	if boundOwners.byToken == nil {
		boundOwners.byToken = map[uint64]*lockOwner{}
	}
	o.identity, boundOwners.byToken[o.token] = identity, o
	identity.boundOwners = append(identity.boundOwners, o)
	boundOwners.count.Add(1)
}

// unbind needs the table's lock.
func (o *lockOwner) unbind() {
	o.identity.boundOwners = slices.DeleteFunc(o.identity.boundOwners, func(other *lockOwner) bool { return other == o })
	o.identity = nil
	delete(boundOwners.byToken, o.token)
	boundOwners.count.Add(-1)
}

// unbindOwners leaves the locks of an ended thread to nobody.
func (i *Identity) unbindOwners() {
	for len(i.boundOwners) > 0 {
		boundOwners.Lock()
		i.boundOwners[0].unbind()
		boundOwners.Unlock()
	}
}
