package libc

import "testing"

func TestCheckRawCountsTheFieldsThatAreNoNumbers(t *testing.T) {
	type inner struct{ Next *int32 }
	type record struct {
		inner
		Counts [2][2]int32
		Names  [2]*byte
	}
	if !CheckRaw[record](2) {
		t.Error("the struct as translated is refused")
	}
	defer func() {
		if recover() == nil {
			t.Error("a new pointer is accepted")
		}
	}()
	CheckRaw[record](1)
}
