package libc

// Goroutines' numbers, which Go never reuses, and tells only in stack traces.

import (
	"bytes"
	"iter"
	"runtime"
	"sync"
)

var traceBuffers = sync.Pool{New: func() any { return new([1024]byte) }}

// goroutineID asks a coroutine who created it. Go formats every frame of a trace, however small the
// buffer, so the caller's own would cost a microsecond for each.
func goroutineID() uint64 {
	buffer := traceBuffers.Get().(*[1024]byte)
	defer traceBuffers.Put(buffer)
	var trace []byte
	run, _ := iter.Pull(func(func(struct{}) bool) { trace = buffer[:runtime.Stack(buffer[:], false)] })
	run()
	_, creator, _ := bytes.Cut(trace, []byte("\ncreated by "))
	_, creator, _ = bytes.Cut(creator, []byte(" in "))
	if id := leadingGoroutineID(creator); id != 0 {
		return id
	}
	return leadingGoroutineID(buffer[:runtime.Stack(buffer[:], false)])
}

// leadingGoroutineID returns 0 unless text starts with "goroutine " and a number that is not cut short.
func leadingGoroutineID(text []byte) (id uint64) {
	if digits, found := bytes.CutPrefix(text, []byte("goroutine ")); found {
		for _, digit := range digits {
			if digit < '0' || digit > '9' {
				return id
			}
			id = id*10 + uint64(digit-'0')
		}
	}
	return 0
}

// liveGoroutines stops the world while it lists them.
func liveGoroutines() map[uint64]bool {
	const usualTrace = 2 << 10
	for size := (runtime.NumGoroutine() + 8) * usualTrace; ; size *= 4 {
		traces := make([]byte, size)
		if length := runtime.Stack(traces, true); length < size {
			live := map[uint64]bool{}
			for line := range bytes.Lines(traces[:length]) {
				live[leadingGoroutineID(line)] = true
			}
			return live
		}
	}
}
