// Package ctime is C's clocks, sleeping and calendar.
package ctime

import (
	"math"
	"time"
	_ "unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/interrupt"
	"cxgo-rs/runtime-go/libc"
)

// The clocks of clock_gettime.
const (
	clockRealtime = iota
	clockMonotonic
	clockProcessCPU
	clockThreadCPU
	clockMonotonicRaw
	clockRealtimeCoarse
	clockMonotonicCoarse
	clockBoottime
)

// TicksPerSecond is the unit of Times.
const TicksPerSecond = 100

// Timespec is struct timespec.
type Timespec struct{ Tv_sec, Tv_nsec int64 }

// Timeval is struct timeval.
type Timeval struct{ Tv_sec, Tv_usec int64 }

// Itimerspec is struct itimerspec.
type Itimerspec struct{ It_interval, It_value Timespec }

// Tms is struct tms.
type Tms struct{ Tms_utime, Tms_stime, Tms_cutime, Tms_cstime int64 }

// Timeb is struct timeb.
type Timeb struct {
	Time              int64
	Millitm           uint16
	Timezone, Dstflag int16
}

// TimespecAt converts an instant.
func TimespecAt(t time.Time) Timespec { return Timespec{t.Unix(), int64(t.Nanosecond())} }

// TimespecOf converts a duration that is not negative.
func TimespecOf(d time.Duration) Timespec { return Timespec{int64(d / 1e9), int64(d % 1e9)} }

// TimevalOf converts a duration that is not negative.
func TimevalOf(d time.Duration) Timeval { return Timeval{int64(d / 1e9), int64(d % 1e9 / 1e3)} }

// Timespec converts to nanoseconds.
func (t Timeval) Timespec() Timespec { return Timespec{t.Tv_sec, t.Tv_usec * 1e3} }

// IsValid reports whether t can be a timeout.
func (t Timespec) IsValid() bool { return t.Tv_sec >= 0 && uint64(t.Tv_nsec) < 1e9 }

// Duration converts a valid timeout, saturating.
func (t Timespec) Duration() time.Duration {
	if t.Tv_sec >= math.MaxInt64/int64(time.Second) {
		return interrupt.Forever
	}
	return time.Duration(t.Tv_sec*1e9 + t.Tv_nsec)
}

// monotonicNow reads the system's own clock, which package time shows only as differences.
//
//go:linkname monotonicNow runtime.nanotime
func monotonicNow() int64

func readClock(clock int32) (now time.Duration, ok bool) {
	switch clock {
	case clockRealtime, clockRealtimeCoarse:
		return time.Duration(time.Now().UnixNano()), true
	case clockMonotonic, clockMonotonicRaw, clockMonotonicCoarse, clockBoottime:
		return time.Duration(monotonicNow()), true
	case clockProcessCPU, clockThreadCPU:
		user, system := CPUTime(false)
		return user + system, true
	}
	return 0, false
}

// ClockGettime reads a clock.
func ClockGettime(clock int32, result *Timespec) int32 {
	now, ok := readClock(clock)
	if !ok {
		return fd.Fail(libc.EINVAL)
	}
	*result = TimespecOf(now)
	return 0
}

// ClockGetres reports a clock's resolution.
func ClockGetres(clock int32, resolution *Timespec) int32 {
	if _, ok := readClock(clock); !ok {
		return fd.Fail(libc.EINVAL)
	}
	if resolution != nil {
		*resolution = Timespec{0, 1}
	}
	return 0
}

// TimespecGet reads the time of day if base is TIME_UTC, and returns base or 0.
func TimespecGet(now *Timespec, base int32) int32 {
	const utc = 1
	if base != utc {
		return 0
	}
	*now = TimespecAt(time.Now())
	return base
}

// Time returns the seconds since 1970, and stores them if result is not nil.
func Time(result *int64) int64 {
	now := time.Now().Unix()
	if result != nil {
		*result = now
	}
	return now
}

// Gettimeofday reads the time of day. The obsolete zone is reported as UTC.
func Gettimeofday[D any](now *Timeval, zone D) int32 {
	if now != nil {
		*now = TimevalOf(time.Duration(time.Now().UnixNano()))
	}
	if !libc.IsNull(zone) {
		clear(libc.Memory(zone, 8))
	}
	return 0
}

// Ftime reads the time of day in milliseconds.
func Ftime(result *Timeb) int32 {
	now := time.Now()
	*result = Timeb{Time: now.Unix(), Millitm: uint16(now.Nanosecond() / 1e6)}
	return 0
}

// Difftime returns end - start, which may not fit an int64.
func Difftime(end, start int64) float64 {
	if end < start {
		return -float64(uint64(start - end))
	}
	return float64(uint64(end - start))
}

// Clock returns the processor time in microseconds.
func Clock() int64 {
	used, _ := readClock(clockProcessCPU)
	return used.Microseconds()
}

// Times reports processor times, and returns a monotonic time, in ticks.
func Times(result *Tms) int64 {
	ticks := func(d time.Duration) int64 { return int64(d / (time.Second / TicksPerSecond)) }
	if result != nil {
		user, system := CPUTime(false)
		childUser, childSystem := CPUTime(true)
		*result = Tms{ticks(user), ticks(system), ticks(childUser), ticks(childSystem)}
	}
	now, _ := readClock(clockMonotonic)
	return ticks(now)
}

// ClockNanosleep sleeps for or until a time, and returns 0 or an error number.
func ClockNanosleep(clock, flags int32, t, remaining *Timespec) int32 {
	const absolute = 1
	now, ok := readClock(clock)
	if !ok || clock == clockThreadCPU || !t.IsValid() {
		return libc.EINVAL
	}
	duration, began := t.Duration(), time.Now()
	if flags&absolute != 0 {
		duration, remaining = duration-now, nil
	}
	if !interrupt.Sleep(duration) {
		return 0
	}
	if remaining != nil {
		*remaining = TimespecOf(max(duration-time.Since(began), 0))
	}
	return libc.EINTR
}

// Nanosleep sleeps. If a signal ends it, it stores the time that was left.
func Nanosleep(duration, remaining *Timespec) int32 {
	if code := ClockNanosleep(clockMonotonic, 0, duration, remaining); code != 0 {
		return fd.Fail(code)
	}
	return 0
}

// Sleep sleeps, and returns the whole seconds that a signal cut off.
func Sleep(seconds uint32) uint32 {
	var remaining Timespec
	Nanosleep(&Timespec{Tv_sec: int64(seconds)}, &remaining)
	return uint32(remaining.Tv_sec)
}

// Usleep sleeps for microseconds.
func Usleep(microseconds uint32) int32 {
	duration := TimespecOf(time.Duration(microseconds) * time.Microsecond)
	return Nanosleep(&duration, nil)
}

// Timeradd adds two times.
func Timeradd(a, b, sum *Timeval) {
	*sum = Timeval{a.Tv_sec + b.Tv_sec, a.Tv_usec + b.Tv_usec}
	if sum.Tv_usec >= 1e6 {
		*sum = Timeval{sum.Tv_sec + 1, sum.Tv_usec - 1e6}
	}
}

// Timersub subtracts b from a.
func Timersub(a, b, difference *Timeval) {
	Timeradd(a, &Timeval{-b.Tv_sec - 1, 1e6 - b.Tv_usec}, difference)
}
