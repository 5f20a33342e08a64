package guest

import (
	"bytes"
	"errors"
	"io/fs"
	"runtime"
	"strings"
	"sync"
	"testing"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

func panicOf(call func()) (cause any) {
	defer func() { cause = recover() }()
	defer Enter().Leave()
	call()
	return nil
}

func TestEndingPanics(t *testing.T) {
	if exit, _ := panicOf(func() { libc.Exit(3) }).(*ExitError); exit == nil || exit.Status != 3 {
		t.Errorf("exit gave %v", exit)
	}
	if _, ok := panicOf(libc.Abort).(*AbortError); !ok {
		t.Error("abort did not panic with an AbortError")
	}
	failure, _ := panicOf(func() { libc.AssertFail("x > 0", "a.c", 7, "f") }).(*AssertionError)
	if failure == nil || *failure != (AssertionError{Assertion: "x > 0", Function: "f", File: "a.c", Line: 7}) {
		t.Errorf("the assertion gave %v", failure)
	}
}

func TestErrnoBelongsToItsGoroutine(t *testing.T) {
	var group sync.WaitGroup
	for code := range int32(8) {
		group.Add(1)
		go func() {
			defer group.Done()
			for range 200 {
				panicOf(func() { libc.SetErrno(code + 1) })
				runtime.Gosched()
				if err := TakeErrno(); err != Errno(code+1) || TakeErrno() != nil {
					t.Errorf("set %d and got %v", code+1, err)
				}
			}
		}()
	}
	group.Wait()
	if !errors.Is(Errno(libc.ENOENT), fs.ErrNotExist) {
		t.Error("ENOENT is not fs.ErrNotExist")
	}
}

func TestOnlyGoMemoryIsCopied(t *testing.T) {
	defer Enter().Leave()
	own, buffer := bytes.Repeat([]byte("ab"), 50), NewBuffer(100)
	defer Free(buffer)
	if Lend(Brief, buffer) != &buffer[0] || Lend(Brief, []byte(nil)) != nil {
		t.Error("memory outside Go's heap was copied")
	}
	lent := Lend(Brief, own)
	if libc.IsOnGoHeap(unsafe.Pointer(lent)) || libc.GoString(lent) != string(own) {
		t.Fatal("Go's memory was not copied")
	}
	*lent = 'x'
	if CopyBack(own, lent); own[0] != 'x' {
		t.Error("a write was lost")
	}
	if panicOf(func() { Off(&own[0], "") }) == nil {
		t.Error("Go's memory was let through")
	}
}

func TestSweepsEndOnlyUnreachedLoans(t *testing.T) {
	var global *byte
	Watch(&global)
	defer Unwatch(&global)
	small, large := New[*byte](8), New[[1 << 17]*byte](8)
	panicOf(func() {
		global, *small, large[1<<16] = LendText(Kept, "global"), libc.Add(LendText(Kept, "inside"), 2), LendText(Kept, "large")
	})
	filler := strings.Repeat("x", 1000)
	for range 20_000 {
		panicOf(func() { LendText(Kept, filler) })
	}
	if found := libc.GoString(global) + libc.GoString(*small) + libc.GoString(large[1<<16]); found != "globalsidelarge" {
		t.Errorf("the loans that are in use hold %q", found)
	}
	if len(kept.loans) > 5_000 {
		t.Errorf("%d loans remain", len(kept.loans))
	}
}

func TestMirrorsBringBackWhatWasPassed(t *testing.T) {
	defer Enter().Leave()
	member, buffer := New[*byte](8), bytes.Repeat([]byte("-"), 4)
	defer Free(member)
	*member = Mirror(Brief, member, buffer)
	copy(unsafe.Slice(*member, 3), "abc")
	*member = libc.Add(*member, 2)
	if ReflectPassed(member); string(buffer) != "ab--" {
		t.Errorf("after two steps: %q", buffer)
	}
	if ReflectAll(member); string(buffer) != "abc-" {
		t.Errorf("in all: %q", buffer)
	}
}

func TestLengthsAreChecked(t *testing.T) {
	for name, call := range map[string]func(){"short": func() { Holds(3, 4) }, "wide": func() { Count[int16](1 << 15) }} {
		if panicOf(call) == nil {
			t.Errorf("%s: no panic", name)
		}
	}
	if cause := panicOf(func() { Holds(3, 3); Holds(3, -1); Holds(3, ^uint64(0)) }); cause != nil {
		t.Error(cause)
	}
}

func TestInstancesNest(t *testing.T) {
	outer, inner := new(int), new(int)
	defer EnterWith(outer).Leave()
	call := EnterWith(inner)
	during := Globals[int]()
	call.Leave()
	if during != inner || Globals[int]() != outer {
		t.Error("a call did not see its own instance")
	}
}
