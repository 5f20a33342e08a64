//go:build unix

package csignal

import (
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
	"testing"

	"cxgo-rs/runtime-go/internal/check"
	"cxgo-rs/runtime-go/libc"
)

var caught atomic.Int32

func countCaught(int32) { caught.Add(1) }

func TestCatchUpRunsHandlersOnTheirWay(t *testing.T) {
	const sigusr2 = 12
	defer Signal(sigusr2, Signal(sigusr2, libc.FuncWord(countCaught)))
	for sent := range int32(20) {
		seen := make(chan os.Signal, 1)
		signal.Notify(seen, syscall.SIGUSR2)
		syscall.Kill(os.Getpid(), syscall.SIGUSR2)
		<-seen
		signal.Stop(seen)
		catchUp()
		check.Equal(t, caught.Load(), sent+1)
	}
}
