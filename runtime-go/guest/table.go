package guest

// The loans that the library may have kept.

import (
	"cmp"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// recent finds, without a lock, what has been lent again and again.
type recent [256]atomic.Pointer[loan]

func (r *recent) slot(start unsafe.Pointer) *atomic.Pointer[loan] {
	return &r[scattered(uintptr(start))]
}

// scattered is a Fibonacci hash below 256.
func scattered(address uintptr) uint64 { return uint64(address) * 0x9e3779b97f4a7c15 >> 56 }

func (r *recent) has(wanted loan) bool {
	known := r.slot(wanted.start).Load()
	return known != nil && known.start == wanted.start && known.size >= wanted.size && known.room >= wanted.room &&
		known.term&wanted.term == wanted.term
}

func (r *recent) clear() {
	for i := range r {
		if r[i].Load() != nil {
			r[i].Store(nil)
		}
	}
}

type loanTable struct {
	sync.Mutex
	all     []*loan // the newest last
	static  []*loan
	recent  recent
	holders holders
	ends    [64]uintptr // of recent loans
}

var loans loanTable

func (t *loanTable) keep(wanted loan) {
	if !t.recent.has(wanted) {
		t.add(wanted)
	}
}

func (t *loanTable) add(wanted loan) {
	isStatic := !libc.IsOnGoHeap(wanted.start)
	if isStatic && !mayBeStatic(wanted.start) {
		return
	}
	added := new(loan)
	*added = wanted
	if isStatic {
		t.addStatic(added)
		return
	}
	t.Lock()
	t.all = append(t.all, added)
	libc.Lent.Extend(uintptr(added.start), added.end(), t)
	t.recent.slot(added.start).Store(added)
	schedule.weigh(t.newBytes(added), true)
	t.Unlock()
}

// addStatic notes a package-level variable, which needs no keeping but must not be freed.
func (t *loanTable) addStatic(added *loan) {
	t.Lock()
	defer t.Unlock()
	covers := func(known *loan) bool { return known.start == added.start && known.size >= added.size }
	if !libc.IsInRawHeap(added.start) && !slices.ContainsFunc(t.static, covers) {
		t.static = append(t.static, added)
		libc.LentStatic.Extend(uintptr(added.start), added.knownEnd(), t)
	}
	t.recent.slot(added.start).Store(added)
}

// newBytes does not count a buffer again when it, or its rest, is lent once more.
func (t *loanTable) newBytes(added *loan) uintptr {
	end := added.knownEnd()
	slot := &t.ends[scattered(end)%uint64(len(t.ends))]
	if *slot == end {
		return 0
	}
	*slot = end
	return added.size
}

// reachOfUnsized is how far beyond a loan of unknown size a word may point into it.
const reachOfUnsized = 1 << 32

func (l *loan) end() uintptr { return uintptr(l.start) + min(l.room, reachOfUnsized+l.size) }

func (l *loan) knownEnd() uintptr {
	if l.room == unsized {
		return uintptr(l.start) + l.size
	}
	return uintptr(l.start) + l.room
}

// endsAt reports whether address is the end of a slice, and lies in no other loan.
func (t *loanTable) endsAt(address uintptr) (found bool) {
	t.Lock()
	defer t.Unlock()
	for _, entry := range slices.Backward(t.all) {
		if uintptr(entry.start) <= address && address < entry.knownEnd() {
			return false
		}
		found = found || entry.room-1 < unsized-1 && address == entry.knownEnd()
	}
	return found
}

// SizeAt serves a library that frees or resizes what it was lent.
func (t *loanTable) SizeAt(address uintptr) (size uintptr, isLent bool) {
	// An allocator's wrapper steps back to a header that it expects there.
	const header = 64
	t.Lock()
	defer t.Unlock()
	candidates := t.all
	if libc.LentStatic.Covers(address) {
		candidates = t.static
	}
	for _, entry := range slices.Backward(candidates) {
		if offset := address - uintptr(entry.start); offset <= entry.size {
			return entry.size - offset, true
		}
		isLent = isLent || uintptr(entry.start)-address <= header
	}
	return 0, isLent
}

// merge sorts the loans by address, and joins those that overlap or are the same.
func (t *loanTable) merge() {
	slices.SortFunc(t.all, func(a, b *loan) int { return cmp.Compare(uintptr(a.start), uintptr(b.start)) })
	merged := t.all[:0]
	for _, next := range t.all {
		if last := len(merged) - 1; last >= 0 && (next.start == merged[last].start || uintptr(next.start) < merged[last].knownEnd()) {
			merged[last] = merged[last].joined(next)
		} else {
			merged = append(merged, next)
		}
	}
	clear(t.all[len(merged):])
	t.all = merged
}

func (l *loan) joined(later *loan) *loan {
	offset := uintptr(later.start) - uintptr(l.start)
	whole := loan{l.start, max(l.size, offset+later.size), unsized, l.term | later.term}
	if max(l.room, later.room) != unsized {
		whole.room = max(l.room, offset+later.room)
	}
	if whole == *l {
		return l
	}
	copied := whole
	return &copied
}
