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
		if uint64(classSize(class)) < size+headerSize || class > 0 && uint64(classSize(class-1)) >= size+headerSize {
			t.Fatalf("size %d has class %d of %d bytes", size, class, classSize(class))
		}
	}
	if classOf(maxBlock) >= alignedClass {
		t.Error("a real class collides with alignedClass")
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
		}()
	}
	group.Wait()
}

func TestBlocksFreedByAnotherThreadAreReused(t *testing.T) {
	blocks, done := make(chan unsafe.Pointer), make(chan struct{})
	go RunThread(func() {
		for block := range blocks {
			Free(block)
		}
		close(done)
	})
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
