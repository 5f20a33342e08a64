package clinux

// epoll. C's events are packed, as on x86-64, whereas other processors' kernels align the data.

import (
	"runtime"
	"time"
	"unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/interrupt"
	"cxgo-rs/runtime-go/libc"
)

// event is struct epoll_event: the bits, and two words of data.
type event [3]uint32

// maxEvents is how many one wait reports. The kernel gives the rest their turn next time.
const maxEvents = 128

// hostEventWords counts the words of the kernel's struct, of which the last two are the data.
func hostEventWords() int { return 4 - int(libc.BoolToInt(runtime.GOARCH == "amd64")) }

// EpollCreate is EpollCreate1 with a size that must be positive, and means nothing.
func EpollCreate(size int32) int32 {
	if size <= 0 {
		return fd.Fail(libc.EINVAL)
	}
	return EpollCreate1(0)
}

// EpollCreate1 makes an empty set of descriptors.
func EpollCreate1(flags int32) int32 {
	return creator(flags).adopt(call(callEpollCreate, uintptr(flags|fd.O_CLOEXEC)))
}

// EpollCtl adds, changes or removes a descriptor.
func EpollCtl(epoll, operation, descriptor int32, wanted unsafe.Pointer) int32 {
	var host [4]uint32
	if own := (*event)(wanted); own != nil {
		// The data may be the only pointer to an object.
		libc.UnlistedMemory.Store(true)
		host[0] = own[0]
		copy(host[hostEventWords()-2:], own[1:])
	}
	return status(call(callEpollControl, handleOf(epoll), uintptr(operation), handleOf(descriptor), uintptr(unsafe.Pointer(&host))))
}

// EpollWait waits for events, stores up to count of them and returns how many.
func EpollWait(epoll int32, events unsafe.Pointer, count, milliseconds int32) int32 {
	timeout, words := time.Duration(milliseconds)*time.Millisecond, hostEventWords()
	if timeout < 0 {
		timeout = interrupt.Forever
	}
	count = min(max(count, 0), maxEvents)
	frame := libc.EnterFrame()
	defer frame.Leave()
	host := (*[4 * maxEvents]uint32)(frame.Alloc(16*maxEvents, 8))
	var ready uintptr
	var err error
	if interrupt.Retry(timeout, func(patience time.Duration) bool {
		rounded := (patience + time.Millisecond - 1).Milliseconds()
		ready, err = call(callEpollWait, handleOf(epoll), uintptr(unsafe.Pointer(host)), uintptr(count), uintptr(rounded))
		// Go's runtime sends itself signals, which C must not see.
		if fd.ErrnoOf(err) == libc.EINTR {
			err = nil
		}
		return ready > 0 || err != nil
	}) {
		return fd.Fail(libc.EINTR)
	}
	for i := range int(ready) {
		found := host[i*words:][:words]
		*libc.Add((*event)(events), i) = event{found[0], found[words-2], found[words-1]}
	}
	return status(ready, err)
}
