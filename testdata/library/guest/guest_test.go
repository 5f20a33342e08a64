package user

import (
	"context"
	"runtime/pprof"
	"testing"

	"program/lib"
)

func traced(body func()) {
	pprof.Do(context.Background(), pprof.Labels("span", "inner"), func(context.Context) { body() })
}

func TestATracedCallbackIsTheSameThread(t *testing.T) {
	first, inside := lib.Count(), int32(0)
	depth := lib.Locked(func() (depth int32) {
		traced(func() { inside, depth = lib.Count(), lib.Locked(nil) })
		return depth
	})
	if last := lib.Count(); depth != 2 || inside != first+1 || last != first+2 {
		t.Error(depth, first, inside, last)
	}
}

func TestExitAfterATracedCallbackSparesTheHost(t *testing.T) {
	defer func() {
		if exit, _ := recover().(*lib.ExitError); exit == nil || exit.Status != 3 {
			t.Error(exit)
		}
	}()
	lib.ExitAfter(func() { traced(func() {}) })
}

func TestRecoverDoesNotSwallowALongjmp(t *testing.T) {
	code := lib.Protected(func() {
		defer func() { _ = recover() }()
		lib.Throw(7)
	})
	if code != 7 {
		t.Error(code)
	}
}

func TestEndedGoroutinesGiveTheirPlacesBack(t *testing.T) {
	for number := range 400 {
		taken := make(chan bool)
		go func() { taken <- lib.TakePlace() }()
		if !<-taken {
			t.Fatal("no place for goroutine", number)
		}
	}
}

func TestThreadsOfItsOwn(t *testing.T) {
	if !lib.Wait() {
		t.Error("the thread's result was lost")
	}
}
