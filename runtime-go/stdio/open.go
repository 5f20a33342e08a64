package stdio

// Opening and closing streams over descriptors, and the calls that name files.

import (
	"math/rand/v2"
	"os"
	"path/filepath"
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

type access struct{ readable, writable, appending bool }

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
		errno := *libc.Errno()
		d.seek(0, seekEnd)
		libc.SetErrno(errno)
	}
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
		if description := fd.Get(int32(old)); description != nil && description.File != nil {
			name = description.File.Name()
		}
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
	f.attach(nil, access{})
	f.owner, f.depth = nil, 0
	f.unlock(locked)
	pool.Lock()
	// The standard streams keep their identity, since a program may reopen them.
	if f != pool.all[0] && f != pool.all[1] && f != pool.all[2] {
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

// Remove deletes a file or an empty directory.
func Remove(path string) int32 { return fd.Status(os.Remove(fd.HostPath(path))) }

// Rename moves a file.
func Rename(from, to string) int32 { return fd.Status(rename(fd.HostPath(from), fd.HostPath(to))) }

// Realpath resolves a path into resolved, or into a Malloc block if that is nil.
func Realpath[S any](path S, resolved *byte) *byte {
	name := libc.GoString(path)
	_, err := os.Stat(name)
	if libc.IsNull(path) {
		err = os.ErrInvalid
	}
	if err == nil && !filepath.IsAbs(name) {
		// Not filepath.Abs, which drops "link/.." before the link is followed.
		var directory string
		directory, err = os.Getwd()
		name = directory + string(os.PathSeparator) + name
	}
	if err == nil {
		name, err = filepath.EvalSymlinks(name)
	}
	switch {
	case fd.Status(err) != 0:
		return nil
	case resolved == nil:
		return libc.CString(name)
	}
	return libc.Strcpy(resolved, name)
}

// createUnique fills the six Xs before a template's suffix until create stops failing with EEXIST.
func createUnique(template []byte, suffix int32, create func(path string) int32) int32 {
	const placeholder, letters = "XXXXXX", "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	start := len(template) - int(suffix) - len(placeholder)
	if suffix < 0 || start < 0 || !strings.HasPrefix(string(template[start:]), placeholder) {
		return fd.Fail(libc.EINVAL)
	}
	for {
		for i := range len(placeholder) {
			template[start+i] = letters[rand.IntN(len(letters))]
		}
		if result := create(string(template)); result >= 0 || *libc.Errno() != libc.EEXIST {
			return result
		}
	}
}

func templateOf[D any](template D) []byte { return libc.Memory(template, libc.Strlen(template)) }

// Mkostemps creates and opens a file, whose name it makes from template.
func Mkostemps[D any](template D, suffix, flags int32) int32 {
	return createUnique(templateOf(template), suffix, func(path string) int32 {
		return fd.Open(path, flags&^fd.O_ACCMODE|fd.O_RDWR|fd.O_CREAT|fd.O_EXCL, 0o600)
	})
}

// Mkstemp is Mkostemps with no suffix and no flags.
func Mkstemp[D any](template D) int32 { return Mkostemps(template, 0, 0) }

// Mkstemps is Mkostemps with no flags.
func Mkstemps[D any](template D, suffix int32) int32 { return Mkostemps(template, suffix, 0) }

// Mkostemp is Mkostemps with no suffix.
func Mkostemp[D any](template D, flags int32) int32 { return Mkostemps(template, 0, flags) }

// Mkdtemp creates a directory, whose name it makes from template.
func Mkdtemp[D any](template D) D {
	result := createUnique(templateOf(template), 0, func(path string) int32 { return fd.Status(os.Mkdir(path, 0o700)) })
	return libc.Tail(template, int(result))
}

// Mktemp makes an unused name from template, or empties it.
func Mktemp[D any](template D) D {
	unused := func(path string) int32 {
		if _, err := os.Lstat(path); err == nil {
			return fd.Fail(libc.EEXIST)
		}
		return 0
	}
	if createUnique(templateOf(template), 0, unused) < 0 {
		libc.Strcpy(template, "")
	}
	return template
}

const temporaryName = "fileXXXXXX"

// Tmpnam makes an unused name in buffer, or in static memory if that is nil.
func Tmpnam(buffer *byte) *byte {
	name := Mktemp([]byte(filepath.Join(shortTempDir(), temporaryName) + "\x00"))
	if buffer == nil {
		return libc.Intern(libc.Text(name))
	}
	return libc.Strcpy(buffer, name)
}

// Tempnam returns an unused name from Malloc, in the first of $TMPDIR, directory and the default that exists.
func Tempnam[S, T any](directory S, prefix T) *byte {
	name := temporaryName
	if !libc.IsNull(prefix) {
		name = libc.CharsOf(prefix).Limit(5).Text() + "XXXXXX"
	}
	for _, choice := range [...]string{libc.GoString(libc.Getenv("TMPDIR")), libc.GoString(directory), shortTempDir()} {
		if info, err := os.Stat(choice); err == nil && info.IsDir() {
			return Mktemp(libc.CString(filepath.Join(choice, name)))
		}
	}
	libc.SetErrno(libc.ENOENT)
	return nil
}

// Tmpfile opens a file that disappears when it is closed.
func Tmpfile() *File {
	name := []byte(filepath.Join(os.TempDir(), temporaryName) + "\x00")
	number := Mkstemp(name)
	if number < 0 {
		return nil
	}
	f := Fdopen(number, "w+")
	// Windows cannot remove a file that is open.
	if path := libc.GoString(name); os.Remove(path) != nil {
		f.OnClose(func() int32 { return Remove(path) })
	}
	return f
}
