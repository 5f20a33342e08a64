package libc

import (
	"runtime"
	"testing"
	"unsafe"
)

// named has 16 bytes in C, and 32 in Go.
type named struct {
	id   int32
	name []byte
}

const namedSize = 16

func TestGenericBlocksAreCountedInCsBytes(t *testing.T) {
	block := Allocate[[]named](3 * namedSize)
	if len(block) != 3 {
		t.Fatalf("%d elements", len(block))
	}
	block[0] = named{1, Clone("one")}
	CopyBytes(block[1:], block, 2*namedSize)
	block = Reallocate(block, 100*namedSize)
	FillBytes(block, 0, namedSize)
	runtime.GC()
	if len(block) != 100 || block[0].name != nil || string(block[1].name[:3]) != "one" || block[2].id != 0 {
		t.Errorf("%d elements that start with %v", len(block), block[:3])
	}
}

func TestACopyOfPartOfAnElementPanics(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	CopyBytes(new(named), new(named), namedSize/2)
}

func TestEachShapeOfPointerIsComparedByAddress(t *testing.T) {
	numbers := make([]int32, 4)
	switch {
	case !IsNil(Nil[[]int32]()) || !IsNil(Nil[Cursor[int32]]()) || !IsNil(Nil[any]()) || IsNil(numbers):
		t.Error("null is mistaken")
	case !Same(CursorAt(numbers, 2), CursorAt(numbers[1:], 1)) || Same(numbers, numbers[1:]):
		t.Error("addresses are mistaken")
	case !Same[any](&numbers[0], &numbers[0]) || Same[any](&numbers[0], &numbers[1]):
		t.Error("boxed addresses are mistaken")
	}
}

func TestATailLivesAsLongAsItsStruct(t *testing.T) {
	head := NewWithTail[named, *int32](namedSize+3*8, namedSize, 8)
	number := new(int32)
	*number, TailOf[*int32](head)[2] = 7, number
	runtime.GC()
	if tail := TailOf[*int32](head); len(tail) != 3 || *tail[2] != 7 {
		t.Errorf("the tail is %v", tail)
	}
}

func TestARememberedObjectKeepsItsAddressUntilItIsDiscarded(t *testing.T) {
	seen := map[uintptr]bool{}
	for range 200 {
		address := NumberIn(Remember(new([4096]byte)))
		if seen[address] {
			t.Fatal("two objects share an address")
		}
		seen[address] = true
		runtime.GC()
	}
	for address := range seen {
		Discard((*byte)(Pointer(address)))
		if remembered.objects[address] != nil {
			t.Fatal("a discarded object is kept")
		}
	}
}

func TestRawMemoryIsSteppedBothWaysAndResized(t *testing.T) {
	raw := Unbounded((*int32)(Malloc(16)))
	raw[1] = 5
	if before := *UnboundedCursor(&raw[3]).At(-2); before != 5 {
		t.Errorf("stepped back to %d", before)
	}
	raw = Reallocate(raw, 1<<16)
	if raw[1] != 5 || liesInGoObject(uintptr(unsafe.Pointer(&raw[0]))) {
		t.Error("the block is no longer raw, or has lost its elements")
	}
	Discard(raw)
}

func TestAVariadicPointerOfAnotherTypeKeepsOnlyPlainMemory(t *testing.T) {
	number, other := int32(0x0305), &named{id: 1}
	list := VaStart([]any{&number, other, 0})
	bytes, skipped, null := VaPointer[[]byte](list), VaPointer[*int32](list), VaPointer[*named](list)
	if bytes[1] != 3 || skipped == nil || skipped == &other.id || null != nil {
		t.Errorf("read %d, %p and %p", bytes[1], skipped, null)
	}
}

func TestBlocksWithPointersCanBeAligned(t *testing.T) {
	for count := range 40 {
		for _, address := range []unsafe.Pointer{
			Address(Realigned(Make[*byte](count))),
			Address(Realigned(Make[[3]*byte](count))),
			Address(Realigned(Make[[80]*byte](count))),
		} {
			if uintptr(address)%16 != 0 {
				t.Fatalf("%d elements lie at %p", count, address)
			}
		}
	}
}
