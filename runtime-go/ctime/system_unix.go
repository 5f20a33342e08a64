//go:build unix

package ctime

import (
	"syscall"
	"time"
)

// CPUTime returns the processor time of this process, or of the children that it waited for.
func CPUTime(children bool) (user, system time.Duration) {
	who := syscall.RUSAGE_SELF
	if children {
		who = syscall.RUSAGE_CHILDREN
	}
	var usage syscall.Rusage
	syscall.Getrusage(who, &usage)
	return time.Duration(usage.Utime.Nano()), time.Duration(usage.Stime.Nano())
}
