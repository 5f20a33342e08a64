//go:build unix

package csignal

import (
	"os"
	"os/exec"
	"sync/atomic"
	"syscall"
	"testing"
	"unsafe"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/internal/check"
	"cxgo-rs/runtime-go/libc"
)

const usr1, usr2 = 10, 12

var calls, lastInfo, onMain atomic.Int32

func count(int32) {
	if onMain.Store(0); onMainThread() {
		onMain.Store(1)
	}
	calls.Add(1)
}

func record(_ int32, info *Info, _ unsafe.Pointer) { lastInfo.Store(info.Si_signo) }

func leave(int32) { panic("longjmp") }

func word[F any](function F) uintptr { return *(*uintptr)(unsafe.Pointer(&function)) }

func setOf(number int32) *Set { return &Set{[16]uint64{bit(number)}} }

func TestRaiseAndMasks(t *testing.T) {
	calls.Store(0)
	check.Equal(t, Signal(sigkill, word(count)), handlerError)
	check.Equal(t, Signal(11, word(count)), handlerDefault)
	check.Equal(t, Kill(csys.Getpid(), 11), 0)
	check.Equal(t, calls.Load(), 1)
	var waiting Set
	Sigprocmask(0, setOf(11), nil)
	Raise(11)
	Raise(11)
	Sigpending(&waiting)
	check.Equal(t, waiting.Has(11), 1)
	check.Equal(t, calls.Load(), 1)
	Sigprocmask(1, setOf(11), nil)
	check.Equal(t, calls.Load(), 2)
	check.Equal(t, Signal(11, handlerIgnore), word(count))
	Raise(11)
	check.Equal(t, calls.Load(), 2)

	Sigaction(usr2, &Action{Sa_handler: word(record), Sa_flags: flagReset}, nil)
	Raise(usr2)
	check.Equal(t, lastInfo.Load(), usr2)
	check.Equal(t, Signal(usr2, word(leave)), handlerDefault)
	defer func() { check.Equal(t, recover() != nil && mask() == 0, true) }()
	Raise(usr2)
}

func TestSignalsFromOutside(t *testing.T) {
	calls.Store(0)
	Signal(usr1, word(count))
	for syscall.Kill(os.Getpid(), syscall.SIGUSR1); calls.Load() == 0; {
	}
	check.Equal(t, onMain.Load(), 0)
	Sigprocmask(0, setOf(usr1), nil)
	defer Sigprocmask(1, setOf(usr1), nil)
	syscall.Kill(os.Getpid(), syscall.SIGUSR1)
	check.Equal(t, Sigsuspend(&Set{}), -1)
	check.Equal(t, [2]int32{calls.Load(), onMain.Load()}, [2]int32{2, 1})
	check.Equal(t, Sigtimedwait(setOf(usr1), nil, &ctime.Timespec{}), -1)
	syscall.Kill(os.Getpid(), syscall.SIGUSR1)
	check.Equal(t, Sigwaitinfo(setOf(usr1), nil), usr1)
	Raise(usr1)
	check.Equal(t, Pselect(0, nil, nil, nil, nil, &Set{}), -1)
	check.Equal(t, calls.Load(), 3)
}

func TestTimerInterruptsBlockingCalls(t *testing.T) {
	var ends [2]int32
	csys.Pipe(&ends[0])
	Sigaction(sigalrm, &Action{Sa_handler: word(count)}, nil)
	check.Equal(t, Alarm(100), 0)
	check.Equal(t, Alarm(0) > 0, true)
	period := ctime.Timeval{Tv_usec: 5000}
	Setitimer(0, &Itimerval{period, period}, nil)
	defer Alarm(0)
	check.Equal(t, ctime.Sleep(1000) > 0, true)
	check.Equal(t, Pause(), -1)
	check.Equal(t, csys.Poll(nil, 0, -1), -1)
	check.Equal(t, csys.Read(ends[0], make([]byte, 1), 1), -1)
	check.Equal(t, *libc.Errno(), libc.EINTR)
}

// TestMain is also a program that writes to a broken pipe.
func TestMain(m *testing.M) {
	disposition := os.Getenv("CSIGNAL_PIPE")
	if disposition == "" {
		os.Exit(m.Run())
	}
	libc.Start()
	Signal(sigpipe, map[string]uintptr{"ignore": handlerIgnore, "handle": word(count)}[disposition])
	var ends [2]int32
	csys.Pipe(&ends[0])
	fd.Close(ends[0])
	csys.Write(ends[1], "x", 1)
	libc.Exit(*libc.Errno() + calls.Load())
}

func TestBrokenPipe(t *testing.T) {
	for disposition, want := range map[string]string{"default": "signal: broken pipe", "ignore": "exit status 32", "handle": "exit status 33"} {
		child := exec.Command(os.Args[0])
		child.Env = []string{"CSIGNAL_PIPE=" + disposition}
		child.Run()
		if child.ProcessState == nil {
			t.Skip("cannot run the test binary again")
		}
		check.Equal(t, child.ProcessState.String(), want)
	}
}
