package libc

// sbrk and brk, for programs with an allocator of their own. The break moves within one mapping
// that Malloc never uses, so the program's memory is contiguous.

import "sync"

const maxBreakSize = 1 << 30

var programBreak struct {
	sync.Mutex
	start, used uintptr
}

// Sbrk moves the break and returns where it was, or -1.
func Sbrk(change int64) uintptr {
	b := &programBreak
	b.Lock()
	defer b.Unlock()
	if b.start == 0 {
		b.start = uintptr(mapPages(maxBreakSize))
		UnlistedMemory.Store(true)
	}
	old, wanted := b.used, b.used+uintptr(change)
	if b.start == 0 || wanted > maxBreakSize {
		SetErrno(ENOMEM)
		return ^uintptr(0)
	}
	if b.used = wanted; wanted < old {
		clear(bytesAt(pointerTo(b.start+wanted), int(old-wanted)))
	}
	return b.start + old
}

// Brk sets the break, and returns 0 or -1.
func Brk(address uintptr) int32 { return -BoolToInt(Sbrk(int64(address-Sbrk(0))) == ^uintptr(0)) }
