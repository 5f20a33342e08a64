// Package registry lets a C struct own a Go value. The struct may lie in memory
// that the collector does not scan, so it holds a number.
package registry

import (
	"sync"
	"sync/atomic"
)

// Ref names a value. Its zero names none.
type Ref[T any] uint64

var (
	values sync.Map
	last   atomic.Uint64
)

// New keeps a value until Release.
func New[T any](value *T) Ref[T] {
	number := last.Add(1)
	values.Store(number, value)
	return Ref[T](number)
}

// Get returns the value, or nil.
func (r Ref[T]) Get() *T {
	stored, _ := values.Load(uint64(r))
	value, _ := stored.(*T)
	return value
}

// Release drops the value.
func (r *Ref[T]) Release() {
	values.Delete(uint64(*r))
	*r = 0
}
