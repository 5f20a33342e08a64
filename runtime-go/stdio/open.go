package stdio

// Opening and closing streams over descriptors.

import (
	"strings"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// descriptor is the device of a stream over a file descriptor.
type descriptor int32

func (d descriptor) read(buffer []byte) int64  { return fd.Read(int32(d), buffer) }
func (d descriptor) write(buffer []byte) int64 { return fd.Write(int32(d), buffer) }
func (d descriptor) close() int32              { return fd.Close(int32(d)) }

func (d descriptor) seek(offset int64, whence int32) int64 { return fd.Seek(int32(d), offset, whence) }

func (d descriptor) isTerminal() bool {
	description := fd.Get(int32(d))
	return description != nil && description.IsTerminal()
}

type access struct {
	readable, writable, appending bool
	seeksEnd                      bool // the stream appends, but its descriptor does not
}

// parseMode returns what fopen's mode allows, and its flags for open.
func parseMode(mode string) (allowed access, flags int32, ok bool) {
	mode, _, _ = strings.Cut(mode, ",")
	switch {
	case strings.HasPrefix(mode, "r"):
		allowed.readable = true
	case strings.HasPrefix(mode, "w"):
		allowed.writable, flags = true, fd.O_WRONLY|fd.O_CREAT|fd.O_TRUNC
	case strings.HasPrefix(mode, "a"):
		allowed.writable, allowed.appending, flags = true, true, fd.O_WRONLY|fd.O_CREAT|fd.O_APPEND
	default:
		libc.SetErrno(libc.EINVAL)
		return allowed, 0, false
	}
	for _, letter := range mode[1:] {
		switch letter {
		case '+':
			allowed.readable, allowed.writable, flags = true, true, flags&^fd.O_ACCMODE|fd.O_RDWR
		case 'x':
			flags |= fd.O_EXCL
		case 'e':
			flags |= fd.O_CLOEXEC
		}
	}
	return allowed, flags, true
}

func openDescriptor(path, mode string) (descriptor, access) {
	allowed, flags, ok := parseMode(mode)
	if !ok {
		return -1, allowed
	}
	opened := descriptor(fd.Open(path, flags, 0o666))
	opened.startAppending(allowed)
	return opened, allowed
}

// startAppending moves a stream that only appends to the end, where ftell expects it.
func (d descriptor) startAppending(allowed access) {
	if d >= 0 && allowed.appending && !allowed.readable {
		seekIfPossible(d, 0, seekEnd)
	}
}

// seekIfPossible leaves errno alone.
func seekIfPossible(d device, offset int64, whence int32) bool {
	defer libc.SetErrno(*libc.Errno())
	return d.seek(offset, whence) >= 0
}

// Fopen opens a file, or returns nil.
func Fopen[S any](path S, mode string) *File {
	if libc.IsNull(path) {
		libc.SetErrno(libc.EFAULT)
		return nil
	}
	opened, allowed := openDescriptor(libc.Text(path), mode)
	if opened < 0 {
		return nil
	}
	return newFile(opened, allowed)
}

// Fdopen returns a stream over a descriptor, or nil.
func Fdopen(number int32, mode string) *File {
	allowed, _, ok := parseMode(mode)
	description := fd.Get(number)
	if !ok || description == nil {
		return nil
	}
	if opened := description.Flags.Load() & fd.O_ACCMODE; opened == fd.O_RDONLY && allowed.writable ||
		opened == fd.O_WRONLY && allowed.readable {
		libc.SetErrno(libc.EINVAL)
		return nil
	}
	allowed.seeksEnd = allowed.appending && description.Flags.Load()&fd.O_APPEND == 0
	descriptor(number).startAppending(allowed)
	return newFile(descriptor(number), allowed)
}

// Freopen points a stream at another file under the same descriptor. A null
// path changes only the mode.
func Freopen[S any](path S, mode string, f *File) *File {
	defer f.unlock(f.lock())
	f.flush()
	old, hadDescriptor := f.device.(descriptor)
	name := libc.Text(path)
	if libc.IsNull(path) && hadDescriptor {
		if old <= 2 {
			// The standard files may be pipes with no name, and have no text mode to leave.
			allowed, _, _ := parseMode(mode)
			f.access, f.orientation, f.atEnd, f.failed = allowed, 0, false, false
			return f
		}
		name = fd.NameToReopen(int32(old))
	}
	opened, allowed := openDescriptor(name, mode)
	if opened >= 0 && hadDescriptor && opened != old {
		fd.InstallAt(fd.Get(int32(opened)), int32(old), fd.CloseOnExec(int32(opened)) == 1)
		opened.close()
		opened = old
	} else if f.device != nil && f.device != opened {
		f.device.close()
	}
	if opened < 0 {
		f.attach(nil, access{})
		return nil
	}
	f.attach(opened, allowed)
	return f
}

// OnClose makes Close return what finish returns, after the descriptor is closed. It serves popen.
func (f *File) OnClose(finish func() int32) { f.onClose = finish }

// Close flushes and closes the stream.
func (f *File) Close() int32 {
	locked := f.lock()
	if f.device == nil {
		f.unlock(locked)
		return fd.Fail(libc.EBADF)
	}
	flushed := !f.writing || f.flush()
	if f.device == descriptor(0) {
		f.unread()
	}
	result, finish := status(f.device.close() == 0 && flushed), f.onClose
	_, isGuests := f.device.(goDevice)
	f.attach(nil, access{})
	f.owner, f.depth = nil, 0
	f.unlock(locked)
	pool.Lock()
	// The standard streams keep their identity, since a program may reopen them.
	if !isGuests && f != pool.all[0] && f != pool.all[1] && f != pool.all[2] {
		pool.idle = append(pool.idle, f)
	}
	pool.Unlock()
	if finish != nil {
		return finish()
	}
	return result
}

// Fileno returns the stream's descriptor, or -1.
func (f *File) Fileno() int32 {
	if number, ok := f.device.(descriptor); ok {
		return int32(number)
	}
	return fd.Fail(libc.EBADF)
}
