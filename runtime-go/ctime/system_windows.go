package ctime

import (
	"syscall"
	"time"
)

// CPUTime returns the processor time of this process. Windows keeps none for children.
func CPUTime(children bool) (user, system time.Duration) {
	var creation, exit, kernelTime, userTime syscall.Filetime
	if process, err := syscall.GetCurrentProcess(); err == nil && !children {
		syscall.GetProcessTimes(process, &creation, &exit, &kernelTime, &userTime)
	}
	duration := func(t syscall.Filetime) time.Duration {
		return (time.Duration(t.HighDateTime)<<32 | time.Duration(t.LowDateTime)) * 100
	}
	return duration(userTime), duration(kernelTime)
}
