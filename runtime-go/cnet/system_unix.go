//go:build unix

package cnet

import (
	"os"
	"syscall"
	"unsafe"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/fd"
)

type function uintptr

const (
	callSocket      = syscall.SYS_SOCKET
	callBind        = syscall.SYS_BIND
	callConnect     = syscall.SYS_CONNECT
	callListen      = syscall.SYS_LISTEN
	callAccept      = syscall.SYS_ACCEPT
	callShutdown    = syscall.SYS_SHUTDOWN
	callGetsockname = syscall.SYS_GETSOCKNAME
	callGetpeername = syscall.SYS_GETPEERNAME
	callGetsockopt  = syscall.SYS_GETSOCKOPT
	callSetsockopt  = syscall.SYS_SETSOCKOPT
	callSendto      = syscall.SYS_SENDTO
	callRecvfrom    = syscall.SYS_RECVFROM
)

//go:uintptrescapes
func call(function function, arguments ...uintptr) (uintptr, error) {
	var a [6]uintptr
	copy(a[:], arguments)
	return persist(func() (uintptr, uintptr, syscall.Errno) {
		return syscall.Syscall6(uintptr(function), a[0], a[1], a[2], a[3], a[4], a[5])
	})
}

// persist repeats a call that one of Go's own signals ends.
func persist(attempt func() (uintptr, uintptr, syscall.Errno)) (uintptr, error) {
	for {
		switch result, _, errno := attempt(); errno {
		case 0:
			return result, nil
		case syscall.EINTR:
		default:
			return 0, errno
		}
	}
}

// create is call for a function that returns a new socket.
//
//go:uintptrescapes
func create(function function, arguments ...uintptr) (uintptr, error) {
	handle, err := call(function, arguments...)
	if err == nil {
		syscall.CloseOnExec(int(handle))
		// macOS copies this flag from the listener.
		syscall.SetNonblock(int(handle), false)
	}
	return handle, err
}

// transfer converts each pointer within the call, as Go requires of one that may be on the stack.
func transfer(function function, handle uintptr, buffer []byte, flags uintptr, address *hostAddress) (uintptr, error) {
	data, length := unsafe.Pointer(unsafe.SliceData(buffer)), uintptr(len(buffer))
	var size *uint32
	if address != nil {
		size = &address.size
	}
	return persist(func() (uintptr, uintptr, syscall.Errno) {
		if function == callSendto && size != nil {
			return syscall.Syscall6(callSendto, handle, uintptr(data), length, flags, uintptr(unsafe.Pointer(address)), uintptr(*size))
		}
		return syscall.Syscall6(uintptr(function), handle, uintptr(data), length, flags, uintptr(unsafe.Pointer(address)), uintptr(unsafe.Pointer(size)))
	})
}

func describe(handle uintptr) *fd.Description {
	return fd.Describe(os.NewFile(handle, "socket"), fd.O_RDWR)
}

// Socketpair makes two connected sockets.
func Socketpair(family, kind, protocol int32, ends *int32) int32 {
	pair, err := syscall.Socketpair(int(hostFamily(family)), int(kind&^descriptorFlags), int(protocol))
	if err != nil {
		return fd.Status(err)
	}
	syscall.CloseOnExec(pair[0])
	syscall.CloseOnExec(pair[1])
	return csys.AdoptPair(ends, describe(uintptr(pair[0])), describe(uintptr(pair[1])), kind)
}
