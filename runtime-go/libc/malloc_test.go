package libc

import (
	"bytes"
	"math/rand/v2"
	"sync"
	"testing"
	"unsafe"
)

// inBothModes runs test as a library's caller would, and as a single-threaded program.
func inBothModes(t *testing.T, test func(*testing.T)) {
	t.Run("library", test)
	t.Run("program", func(t *testing.T) {
		singleThreaded, started = true, true
		defer func() { singleThreaded, started = false, false }()
		test(t)
	})
}

func isFilled(data []byte, value byte) bool { return bytes.Count(data, []byte{value}) == len(data) }

func TestClassesAreTight(t *testing.T) {
	for size := uint64(0); size < maxBlock; size += 1 + size/1000 {
		class := classOf(size)
		if uint64(classSize(class)) < size+headerSize || class > 1 && uint64(classSize(class-1)) >= size+headerSize {
			t.Fatalf("size %d has class %d of %d bytes", size, class, classSize(class))
		}
	}
	if classOf(maxBlock) >= runClass {
		t.Error("a real class collides with a marker")
	}
}

// churn checks that blocks are aligned, start zeroed, keep their bytes and do not overlap.
func churn(t *testing.T, seed uint64, steps int) {
	random := rand.New(rand.NewPCG(seed, 1))
	var blocks [64][]byte
	for range steps {
		i, size := random.IntN(len(blocks)), 1+random.Uint64N(1<<random.IntN(21))
		old, kept, align := blocks[i], 0, uint64(blockAlign)
		var block unsafe.Pointer
		switch random.IntN(4) {
		case 0:
			Free(Address(old))
			block = Malloc(size)
		case 1:
			Free(Address(old))
			align <<= random.IntN(9)
			block = AlignedAlloc(align, size)
		default:
			block, kept = Realloc(Address(old), size), min(len(old), int(size))
		}
		blocks[i] = Memory(block, size)
		if uint64(uintptr(block))%align != 0 || !isFilled(blocks[i][:kept], byte(i+1)) || !isFilled(blocks[i][kept:], 0) {
			t.Errorf("bad block of %d bytes after one of %d", size, len(old))
			return
		}
		Memset(block, int32(i+1), UsableSize(block))
	}
	for _, block := range blocks {
		Free(Address(block))
	}
}

func TestAllocatorKeepsContents(t *testing.T) {
	inBothModes(t, func(t *testing.T) { churn(t, 0, 3000) })
}

func TestAllocatorAcrossGoroutines(t *testing.T) {
	var group sync.WaitGroup
	for seed := range uint64(4) {
		group.Add(1)
		go func() {
			defer group.Done()
			churn(t, seed, 500)
			phases(t, 2<<20)
		}()
	}
	group.Wait()
}

func TestBlocksFreedByAnotherThreadAreReused(t *testing.T) {
	blocks, done := make(chan unsafe.Pointer), make(chan struct{})
	go func() {
		defer close(done)
		RunThread(func() {
			for block := range blocks {
				Free(block)
			}
		})
	}()
	distinct := map[unsafe.Pointer]bool{}
	RunThread(func() {
		for range 2000 {
			block := Malloc(20_000)
			distinct[block] = true
			blocks <- block
		}
	})
	close(blocks)
	<-done
	if len(distinct) > 500 {
		t.Errorf("two live blocks needed %d addresses", len(distinct))
	}
}

func mappedBytes() uintptr {
	heap.Lock()
	defer heap.Unlock()
	return uintptr(len(heap.regions)+len(heap.empty))*regionSize + heap.keptBytes
}

