package interrupt

import (
	"sync/atomic"
	"syscall"
	"time"
)

// timerSlack is how late Go's timers may be: its poller waits in whole milliseconds.
const timerSlack = time.Millisecond

var napping atomic.Int32

// nap sleeps for a short time, and precisely. That ties up one of Go's processors until the scheduler
// notices, so a crowd of sleepers uses its timers instead.
func nap(duration time.Duration) {
	const crowd = 4
	defer napping.Add(-1)
	if napping.Add(1) > crowd {
		time.Sleep(duration)
		return
	}
	left := syscall.NsecToTimespec(int64(duration))
	for duration > 0 && syscall.Nanosleep(&left, &left) == syscall.EINTR {
	}
}
