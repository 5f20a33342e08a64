package pthread

// Robust mutexes. A thread lists those that it holds, and marks and releases them when it ends.

import (
	"slices"

	"cxgo-rs/runtime-go/libc"
)

// robustMutex is a flag in a mutex's kind.
const robustMutex = 16

// The health of a robust mutex, which only its holder touches.
const consistent, ownerDied, abandoned, unrecoverable = 0, 1, 2, 3

func (m *Mutex) claimRobust() int32 {
	// Go's callers share the main thread, whose end they do not report.
	if !isGoCaller() {
		t := current()
		t.robust = append(t.robust, m)
		t.cleanUpAfterGoroutine()
	}
	switch m.health {
	case abandoned:
		m.health = ownerDied
		return libc.EOWNERDEAD
	case unrecoverable:
		MutexUnlock(m)
		return libc.ENOTRECOVERABLE
	}
	return 0
}

func (m *Mutex) releaseRobust() {
	if m.health == ownerDied {
		m.health = unrecoverable
	}
	if !isGoCaller() {
		t := current()
		t.robust = slices.DeleteFunc(t.robust, func(held *Mutex) bool { return held == m })
	}
}

func (t *thread) abandonRobust() {
	for _, m := range slices.Clone(t.robust) {
		m.health, m.depth = abandoned, 0
		MutexUnlock(m)
	}
}

// MutexConsistent says that what a dead owner left has been repaired.
func MutexConsistent(m *Mutex) int32 {
	if !callerOwns(&m.owner) || m.health != ownerDied {
		return libc.EINVAL
	}
	m.health = consistent
	return 0
}

func MutexAttrGetRobust(a *MutexAttr, robust *int32) int32 { return put(robust, int32(a.robust)) }
func MutexAttrSetRobust(a *MutexAttr, robust int32) int32  { return set(&a.robust, robust, 1) }
