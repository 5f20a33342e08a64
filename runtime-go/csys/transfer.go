package csys

// Reading and writing descriptors: at their position or at an offset, in one buffer or several.

import (
	"unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

const (
	maxParts = 1024
	// maxTransfer is the most that Linux reads or writes at once.
	maxTransfer = 0x7ffff000
)

// Read reads up to size bytes.
func Read[D any](descriptor int32, buffer D, size uint64) int64 {
	return transfer(descriptor, libc.Memory(buffer, min(size, maxTransfer)), PollIn)
}

// Write writes up to size bytes.
func Write[S any](descriptor int32, buffer S, size uint64) int64 {
	return transfer(descriptor, Outgoing(buffer, size), PollOut)
}

// Outgoing returns size bytes of a view, with the NUL that a Go string lacks.
func Outgoing[S any](buffer S, size uint64) []byte {
	bytes := libc.Memory(buffer, min(size, maxTransfer))
	if uint64(len(bytes)) < min(size, maxTransfer) {
		return append(bytes[:len(bytes):len(bytes)], 0)
	}
	return bytes
}

func transfer(descriptor int32, buffer []byte, direction int16) int64 {
	description := fd.Get(descriptor)
	switch {
	case description == nil:
		return -1
	case !description.Allows(direction == PollOut):
		return int64(fd.Fail(libc.EBADF))
	case len(buffer) > 0 && IsInterruptible(description) && !isReady(description, direction):
		if send := socketWriter(description); send != nil && direction == PollOut {
			return fd.Count(SendInterruptibly(description, buffer, send))
		}
		if err := awaitUnready(description, direction); err != nil {
			return fd.Count(0, err)
		}
	}
	switch {
	case description.Flags.Load()&fd.O_NONBLOCK != 0 && description.Device == nil:
		return fd.Count(transferWithoutWaiting(description, buffer, direction))
	case direction == PollIn:
		return fd.Read(descriptor, buffer)
	}
	return fd.Write(descriptor, buffer)
}

// Pread reads at an offset, and leaves the file's position alone.
func Pread[D any](descriptor int32, buffer D, size uint64, offset int64) int64 {
	return transferAt(descriptor, libc.Memory(buffer, min(size, maxTransfer)), offset, PollIn)
}

// Pwrite writes at an offset, and leaves the file's position alone.
func Pwrite[S any](descriptor int32, buffer S, size uint64, offset int64) int64 {
	return transferAt(descriptor, Outgoing(buffer, size), offset, PollOut)
}

func transferAt(descriptor int32, buffer []byte, offset int64, direction int16) int64 {
	description := fd.Get(descriptor)
	switch {
	case description == nil:
		return -1
	case offset < 0:
		return int64(fd.Fail(libc.EINVAL))
	case description.File == nil:
		return int64(fd.Fail(libc.ESPIPE))
	case len(buffer) == 0 && !description.Allows(direction == PollOut):
		return int64(fd.Fail(libc.EBADF))
	case direction == PollIn:
		return fd.Count(description.File.ReadAt(buffer, offset))
	case description.Flags.Load()&fd.O_APPEND != 0:
		// Linux appends whatever the offset, and package os refuses to.
		return fd.Write(descriptor, buffer)
	}
	return fd.Count(description.File.WriteAt(buffer, offset))
}

// Iovec is struct iovec.
type Iovec struct {
	Iov_base unsafe.Pointer
	Iov_len  uint64
}

// Gather joins parts, so that one call transfers them.
func Gather(parts []Iovec) (joined []byte) {
	for _, part := range parts {
		joined = append(joined, libc.Memory(part.Iov_base, part.Iov_len)...)
	}
	return joined
}

// Scatter lets read fill one buffer, and spreads what it got over parts.
func Scatter(parts []Iovec, read func(buffer []byte) int64) int64 {
	size := uint64(0)
	for _, part := range parts {
		size += min(part.Iov_len, maxTransfer-size)
	}
	buffer := make([]byte, size)
	count := read(buffer)
	buffer = buffer[:min(max(count, 0), int64(size))]
	for _, part := range parts {
		buffer = buffer[copy(libc.Memory(part.Iov_base, part.Iov_len), buffer):]
	}
	return count
}

// Readv reads into several buffers.
func Readv(descriptor int32, parts *Iovec, count int32) int64 {
	if uint32(count) > maxParts {
		return int64(fd.Fail(libc.EINVAL))
	}
	return Scatter(unsafe.Slice(parts, count), func(buffer []byte) int64 { return transfer(descriptor, buffer, PollIn) })
}

// Writev writes several buffers.
func Writev(descriptor int32, parts *Iovec, count int32) int64 {
	if uint32(count) > maxParts {
		return int64(fd.Fail(libc.EINVAL))
	}
	return transfer(descriptor, Gather(unsafe.Slice(parts, count)), PollOut)
}

// Preadv is Readv at an offset.
func Preadv(descriptor int32, parts *Iovec, count int32, offset int64) int64 {
	if uint32(count) > maxParts {
		return int64(fd.Fail(libc.EINVAL))
	}
	return Scatter(unsafe.Slice(parts, count), func(buffer []byte) int64 { return transferAt(descriptor, buffer, offset, PollIn) })
}

// Pwritev is Writev at an offset.
func Pwritev(descriptor int32, parts *Iovec, count int32, offset int64) int64 {
	if uint32(count) > maxParts {
		return int64(fd.Fail(libc.EINVAL))
	}
	return transferAt(descriptor, Gather(unsafe.Slice(parts, count)), offset, PollOut)
}

// Sendfile copies from a file: at *offset, which it advances, or else at the file's position.
func Sendfile(to, from int32, offset *int64, size uint64) int64 {
	const piece, fromStart, fromHere = 64 << 10, 0, 1
	if offset == nil {
		position := fd.Seek(from, 0, fromHere)
		if position < 0 {
			return -1
		}
		defer func() { fd.Seek(from, position, fromStart) }()
		offset = &position
	}
	buffer, done := make([]byte, min(size, piece)), uint64(0)
	for done < size {
		count := transferAt(from, buffer[:min(size-done, piece)], *offset, PollIn)
		if count > 0 {
			count = transfer(to, buffer[:count], PollOut)
		}
		if count < 0 && done == 0 {
			return -1
		}
		if count <= 0 {
			break
		}
		*offset, done = *offset+count, done+uint64(count)
	}
	return int64(done)
}
