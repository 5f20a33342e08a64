package fd

// RLIMIT_NOFILE. It bounds C's numbers, and the system's own limit stays higher, since Go needs
// descriptors too.

import "sync"

// maxLimit bounds the table, whatever the system allows.
const maxLimit = 1 << 20

var limits struct {
	sync.Mutex
	soft, hard uint64
	known      bool
}

// lockLimits returns with the limits known.
func lockLimits() {
	if limits.Lock(); !limits.known {
		limits.soft, limits.hard = inheritedLimits()
		limits.known = true
	}
}

// Limits returns the soft and the hard limit.
func Limits() (soft, hard uint64) {
	lockLimits()
	defer limits.Unlock()
	return min(limits.soft, maxLimit), min(limits.hard, maxLimit)
}

// Limit is one more than the highest descriptor that can be made.
func Limit() int32 {
	soft, _ := Limits()
	return int32(soft)
}
