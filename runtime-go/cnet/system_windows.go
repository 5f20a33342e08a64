package cnet

import (
	"math"
	"sync"
	"syscall"
	"unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

type function string

const (
	callSocket, callBind, callConnect, callListen        = "socket", "bind", "connect", "listen"
	callAccept, callShutdown, callSendto, callRecvfrom   = "accept", "shutdown", "sendto", "recvfrom"
	callGetsockname, callGetpeername                     = "getsockname", "getpeername"
	callGetsockopt, callSetsockopt, callControl, callEnd = "getsockopt", "setsockopt", "ioctlsocket", "closesocket"
)

var winsock = sync.OnceValue(func() *syscall.LazyDLL {
	syscall.WSAStartup(0x202, new(syscall.WSAData))
	return syscall.NewLazyDLL("ws2_32.dll")
})

//go:uintptrescapes
func call(function function, arguments ...uintptr) (uintptr, error) {
	result, _, err := winsock().NewProc(string(function)).Call(arguments...)
	switch {
	case int32(result) != -1:
		return uintptr(uint32(result)), nil
	case function == callConnect && fd.ErrnoOf(err) == libc.EAGAIN:
		return 0, fd.Error(libc.EINPROGRESS)
	}
	return 0, err
}

// create is call for a function that returns a new socket.
//
//go:uintptrescapes
func create(function function, arguments ...uintptr) (uintptr, error) {
	handle, err := call(function, arguments...)
	if err == nil {
		// Windows copies this flag from the listener.
		socket(handle).SetNonblocking(false)
	}
	return handle, err
}

// transfer goes through a copy, since the buffer may be on a stack that moves.
func transfer(function function, handle uintptr, buffer []byte, flags uintptr, address *hostAddress) (uintptr, error) {
	copied := append([]byte(nil), buffer[:min(len(buffer), math.MaxInt32)]...)
	count, err := call(function, handle, uintptr(unsafe.Pointer(unsafe.SliceData(copied))), uintptr(len(copied)),
		flags, uintptr(unsafe.Pointer(address)), address.sizeArgument(function))
	if function == callRecvfrom {
		copy(buffer, copied[:count])
	}
	return count, err
}

// sizeArgument is a length for sendto, and its address for recvfrom.
// call has put a on the heap, which does not move.
func (a *hostAddress) sizeArgument(function function) uintptr {
	switch {
	case a == nil:
		return 0
	case function == callSendto:
		return uintptr(a.size)
	}
	return uintptr(unsafe.Pointer(&a.size))
}

// socket is a fd.Device and a csys.Socket.
type socket uintptr

func describe(handle uintptr) *fd.Description {
	description := fd.Describe(nil, fd.O_RDWR)
	description.Device = socket(handle)
	return description
}

func (s socket) Handle() uintptr { return uintptr(s) }

func (s socket) Close() error { return errorOf(call(callEnd, uintptr(s))) }

func (s socket) Read(buffer []byte) (int, error) {
	count, err := transfer(callRecvfrom, uintptr(s), buffer, 0, nil)
	return int(count), err
}

func (s socket) Write(buffer []byte) (int, error) {
	count, err := transfer(callSendto, uintptr(s), buffer, 0, nil)
	return int(count), err
}

func (s socket) SetNonblocking(nonblocking bool) error {
	const request = 0x8004667e
	var value int32
	if nonblocking {
		value = 1
	}
	return errorOf(call(callControl, uintptr(s), request, uintptr(unsafe.Pointer(&value))))
}

func (s socket) Readable() (size int32, err error) {
	const request = 0x4004667f
	_, err = call(callControl, uintptr(s), request, uintptr(unsafe.Pointer(&size)))
	return size, err
}

// Socketpair fails.
func Socketpair(_, _, _ int32, _ *int32) int32 { return fd.Fail(libc.EOPNOTSUPP) }
