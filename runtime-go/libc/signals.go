package libc

// A signal that a program does not handle has C's effect, where Go would ignore it or print stacks.
// A library leaves signals to the Go program.

import (
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"
)

// claimedSignals has a bit for each of the host's signals that the program has taken charge of.
var claimedSignals atomic.Uint64

func signalBit(host syscall.Signal) uint64 { return 1 << (host - 1) }

// dieOfArrivals serves the signals whose action cannot be left to the system.
func dieOfArrivals(hosts []os.Signal) {
	if len(hosts) == 0 {
		return
	}
	arrivals := make(chan os.Signal, len(hosts))
	signal.Notify(arrivals, hosts...)
	go func() {
		for arrival := range arrivals {
			if host := arrival.(syscall.Signal); claimedSignals.Load()&signalBit(host) == 0 {
				DieBySignal(int32(host))
			}
		}
	}()
}

// ClaimSignal says that the caller has asked os/signal for a signal, and acts on it from now on.
func ClaimSignal(host syscall.Signal) {
	claimedSignals.Or(signalBit(host))
	if started {
		installGoHandler(host)
	}
}
