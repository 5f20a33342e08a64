package guest

// Whether a library has kept an argument cannot always be told from its code. So such loans last
// until a sweep finds no word in raw memory that points into them. A sweep is due when the loans
// since the last one weigh a fixed share of what it read, which makes its cost linear.

import (
	"cmp"
	"runtime"
	"slices"
	"sort"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

const (
	loanOverhead = 64
	leastBudget  = 256 << 10
	// patience is how long new calls are held up for a sweep, while those under way finish.
	patience = 20 * time.Millisecond
)

// callGate can hold calls back, so that no pointer moves during a sweep.
type callGate struct {
	sync.Mutex // held while closed
	closed     atomic.Bool
	calls      atomic.Int64
}

var gate callGate

func (g *callGate) enter() {
	for g.calls.Add(1); g.closed.Load(); g.calls.Add(1) {
		g.leave()
		g.Lock()
		g.Unlock()
	}
}

func (g *callGate) leave() { g.calls.Add(-1) }

// whileIdle runs work at a moment when no C runs, if one comes soon.
func (g *callGate) whileIdle(work func()) {
	g.Lock()
	defer g.Unlock()
	g.closed.Store(true)
	defer g.closed.Store(false)
	for start := time.Now(); g.calls.Load() > 0; runtime.Gosched() {
		if time.Since(start) > patience {
			return
		}
	}
	if !libc.HasThreads() && !libc.UnlistedMemory.Load() {
		work()
	}
}

type keptLoan struct {
	start, size uintptr
	loan        libc.Loan
	isReached   bool
}

type keptLoans struct {
	sync.Mutex
	loans []keptLoan
	// roots are the sizes of the variables on Go's side that may hold raw pointers.
	roots map[unsafe.Pointer]uintptr
	// credit is the weight that may still be lent before a sweep, less leastBudget.
	credit atomic.Int64
}

var kept = keptLoans{roots: map[unsafe.Pointer]uintptr{}}

// Watch makes sweeps read a global variable.
func Watch[T any](variable *T) {
	kept.Lock()
	defer kept.Unlock()
	kept.roots[unsafe.Pointer(variable)] = unsafe.Sizeof(*variable)
}

func (k *keptLoans) add(start, size uintptr, loan libc.Loan) {
	k.Lock()
	defer k.Unlock()
	k.loans = append(k.loans, keptLoan{start: start, size: size, loan: loan})
	k.credit.Add(-int64(size + loanOverhead))
}

func (k *keptLoans) sweepIfDue() {
	if credit := k.credit.Load(); credit > -leastBudget || !k.credit.CompareAndSwap(credit, 0) {
		return
	}
	var read uintptr
	gate.whileIdle(func() { read = k.sweep() })
	k.Lock()
	defer k.Unlock()
	// Counting the loans that remain makes a sweep that cannot run try ever more seldom.
	k.credit.Store(int64(read/4) + int64(len(k.loans))*loanOverhead)
}

// sweep returns how many bytes it read.
func (k *keptLoans) sweep() (read uintptr) {
	k.Lock()
	defer k.Unlock()
	slices.SortFunc(k.loans, func(a, b keptLoan) int { return cmp.Compare(a.start, b.start) })
	search := func(start unsafe.Pointer, size uintptr) {
		read += size
		k.mark(start, size)
	}
	libc.EachRawRange(search)
	for start, size := range k.roots {
		search(start, size)
	}
	remaining := k.loans[:0]
	for _, entry := range k.loans {
		if entry.isReached {
			entry.isReached = false
			remaining = append(remaining, entry)
		} else {
			entry.loan.End()
		}
	}
	clear(k.loans[len(remaining):])
	k.loans = remaining
	return read
}

// mark reads aligned words only. A library that stores pointers elsewhere gets lasting loans.
//
//go:norace
//go:nocheckptr
func (k *keptLoans) mark(start unsafe.Pointer, size uintptr) {
	if len(k.loans) == 0 {
		return
	}
	first, last := k.loans[0].start, k.loans[len(k.loans)-1]
	for at := -uintptr(start) % 8; at+8 <= size; at += 8 {
		if word := *(*uintptr)(unsafe.Add(start, at)); word-first <= last.start+last.size-first {
			entry := &k.loans[sort.Search(len(k.loans), func(i int) bool { return k.loans[i].start > word })-1]
			entry.isReached = entry.isReached || word-entry.start <= entry.size
		}
	}
}
