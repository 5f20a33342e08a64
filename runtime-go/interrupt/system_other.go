//go:build !linux

package interrupt

import "time"

// Go's timers are as precise as the system's own.
const timerSlack = 0

func nap(duration time.Duration) { time.Sleep(duration) }
