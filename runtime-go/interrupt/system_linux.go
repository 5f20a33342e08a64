package interrupt

import (
	"syscall"
	"time"
)

// timerSlack is how late Go's timers may be: its poller waits in whole milliseconds.
const timerSlack = time.Millisecond

// nap sleeps for a short time, and precisely.
func nap(duration time.Duration) {
	left := syscall.NsecToTimespec(int64(duration))
	for duration > 0 && syscall.Nanosleep(&left, &left) == syscall.EINTR {
	}
}
