package guest

import (
	"runtime"
	"runtime/debug"
	"sync"
	"testing"
	"unsafe"
	"weak"

	"cxgo-rs/runtime-go/libc"
)

// lendNew gives store the address of a new loan that nothing else of Go's holds.
func lendNew(term Term, store func(word uintptr, elements []byte)) weak.Pointer[byte] {
	defer Busy().Done()
	elements := make([]byte, 64)
	store(uintptr(unsafe.Pointer(Keep(term, elements))), elements)
	return weak.Make(&elements[0])
}

func survives(pointer weak.Pointer[byte]) bool {
	for range 3 {
		for !schedule.run() {
			runtime.Gosched()
		}
		runtime.GC()
	}
	return pointer.Value() != nil
}

var watchedGlobal [1]uintptr

func TestALoanLastsWhileAWordPointsIntoIt(t *testing.T) {
	small, large, holder := New[[24]byte](8), New[[1 << 17]uintptr](8), new([4]uintptr)
	defer Release(small)
	defer Release(large)
	Watch(watchedGlobal[:])
	Watch(holder[:])
	for name, place := range map[string]*[8]byte{
		"block":      (*[8]byte)(small[:]),
		"misaligned": (*[8]byte)(small[11:]),
		"large":      (*[8]byte)(unsafe.Pointer(&large[1<<16])),
		"global":     (*[8]byte)(unsafe.Pointer(&watchedGlobal)),
		"holder":     (*[8]byte)(unsafe.Pointer(&holder[2])),
	} {
		for _, offset := range []uintptr{0, 63, 64} {
			lent := lendNew(Kept, func(word uintptr, _ []byte) { *place = libc.Bitcast[[8]byte](word + offset) })
			if !survives(lent) {
				t.Errorf("%s at %d: the loan ended early", name, offset)
			}
			func() { defer Busy().Done(); *place = [8]byte{} }()
			if survives(lent) {
				t.Errorf("%s at %d: the loan did not end", name, offset)
			}
		}
	}
}

func TestALoanThatContinuesAKeptOneLasts(t *testing.T) {
	holder := new([1]uintptr)
	Watch(holder[:])
	whole := make([]byte, 3*64)
	first, second, apart := whole[:64:64], whole[64:128:128], whole[129:]
	func() {
		defer Busy().Done()
		holder[0] = uintptr(unsafe.Pointer(Keep(Kept, first)))
		Keep(Kept, second)
		Keep(Kept, apart)
	}()
	survives(weak.Make(&whole[0]))
	for offset, want := range map[int]bool{100: true, 150: false} {
		if size, _ := loans.SizeAt(uintptr(unsafe.Pointer(&whole[offset]))); (size > 0) != want {
			t.Errorf("the loan at %d has %d bytes left", offset, size)
		}
	}
	runtime.KeepAlive(holder)
}

func TestALoanEndsWithItsOwner(t *testing.T) {
	block, holder := New[uintptr](8), new([4]uintptr)
	Watch(holder[:])
	inBlock := lendNew(Kept, func(word uintptr, _ []byte) { *block = word })
	inHolder := lendNew(Kept, func(word uintptr, _ []byte) { holder[0] = word })
	inLoan := lendNew(Kept, func(inner uintptr, _ []byte) {
		lendNew(KeptWritten, func(outer uintptr, elements []byte) {
			holder[1], *(*uintptr)(unsafe.Pointer(&elements[8])) = outer, inner
		})
	})
	if !survives(inBlock) || !survives(inHolder) || !survives(inLoan) {
		t.Error("a loan ended early")
	}
	runtime.KeepAlive(holder)
	func() { defer Busy().Done(); Release(block) }()
	if survives(inBlock) || survives(inHolder) || survives(inLoan) {
		t.Error("a loan outlasted its owner")
	}
	if !survives(lendNew(Lasting, func(uintptr, []byte) {})) {
		t.Error("a lasting loan ended")
	}
}

func TestNoSweepRunsDuringACall(t *testing.T) {
	var group sync.WaitGroup
	for range 4 {
		group.Add(1)
		go func() {
			defer group.Done()
			for range 300 {
				use := Busy()
				lent := lendNew(Kept, func(uintptr, []byte) {})
				Keep(Kept, make([]byte, 1<<16))
				if runtime.Gosched(); lent.Value() == nil {
					t.Error("a loan ended during its call")
				}
				use.Done()
			}
		}()
	}
	group.Wait()
}

func TestUnkeptLoansDoNotPileUp(t *testing.T) {
	for range 50_000 {
		lendNew(Kept, func(uintptr, []byte) {})
	}
	loans.Lock()
	defer loans.Unlock()
	if len(loans.all) > 10_000 {
		t.Errorf("%d loans remain", len(loans.all))
	}
}

func TestLoansOfDeadHoldersDoNotPileUp(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	for range 20_000 {
		holder := new([4]uintptr)
		for i := range holder {
			lendNew(Kept, func(word uintptr, _ []byte) { Watch(holder[:]); holder[i] = word })
		}
	}
	loans.Lock()
	defer loans.Unlock()
	if len(loans.all) > 40_000 {
		t.Errorf("%d loans remain", len(loans.all))
	}
}

func TestACopyOfAHolderIsRefused(t *testing.T) {
	original, duplicate := new([2]uintptr), new([2]uintptr)
	defer Busy().Done()
	WatchOriginals(One(original))
	original[1] = uintptr(unsafe.Pointer(Keep(Kept, make([]byte, 8))))
	*duplicate = *original
	if panicOf(func() { WatchOriginals(One(original)) }) != nil || panicOf(func() { WatchOriginals(One(duplicate)) }) == nil {
		t.Error("only the copy should be refused")
	}
}

func TestTheLibraryMayFreeOrResizeALoan(t *testing.T) {
	defer Busy().Done()
	own := []byte("own memory")
	lent := unsafe.Pointer(Keep(Kept, own))
	libc.Free(lent)
	libc.Free(unsafe.Pointer(Keep(Kept, []byte{})))
	libc.Free(unsafe.Pointer(Keep(Kept, watchedGlobal[:])))
	grown := libc.Realloc(lent, 100)
	defer libc.Free(grown)
	if libc.IsOnGoHeap(grown) || libc.GoString(grown) != string(own) {
		t.Errorf("the resized block holds %q", libc.GoString(grown))
	}
}

func TestTheEndOfALoanNeverBecomesAPointer(t *testing.T) {
	defer Busy().Done()
	whole := make([]byte, 1<<16)
	start := uintptr(unsafe.Pointer(Keep(Kept, whole)))
	if Inside(start+5) != start+5 || Inside(start+1<<16) == start+1<<16 {
		t.Error("Inside changed the wrong address")
	}
	if len(Rest(whole, start+5, 0)) != 1<<16-5 || len(Rest(whole, start+1<<16, 0)) != 0 || Rest(whole, 0, 0) != nil {
		t.Error("Rest gave the wrong part")
	}
}

func BenchmarkBusy(b *testing.B) {
	for range b.N {
		Busy().Done()
	}
}

func BenchmarkKeepAgain(b *testing.B) {
	elements := make([]byte, 64)
	for range b.N {
		use := Busy()
		Keep(Kept, elements)
		use.Done()
	}
}

func BenchmarkKeepNew(b *testing.B) {
	for range b.N {
		use := Busy()
		Keep(Kept, make([]byte, 16))
		use.Done()
	}
}

func BenchmarkText(b *testing.B) {
	for range b.N {
		Release(NewText("a short name"))
	}
}
