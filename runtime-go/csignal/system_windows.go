package csignal

import (
	"os"
	"syscall"
)

// HostSignal returns the host's signal for one of Linux's, or 0.
func HostSignal(number int32) syscall.Signal {
	if number == sigint || number == sigterm {
		return syscall.Signal(number)
	}
	return 0
}

// send can only test for a process, or end it.
func send(pid, number int32) error {
	process, err := os.FindProcess(int(pid))
	if err != nil {
		return syscall.ESRCH
	}
	defer process.Release()
	switch number {
	case 0:
		return nil
	case sigint, sigterm, sigkill:
		return process.Kill()
	}
	return syscall.EPERM
}
