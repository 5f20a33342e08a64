//go:build !linux

package libc

// Elsewhere than on Linux, os/signal is the only way to signals.

import (
	"os/signal"
	"syscall"
)

func installGoHandler(syscall.Signal) {}

func restoreSignalActions() { dieOfArrivals(fatalSignals) }

// InheritedIgnoring reports whether the parent left a signal ignored, as far as Go tells.
func InheritedIgnoring(host syscall.Signal) bool { return signal.Ignored(host) }

// LeaveSignalToSystem reports that it cannot set the default action.
func LeaveSignalToSystem(syscall.Signal) bool { return false }

// RaiseUnhandled ends a program that cannot handle a signal.
func RaiseUnhandled(signal int32) { DieBySignal(signal) }

// TakePendingSignals leaves them to the system.
func TakePendingSignals() {}

// StopBySignal reports that it cannot stop the process.
func StopBySignal(int32) bool { return false }

// DieBySignal ends the process with the status that a shell reports for signal.
func DieBySignal(signal int32) { syscall.Exit(128 + int(signal)) }
