package guest

// Holders are the variables on Go's side in which the library or a setter may store a loan: the
// library's globals, and the structs of its callers. Sweeps read them for as long as they live.

import (
	"runtime/debug"
	"slices"
	"unsafe"
	"weak"

	"cxgo-rs/runtime-go/libc"
)

// holder is held strongly until the next sweep, and then only if something else holds it.
type holder struct {
	address, size uintptr
	strong        unsafe.Pointer
	weak          weak.Pointer[byte]
	isStatic      bool
}

type holders struct {
	byAddress map[uintptr]holder
	recent    recent
}

// Watch makes sweeps read the elements.
func Watch[T any](elements []T) {
	loans.watch(unsafe.Pointer(unsafe.SliceData(elements)), uintptr(ByteLength(elements)), false)
}

// WatchOriginals is Watch for a caller's structs. Go's collector does not see the words in them, so
// it panics if one is a copy of a struct that holds a loan, which may be over by now.
func WatchOriginals[T any](elements []T) {
	loans.watch(unsafe.Pointer(unsafe.SliceData(elements)), uintptr(ByteLength(elements)), true)
}

// Watched returns a copy of a struct that the library gives, which sweeps read.
func Watched[T any](value T) *T {
	Watch(One(&value))
	return &value
}

// mayBeStatic is true of all of Go's package-level variables, and of little other memory.
func mayBeStatic(start unsafe.Pointer) bool {
	const reach = 1 << 31
	return uintptr(start)-uintptr(unsafe.Pointer(&loans))+reach < 2*reach && start != nil
}

func (t *loanTable) watch(start unsafe.Pointer, size uintptr, refusesCopies bool) {
	if size == 0 || t.holders.recent.has(loan{start: start, size: size}) {
		return
	}
	isStatic := !libc.IsOnGoHeap(start)
	if isStatic && !mayBeStatic(start) {
		return
	}
	t.Lock()
	defer t.Unlock()
	if !isStatic || !libc.IsInRawHeap(start) {
		known := t.holders.byAddress[uintptr(start)]
		if known.start() != start {
			known = holder{}
		}
		if refusesCopies && known.size < size && t.holdsStrayLoan(start, size) {
			panic("a struct of the C library was copied after it was given Go's memory: use a pointer to the first")
		}
		if t.holders.byAddress == nil {
			t.holders.byAddress = map[uintptr]holder{}
		}
		t.holders.byAddress[uintptr(start)] = holder{uintptr(start), max(size, known.size), start, known.weak, isStatic}
		schedule.weigh(size, false)
	}
	t.holders.recent.slot(start).Store(&loan{start: start, size: size})
}

// start returns nil once the holder is collected.
func (h holder) start() unsafe.Pointer {
	if h.strong != nil {
		return h.strong
	}
	return unsafe.Pointer(h.weak.Value())
}

// holdsStrayLoan reports whether there is a loan in a word that no sweep reads.
//
//go:nocheckptr
func (t *loanTable) holdsStrayLoan(start unsafe.Pointer, size uintptr) bool {
	for at := -uintptr(start) % 8; at+8 <= size; at += 8 {
		word, slot := *(*uintptr)(unsafe.Add(start, at)), uintptr(start)+at
		if libc.Lent.Covers(word) && !t.isRead(slot) {
			return true
		}
	}
	return false
}

func (t *loanTable) isRead(slot uintptr) bool {
	for _, known := range t.holders.byAddress {
		if slot-known.address < known.size && known.start() != nil {
			return true
		}
	}
	return slices.ContainsFunc(t.all, func(entry *loan) bool { return slot-uintptr(entry.start) < entry.size })
}

// search reads each holder, and forgets those that are gone.
func (h *holders) search(found *search) {
	h.recent.clear()
	for address, known := range h.byAddress {
		start := known.start()
		switch {
		case known.isStatic:
			if !found.readIfMapped(start, known.size) {
				delete(h.byAddress, address)
			}
		case start == nil:
			delete(h.byAddress, address)
		default:
			// A struct that points into itself does not keep itself alive.
			found.each(start, known.size, func(word uintptr) bool { return word-address < known.size || found.add(word) })
			if known.strong != nil {
				known.strong, known.weak = nil, weak.Make((*byte)(start))
				h.byAddress[address] = known
			}
		}
	}
}

// readIfMapped serves memory that was only taken for a package-level variable.
func (s *search) readIfMapped(start unsafe.Pointer, size uintptr) (isMapped bool) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() { isMapped = recover() == nil }()
	s.read(start, size)
	return true
}
