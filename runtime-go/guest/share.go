package guest

// A library may keep an argument and write to it in later calls. What it has changed in the copy is
// brought back after each call that is given the same object. The rest of the caller's memory is
// not touched, since the library may as well have let go of it.

import (
	"bytes"
	"sync"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

type share struct {
	sync.Mutex
	own, lent, seen []byte
	owner           any
	site            int
}

// shares holds the latest share of each parameter, by the object that the call was given.
var shares = struct {
	sync.RWMutex
	byOwner map[any][]*share
}{byOwner: map[any][]*share{}}

// Shared is a loan whose call must end with Reflect.
type Shared[T any] struct {
	First *T
	*share
}

// Share is Lend for such an argument. owner is nil if the call has no object, and site numbers the parameter.
func Share[T any](term Term, owner any, site int, elements []T) Shared[T] {
	if len(elements) == 0 || !libc.IsOnGoHeap(unsafe.Pointer(&elements[0])) {
		return Shared[T]{First: Lend(term, elements)}
	}
	start, size := copyOf(elements)
	own := memoryOf(elements)
	s := &share{own: own, lent: unsafe.Slice((*byte)(start), len(own)), seen: bytes.Clone(own), owner: owner, site: site}
	s.update(func(other *share) bool { return other.site != site }, s)
	term.register(start, size, s)
	return Shared[T]{(*T)(start), s}
}

// update gives the owner a new list, since Reflect may be reading the old one.
func (s *share) update(stays func(*share) bool, list ...*share) {
	shares.Lock()
	defer shares.Unlock()
	for _, other := range shares.byOwner[s.owner] {
		if stays(other) {
			list = append(list, other)
		}
	}
	if shares.byOwner[s.owner] = list; list == nil {
		delete(shares.byOwner, s.owner)
	}
}

func (s *share) End() {
	s.update(func(other *share) bool { return other != s })
	libc.Free(unsafe.Pointer(&s.lent[0]))
}

// Reflect brings back the bytes that have changed since it last did.
func (s *share) Reflect() {
	if s == nil {
		return
	}
	s.Lock()
	defer s.Unlock()
	const chunk = 1024
	for start := 0; start < len(s.own); start += chunk {
		end := min(start+chunk, len(s.own))
		if bytes.Equal(s.lent[start:end], s.seen[start:end]) {
			continue
		}
		for i, value := range s.lent[start:end] {
			if value != s.seen[start+i] {
				s.seen[start+i], s.own[start+i] = value, value
			}
		}
	}
}

// Reflect does so for all that was shared with owner.
func Reflect(owner any) {
	shares.RLock()
	list := shares.byOwner[owner]
	shares.RUnlock()
	for _, s := range list {
		s.Reflect()
	}
}
