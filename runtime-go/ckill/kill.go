// Package ckill is pthread_kill. It stands apart so that signals and threads need not import each other.
package ckill

import (
	"cxgo-rs/runtime-go/csignal"
	"cxgo-rs/runtime-go/libc"
	"cxgo-rs/runtime-go/pthread"
)

// PthreadKill signals a thread, and returns an error number. A goroutine cannot
// be interrupted, so a signal for another thread goes to the whole process.
func PthreadKill(thread uint64, number int32) int32 {
	send := csignal.Post
	if thread == pthread.Self() {
		send = csignal.Raise
	}
	if send(number) != 0 {
		return libc.EINVAL
	}
	return 0
}
