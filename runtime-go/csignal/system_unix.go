//go:build unix

package csignal

import (
	"runtime"
	"syscall"
)

var hostSignals = [lastSignal + 1]syscall.Signal{
	1: syscall.SIGHUP, syscall.SIGINT, syscall.SIGQUIT, syscall.SIGILL, syscall.SIGTRAP, syscall.SIGABRT,
	syscall.SIGBUS, syscall.SIGFPE, syscall.SIGKILL, syscall.SIGUSR1, syscall.SIGSEGV, syscall.SIGUSR2,
	syscall.SIGPIPE, syscall.SIGALRM, syscall.SIGTERM, 0, syscall.SIGCHLD, syscall.SIGCONT, syscall.SIGSTOP,
	syscall.SIGTSTP, syscall.SIGTTIN, syscall.SIGTTOU, syscall.SIGURG, syscall.SIGXCPU, syscall.SIGXFSZ,
	syscall.SIGVTALRM, syscall.SIGPROF, syscall.SIGWINCH, syscall.SIGIO, 0, syscall.SIGSYS,
}

// HostSignal returns the host's signal for one of Linux's, or 0.
func HostSignal(number int32) syscall.Signal {
	if runtime.GOOS == "linux" {
		return syscall.Signal(number)
	}
	return hostSignals[number]
}

func send(pid, number int32) error {
	if number != 0 && HostSignal(number) == 0 {
		return syscall.EINVAL
	}
	return syscall.Kill(int(pid), HostSignal(number))
}
