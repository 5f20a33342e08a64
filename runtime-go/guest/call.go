// Package guest is the border between a translated library and its Go callers.
// Only the library's generated API uses it.
package guest

import (
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// The values that a library panics with in place of ending the program.
type (
	ExitError      = libc.ExitError
	AbortError     = libc.AbortError
	AssertionError = libc.AssertionError
)

// Call is one call of the API.
type Call struct {
	visit   libc.Visit
	globals unsafe.Pointer // those of the call around this one
	brief   int            // how many brief loans that call has
}

// Enter starts a call, which the same function must Leave.
func Enter() Call {
	visit := libc.BeginVisit()
	if visit.IsOutermost() {
		gate.enter()
	}
	return Call{visit, visit.Thread().Globals, len(visit.Thread().Borrowed)}
}

// Leave ends the call and its brief loans.
func (c Call) Leave() {
	thread := c.visit.Thread()
	for _, end := range thread.Borrowed[c.brief:] {
		end.End()
	}
	clear(thread.Borrowed[c.brief:])
	thread.Borrowed, thread.Globals = thread.Borrowed[:c.brief], c.globals
	c.visit.End()
	if c.visit.IsOutermost() {
		gate.leave()
		kept.sweepIfDue()
	}
}

// Callback is one call from the library back into Go.
type Callback struct{}

// CallBack starts a callback, which the same function must Return from.
func CallBack() Callback { return Callback{} }

// Return goes back into the library.
func (Callback) Return() {}
