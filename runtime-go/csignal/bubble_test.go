//go:build unix && go1.25

package csignal

import (
	"os"
	"os/exec"
	"runtime"
	"syscall"
	"testing"
	"testing/synctest"

	"cxgo-rs/runtime-go/internal/check"
)

func TestSignalsOutliveABubble(t *testing.T) {
	// Only a process's first handler starts goroutines.
	if os.Getenv("FIRST_HANDLER") == "" {
		child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
		child.Env = append(os.Environ(), "FIRST_HANDLER=1")
		if output, err := child.CombinedOutput(); err != nil {
			t.Errorf("%v: %s", err, output)
		}
		return
	}
	raiseWhileBlocked := func() {
		Sigprocmask(0, setOf(usr1), nil)
		Raise(usr1)
		Sigprocmask(1, setOf(usr1), nil)
	}
	synctest.Test(t, func(*testing.T) {
		Signal(usr1, word(count))
		raiseWhileBlocked()
		Alarm(1000)
	})
	raiseWhileBlocked()
	check.Equal(t, Alarm(0) > 0, true)
	for syscall.Kill(os.Getpid(), syscall.SIGUSR1); calls.Load() < 3; {
		runtime.Gosched()
	}
}
