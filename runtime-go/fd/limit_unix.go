//go:build unix

package fd

import (
	"syscall"

	"cxgo-rs/runtime-go/libc"
)

// spareHandles is more than Go and the runtime keep open for themselves.
const spareHandles = 16

// inheritedLimits gives a program the soft limit that Go raised at its start. Go puts that back before
// an exec, even one that fails.
func inheritedLimits() (soft, hard uint64) {
	var raised, inherited syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &raised) != nil {
		return maxLimit, maxLimit
	}
	if !libc.Started() {
		return raised.Cur, raised.Max
	}
	syscall.Exec("", nil, nil)
	syscall.Getrlimit(syscall.RLIMIT_NOFILE, &inherited)
	syscall.Setrlimit(syscall.RLIMIT_NOFILE, &raised)
	return inherited.Cur, inherited.Max
}

// SetLimits is setrlimit.
func SetLimits(soft, hard uint64) error {
	lockLimits()
	defer limits.Unlock()
	var host syscall.Rlimit
	switch err := syscall.Getrlimit(syscall.RLIMIT_NOFILE, &host); {
	case err != nil:
		return err
	case soft > hard:
		return syscall.EINVAL
	case hard > limits.hard && hard <= host.Max && syscall.Geteuid() != 0:
		return syscall.EPERM
	}
	// To start a child, Go may move each descriptor to a number above them all.
	needed := 2*max(min(hard, maxLimit), uint64(Capacity())) + spareHandles
	host.Max = max(hard, min(host.Max, needed))
	host.Cur = max(soft, min(host.Cur, host.Max))
	err := syscall.Setrlimit(syscall.RLIMIT_NOFILE, &host)
	if err == nil {
		limits.soft, limits.hard = soft, hard
	}
	return err
}

// WithOwnLimit calls start, which starts a program, so that this inherits C's soft limit. If that leaves
// Go no room to do so, it tries again with the system's.
func WithOwnLimit(start func() error) error {
	if libc.Started() {
		if err := whileLimited(start); err != syscall.EMFILE && err != syscall.EBADF {
			return err
		}
	}
	return start()
}

func whileLimited(run func() error) error {
	lockLimits()
	defer limits.Unlock()
	var host syscall.Rlimit
	if syscall.Getrlimit(syscall.RLIMIT_NOFILE, &host) == nil && host.Cur != limits.soft {
		syscall.Setrlimit(syscall.RLIMIT_NOFILE, &syscall.Rlimit{Cur: limits.soft, Max: host.Max})
		defer syscall.Setrlimit(syscall.RLIMIT_NOFILE, &host)
	}
	return run()
}
