package cproc

// Waiting for children.

import (
	"time"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/interrupt"
	"cxgo-rs/runtime-go/libc"
)

const noHang = 1

// Wait waits for any child.
func Wait(status *int32) int32 { return Waitpid(-1, status, 0) }

// Waitpid waits for a child to change its state, and returns its number, 0 with WNOHANG, or -1.
func Waitpid(pid int32, status *int32, options int32) int32 { return Wait4(pid, status, options, nil) }

// Wait3 is Wait4 for any child.
func Wait3(status *int32, options int32, usage *csys.Rusage) int32 {
	return Wait4(-1, status, options, usage)
}

// Wait4 is Waitpid that also stores what the child used, unless usage is nil.
func Wait4(pid int32, status *int32, options int32, usage *csys.Rusage) int32 {
	var found, outcome int32
	var err error
	if options&noHang != 0 || !interrupt.NoRestart.Load() {
		found, outcome, err = wait(pid, options, usage)
	} else if interrupt.Retry(interrupt.Forever, func(time.Duration) bool {
		if found, outcome, err = wait(pid, options|noHang, usage); found == 0 && err == nil {
			time.Sleep(time.Millisecond)
			return false
		}
		return true
	}) {
		err = fd.Error(libc.EINTR)
	}
	if err != nil {
		return fd.Status(err)
	}
	if found != 0 {
		// A program may count on the signals that its child sent, and on SIGCHLD.
		interrupt.CatchUp()
		if status != nil {
			*status = outcome
		}
	}
	return found
}

// finish returns a child's status, or -1.
func finish(pid int32) int32 {
	_, status, err := wait(pid, 0, nil)
	if err != nil {
		return fd.Status(err)
	}
	interrupt.CatchUp()
	return status
}
