package guest

import (
	"bytes"
	"compress/gzip"
	"context"
	"io"
	"runtime"
	"runtime/pprof"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
	"weak"

	"cxgo-rs/runtime-go/libc"
	"cxgo-rs/runtime-go/pthread"
	"cxgo-rs/runtime-go/stdio"
)

// inC is a function of the API whose C is body.
func inC(body func()) {
	defer Enter().Leave()
	body()
}

// inGo is the trampoline of a callback.
func inGo(body func()) {
	defer CallBack().Return()
	body()
}

func recovered(body func()) (cause any) {
	defer func() { cause = recover() }()
	body()
	return nil
}

func onNewGoroutine(body func()) {
	done := make(chan struct{})
	go func() {
		defer close(done)
		body()
	}()
	<-done
}

func labelled(value string, body func()) {
	pprof.Do(context.Background(), pprof.Labels("span", value), func(context.Context) { body() })
}

func recursiveMutex() *pthread.Mutex { return &pthread.Mutex{Kind: 1} }

func TestCallbacksMayChangeLabels(t *testing.T) {
	local, mutex, instance := libc.NewThreadLocal(0), recursiveMutex(), new(int)
	cause := recovered(func() {
		defer EnterWith(instance).Leave()
		*local.Get() = 7
		pthread.MutexLock(mutex)
		self := pthread.Self()
		check := func(where string) {
			if *local.Get() != 7 || pthread.Self() != self || pthread.MutexTryLock(mutex) != 0 || pthread.MutexUnlock(mutex) != 0 {
				t.Errorf("%s, the thread is another", where)
			}
		}
		inGo(func() { labelled("inner", func() { inC(func() { check("in the callback") }) }) })
		check("after the callback")
		if Globals[int]() != instance || pthread.MutexUnlock(mutex) != 0 {
			t.Error("the instance or the mutex was lost")
		}
		libc.Exit(3)
	})
	if _, ok := cause.(*ExitError); !ok {
		t.Errorf("exit gave %v", cause)
	}
}

type writerFunc func()

func (w writerFunc) Write(data []byte) (int, error) {
	w()
	return len(data), nil
}

func TestStreamsOfGosAreCallbacks(t *testing.T) {
	instance := new(int)
	defer EnterWith(instance).Leave()
	stdio.OverGo(writerFunc(func() { labelled("write", func() {}) })).Putc('x')
	if Globals[int]() != instance {
		t.Error("the instance was lost")
	}
}

// ownLabels returns what the goroutine profile says of the caller.
func ownLabels() string {
	var profile strings.Builder
	pprof.Lookup("goroutine").WriteTo(&profile, 1)
	for record := range strings.SplitSeq(profile.String(), "\n\n") {
		if _, labels, found := strings.Cut(record, "# labels: "); found && strings.Contains(record, "ownLabels") {
			return labels[:strings.IndexByte(labels, '\n')]
		}
	}
	return ""
}

func TestGoroutineProfilesShowTheHostsLabels(t *testing.T) {
	for _, value := range []string{"first", "second"} {
		check := func(where string) {
			if found := ownLabels(); found != `{"span":"`+value+`"}` {
				t.Errorf("%s: %q", where, found)
			}
		}
		labelled(value, func() {
			inC(func() {
				check("in a call")
				libc.CurrentThread()
				check("with a thread")
				inGo(func() { check("in a callback") })
				var id uint64
				pthread.Create(&id, nil, func(uintptr) uintptr { check("in a thread of C's"); return 0 }, 0)
				pthread.Join(id, nil)
			})
			check("after the call")
			mutex := recursiveMutex()
			pthread.MutexLock(mutex)
			check("past the API")
			pthread.MutexUnlock(mutex)
		})
	}
	inC(func() {
		if libc.CurrentThread(); strings.Contains(ownLabels(), "span") {
			t.Error("a thread kept the labels of an earlier call")
		}
	})
}

