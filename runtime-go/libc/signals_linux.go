package libc

import (
	"os"
	"os/signal"
	"runtime"
	"slices"
	"syscall"
	"unsafe"
)

const (
	firstRealTime, lastRealTime = syscall.Signal(35), syscall.Signal(64) // Go leaves those before alone
	signalMaskSize              = 8
)

var (
	// Go needs its handler for faults, but reports those that were sent.
	faultSignals = []os.Signal{
		syscall.SIGILL, syscall.SIGTRAP, syscall.SIGBUS, syscall.SIGFPE, syscall.SIGSEGV, syscall.Signal(16), syscall.SIGSYS,
	}
	// Go has replaced what the parent chose for these. It does right by SIGHUP and SIGINT.
	replacedSignals = []syscall.Signal{
		syscall.SIGQUIT, syscall.SIGABRT, syscall.SIGUSR1, syscall.SIGUSR2, syscall.SIGPIPE, syscall.SIGALRM,
		syscall.SIGTERM, syscall.SIGXCPU, syscall.SIGXFSZ, syscall.SIGVTALRM, syscall.SIGIO, syscall.SIGPWR,
	}

	goAction kernelAction
)

// kernelAction is the kernel's struct sigaction. Its zero value is the default action.
type kernelAction struct{ handler, flags, restorer, mask uintptr }

func swapAction(host syscall.Signal, action *kernelAction) (old kernelAction) {
	syscall.RawSyscall6(syscall.SYS_RT_SIGACTION, uintptr(host), uintptr(unsafe.Pointer(action)), uintptr(unsafe.Pointer(&old)), signalMaskSize, 0, 0)
	return old
}

func installGoHandler(host syscall.Signal) { swapAction(host, &goAction) }

// restoreSignalActions undoes what Go's runtime did at its start. Only Go's handler knows what the
// parent chose, and it does just that with a signal that it was told to give up.
func restoreSignalActions() {
	goAction = swapAction(syscall.SIGSEGV, nil)
	restore := func(host syscall.Signal) {
		signal.Ignore(host)
		installGoHandler(host)
	}
	for _, host := range replacedSignals {
		restore(host)
	}
	for host := firstRealTime; host <= lastRealTime; host++ {
		restore(host)
	}
	dieOfArrivals(faultSignals)
}

// InheritedIgnoring reports whether the parent left a signal ignored. It must be asked before
// os/signal is told anything about that signal.
func InheritedIgnoring(host syscall.Signal) bool {
	const ignore = 1
	if started && slices.Contains(replacedSignals, host) {
		return copySurvives(host)
	}
	return swapAction(host, nil).handler == ignore
}

// copySurvives tries a signal on a copy of the process, since Go does not tell what its handler would
// do. The copy sends no SIGCHLD, and the program's own waiting does not see it.
func copySurvives(host syscall.Signal) bool {
	pid := startSignalledCopy(uintptr(host))
	if pid <= 0 {
		return false
	}
	for {
		var status syscall.WaitStatus
		if _, err := syscall.Wait4(pid, &status, syscall.WCLONE, nil); err != syscall.EINTR {
			return err == nil && status == 0
		}
	}
}

// The copy has none of Go's other threads, so it must keep out of the runtime.
//
//go:nosplit
//go:norace
//go:noinline
func startSignalledCopy(host uintptr) int {
	const unblock = 1
	pid, _, _ := syscall.RawSyscall6(syscall.SYS_CLONE, 0, 0, 0, 0, 0, 0)
	if pid == 0 {
		mask := uint64(1) << (host - 1)
		self, _, _ := syscall.RawSyscall6(syscall.SYS_GETPID, 0, 0, 0, 0, 0, 0)
		syscall.RawSyscall6(syscall.SYS_PRCTL, syscall.PR_SET_DUMPABLE, 0, 0, 0, 0, 0)
		syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, unblock, uintptr(unsafe.Pointer(&mask)), 0, signalMaskSize, 0, 0)
		syscall.RawSyscall6(syscall.SYS_KILL, self, host, 0, 0, 0, 0)
		syscall.RawSyscall6(syscall.SYS_EXIT_GROUP, 0, 0, 0, 0, 0, 0)
	}
	return int(pid)
}

// LeaveSignalToSystem sets the default action until ClaimSignal, and reports whether it could.
func LeaveSignalToSystem(host syscall.Signal) bool {
	if !started || slices.Contains(faultSignals, os.Signal(host)) {
		return false
	}
	swapAction(host, &kernelAction{})
	return true
}

// RaiseUnhandled does with a signal what the parent chose, in a program that cannot change that.
func RaiseUnhandled(signal int32) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	syscall.Tgkill(syscall.Getpid(), syscall.Gettid(), syscall.Signal(signal))
}

// TakePendingSignals acts now on the signals that the kernel meant for a thread that has yet to run,
// so that the caller does not outlive a fatal one. A thread looks for them when its mask changes.
func TakePendingSignals() {
	const block, replace = 0, 2
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	all, oldMask := ^uint64(0), uint64(0)
	changeThreadMask(block, &all, &oldMask)
	changeThreadMask(replace, &oldMask, nil)
}

func changeThreadMask(how uintptr, mask, old *uint64) {
	syscall.RawSyscall6(syscall.SYS_RT_SIGPROCMASK, how, uintptr(unsafe.Pointer(mask)), uintptr(unsafe.Pointer(old)), signalMaskSize, 0, 0)
}

// StopBySignal stops the process as a signal's default action does, and reports whether it could.
func StopBySignal(signal int32) bool {
	takeDefaultAction(syscall.Signal(signal))
	return true
}

func takeDefaultAction(host syscall.Signal) {
	const unblock, replace = 1, 2
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	action, mask, oldMask := swapAction(host, &kernelAction{}), signalBit(host), uint64(0)
	changeThreadMask(unblock, &mask, &oldMask)
	syscall.Tgkill(syscall.Getpid(), syscall.Gettid(), host)
	changeThreadMask(replace, &oldMask, nil)
	swapAction(host, &action)
}

// DieBySignal ends the process as a signal's default action does, without the
// stack dump that Go's own handler prints.
func DieBySignal(signal int32) {
	takeDefaultAction(syscall.Signal(signal))
	syscall.Exit(128 + int(signal))
}
