package libc

// Reading a C string whose length is unknown. A scan may read a word at a time past the NUL, but
// never onto the next page, which may be unmapped.

import (
	"bytes"
	"math/bits"
	"unsafe"
)

// The lowest and the highest bit of each byte in a word.
const lowBits, highBits = 0x0101010101010101, 0x8080808080808080

// Most strings end within nearBytes, which are read by words before a vector search could start.
// A generic function is too costly to inline, so each common one does that itself, with no second call.
const nearBytes = 32

// Chars is a view of any shape as one type, so that code need not be generic.
// It has a string's shape, and so is a view itself.
type Chars struct {
	start  unsafe.Pointer
	extent int // from here on, every byte counts as NUL
}

// CharsOf returns the characters at a view.
func CharsOf[S any](view S) Chars {
	if unsafe.Sizeof(view) == stringShape {
		return *(*Chars)(unsafe.Pointer(&view))
	}
	return Chars{*(*unsafe.Pointer)(unsafe.Pointer(&view)), unbounded}
}

// IsNull reports whether c came from C's null pointer.
func (c Chars) IsNull() bool { return c.start == nil && c.extent != 0 }

// At returns byte i.
func (c Chars) At(i int) byte {
	if i >= c.extent {
		return 0
	}
	return *(*byte)(unsafe.Add(c.start, i))
}

// Skip drops the first n bytes.
func (c Chars) Skip(n int) Chars {
	if n >= c.extent {
		return Chars{}
	}
	return Chars{unsafe.Add(c.start, n), c.extent - n}
}

// Limit returns c cut off after n bytes.
func (c Chars) Limit(n uint64) Chars {
	return Chars{c.start, int(min(uint64(c.extent), n))}
}

// Len counts the bytes before the first NUL.
func (c Chars) Len() int {
	if c.startsNear() {
		if length := c.nearLen(); length < nearBytes {
			return min(length, c.extent)
		}
	}
	return c.farLen()
}

// nearLen finds a NUL among the near bytes, or returns their number.
func (c Chars) nearLen() (i int) {
	for ; i < nearBytes; i += 8 {
		if stop := zeroBytes(c.wordAt(i)); stop != 0 {
			return i + firstByte(stop)
		}
	}
	return i
}

func (c Chars) farLen() int {
	if i := c.find(0); i >= 0 {
		return i
	}
	return c.extent
}

// wordAt reads 8 bytes, of which the last may lie beyond the C object.
//
//go:norace
//go:nocheckptr
func (c Chars) wordAt(i int) uint64 { return *(*uint64)(unsafe.Add(c.start, i)) }

// paddedWordAt is wordAt with zeros from the extent on, which i must not be beyond.
func (c Chars) paddedWordAt(i int) uint64 {
	if c.extent != unbounded && c.extent-i < 8 {
		return c.wordAt(i) & (1<<((c.extent-i)*8&63) - 1)
	}
	return c.wordAt(i)
}

// readable counts the bytes that cannot fault, which may go beyond the extent.
func (c Chars) readable() int {
	if c.extent == 0 {
		return 0
	}
	return pageSize - int(uintptr(c.start)%pageSize)
}

// startsNear reports whether the first nearBytes cannot fault.
func (c Chars) startsNear() bool {
	return c.extent != 0 && uintptr(c.start)%pageSize <= pageSize-nearBytes
}

// firstByte returns the index of the first byte that is not zero, or 8.
func firstByte(word uint64) int { return bits.TrailingZeros64(word) >> 3 }

// lastOfBytes marks the last of a word's first count bytes, where count is 1 to 8.
func lastOfBytes(count uint64) uint64 { return 1 << ((count*8 - 1) & 63) }

// differenceAt subtracts the bytes of a and b that lie where stop has its first set bit.
func differenceAt(stop, a, b uint64) int32 {
	shift := bits.TrailingZeros64(stop) & 56
	return int32(byte(a>>shift)) - int32(byte(b>>shift))
}

// zeroBytes is nonzero if word has a zero byte, and its lowest set bit is in the first.
func zeroBytes(word uint64) uint64 { return (word - lowBits) &^ word & highBits }

// Text returns the bytes before the first NUL, sharing their memory.
func (c Chars) Text() string { return c.prefix(c.Len()) }

// prefix returns the first n bytes, which must exist, sharing their memory.
func (c Chars) prefix(n int) string {
	c.extent = n
	return *(*string)(unsafe.Pointer(&c))
}

// find returns the index of the first b within the extent, or -1. It reads a
// page at a time, since the page after the one that holds b may be unmapped.
func (c Chars) find(b byte) int {
	step := pageSize - int(uintptr(c.start)%pageSize)
	for done := 0; done < c.extent; done, step = done+step, pageSize {
		page := bytesAt(unsafe.Add(c.start, done), min(step, c.extent-done))
		if i := bytes.IndexByte(page, b); i >= 0 {
			return done + i
		}
	}
	return -1
}