func TestCPUProfilesShowTheHostsLabels(t *testing.T) {
	for attempt := range 20 {
		var packed bytes.Buffer
		if pprof.StartCPUProfile(&packed) != nil {
			t.Skip("the profiler is in use")
		}
		labelled("sampled-in-c", func() {
			inC(func() {
				for start := time.Now(); time.Since(start) < time.Duration(attempt+1)*30*time.Millisecond; {
					libc.CurrentThread()
				}
			})
		})
		// The profiler reads labels only now, when the thread has served others.
		labelled("later", func() { inC(func() { libc.CurrentThread() }) })
		pprof.StopCPUProfile()
		reader, _ := gzip.NewReader(&packed)
		if profile, _ := io.ReadAll(reader); bytes.Contains(profile, []byte("sampled-in-c")) {
			return
		}
	}
	t.Error("no sample has the label")
}

func TestIdentityLastsAndIsNotInherited(t *testing.T) {
	local, mutex, lock := libc.NewThreadLocal(5), recursiveMutex(), new(pthread.RWLock)
	var key uint32
	var self uint64
	pthread.KeyCreate(&key, nil)
	defer pthread.KeyDelete(key)
	isFresh := func() {
		inC(func() {
			if *local.Get() != 5 || pthread.GetSpecific(key) != 0 || pthread.Self() == self || *libc.Errno() != 0 ||
				pthread.MutexUnlock(mutex) != libc.EPERM || pthread.RWUnlock(lock) != libc.EPERM {
				t.Error("a new goroutine is not a new thread")
			}
		})
	}
	inC(func() { pthread.MutexLock(mutex) })
	inC(func() { pthread.WriteLock(lock) })
	inC(func() { libc.SetErrno(libc.EDOM) })
	inC(func() {
		*local.Get(), self = 6, pthread.Self()
		pthread.SetSpecific(key, 9)
		inGo(func() { onNewGoroutine(isFresh) })
	})
	onNewGoroutine(isFresh)
	inC(func() {
		if *local.Get() != 6 || pthread.GetSpecific(key) != 9 || pthread.Self() != self || *libc.Errno() != libc.EDOM {
			t.Error("the thread did not last")
		}
	})
	inC(func() {
		if pthread.MutexUnlock(mutex) != 0 || pthread.RWUnlock(lock) != 0 {
			t.Error("a lock is no longer the caller's")
		}
	})
	if inC(func() { libc.SetErrno(0) }); TakeErrno() != nil {
		t.Error("errno was not cleared")
	}
}

func TestErrnoCrossesCallbacks(t *testing.T) {
	inC(func() {
		libc.SetErrno(libc.EDOM)
		inGo(func() {
			if err := TakeErrno(); err != Errno(libc.EDOM) {
				t.Errorf("the callback found %v", err)
			}
			inC(func() { libc.SetErrno(libc.EIO) })
		})
		if code := *libc.Errno(); code != libc.EIO {
			t.Errorf("C found %d", code)
		}
	})
	TakeErrno()
}

func TestCallbacksOfCsThreadsStayThoseThreads(t *testing.T) {
	mutex, instance := recursiveMutex(), new(int)
	defer EnterWith(instance).Leave()
	var id, seen uint64
	pthread.Create(&id, nil, func(uintptr) uintptr {
		pthread.MutexLock(mutex)
		inGo(func() {
			labelled("worker", func() { inC(func() { seen = pthread.Self(); pthread.MutexUnlock(mutex) }) })
		})
		if Globals[int]() != instance || pthread.MutexDestroy(mutex) != 0 {
			t.Error("the thread lost its instance or its mutex")
		}
		return 0
	}, 0)
	if pthread.Join(id, nil); seen != id {
		t.Errorf("thread %x called as %x", id, seen)
	}
}

