// Package libc is the core of the C runtime: memory, strings, numbers, threads'
// identities and the process's life. It behaves as glibc does on x86-64 Linux.
//
// A type parameter named S, D or T on a function that C calls is a view: a C
// pointer in whatever shape the caller has. That is a *T, a []T, an
// unsafe.Pointer, an address in a uintptr or, when it is only read, a string,
// whose end counts as a NUL. Each shape starts with the address, and its size
// tells the shapes apart at compile time.
package libc

import (
	"math"
	"sync"
	"unsafe"
)

const (
	stringShape = unsafe.Sizeof("")
	sliceShape  = unsafe.Sizeof([]byte(nil))

	// unbounded is the extent of a view that only a NUL ends.
	unbounded = math.MaxInt

	// pageSize divides the page size of every platform.
	pageSize = 4096
)

type sliceHeader struct {
	data     unsafe.Pointer
	len, cap int
}

// Address returns the address that a view holds.
func Address[S any](view S) unsafe.Pointer {
	return *(*unsafe.Pointer)(unsafe.Pointer(&view))
}

// IsNull reports whether a view is C's null pointer. A string never is.
func IsNull[S any](view S) bool {
	return unsafe.Sizeof(view) != stringShape && *(*uintptr)(unsafe.Pointer(&view)) == 0
}

// String is a text that a function only hands on: a Go string, or bytes that end with a NUL.
type String interface {
	string | []byte | *byte | Word[byte]
}

// Text returns the C string at a view, or "" for null. It shares the memory.
func Text[S any](view S) string { return textOrEmpty(CharsOf(view)) }

func textOrEmpty(c Chars) string {
	if c.start == nil {
		return ""
	}
	return c.Text()
}

// GoString returns a copy of the C string at a view, or "" for null.
func GoString[S any](view S) string {
	text := Text(view)
	return string(bytesAt(Address(text), len(text)))
}

// CString returns a NUL-terminated copy of text, to be released with Free.
func CString(text string) *byte {
	block := Malloc(uint64(len(text)) + 1)
	if block != nil {
		copy(bytesAt(block, len(text)), text)
	}
	return (*byte)(block)
}

var (
	internLock sync.Mutex
	interned   = map[string]*byte{}
)

// Intern returns a C string that is never freed, the same one for equal texts.
func Intern(text string) *byte {
	internLock.Lock()
	defer internLock.Unlock()
	copied := interned[text]
	if copied == nil {
		copied = CString(text)
		interned[Text(copied)] = copied
	}
	return copied
}

// StoreAddress writes a pointer into C's memory without making its target
// escape. The target must not be on Go's heap, unless the caller keeps it alive.
func StoreAddress[T any](slot **T, address unsafe.Pointer) {
	*(*uintptr)(unsafe.Pointer(slot)) = uintptr(address)
}

// Memory returns the size bytes at a view, sharing them. For a string the
// result stops at its end, so it lacks the NUL that size may count.
func Memory[S any](view S, size uint64) []byte {
	c := CharsOf(view).Limit(size)
	return bytesAt(c.start, c.extent)
}

// Tail returns the view that starts offset bytes into view, or null if offset
// is negative. A slice must have one-byte elements.
//
//go:nocheckptr
func Tail[S any](view S, offset int) S {
	// Each shape is a prefix of a slice, so whole is read no further than S goes.
	var tail sliceHeader
	if whole := (*sliceHeader)(unsafe.Pointer(&view)); offset >= 0 {
		tail.data = whole.data
		if unsafe.Sizeof(view) >= stringShape {
			tail.len = max(whole.len-offset, 0)
		}
		if tail.cap = tail.len; unsafe.Sizeof(view) == sliceShape {
			tail.cap = max(whole.cap-offset, 0)
		}
		// The collector rejects a pointer just past the end of an object.
		if unsafe.Sizeof(view) < stringShape || tail.cap > 0 {
			tail.data = unsafe.Add(tail.data, offset)
		}
	}
	return *(*S)(unsafe.Pointer(&tail))
}

// Hidden returns address by a route that escape analysis cannot follow. The
// result may live only on the stack, during the call that received address.
//
// The compiler does not copy a []byte("text") that it never sees written. So a
// function that writes through the result must also have a write that it sees.
//
//go:nosplit
func Hidden(address unsafe.Pointer) unsafe.Pointer {
	// Only a real conversion gives a value that Go adjusts when the stack moves.
	return Pointer(uintptr(address))
}

// bytesAt is unsafe.Slice without its checks, which reject the harmless
// reading ahead that find does.
func bytesAt(start unsafe.Pointer, size int) []byte {
	header := sliceHeader{start, size, size}
	return *(*[]byte)(unsafe.Pointer(&header))
}

// pointerTo converts an address outside Go's heap and stacks.
func pointerTo(address uintptr) unsafe.Pointer {
	return *(*unsafe.Pointer)(unsafe.Pointer(&address))
}
