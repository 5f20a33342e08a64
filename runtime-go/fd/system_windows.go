package fd

import (
	"os"
	"syscall"

	"cxgo-rs/runtime-go/libc"
)

var platformFlags []flagPair

func isTerminal(handle uintptr) bool {
	var mode uint32
	return syscall.GetConsoleMode(syscall.Handle(handle), &mode) == nil
}

var platformErrors = map[syscall.Errno]int32{
	2:     libc.ENOENT,       // ERROR_FILE_NOT_FOUND
	3:     libc.ENOENT,       // ERROR_PATH_NOT_FOUND
	4:     libc.EMFILE,       // ERROR_TOO_MANY_OPEN_FILES
	5:     libc.EACCES,       // ERROR_ACCESS_DENIED
	6:     libc.EBADF,        // ERROR_INVALID_HANDLE
	8:     libc.ENOMEM,       // ERROR_NOT_ENOUGH_MEMORY
	17:    libc.EXDEV,        // ERROR_NOT_SAME_DEVICE
	19:    libc.EROFS,        // ERROR_WRITE_PROTECT
	32:    libc.EACCES,       // ERROR_SHARING_VIOLATION
	33:    libc.EAGAIN,       // ERROR_LOCK_VIOLATION
	80:    libc.EEXIST,       // ERROR_FILE_EXISTS
	87:    libc.EINVAL,       // ERROR_INVALID_PARAMETER
	109:   libc.EPIPE,        // ERROR_BROKEN_PIPE
	112:   libc.ENOSPC,       // ERROR_DISK_FULL
	123:   libc.ENOENT,       // ERROR_INVALID_NAME
	131:   libc.EINVAL,       // ERROR_NEGATIVE_SEEK
	145:   libc.ENOTEMPTY,    // ERROR_DIR_NOT_EMPTY
	183:   libc.EEXIST,       // ERROR_ALREADY_EXISTS
	206:   libc.ENAMETOOLONG, // ERROR_FILENAME_EXCED_RANGE
	232:   libc.EPIPE,        // ERROR_NO_DATA
	267:   libc.ENOTDIR,      // ERROR_DIRECTORY
	1314:  libc.EPERM,        // ERROR_PRIVILEGE_NOT_HELD
	10035: libc.EAGAIN,       // WSAEWOULDBLOCK
	10048: libc.EADDRINUSE,   // WSAEADDRINUSE
	10054: libc.ECONNRESET,   // WSAECONNRESET
	10060: libc.ETIMEDOUT,    // WSAETIMEDOUT
	10061: libc.ECONNREFUSED, // WSAECONNREFUSED
}

// Rename replaces any file at to.
func Rename(from, to string) error { return os.Rename(from, to) }

func openFile(path string, flags int, mode uint32) (*os.File, error) {
	return os.OpenFile(path, flags, FileMode(mode))
}

func inheritedLimits() (soft, hard uint64) { return maxLimit, maxLimit }

// A process inherits only the standard files, whose handles have no fixed numbers.

func otherInheritedFiles(func(int) bool) map[int]*os.File { return nil }
func (*Description) inheritedFlags() int32                { return O_RDWR }
func closeStandardError() error                           { return os.Stderr.Close() }
