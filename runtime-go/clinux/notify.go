package clinux

// Descriptors that report events: counters, timers and changes to files.

import (
	"unsafe"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/ctime"
)

// Eventfd makes a counter.
func Eventfd(count uint32, flags int32) int32 {
	return creator(flags).adopt(call(callEventfd, uintptr(count), creator(flags).hostFlags()))
}

// EventfdRead takes from a counter, and returns 0 or -1.
func EventfdRead(descriptor int32, value *uint64) int32 {
	return int32(min(csys.Read(descriptor, value, 8), 0))
}

// EventfdWrite adds to a counter, and returns 0 or -1.
func EventfdWrite(descriptor int32, value uint64) int32 {
	return int32(min(csys.Write(descriptor, &value, 8), 0))
}

// TimerfdCreate makes a timer that is off.
func TimerfdCreate(clock, flags int32) int32 {
	return creator(flags).adopt(call(callTimerfdCreate, uintptr(clock), creator(flags).hostFlags()))
}

// TimerfdSettime starts or stops a timer.
func TimerfdSettime(descriptor, flags int32, value, old *ctime.Itimerspec) int32 {
	wanted := *value
	return fill(old, func(previous *ctime.Itimerspec) (uintptr, error) {
		return call(callTimerfdSet, handleOf(descriptor), uintptr(flags), uintptr(unsafe.Pointer(&wanted)), uintptr(unsafe.Pointer(previous)))
	})
}

// TimerfdGettime reads a timer.
func TimerfdGettime(descriptor int32, value *ctime.Itimerspec) int32 {
	return fill(value, func(left *ctime.Itimerspec) (uintptr, error) {
		return call(callTimerfdGet, handleOf(descriptor), uintptr(unsafe.Pointer(left)))
	})
}

// InotifyInit is InotifyInit1 without flags.
func InotifyInit() int32 { return InotifyInit1(0) }

// InotifyInit1 makes an empty set of watches.
func InotifyInit1(flags int32) int32 {
	return creator(flags).adopt(call(callInotifyInit, creator(flags).hostFlags()))
}

// InotifyAddWatch watches a path, and returns the number of the watch.
func InotifyAddWatch(descriptor int32, path string, mask uint32) int32 {
	return status(call(callInotifyAdd, handleOf(descriptor), uintptr(unsafe.Pointer(terminated(path))), uintptr(mask)))
}

// InotifyRemoveWatch ends a watch.
func InotifyRemoveWatch(descriptor, watch int32) int32 {
	return status(call(callInotifyRemove, handleOf(descriptor), uintptr(watch)))
}
