package csignal

// The real-time interval timer, which alarm shares.

import (
	"sync"
	"time"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// Itimerval is struct itimerval.
type Itimerval struct{ It_interval, It_value ctime.Timeval }

type alarmClock struct {
	timer    *time.Timer
	due      time.Time
	interval time.Duration
}

var (
	alarmLock sync.Mutex
	alarm     *alarmClock // nil when it is off
)

func (a *alarmClock) ring() {
	alarmLock.Lock()
	current := alarm == a
	if current && a.interval == 0 {
		alarm = nil
	}
	alarmLock.Unlock()
	if !current {
		return
	}
	arrive(sigalrm)
	alarmLock.Lock()
	defer alarmLock.Unlock()
	if alarm == a {
		// Periods that ended during the handler are skipped.
		a.due = a.due.Add((time.Since(a.due)/a.interval + 1) * a.interval)
		a.timer.Reset(time.Until(a.due))
	}
}

// Getitimer reads ITIMER_REAL.
func Getitimer(which int32, value *Itimerval) int32 { return Setitimer(which, nil, value) }

// Setitimer reads and sets ITIMER_REAL, which sends SIGALRM.
func Setitimer(which int32, value, old *Itimerval) int32 {
	if which != 0 || value != nil && !(value.It_value.Timespec().IsValid() && value.It_interval.Timespec().IsValid()) {
		return fd.Fail(libc.EINVAL)
	}
	libc.OutsideBubbles(func() { exchangeAlarm(value, old) })
	return 0
}

func exchangeAlarm(value, old *Itimerval) {
	alarmLock.Lock()
	defer alarmLock.Unlock()
	var previous Itimerval
	if alarm != nil {
		previous = Itimerval{ctime.TimevalOf(alarm.interval), ctime.TimevalOf(max(time.Until(alarm.due), time.Microsecond))}
	}
	if value != nil {
		if alarm != nil {
			alarm.timer.Stop()
			alarm = nil
		}
		if delay := value.It_value.Timespec().Duration(); delay > 0 {
			alarm = &alarmClock{due: time.Now().Add(delay), interval: value.It_interval.Timespec().Duration()}
			alarm.timer = time.AfterFunc(delay, alarm.ring)
		}
	}
	if old != nil {
		*old = previous
	}
}

// Alarm sends SIGALRM after some seconds, or never for 0. It returns what was left of the last alarm.
func Alarm(seconds uint32) uint32 {
	var old Itimerval
	Setitimer(0, &Itimerval{It_value: ctime.Timeval{Tv_sec: int64(seconds)}}, &old)
	left := old.It_value
	if left.Tv_usec >= 500000 || left.Tv_sec == 0 && left.Tv_usec > 0 {
		left.Tv_sec++
	}
	return uint32(left.Tv_sec)
}
