package guest

// A sweep ends the loans that no word points into: in a block of Malloc's that is in use, in a
// holder, or in a loan that is itself reached. No C may be running, since Go's stacks are not read.

import (
	"bytes"
	"encoding/binary"
	"slices"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// markByte is the byte of an address that tells Go's heap from most other data.
const markByte = 4

// search collects the words, at any alignment, that lie between low and high.
type search struct {
	low, high uintptr
	marks     []byte
	words     []uintptr
	bytesRead uintptr
}

func newSearch(all []*loan) *search {
	s := &search{low: unsized}
	for _, entry := range all {
		s.low, s.high = min(s.low, uintptr(entry.start)), max(s.high, entry.end())
		for address := uintptr(entry.start) >> (8 * markByte); address <= entry.end()>>(8*markByte); address++ {
			if !slices.Contains(s.marks, byte(address)) {
				s.marks = append(s.marks, byte(address))
			}
		}
	}
	return s
}

// each may run beside a caller's own writes to a buffer, which are no loans.
//
//go:norace
//go:nocheckptr
func (s *search) each(start unsafe.Pointer, size uintptr, visit func(word uintptr) bool) bool {
	if size < 8 {
		return true
	}
	s.bytesRead += size
	marked := unsafe.Slice((*byte)(unsafe.Add(start, markByte)), size-7)
	for _, mark := range s.marks {
		for at := 0; ; at++ {
			next := bytes.IndexByte(marked[at:], mark)
			if next < 0 {
				break
			}
			at += next
			encoded := *(*[8]byte)(unsafe.Add(start, at))
			if word := uintptr(binary.LittleEndian.Uint64(encoded[:])); s.low <= word && word <= s.high && !visit(word) {
				return false
			}
		}
	}
	return true
}

func (s *search) add(word uintptr) bool {
	s.words = append(s.words, word)
	return true
}

func (s *search) read(start unsafe.Pointer, size uintptr) { s.each(start, size, s.add) }

func (s *search) findsAny(start unsafe.Pointer, size uintptr) bool {
	return !s.each(start, size, func(uintptr) bool { return false })
}

// sweep returns how many bytes it read.
func (t *loanTable) sweep() uintptr {
	t.merge()
	found, isReached := newSearch(t.all), make([]bool, len(t.all))
	reach := func(index int) {
		// A library may take loans that lie back to back for one, and keep only the first address.
		for ; !isReached[index]; index++ {
			entry := t.all[index]
			if isReached[index] = true; entry.term&KeptWritten != 0 {
				found.read(entry.start, entry.size)
			}
			if index+1 == len(t.all) || entry.size == 0 || uintptr(t.all[index+1].start) != uintptr(entry.start)+entry.size {
				return
			}
		}
	}
	t.holders.search(found)
	if len(t.all) > 0 {
		libc.EachRawBlock(found.findsAny, found.read)
	}
	// For each loan, the nearest one of unknown size that starts no later.
	lastUnsized, last := make([]int, len(t.all)), -1
	for index, entry := range t.all {
		if entry.room == unsized {
			last = index
		}
		if lastUnsized[index] = last; entry.term == Lasting {
			reach(index)
		}
	}
	for len(found.words) > 0 {
		word := found.words[len(found.words)-1]
		found.words = found.words[:len(found.words)-1]
		index, _ := slices.BinarySearchFunc(t.all, word, func(entry *loan, word uintptr) int {
			return 1 - 2*int(libc.BoolToInt(uintptr(entry.start) <= word))
		})
		index--
		// A word at the start of one loan may also be the end of the one before.
		if index > 0 && word == t.all[index-1].knownEnd() && t.all[index-1].room != 0 {
			reach(index - 1)
		}
		if word <= t.all[index].knownEnd() {
			reach(index)
		} else if open := lastUnsized[index]; open >= 0 && word <= t.all[open].end() {
			reach(open)
		}
	}
	t.recent.clear()
	remaining := t.all[:0]
	for index, entry := range t.all {
		if isReached[index] {
			remaining = append(remaining, entry)
			t.recent.slot(entry.start).Store(entry)
		}
	}
	clear(t.all[len(remaining):])
	t.all = remaining
	return found.bytesRead
}
