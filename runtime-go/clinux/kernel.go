// Package clinux is the interfaces that programs expect once they see __linux__. Those that need
// Linux's kernel fail with ENOSYS on other systems.
package clinux

import (
	"os"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/fd"
)

// The system calls, whose numbers depend on the processor.
const (
	callEpollCreate = iota
	callEpollControl
	callEpollWait
	callEventfd
	callFallocate
	callFstatfs
	callGetrandom
	callInotifyAdd
	callInotifyInit
	callInotifyRemove
	callMemfdCreate
	callStatfs
	callSysinfo
	callTimerfdCreate
	callTimerfdGet
	callTimerfdSet
)

// status turns a system call's outcome into C's.
func status(result uintptr, err error) int32 {
	if err != nil {
		return fd.Status(err)
	}
	return int32(result)
}

// handleOf returns the system's descriptor, or one that the system rejects with EBADF.
func handleOf(descriptor int32) uintptr {
	if description := fd.Get(descriptor); description != nil {
		return csys.Handle(description)
	}
	return ^uintptr(0)
}

// creator splits C's flags. The table applies O_CLOEXEC and O_NONBLOCK, and the system gets the rest.
type creator int32

func (c creator) hostFlags() uintptr { return uintptr(c&^fd.O_NONBLOCK | fd.O_CLOEXEC) }

// adopt gives a system call's new file a descriptor.
func (c creator) adopt(handle uintptr, err error) int32 {
	if err != nil {
		return fd.Status(err)
	}
	return csys.Adopt(fd.Describe(os.NewFile(handle, "anonymous"), fd.O_RDWR), int32(c))
}

func terminated(text string) *byte { return &append([]byte(text), 0)[0] }

// fill has the system write to the heap, since result may be on a stack that moves. It may be nil.
func fill[T any](result *T, ask func(*T) (uintptr, error)) int32 {
	answer := new(T)
	outcome := status(ask(answer))
	if outcome == 0 && result != nil {
		*result = *answer
	}
	return outcome
}
