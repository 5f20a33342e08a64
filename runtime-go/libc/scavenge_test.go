package libc

import (
	"os"
	"regexp"
	"testing"
	"time"
	"unsafe"
)

func TestIdleLibrariesGiveMemoryBack(t *testing.T) {
	const burst = 48 << 20
	for _, c := range []struct {
		name       string
		size, keep uint64 // every keep-th block survives
	}{
		{"short runs", 1000, 15},
		{"tiny blocks in a heap that has grown back", 100, burst},
		{"large blocks", 1 << 20, burst},
	} {
		blocks := make([]unsafe.Pointer, burst/c.size)
		for i := range blocks {
			blocks[i] = Memset(Malloc(c.size), 1, c.size)
		}
		full := residentMegabytes(t)
		for i, block := range blocks {
			if uint64(i)%c.keep != 0 {
				Free(block)
			}
		}
		for waits := 0; full-residentMegabytes(t) < 24; waits++ {
			if waits == 600 {
				t.Fatalf("%s: %d MB, and %d when freed", c.name, full, residentMegabytes(t))
			}
			time.Sleep(50 * time.Millisecond)
		}
		for i := uint64(0); i < uint64(len(blocks)); i += c.keep {
			expect(t, isFilled(Memory(blocks[i], c.size), 1), true)
			Free(blocks[i])
		}
	}
	maps, _ := os.ReadFile("/proc/self/smaps")
	setting, _ := os.ReadFile("/sys/kernel/mm/transparent_hugepage/enabled")
	if regexp.MustCompile(`\[madvise]`).Match(setting) && !regexp.MustCompile(`VmFlags:.* nh`).Match(maps) {
		t.Error("huge pages may fill the holes again")
	}
}

func TestMemoryThatIsReusedIsNotScavenged(t *testing.T) {
	const size = 16 << 20
	Trim(0)
	Free(Malloc(size))
	heap.Lock()
	heap.spareAtStart, heap.leastSpare = heap.spare(), heap.spare()
	heap.Unlock()
	Free(Malloc(size))
	heap.Lock()
	defer heap.Unlock()
	expect(t, heap.hasLainUnused(), false)
}
