package libc

import (
	"slices"
	"testing"
)

var runtimeZero int

func TestNullPlusZeroIsNull(t *testing.T) {
	var p *int32
	if runtimeZero != 0 {
		p = new(int32)
	}
	if !IsNull(Add(p, runtimeZero)) || !IsNull(Sub(p, runtimeZero)) || !IsNull(Add(p, 0)) {
		t.Error("nil + 0 is not nil")
	}
	if w := WordOf(p); w.Add(runtimeZero) != 0 || w.Ptr() != nil || Pointer(w) != nil {
		t.Error("a null word is not nil")
	}
}

func TestRawArithmetic(t *testing.T) {
	p := (*int32)(Calloc(4, 4))
	*Add(p, 3) = 7
	end := Add(p, uint8(4))
	if *Sub(end, 1) != 7 || *Add(end, -1) != 7 || Diff(end, p) != 4 || Diff(p, end) != -4 || !Before(p, end) {
		t.Error("raw arithmetic is wrong")
	}
	if w := WordOf(end); *w.At(-1) != 7 || w.Add(-4).Ptr() != p || WordOf(p).Sub(w) != -4 {
		t.Error("word arithmetic is wrong")
	}
}

func TestCursorKeepsItsPlaceAtTheEnd(t *testing.T) {
	items := []int{1, 2, 3}
	start, end := CursorAt(items, 0), CursorAt(items, 3)
	if !start.Before(end) || start.Equal(end) || end.Sub(start) != 3 || *end.At(-1) != 3 || len(end.Slice()) != 0 {
		t.Error("the end cursor is wrong")
	}
	if !start.Seek(items[3:]).Equal(end) || start.Seek(nil).Base != nil {
		t.Error("Seek is wrong")
	}
}

func TestAbsurdSizesGiveNil(t *testing.T) {
	if Make[int64](-1) != nil || Make[int64](uint64(1)<<60) != nil || Resize([]byte{1}, uint64(1)<<62) != nil {
		t.Error("an absurd allocation succeeded")
	}
	if grown := Resize([]byte{1, 2}, 3); !slices.Equal(grown, []byte{1, 2, 0}) {
		t.Errorf("Resize gave %v", grown)
	}
}

func TestSortIsStable(t *testing.T) {
	items := []int{31, 12, 32, 11, 20}
	byTens := func(a, b *int) int32 { return int32(*a/10 - *b/10) }
	Sort(items, byTens)
	if !slices.Equal(items, []int{12, 11, 20, 31, 32}) {
		t.Errorf("Sort gave %v", items)
	}
	if key := 25; Search(&key, items, 5, byTens)[0] != 20 || Search(&key, items, 2, byTens) != nil {
		t.Error("Search is wrong")
	}
}

// This can fail only with the compiler's pointer checks, which -race and .ci/run turn on.
func TestPointerChecksAllowAHiddenLocal(t *testing.T) {
	local := [2]int64{1, 2}
	expect(t, *Add(NoEscape(&local[0]), 1), 2)
}
