package libc

import (
	"math"
	"sync"
	"testing"
)

func TestAtomicsOfEverySizeLoseNoUpdate(t *testing.T) {
	type triple struct{ a, b, c int64 }
	var shared struct {
		bytes  [3]uint8
		short  int16
		word   uint32
		long   uintptr
		real   float64
		triple triple
	}
	const threads, rounds = 4, 5000
	var group sync.WaitGroup
	for range threads {
		group.Add(1)
		go func() {
			defer group.Done()
			for range rounds {
				AtomicFetchAdd(&shared.bytes[0], 1)
				AtomicFetchSub(&shared.bytes[2], 1)
				AtomicFetchSub(&shared.short, 1)
				AtomicFetchAdd(&shared.word, 1)
				AtomicFetchAdd(&shared.long, 2)
				AtomicUpdate(&shared.real, func(old float64) float64 { return old + 1 })
				AtomicUpdate(&shared.triple, func(old triple) triple { return triple{old.a + 1, old.b, old.c - 1} })
			}
		}()
	}
	group.Wait()
	const n = threads * rounds
	if shared.bytes != [3]uint8{n % 256, 0, 256 - n%256} || shared.short != -n || shared.word != n || shared.long != 2*n ||
		shared.real != n || AtomicLoad(&shared.triple) != (triple{n, 0, -n}) {
		t.Errorf("got %+v", shared)
	}
}

func TestAtomicsReturnTheOldValue(t *testing.T) {
	v := int8(12)
	got := [...]int8{AtomicFetchAnd(&v, 10), AtomicFetchOr(&v, 3), AtomicFetchXor(&v, 1), AtomicFetchNand(&v, 6), AtomicExchange(&v, 1), v}
	if got != [...]int8{12, 8, 11, 10, -3, 1} {
		t.Errorf("got %v", got)
	}
}

func TestAtomicCompareExchangeComparesBytes(t *testing.T) {
	var v float32
	AtomicStore(&v, float32(math.NaN()))
	expected := float32(0)
	if AtomicCompareExchange(&v, &expected, 1) || !AtomicCompareExchange(&v, &expected, 2) || v != 2 {
		t.Errorf("the value is %v and the expectation %v", v, expected)
	}
}
