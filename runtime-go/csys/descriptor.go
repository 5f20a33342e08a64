// Package csys is POSIX's files, directories, mappings, terminals and process
// attributes. Constants and structs are Linux's on every platform.
package csys

import (
	"os"
	"unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// Socket is a fd.Device for a platform whose sockets are not files.
type Socket interface {
	Handle() uintptr
	SetNonblocking(nonblocking bool) error
	Readable() (size int32, err error)
}

// Handle returns the system's own descriptor.
func Handle(description *fd.Description) uintptr {
	if socket, ok := description.Device.(Socket); ok {
		return socket.Handle()
	}
	handle := ^uintptr(0)
	description.WithHandle(func(own uintptr) { handle = own })
	return handle
}

// onFile runs an operation on what a descriptor names, and returns 0 or -1.
func onFile(descriptor int32, operation func(*os.File) error) int32 {
	description := fd.Get(descriptor)
	switch {
	case description == nil:
		return -1
	case description.File == nil:
		return fd.Fail(libc.EINVAL)
	}
	return fd.Status(operation(description.File))
}

// onHandle is onFile for the system's own descriptor.
func onHandle(descriptor int32, operation func(handle uintptr) error) int32 {
	description := fd.Get(descriptor)
	if description == nil {
		return -1
	}
	return fd.Status(operation(Handle(description)))
}

// errorNumber turns a status into the result of a function that returns its error.
func errorNumber(status int32) int32 {
	if status == 0 {
		return 0
	}
	return *libc.Errno()
}

// Open opens a file. With O_CREAT, the next argument is its mode.
func Open(path string, flags int32, arguments ...any) int32 {
	return fd.Open(path, flags, libc.VaArg[uint32](libc.VaStart(arguments)))
}

// Creat creates or empties a file, for writing.
func Creat(path string, mode uint32) int32 {
	return fd.Open(path, fd.O_WRONLY|fd.O_CREAT|fd.O_TRUNC, mode)
}

// Dup returns another descriptor for the same open file.
func Dup(descriptor int32) int32 {
	description := fd.Get(descriptor)
	if description == nil {
		return -1
	}
	return fd.Install(description, 0, false)
}

// Dup2 makes target name the same open file as descriptor.
func Dup2(descriptor, target int32) int32 {
	if descriptor == target && fd.Get(descriptor) != nil {
		return target
	}
	return Dup3(descriptor, target, 0)
}

// Dup3 is Dup2 with O_CLOEXEC, for two different descriptors.
func Dup3(descriptor, target, flags int32) int32 {
	description := fd.Get(descriptor)
	switch {
	case description == nil:
		return -1
	case descriptor == target || flags&^fd.O_CLOEXEC != 0:
		return fd.Fail(libc.EINVAL)
	}
	return fd.InstallAt(description, target, flags != 0)
}

// Pipe stores the reading and the writing end of a new pipe.
func Pipe(ends *int32) int32 { return Pipe2(ends, 0) }

// Pipe2 is Pipe with O_CLOEXEC and O_NONBLOCK.
func Pipe2(ends *int32, flags int32) int32 {
	if flags&^(fd.O_CLOEXEC|fd.O_NONBLOCK) != 0 {
		return fd.Fail(libc.EINVAL)
	}
	reader, writer, err := newPipe()
	if err != nil {
		return fd.Status(err)
	}
	return AdoptPair(ends, fd.Describe(reader, fd.O_RDONLY), fd.Describe(writer, fd.O_WRONLY), flags)
}

// Adopt gives a new open file a descriptor, with O_CLOEXEC and O_NONBLOCK from flags.
func Adopt(description *fd.Description, flags int32) int32 {
	descriptor := fd.Install(description, 0, flags&fd.O_CLOEXEC != 0)
	switch {
	case descriptor < 0 && description.Device != nil:
		description.Device.Close()
	case descriptor < 0:
		description.File.Close()
	case flags&fd.O_NONBLOCK != 0:
		setStatusFlags(description, fd.O_NONBLOCK)
	}
	return descriptor
}

// AdoptPair is Adopt for both files or neither. It returns 0 or -1.
func AdoptPair(ends *int32, first, second *fd.Description, flags int32) int32 {
	pair := [2]int32{Adopt(first, flags), Adopt(second, flags)}
	if pair[0] < 0 || pair[1] < 0 {
		fd.Close(max(pair[0], pair[1]))
		return fd.Fail(libc.EMFILE)
	}
	copy(unsafe.Slice(ends, 2), pair[:])
	return 0
}

// Fsync writes a file's data and attributes to its device.
func Fsync(descriptor int32) int32 { return onFile(descriptor, (*os.File).Sync) }

// Ftruncate sets a file's size.
func Ftruncate(descriptor int32, size int64) int32 {
	return onFile(descriptor, func(file *os.File) error { return file.Truncate(size) })
}

// PosixFadvise checks the descriptor, and takes no advice. It returns an error number.
func PosixFadvise(descriptor int32, offset, size int64, advice int32) int32 {
	return errorNumber(min(fd.CloseOnExec(descriptor), 0))
}

// PosixFallocate makes a file reach at least offset + size. It returns an error number.
func PosixFallocate(descriptor int32, offset, size int64) int32 {
	if offset < 0 || size <= 0 {
		return libc.EINVAL
	}
	return errorNumber(onFile(descriptor, func(file *os.File) error {
		if reserve(file, offset, size) {
			return nil
		}
		info, err := file.Stat()
		if err != nil || info.Size() >= offset+size {
			return err
		}
		return file.Truncate(offset + size)
	}))
}

// The commands of fcntl.
const (
	duplicate = iota
	getDescriptorFlags
	setDescriptorFlags
	getFlags
	setFlags
	getLock
	setLock
	awaitLock
	duplicateCloseOnExec = 1030
)

// The kinds of record lock.
const (
	readLock = iota
	writeLock
	noLock
)

// RecordLock is struct flock.
type RecordLock struct {
	L_type, L_whence int16
	L_start, L_len   int64
	L_pid            int32
}

// Fcntl duplicates a descriptor, reads or sets its flags, or locks part of its file.
func Fcntl(descriptor, command int32, arguments ...any) int32 {
	description := fd.Get(descriptor)
	if description == nil {
		return -1
	}
	argument := libc.VaStart(arguments).Next()
	number := int32(libc.ArgumentBits(argument))
	switch command {
	case duplicate, duplicateCloseOnExec:
		if number < 0 || number >= fd.Limit() {
			break
		}
		return fd.Install(description, number, command == duplicateCloseOnExec)
	case getDescriptorFlags:
		return fd.CloseOnExec(descriptor)
	case setDescriptorFlags:
		return fd.SetCloseOnExec(descriptor, number&1 != 0)
	case getFlags:
		return description.Flags.Load()
	case setFlags:
		return setStatusFlags(description, number)
	case getLock, setLock, awaitLock:
		if lock := libc.ArgumentAs[*RecordLock](argument); lock != nil && uint16(lock.L_type) <= noLock {
			return fd.Status(lockRecord(description, command, lock))
		}
	}
	return fd.Fail(libc.EINVAL)
}

func setStatusFlags(description *fd.Description, flags int32) int32 {
	const changeable = fd.O_APPEND | fd.O_NONBLOCK
	flags = description.Flags.Load()&^changeable | flags&changeable
	status := fd.Status(applyStatusFlags(description, flags))
	if status == 0 {
		description.Flags.Store(flags)
	}
	return status
}

// Lockf locks, unlocks or tests size bytes from the file's position.
func Lockf(descriptor, command int32, size int64) int32 {
	const unlock, wait, try, test = 0, 1, 2, 3
	lock := RecordLock{L_type: writeLock, L_whence: 1, L_len: size}
	switch command {
	case unlock:
		lock.L_type = noLock
		fallthrough
	case try:
		return Fcntl(descriptor, setLock, &lock)
	case wait:
		return Fcntl(descriptor, awaitLock, &lock)
	case test:
		if status := Fcntl(descriptor, getLock, &lock); status != 0 || lock.L_type == noLock {
			return status
		}
		return fd.Fail(libc.EACCES)
	}
	return fd.Fail(libc.EINVAL)
}

// Flock locks or unlocks a whole file, on behalf of one opening of it.
func Flock(descriptor, operation int32) int32 {
	return onHandle(descriptor, func(handle uintptr) error { return lockWhole(handle, operation) })
}