// phases fills memory with one size after another, and keeps a few blocks of each.
func phases(t *testing.T, bytes uint64) {
	var survivors [][]byte
	for _, size := range []uint64{40, 100, 3000, 200, 70_000, 600, 300_000, 24} {
		blocks := make([][]byte, bytes/size)
		for i := range blocks {
			if blocks[i] = Memory(Malloc(size), size); !isFilled(blocks[i], 0) {
				t.Errorf("a block of %d bytes is not zeroed", size)
				return
			}
			Memset(blocks[i], int32(size|1), size)
		}
		rand.New(rand.NewPCG(size, 1)).Shuffle(len(blocks), func(i, j int) { blocks[i], blocks[j] = blocks[j], blocks[i] })
		survivors = append(survivors, blocks[:3]...)
		for _, block := range blocks[3:] {
			Free(Address(block))
		}
	}
	for _, block := range survivors {
		if !isFilled(block, byte(len(block)|1)) {
			t.Errorf("a block of %d bytes changed", len(block))
		}
		Free(Address(block))
	}
}

func TestFreedMemoryServesOtherSizes(t *testing.T) {
	const bytes = 16 << 20
	singleThreaded = true
	defer func() { singleThreaded = false }()
	before := mappedBytes()
	if phases(t, bytes); mappedBytes() > before+3*bytes {
		t.Errorf("eight phases of %d bytes took %d", bytes, mappedBytes()-before)
	}
}

func TestASweepKeepsBlocksAmongFreeOnesOfTheirClass(t *testing.T) {
	inBothModes(t, func(t *testing.T) {
		for _, stretch := range []int{1, 3, 1000} {
			const size = 40
			blocks := make([]unsafe.Pointer, 100_000)
			for i := range blocks {
				blocks[i] = Memset(Malloc(size), 1, size)
			}
			var survivors []unsafe.Pointer
			for i, block := range blocks {
				if i/stretch%2 == 0 {
					Free(block)
				} else {
					survivors = append(survivors, block)
				}
			}
			Trim(0)
			for i := range blocks {
				blocks[i] = Memset(Malloc(24), 2, 24)
			}
			for _, block := range survivors {
				if !isFilled(Memory(block, size), 1) {
					t.Fatalf("a block changed, with stretches of %d", stretch)
				}
			}
			for _, block := range append(survivors, blocks...) {
				Free(block)
			}
		}
	})
}

func TestAbsurdSizesFail(t *testing.T) {
	kept := Malloc(1)
	for name, allocate := range map[string]func() unsafe.Pointer{
		"malloc":  func() unsafe.Pointer { return Malloc(1<<64 - 1) },
		"calloc":  func() unsafe.Pointer { return Calloc(1<<33, 1<<33) },
		"realloc": func() unsafe.Pointer { return Realloc(kept, 1<<62) },
		"aligned": func() unsafe.Pointer { return AlignedAlloc(64, 1<<64-8) },
	} {
		if SetErrno(0); allocate() != nil || *Errno() != ENOMEM {
			t.Errorf("%s did not fail with ENOMEM", name)
		}
	}
}

// With -cpu 1,2 this shows how a library's allocations scale.
func BenchmarkGoroutinesThatAllocate(b *testing.B) {
	b.RunParallel(func(loop *testing.PB) {
		var blocks [256]unsafe.Pointer
		for i := 0; loop.Next(); i++ {
			Free(blocks[byte(i)])
			blocks[byte(i)] = Malloc(uint64(i % 199))
		}
		for _, block := range blocks {
			Free(block)
		}
	})
}

func TestReusedLargeBlocksAreZero(t *testing.T) {
	const size = 3<<20 + 5
	for _, touched := range []int{0, 100, pageSize - blockAlign, size / 2, size - 1, 7} {
		block := unsafe.Slice((*byte)(Malloc(size)), size)
		// Reading would make every page resident, so only these are looked at.
		for _, i := range []int{0, 100, pageSize - blockAlign, touched} {
			expect(t, block[i], 0)
		}
		block[touched] = 1
		Free(Address(block))
		again := unsafe.Slice((*byte)(Malloc(size)), size)
		expect(t, again[touched], 0)
		Free(Address(again))
	}
}
