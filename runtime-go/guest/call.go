// Package guest is the border between a translated library and its Go callers.
// Only the library's generated API uses it.
package guest

import "cxgo-rs/runtime-go/libc"

// The values that a library panics with in place of ending the program.
type (
	ExitError      = libc.ExitError
	AbortError     = libc.AbortError
	AssertionError = libc.AssertionError
)

// Call is one call of the API.
type Call struct{ visit libc.Visit }

// Enter starts a call, which the same function must Leave.
func Enter() Call { return Call{libc.BeginVisit()} }

// Leave ends the call.
func (c Call) Leave() { c.visit.End() }

// Callback is one call from the library back into Go.
type Callback struct{ callback libc.Callback }

// CallBack starts a callback, whose Return the same function must defer. Until then the goroutine
// is no C thread and has no instance.
func CallBack() Callback { return Callback{libc.BeginCallback()} }

// Return goes back into the library, by a longjmp if the callback has recovered from one.
func (c Callback) Return() { c.callback.End() }
