package ckill

import (
	"testing"

	"cxgo-rs/runtime-go/csignal"
	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/libc"
	"cxgo-rs/runtime-go/pthread"
)

func TestWakesAWaitingThreadWhoseSleepCanBeCancelled(t *testing.T) {
	const usr1 = 10
	var set csignal.Set
	set.Add(usr1)
	csignal.Sigprocmask(0, &set, nil)
	var thread uint64
	received := make(chan int32)
	pthread.Create(&thread, nil, func(uintptr) uintptr {
		var number int32
		csignal.Sigwait(&set, &number)
		received <- number
		ctime.Sleep(3600)
		return 0
	}, 0)
	if PthreadKill(thread, 99) != libc.EINVAL || PthreadKill(thread, usr1) != 0 || <-received != usr1 {
		t.Error("the signal did not arrive")
	}
	var result uintptr
	pthread.Cancel(thread)
	if pthread.Join(thread, &result); result != ^uintptr(0) {
		t.Errorf("the thread returned %#x", result)
	}
}
