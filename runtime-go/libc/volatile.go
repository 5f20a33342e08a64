package libc

// C's volatile. The compiler carries no value of memory past an atomic operation, and drops no store
// that one could see. The translator keeps a volatile pointer in one word, so that it cannot tear.

import "sync/atomic"

var barrierWord uint32

// Barrier makes the compiler finish the stores before it, and repeat the loads after it.
func Barrier() { atomic.LoadUint32(&barrierWord) }

// Volatile reads *p anew each time it is called.
func Volatile[T any](p *T) T {
	atomic.LoadUint32(&barrierWord)
	return *p
}

// SetVolatile writes *p each time it is called.
func SetVolatile[T any](p *T, value T) {
	*p = value
	atomic.LoadUint32(&barrierWord)
}

// Fenced returns p after a Barrier, for the methods of a volatile bit-field.
func Fenced[T any](p *T) *T {
	atomic.LoadUint32(&barrierWord)
	return p
}
