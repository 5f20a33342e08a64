//go:build unix

package fd

import (
	"os"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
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

// Rename is not os.Rename, which refuses to replace an empty directory.
func Rename(from, to string) error { return syscall.Rename(from, to) }

// openFile is not os.OpenFile, which makes a terminal or a named pipe nonblocking for its poller.
// Children would inherit that, and it takes five more system calls for any file.
func openFile(path string, flags int, mode uint32) (*os.File, error) {
	for {
		switch handle, err := syscall.Open(hostAlias(path), flags|syscall.O_CLOEXEC, mode); err {
		case nil:
			if flags&syscall.O_NONBLOCK != 0 {
				// NewFile would see the flag, and wait where C must get EAGAIN.
				syscall.SetNonblock(handle, false)
				defer syscall.SetNonblock(handle, true)
			}
			return os.NewFile(uintptr(handle), path), nil
		case syscall.EINTR:
		default:
			return nil, err
		}
	}
}

// hostAlias turns a path that names one of C's descriptors into one for the system's descriptor.
func hostAlias(path string) string {
	number := slices.Index([]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}, path)
	for _, folder := range [...]string{"/dev/fd/", "/proc/self/fd/"} {
		if digits, found := strings.CutPrefix(path, folder); found {
			if parsed, err := strconv.ParseUint(digits, 10, 16); err == nil {
				number = int(parsed)
			}
		}
	}
	if number < 0 {
		return path
	}
	// One that is not in the table may be inherited, as from a shell's <(command).
	defer libc.SetErrno(*libc.Errno())
	if description := Get(int32(number)); description != nil {
		description.WithHandle(func(handle uintptr) { path = "/dev/fd/" + strconv.Itoa(int(handle)) })
	}
	return path
}