func TestRecursiveMutexesExcludeOtherCallers(t *testing.T) {
	const callers, rounds = 4, 200
	mutex, count := recursiveMutex(), 0
	var group sync.WaitGroup
	for range callers {
		group.Add(1)
		go func() {
			defer group.Done()
			for range rounds {
				inC(func() { pthread.MutexLock(mutex) })
				before := count
				inC(func() {
					pthread.MutexLock(mutex)
					inGo(func() { runtime.Gosched(); inC(func() { pthread.MutexUnlock(mutex) }) })
					count = before + 1
					pthread.MutexUnlock(mutex)
				})
			}
		}()
	}
	if group.Wait(); count != callers*rounds {
		t.Errorf("counted %d", count)
	}
}

func TestKeysOfEndedGoroutinesAreDestroyed(t *testing.T) {
	const slots = 126
	for _, bystanders := range []int{0, 1000} {
		stop := make(chan struct{})
		for range bystanders {
			go func() { <-stop }()
		}
		var key uint32
		var used atomic.Int32
		instance := new(int)
		call := EnterWith(instance)
		pthread.KeyCreate(&key, func(value uintptr) {
			if used.Add(-1); value != 1 || Globals[int]() != instance {
				t.Errorf("the destructor got %d, or another instance", value)
			}
		})
		pthread.SetSpecific(key, 2)
		call.Leave()
		for i := 0; i < 4*slots && used.Load() < slots; i++ {
			onNewGoroutine(func() { inC(func() { used.Add(1); pthread.SetSpecific(key, 1) }) })
		}
		if used.Load() >= slots {
			t.Errorf("the table is full beside %d goroutines", bystanders)
		}
		pthread.KeyDelete(key)
		close(stop)
	}
}

func TestAFullTableRecovers(t *testing.T) {
	const slots = 126
	var key uint32
	var used atomic.Int32
	pthread.KeyCreate(&key, func(uintptr) { used.Add(-1) })
	defer pthread.KeyDelete(key)
	claim := func() (ok bool) {
		inC(func() {
			if ok = pthread.GetSpecific(key) == 0 && used.Load() < slots; ok {
				used.Add(1)
				pthread.SetSpecific(key, 1)
			}
		})
		return ok
	}
	fill := func() {
		stop, claimed := make(chan struct{}), make(chan bool)
		defer close(stop)
		for ok := true; ok; ok = <-claimed {
			go func() { claimed <- claim(); <-stop }()
		}
	}

	fill()
	ok := false
	for i := 0; i < 1000 && !ok; i++ {
		onNewGoroutine(func() { ok = claim() })
	}
	if !ok {
		t.Error("new goroutines find no slot")
	}

	onNewGoroutine(func() {
		fill()
		for tries := 0; !claim(); tries++ {
			if time.Sleep(10 * time.Millisecond); tries == 3000 {
				t.Error("a goroutine that keeps trying finds no slot")
				return
			}
		}
	})
}

func TestDestructorsCannotHarmTheCaller(t *testing.T) {
	var mutex pthread.Mutex
	for name, destructor := range map[string]func(){
		"exit":         func() { libc.Exit(1) },
		"pthread_exit": func() { pthread.Exit(0) },
		"lock":         func() { pthread.MutexLock(&mutex); pthread.MutexUnlock(&mutex) },
	} {
		var key uint32
		var hasRun atomic.Bool
		pthread.KeyCreate(&key, func(uintptr) { hasRun.Store(true); destructor() })
		pthread.MutexLock(&mutex)
		for i := 0; i < 10_000 && !hasRun.Load(); i++ {
			onNewGoroutine(func() { inC(func() { pthread.SetSpecific(key, 1) }) })
		}
		pthread.MutexUnlock(&mutex)
		if pthread.KeyDelete(key); !hasRun.Load() {
			t.Errorf("%s: no destructor ran", name)
		}
	}
}

// protected returns the value of a longjmp out of body, or 0.
func protected(body func(buffer *libc.JmpBuf)) int32 {
	var jump libc.Jump
	var buffer libc.JmpBuf
	inC(func() {
		jump.Run(func() {
			if jump.Site == 0 {
				jump.Set(&buffer, 1)
				body(&buffer)
			}
		})
	})
	return jump.Value
}

