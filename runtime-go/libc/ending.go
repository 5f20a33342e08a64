package libc

// The values that a library panics with where a program would end.

import "strconv"

// ExitError is the panic of a library that calls exit or one of its relatives.
type ExitError struct{ Status int }

func (e *ExitError) Error() string {
	return "the C library called exit(" + strconv.Itoa(e.Status) + ")"
}

// AbortError is the panic of a library that calls abort.
type AbortError struct{}

func (*AbortError) Error() string { return "the C library called abort()" }

// AssertionError is the panic of a library in which an assertion fails.
type AssertionError struct {
	Assertion, Function, File string
	Line                      int
}

func (e *AssertionError) Error() string {
	return e.File + ":" + strconv.Itoa(e.Line) + ": " + e.Function + ": Assertion `" + e.Assertion + "' failed."
}

// spareHost keeps a library from ending the Go program that called it.
func spareHost(cause error) {
	if IsVisiting() {
		panic(cause)
	}
}
