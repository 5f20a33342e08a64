package libc

// The mem functions of <string.h>. A size may count the NUL that a Go string
// lacks, so each function treats the bytes past a string's end as zero.

import (
	"strings"
	"unsafe"
)

// Memcpy copies size bytes. It is small enough to inline, so that a constant
// size becomes a load and a store. Go counts both branches, so neither may call.
// An address that is loaded as a *byte would be taken not to point to pointers.
func Memcpy[D, S any](destination D, source S, size uint64) D {
	target := unsafe.Slice((*byte)(*(*unsafe.Pointer)(unsafe.Pointer(&destination))), size)
	if unsafe.Sizeof(source) == stringShape {
		clear(target[copy(target, *(*string)(unsafe.Pointer(&source))):])
	} else {
		copy(target, unsafe.Slice((*byte)(*(*unsafe.Pointer)(unsafe.Pointer(&source))), size))
	}
	return destination
}

// Memmove copies size bytes, which may overlap.
func Memmove[D, S any](destination D, source S, size uint64) D {
	return Memcpy(destination, source, size)
}

// Mempcpy copies size bytes and returns the end of the copy.
func Mempcpy[D, S any](destination D, source S, size uint64) D {
	return Tail(Memmove(destination, source, size), int(size))
}

// Bcopy is memmove with the source first.
func Bcopy[S, D any](source S, destination D, size uint64) { Memmove(destination, source, size) }

// Memccpy copies up to and including the first stop, and returns what follows it or null.
func Memccpy[D, S any](destination D, source S, stop int32, size uint64) D {
	i := findByte(CharsOf(source), byte(stop), size)
	if i < 0 {
		return Tail(Memmove(destination, source, size), -1)
	}
	return Mempcpy(destination, source, uint64(i+1))
}

// Memset fills size bytes with value.
func Memset[D any](destination D, value int32, size uint64) D {
	fillBytes(*(*unsafe.Pointer)(unsafe.Pointer(&destination)), value, size)
	return destination
}

// Bzero zeroes size bytes.
func Bzero[D any](destination D, size uint64) { clear(Memory(destination, size)) }

// fillBytes covers a short size with stores from both ends, which may overlap.
func fillBytes(start unsafe.Pointer, filler int32, size uint64) {
	word := uint64(byte(filler)) * lowBits
	switch {
	case size > 32 && word == 0:
		clear(bytesAt(start, int(size)))
	case size > 32:
		fillLonger(bytesAt(start, int(size)), word)
	case size >= 16:
		head, tail := (*[2]uint64)(start), (*[2]uint64)(unsafe.Add(start, size-16))
		head[0], head[1], tail[0], tail[1] = word, word, word, word
	case size >= 8:
		*(*uint64)(start), *(*uint64)(unsafe.Add(start, size-8)) = word, word
	case size >= 4:
		*(*uint32)(start), *(*uint32)(unsafe.Add(start, size-4)) = uint32(word), uint32(word)
	case size >= 2:
		*(*uint16)(start), *(*uint16)(unsafe.Add(start, size-2)) = uint16(word), uint16(word)
	case size == 1:
		*(*byte)(start) = byte(word)
	}
}

func fillLonger(target []byte, word uint64) {
	// Stores fill a short start, which is then copied in pieces that fit the cache.
	const stored, maxPiece = 128, 16 << 10
	done := min(len(target), stored)
	for i := 0; i < done-8; i += 8 {
		*(*uint64)(unsafe.Pointer(&target[i])) = word
	}
	*(*uint64)(unsafe.Pointer(&target[done-8])) = word
	for done < len(target) {
		done += copy(target[done:], target[:min(done, maxPiece)])
	}
}

// Memcmp returns the difference of the first bytes that differ, or 0.
func Memcmp[S, T any](a S, b T, size uint64) int32 {
	x, y := CharsOf(a), CharsOf(b)
	if size-1 < nearBytes && x.startsNear() && y.startsNear() && int(size) <= min(x.extent, y.extent) {
		i := 0
		for ; i+8 < int(size); i += 8 {
			if p, q := x.wordAt(i), y.wordAt(i); p != q {
				return differenceAt(p^q, p, q)
			}
		}
		p, q := x.wordAt(i), y.wordAt(i)
		return differenceAt(p^q|lastOfBytes(size-uint64(i)), p, q)
	}
	return compareBytes(x, y, int(min(size, unbounded)))
}

func compareBytes(a, b Chars, size int) int32 {
	i, common := 0, min(size, a.extent, b.extent)
	// Go's own comparison is quicker on long runs, but does not say where they differ.
	for step := 64; common-i >= 32; step = min(2*step, 1024) {
		step = min(common-i, step)
		if a.Skip(i).prefix(step) != b.Skip(i).prefix(step) {
			break
		}
		i += step
	}
	for ; i+8 <= common; i += 8 {
		if x, y := a.wordAt(i), b.wordAt(i); x != y {
			return differenceAt(x^y, x, y)
		}
	}
	for ; i < size; i++ {
		if x, y := a.At(i), b.At(i); x != y {
			return int32(x) - int32(y)
		}
	}
	return 0
}

// Memchr finds the first value among size bytes.
func Memchr[S any](s S, value int32, size uint64) S {
	return Tail(s, findByte(CharsOf(s), byte(value), size))
}

// Rawmemchr finds a byte that is known to be there.
func Rawmemchr[S any](s S, value int32) S { return Memchr(s, value, unbounded) }

func findByte(c Chars, value byte, size uint64) int {
	i := c.Limit(size).find(value)
	if i < 0 && value == 0 && uint64(c.extent) < size {
		return c.extent
	}
	return i
}

// Memrchr finds the last value among size bytes.
func Memrchr[S any](s S, value int32, size uint64) S {
	return Tail(s, strings.LastIndexByte(CharsOf(s).exactly(size), byte(value)))
}

// Memmem finds the first copy of needle in haystack.
func Memmem[S, T any](haystack S, size uint64, needle T, needleSize uint64) S {
	return Tail(haystack, strings.Index(CharsOf(haystack).exactly(size), CharsOf(needle).exactly(needleSize)))
}

// exactly returns size bytes, with the NUL that a Go string lacks if size counts it.
func (c Chars) exactly(size uint64) string {
	if size > uint64(c.extent) {
		return c.prefix(c.extent) + "\x00"
	}
	return c.prefix(int(size))
}

// Swab copies size bytes, exchanging the two of each pair.
func Swab[S, D any](source S, destination D, size int64) {
	from, to := CharsOf(source), Memory(destination, uint64(max(size, 0)))
	for i := 1; i < len(to); i += 2 {
		to[i-1], to[i] = from.At(i), from.At(i-1)
	}
}