func TestLongjmpPassesARecoveringCallback(t *testing.T) {
	for name, callback := range map[string]func(raise func(int32)){
		"no recover":   func(raise func(int32)) { raise(1) },
		"recover":      func(raise func(int32)) { recovered(func() { raise(1) }) },
		"labels":       func(raise func(int32)) { recovered(func() { labelled("x", func() { raise(1) }) }) },
		"panics again": func(raise func(int32)) { panic(recovered(func() { raise(1) }) != nil) },
		"jumps again":  func(raise func(int32)) { recovered(func() { raise(1) }); raise(2) },
		"two deep": func(raise func(int32)) {
			recovered(func() { inC(func() { inGo(func() { recovered(func() { raise(1) }) }) }) })
		},
		"goes on calling": func(raise func(int32)) {
			recovered(func() { raise(1) })
			inner := protected(func(buffer *libc.JmpBuf) {
				inGo(func() {})
				inGo(func() { inC(func() { libc.Longjmp(buffer, 3) }) })
			})
			if inner != 3 {
				t.Errorf("the inner jump gave %d", inner)
			}
		},
	} {
		value := protected(func(buffer *libc.JmpBuf) {
			inGo(func() { callback(func(value int32) { inC(func() { libc.Longjmp(buffer, value) }) }) })
		})
		if value != 1 {
			t.Errorf("%s: setjmp returned %d", name, value)
		}
	}
}

func TestLongjmpStaysOnItsGoroutine(t *testing.T) {
	swallowed, checked := make(chan struct{}), make(chan struct{})
	bystander := make(chan any)
	inC(func() {
		inGo(func() {
			go func() {
				bystander <- protected(func(buffer *libc.JmpBuf) {
					inGo(func() {
						recovered(func() { inC(func() { libc.Longjmp(buffer, 1) }) })
						close(swallowed)
						<-checked
					})
				})
			}()
			<-swallowed
		})
	})
	if close(checked); <-bystander != int32(1) {
		t.Error("the jump did not arrive")
	}
}

func TestFinishedCallsDoNotHoldTheirInstance(t *testing.T) {
	instance := new([64]byte)
	reference := weak.Make(instance)
	call := EnterWith(instance)
	libc.CurrentThread()
	call.Leave()
	for i := 0; i < 100 && reference.Value() != nil; i++ {
		runtime.GC()
		runtime.Gosched()
	}
	if reference.Value() != nil {
		t.Error("the instance is still reachable")
	}
}

//go:noinline
func emptyCall() { defer Enter().Leave() }

//go:noinline
func emptyCallWith(instance *int) { defer EnterWith(instance).Leave() }

//go:noinline
func emptyCallback() { defer CallBack().Return() }

func BenchmarkBorder(b *testing.B) {
	instance, mutex, local := new(int), recursiveMutex(), libc.NewThreadLocal(0)
	b.Run("call", func(b *testing.B) {
		for range b.N {
			emptyCall()
		}
	})
	b.Run("call with labels", func(b *testing.B) {
		labelled("x", func() {
			for range b.N {
				emptyCall()
			}
		})
	})
	b.Run("call with instance", func(b *testing.B) {
		for range b.N {
			emptyCallWith(instance)
		}
	})
	b.Run("callback", func(b *testing.B) {
		inC(func() {
			libc.CurrentThread()
			for range b.N {
				emptyCallback()
			}
		})
	})
	for _, c := range []struct {
		name string
		body func()
	}{
		{"thread", func() { libc.CurrentThread() }},
		{"recursive mutex", func() { pthread.MutexLock(mutex); pthread.MutexUnlock(mutex) }},
		{"identity", func() { local.Get() }},
	} {
		b.Run("call with "+c.name, func(b *testing.B) {
			for range b.N {
				inC(c.body)
			}
		})
	}
}
