//go:build unix

package fd

import (
	"syscall"
	"unsafe"
)

var platformFlags = []flagPair{
	{O_NOCTTY, syscall.O_NOCTTY}, {O_NONBLOCK, syscall.O_NONBLOCK},
	{O_DIRECTORY, syscall.O_DIRECTORY}, {O_NOFOLLOW, syscall.O_NOFOLLOW},
}

func isTerminal(handle uintptr) bool {
	var settings syscall.Termios
	_, _, errno := syscall.Syscall(syscall.SYS_IOCTL, handle, getTerminalSettings, uintptr(unsafe.Pointer(&settings)))
	return errno == 0
}
