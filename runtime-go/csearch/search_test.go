package csearch

import (
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

func TestTreeStaysSortedAndBalanced(t *testing.T) {
	compare := func(a, b uintptr) int32 { return int32(a) - int32(b) }
	var root unsafe.Pointer
	present, random := map[uintptr]bool{}, rand.New(rand.NewPCG(1, 2))
	for i := range 5000 {
		key := uintptr(random.IntN(i/2 + 1))
		if (Tfind(key, &root, compare) != nil) != present[key] {
			t.Fatalf("tfind %d", key)
		}
		if random.IntN(3) > 0 {
			present[key] = *(*uintptr)(Tsearch(key, &root, compare)) == key
		} else if (Tdelete(key, &root, compare) != nil) == present[key] {
			delete(present, key)
		} else {
			t.Fatalf("tdelete %d", key)
		}
	}
	var keys []uintptr
	Twalk(root, func(visited unsafe.Pointer, order uint32, _ int32) {
		if n := (*node)(visited); order%2 == 1 {
			keys = append(keys, n.key)
			if skew := n.children[0].height() - n.children[1].height(); skew*skew > 1 {
				t.Errorf("%d is unbalanced", n.key)
			}
		}
	})
	if !slices.Equal(keys, slices.Sorted(maps.Keys(present))) {
		t.Error("the walk is out of order")
	}
	if Tdestroy(root, func(key uintptr) { delete(present, key) }); len(present) != 0 {
		t.Error("keys were not released")
	}
}

func TestTableKeepsTheFirstEntry(t *testing.T) {
	Hcreate(1)
	defer Hdestroy()
	first := Hsearch(Entry{libc.CString("a"), 1}, 1)
	if Hsearch(Entry{libc.CString("a"), 2}, 1) != first || first.Data != 1 || Hsearch(Entry{libc.CString("b"), 0}, 0) != nil {
		t.Error("wrong entry")
	}
}

func TestLinearSearchAndLists(t *testing.T) {
	array, count := make([]byte, 4), uint64(0)
	for _, key := range []byte("abab") {
		Lsearch(unsafe.Pointer(&key), libc.Address(array), &count, 1, func(a, b unsafe.Pointer) int32 { return libc.Memcmp(a, b, 1) })
	}
	if string(array[:count]) != "ab" {
		t.Errorf("got %q", array)
	}
	var a, b, c links
	Insque(unsafe.Pointer(&a), nil)
	Insque(unsafe.Pointer(&c), unsafe.Pointer(&a))
	Insque(unsafe.Pointer(&b), unsafe.Pointer(&a))
	linked := b == links{&c, &a} && c.previous == &b
	if Remque(unsafe.Pointer(&b)); !linked || a.next != &c || c.previous != &a {
		t.Error("wrong links")
	}
}
