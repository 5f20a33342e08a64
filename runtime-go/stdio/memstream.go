package stdio

// Streams over memory and over a program's own callbacks.

import (
	"bytes"
	"unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// extent is a position in memory of some length.
type extent struct{ position, length int64 }

func (e *extent) move(offset int64, whence int32, limit int64) int64 {
	target := offset + [...]int64{0, e.position, e.length}[whence]
	if target < 0 || target > limit {
		return int64(fd.Fail(libc.EINVAL))
	}
	e.position = target
	return target
}

// fixedMemory is the device of fmemopen.
type fixedMemory struct {
	extent
	data      []byte
	appending bool
}

// Fmemopen returns a stream over size bytes at buffer, or over new memory if that is nil.
func Fmemopen(buffer unsafe.Pointer, size uint64, mode string) *File {
	allowed, _, ok := parseMode(mode)
	if !ok {
		return nil
	}
	owned := buffer == nil
	if owned {
		if buffer = libc.Malloc(size); buffer == nil {
			return nil
		}
	}
	memory := &fixedMemory{data: libc.Memory(buffer, size), appending: allowed.appending}
	switch {
	case mode[0] == 'r':
		memory.length = int64(size)
	case mode[0] == 'a':
		memory.length = int64(libc.Strnlen(buffer, size))
		memory.position = memory.length
	case allowed.readable && size > 0:
		memory.data[0] = 0
	}
	f := newFile(memory, allowed)
	if owned {
		f.OnClose(func() int32 { libc.Free(buffer); return 0 })
	}
	return f
}

func (m *fixedMemory) read(buffer []byte) int64 {
	count := int64(copy(buffer, m.data[min(m.position, m.length):m.length]))
	m.position += count
	return count
}

func (m *fixedMemory) write(buffer []byte) int64 {
	if m.appending {
		m.position = m.length
	}
	count := int64(copy(m.data[m.position:], buffer))
	if count == 0 {
		return int64(fd.Fail(libc.ENOSPC))
	}
	if m.position += count; m.position > m.length {
		m.length = m.position
		// POSIX ends new contents with a NUL, in the last byte if they fill the memory.
		if full := m.length == int64(len(m.data)); !bytes.HasSuffix(buffer, []byte{0}) && !(full && m.appending) {
			m.data[min(m.length, int64(len(m.data))-1)] = 0
		}
	}
	return count
}

func (m *fixedMemory) seek(offset int64, whence int32) int64 {
	return m.move(offset, whence, int64(len(m.data)))
}

func (m *fixedMemory) close() int32 { return 0 }

// growingMemory is the device of open_memstream.
type growingMemory struct {
	extent
	block  unsafe.Pointer
	result **byte
	size   *uint64
}

// OpenMemstream returns a stream that writes to a Malloc block. Each flush
// stores the block in result and the position in size.
func OpenMemstream(result **byte, size *uint64) *File {
	memory := &growingMemory{result: result, size: size}
	if !memory.extendTo(0) {
		return nil
	}
	return newFile(memory, access{writable: true})
}

// extendTo makes room up to position and a NUL, and publishes the block.
func (m *growingMemory) extendTo(position int64) bool {
	length := max(m.length, position)
	block := libc.Realloc(m.block, uint64(length)+1)
	if block == nil {
		return false
	}
	m.block, m.length, m.position = block, length, position
	*m.result, *m.size = (*byte)(block), uint64(position)
	return true
}

func (m *growingMemory) read([]byte) int64 { return 0 }

func (m *growingMemory) write(buffer []byte) int64 {
	start := m.position
	if !m.extendTo(start + int64(len(buffer))) {
		return -1
	}
	return int64(copy(libc.Memory(m.block, uint64(m.length))[start:], buffer))
}

func (m *growingMemory) seek(offset int64, whence int32) int64 {
	// glibc takes the position for the end.
	trial := extent{m.position, m.position}
	if trial.move(offset, whence, 1<<62) < 0 || !m.extendTo(trial.position) {
		return -1
	}
	return m.position
}

func (m *growingMemory) close() int32 {
	*libc.Tail(*m.result, int(m.position)) = 0
	return 0
}

// CookieFunctions is cookie_io_functions_t.
type CookieFunctions struct {
	Read  func(cookie unsafe.Pointer, buffer *byte, size uint64) int64
	Write func(cookie unsafe.Pointer, buffer *byte, size uint64) int64
	Seek  func(cookie unsafe.Pointer, offset *int64, whence int32) int32
	Close func(cookie unsafe.Pointer) int32
}

// cookieDevice gives its callbacks only off-heap memory, which C may point to freely.
type cookieDevice struct {
	cookie    unsafe.Pointer
	functions CookieFunctions
}

// Fopencookie returns a stream that calls functions, any of which may be nil.
func Fopencookie(cookie unsafe.Pointer, mode string, functions CookieFunctions) *File {
	allowed, _, ok := parseMode(mode)
	if !ok {
		return nil
	}
	return newFile(&cookieDevice{cookie, functions}, allowed)
}

func (c *cookieDevice) read(buffer []byte) int64 {
	if c.functions.Read == nil {
		return -1
	}
	frame := libc.EnterFrame()
	defer frame.Leave()
	staged := (*byte)(frame.Alloc(uint64(len(buffer)), 1))
	count := c.functions.Read(c.cookie, staged, uint64(len(buffer)))
	copy(buffer, libc.Memory(staged, uint64(max(count, 0))))
	return count
}

func (c *cookieDevice) write(buffer []byte) int64 {
	if c.functions.Write == nil {
		return 0
	}
	frame := libc.EnterFrame()
	defer frame.Leave()
	size := uint64(len(buffer))
	return c.functions.Write(c.cookie, libc.Memmove((*byte)(frame.Alloc(size, 1)), buffer, size), size)
}

func (c *cookieDevice) seek(offset int64, whence int32) int64 {
	frame := libc.EnterFrame()
	defer frame.Leave()
	position := libc.Local[int64](&frame)
	if *position = offset; c.functions.Seek == nil || c.functions.Seek(c.cookie, position, whence) == -1 {
		return -1
	}
	return *position
}

func (c *cookieDevice) close() int32 {
	if c.functions.Close == nil {
		return 0
	}
	return c.functions.Close(c.cookie)
}
