package fd

// The operations on descriptors that streams need.

import (
	"io"
	"os"
	"runtime"
	"strconv"
	"strings"

	"cxgo-rs/runtime-go/libc"
)

// The flags of open.
const (
	O_RDONLY    = 0
	O_WRONLY    = 1
	O_RDWR      = 2
	O_ACCMODE   = 3
	O_CREAT     = 0o100
	O_EXCL      = 0o200
	O_NOCTTY    = 0o400
	O_TRUNC     = 0o1000
	O_APPEND    = 0o2000
	O_NONBLOCK  = 0o4000
	O_DSYNC     = 0o10000
	O_DIRECTORY = 0o200000
	O_NOFOLLOW  = 0o400000
	O_CLOEXEC   = 0o2000000
	O_SYNC      = 0o4010000

	creationFlags = O_CREAT | O_EXCL | O_NOCTTY | O_TRUNC | O_CLOEXEC
)

type flagPair struct {
	linux int32
	host  int
}

var portableFlags = []flagPair{
	{O_WRONLY, os.O_WRONLY}, {O_RDWR, os.O_RDWR}, {O_CREAT, os.O_CREATE}, {O_EXCL, os.O_EXCL},
	{O_TRUNC, os.O_TRUNC}, {O_APPEND, os.O_APPEND}, {O_DSYNC, os.O_SYNC},
}

// Open opens a file and returns its descriptor, or -1.
func Open(path string, flags int32, mode uint32) int32 {
	hostFlags := 0
	for _, pairs := range [][]flagPair{portableFlags, platformFlags} {
		for _, pair := range pairs {
			if flags&pair.linux != 0 {
				hostFlags |= pair.host
			}
		}
	}
	file, err := openFile(HostPath(path), hostFlags, mode)
	if err != nil {
		return Status(err)
	}
	descriptor := Install(Describe(file, flags&^creationFlags), 0, flags&O_CLOEXEC != 0)
	if descriptor < 0 {
		file.Close()
	}
	return descriptor
}

// NameToReopen returns a path that opens a descriptor's file anew. Only Linux has one that survives
// a renaming or a removal.
func NameToReopen(descriptor int32) string {
	switch description := Get(descriptor); {
	case description == nil || description.File == nil:
		return ""
	case runtime.GOOS == "linux":
		return "/dev/fd/" + strconv.Itoa(int(descriptor))
	default:
		return description.File.Name()
	}
}

// HostPath returns a copy of a C path that package os may keep.
func HostPath(path string) string {
	if path == "/dev/null" {
		return os.DevNull
	}
	return strings.Clone(path)
}

// FileMode converts the permission bits of a mode_t.
func FileMode(mode uint32) os.FileMode {
	result := os.FileMode(mode) & os.ModePerm
	for i, special := range [...]os.FileMode{os.ModeSticky, os.ModeSetgid, os.ModeSetuid} {
		if mode&(0o1000<<i) != 0 {
			result |= special
		}
	}
	return result
}

// Read returns the number of bytes read, 0 at the end of the file, or -1.
func Read(descriptor int32, buffer []byte) int64 {
	switch description := Get(descriptor); {
	case description == nil:
		return -1
	case description.Device != nil:
		return Count(description.Device.Read(Borrowed(buffer)))
	default:
		return Count(description.File.Read(buffer))
	}
}

// Write returns the number of bytes written, or -1.
func Write(descriptor int32, buffer []byte) int64 {
	switch description := Get(descriptor); {
	case description == nil:
		return -1
	case description.Device != nil:
		return Count(description.Device.Write(Borrowed(buffer)))
	default:
		return Count(description.File.Write(buffer))
	}
}

// Seek is lseek.
func Seek(descriptor int32, offset int64, whence int32) int64 {
	description := Get(descriptor)
	if description == nil {
		return -1
	}
	if description.File == nil {
		return int64(Fail(libc.ESPIPE))
	}
	position, err := description.File.Seek(offset, int(whence))
	if err != nil {
		return int64(Status(err))
	}
	return position
}

// WithHandle shows use the system's own descriptor, if there is one. File.Fd could also change its
// blocking mode.
func (d *Description) WithHandle(use func(handle uintptr)) {
	if raw, err := d.File.SyscallConn(); err == nil {
		raw.Control(use)
	}
}

// Allows reports whether the file was opened for writing, or else for reading.
func (d *Description) Allows(writing bool) bool {
	mode := d.Flags.Load() & O_ACCMODE
	return mode == O_RDWR || writing && mode == O_WRONLY || !writing && mode == O_RDONLY
}

// IsTerminal reports whether the file is a terminal.
func (d *Description) IsTerminal() (terminal bool) {
	d.WithHandle(func(handle uintptr) { terminal = isTerminal(handle) })
	return terminal
}

// Count turns the result of a Go read or write into C's.
func Count(count int, err error) int64 {
	if count > 0 || err == nil || err == io.EOF {
		return int64(count)
	}
	if ErrnoOf(err) == libc.EPIPE && libc.Started() {
		BrokenPipe()
	}
	return int64(Status(err))
}

// BrokenPipe raises SIGPIPE. The package that delivers signals replaces it.
var BrokenPipe = func() {
	const sigpipe = 13
	libc.RaiseUnhandled(sigpipe)
}

// Borrowed hides buffer from escape analysis, for an indirect call that does not keep it.
func Borrowed(buffer []byte) []byte {
	return libc.Memory(libc.Hidden(libc.Address(buffer)), uint64(len(buffer)))
}

// Pollfd is struct pollfd.
type Pollfd struct {
	Fd              int32
	Events, Revents int16
}
