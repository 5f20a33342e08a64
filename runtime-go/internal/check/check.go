// Package check is the assertion of the tests that call POSIX functions.
package check

import (
	"testing"

	"cxgo-rs/runtime-go/libc"
)

// Equal ends the test unless got is want, and shows errno, which usually says why.
func Equal[T comparable](t *testing.T, got, want T) {
	t.Helper()
	if got != want {
		t.Fatalf("got %v, want %v (errno %d)", got, want, *libc.Errno())
	}
}
