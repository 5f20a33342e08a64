package libc

import (
	"runtime"
	"strings"
	"testing"
	"unsafe"

	"cxgo-rs/runtime-go/cnum"
)

func recurseWithFrames(t *testing.T, depth int) {
	frame := EnterFrame()
	defer frame.Leave()
	small, size := Local[[1000]byte](&frame), uint64(depth*97)
	large := Memory(frame.Alloc(size, 64), size)
	if !isFilled(small[:], 0) || !isFilled(large, 0) || uintptr(Address(large))%64 != 0 {
		t.Fatalf("depth %d: storage is dirty or misaligned", depth)
	}
	Memset(small, int32(depth), 1000)
	Memset(large, int32(depth), size)
	if depth > 0 {
		recurseWithFrames(t, depth-1)
	}
	if !isFilled(small[:], byte(depth)) || !isFilled(large, byte(depth)) {
		t.Fatalf("depth %d: storage was overwritten", depth)
	}
}

func TestFramesNest(t *testing.T) {
	twice := func(t *testing.T) { recurseWithFrames(t, 700); recurseWithFrames(t, 700) }
	inBothModes(t, twice)
	RunThread(func() { twice(t) })
}

func TestLandingFreesWhatDidNotFitOnTheStack(t *testing.T) {
	RunThread(func() {
		var jump Jump
		var buffer JmpBuf
		own, rounds := EnterFrame(), 0
		defer own.Leave()
		var kept []byte
		jump.RunIn(&own, func() {
			if jump.Site == 0 {
				kept = Memory(own.Alloc(2*threadStackSize, 1), 100)
				Memset(kept, 7, 100)
				jump.Set(&buffer, 1)
			}
			if own.Stack.overflow != own.Blocks {
				t.Fatalf("round %d: a passed frame has kept its block", rounds)
			}
			if rounds++; rounds < 3 {
				passed := EnterFrame()
				passed.Alloc(2*threadStackSize, 1)
				Longjmp(&buffer, 1)
			}
		})
		if !isFilled(kept, 7) {
			t.Error("the function's own block was released")
		}
	})
}

func TestReplaceWastesABoundedAmount(t *testing.T) {
	frame := EnterFrame()
	defer frame.Leave()
	var array unsafe.Pointer
	moves := 0
	for size := range uint64(100_000) {
		if next := frame.Replace(array, size, 1); next != array {
			array, moves = next, moves+1
		}
	}
	if moves > 20 {
		t.Errorf("the array moved %d times", moves)
	}
}

func TestThreadsHaveTheirOwnState(t *testing.T) {
	counter := NewThreadLocal[int32](5)
	*counter.Get()++
	SetErrno(EDOM)
	RunThread(func() {
		if *counter.Get() != 5 || *Errno() != 0 || CurrentThread() == MainThread() {
			t.Error("a new thread sees the main thread's state")
		}
		*counter.Get() = 9
		SetErrno(ERANGE)
	})
	if *counter.Get() != 6 || *Errno() != EDOM {
		t.Error("a thread changed the main thread's state")
	}
}

func TestArgumentsAreReadBySize(t *testing.T) {
	type word uintptr
	type triple struct{ a, b, c int32 }
	text, long := []byte("ab\x00"), cnum.Float80FromInt(7)
	list := VaStart([]any{int32(-1), int64(1<<40 | 3), int8(-2), true, text, word(9), &text[1], nil, triple{1, 2, 3}, long, 1.5, Abs})
	again := list.Copy()
	for i, ok := range []bool{
		VaArg[word](list) == 1<<32-1,
		VaArg[int32](list) == 3,
		VaArg[int32](list) == -2,
		VaArg[int32](list) == 1,
		VaArg[*byte](list) == &text[0],
		VaArg[uint32](list) == 9,
		*VaArg[*byte](list) == 'b',
		VaArg[unsafe.Pointer](list) == nil,
		VaArg[triple](list) == triple{1, 2, 3},
		VaArg[cnum.Float80](list) == long,
		VaArg[float64](list) == 1.5,
		VaArg[func(int32) int32](list)(-4) == 4,
		VaArg[int64](list) == 0,
		VaArg[int32](again) == -1,
	} {
		if !ok {
			t.Errorf("read %d is wrong", i)
		}
	}
}

func TestFrameListSurvivesCollection(t *testing.T) {
	frame := EnterFrame()
	defer frame.Leave()
	list := frame.VaCopy(frame.VaStart([]any{strings.Repeat("x", 100)}))
	runtime.GC()
	_ = strings.Repeat("y", 100)
	if got := ArgumentChars(list.Next()).Text(); got != strings.Repeat("x", 100) {
		t.Errorf("got %q", got)
	}
}

func TestLongjmpSkipsInnerSetjmp(t *testing.T) {
	var outerBuffer, innerBuffer JmpBuf
	var outer Jump
	runs := 0
	outer.Run(func() {
		if runs++; outer.Site == 0 {
			outer.Set(&outerBuffer, 2)
			var inner Jump
			inner.Run(func() {
				inner.Set(&innerBuffer, 1)
				Longjmp(&outerBuffer, 0)
			})
		}
	})
	if runs != 2 || outer.Site != 2 || outer.Value != 1 {
		t.Errorf("runs %d, state %+v", runs, outer)
	}
	defer func() {
		if got := recover(); got != "foreign" {
			t.Errorf("recovered %v", got)
		}
	}()
	outer.Run(func() { panic("foreign") })
}

func firstTwo(arguments ...any) int32 {
	list := VaStart(arguments)
	return VaArg[int32](list) + int32(*VaArg[*byte](list.Copy()))
}

func TestNothingEscapes(t *testing.T) {
	if allocations := testing.AllocsPerRun(10, func() {
		var a, b [32]byte
		var end *byte
		var buffer JmpBuf
		var jump Jump
		Strcat(Strcpy(a[:], "12"), "34")
		Memset(Memcpy(&b, &a[0], 8), 1, 2)
		Strtod(Strstr(Strchr(&a[0], '2'), "3"), &end)
		Strtol(a[:], nil, 10)
		Strcmp(a[:], &b)
		Free(unsafe.Pointer(Strdup(a[:])))
		frame := EnterFrame()
		defer frame.Leave()
		jump.Run(func() { jump.Set(&buffer, *Local[int32](&frame)+firstTwo(int32(Strlen(&a))+1000, a[:])) })
	}); allocations != 0 {
		t.Errorf("%v allocations", allocations)
	}
}
