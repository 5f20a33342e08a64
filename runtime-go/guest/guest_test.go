package guest

import (
	"errors"
	"io/fs"
	"runtime"
	"sync"
	"testing"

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

func TestLengthsAreChecked(t *testing.T) {
	for name, call := range map[string]func(){
		"short":    func() { Holds("p", 3, 4) },
		"endless":  func() { HasRoom("p", 3, ^uint64(0)) },
		"huge":     func() { Holds("p", 3, uint64(1<<63)) },
		"computed": func() { Needs("p", 3, 1<<70) },
		"wide":     func() { Count[int16](1 << 15) },
	} {
		if panicOf(call) == nil {
			t.Errorf("%s: no panic", name)
		}
	}
	if cause := panicOf(func() { Holds("p", 3, 3); Holds("p", 3, -1); Holds("p", 3, ^uint64(0)) }); cause != nil {
		t.Error(cause)
	}
	if text := []byte("abc"); len(Counted(text, 2)) != 3 || string(Counted(text, -1)) != "abc\x00" {
		t.Error("only an unknown count should add a NUL")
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
