package libc

import (
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unsafe"
)

func residentMegabytes(t *testing.T) int {
	text, err := os.ReadFile("/proc/self/statm")
	if err != nil {
		t.Skip("needs /proc")
	}
	return int(Atoi(strings.Fields(string(text))[1])) * os.Getpagesize() >> 20
}

func TestBurstsGoBackToTheSystem(t *testing.T) {
	const burst = 160 << 20
	// Start as a heap that has had no burst yet.
	Trim(0)
	heap.Lock()
	heap.trimmed, heap.regrew = false, false
	heap.Unlock()
	singleThreaded = true
	defer func() { singleThreaded = false }()
	for _, size := range []uint64{200, 4200, 300_000} {
		blocks := make([]unsafe.Pointer, burst/size)
		for i := range blocks {
			blocks[i] = Memset(Malloc(size), 1, size)
		}
		rand.New(rand.NewPCG(size, 1)).Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
		full, survivors := residentMegabytes(t), blocks[:20]
		for _, block := range blocks[len(survivors):] {
			if Free(block); size < 1<<16 && *(*byte)(block) != 1 {
				t.Fatal("a block lost its contents as it was freed")
			}
		}
		freed := residentMegabytes(t)
		Trim(0)
		if trimmed := residentMegabytes(t); full-freed < 100 || full-trimmed < 135 {
			t.Errorf("blocks of %d bytes: %d MB, then %d when freed and %d when trimmed", size, full, freed, trimmed)
		}
		for _, block := range survivors {
			expect(t, isFilled(Memory(block, size), 1), true)
			Free(block)
		}
	}
	churn(t, 1, 1000)
}

func TestShrinkingGivesTheRestBack(t *testing.T) {
	const size = 100 << 20
	block := Memset(Malloc(size), 1, size)
	full := residentMegabytes(t)
	block = Realloc(block, size*6/10)
	defer Free(block)
	expect(t, full-residentMegabytes(t) > 30 && isFilled(Memory(block, size*6/10), 1), true)
}
