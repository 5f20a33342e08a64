// Package cnet is sockets and the text of Internet addresses. It calls each
// system's BSD socket functions, since package net hides their steps.
package cnet

import (
	"syscall"
	"unsafe"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// Address families and socket types.
const (
	FamilyUnix, FamilyInet, FamilyInet6 = 1, 2, 10
	Stream, Datagram                    = 1, 2
)

const (
	descriptorFlags = fd.O_NONBLOCK | fd.O_CLOEXEC
	flagUrgent      = 0x1
	flagDontWait    = 0x40
	flagErrorQueue  = 0x2000
	flagNoSignal    = 0x4000

	levelSocket, optionError = 1, 4
)

// Sockaddr is struct sockaddr.
type Sockaddr struct {
	Sa_family uint16
	Sa_data   [14]byte
}

// Message is struct msghdr.
type Message struct {
	Msg_name       unsafe.Pointer
	Msg_namelen    uint32
	Msg_iov        *csys.Iovec
	Msg_iovlen     uint64
	Msg_control    unsafe.Pointer
	Msg_controllen uint64
	Msg_flags      int32
}

// hostAddress is an address in the system's form, which differs only in its first two bytes.
type hostAddress struct {
	bytes [128]byte
	size  uint32
}

func emptyAddress() *hostAddress { return &hostAddress{size: 128} }

func addressOf[S any](view S, size uint32) *hostAddress {
	address := new(hostAddress)
	address.size = uint32(copy(address.bytes[:], libc.Memory(view, uint64(size))))
	address.toHost()
	return address
}

// store gives C as much of an address as fits, and its whole size.
func store[D any](address *hostAddress, view D, size *uint32) {
	if !libc.IsNull(view) {
		address.fromHost()
		copy(libc.Memory(view, uint64(*size)), address.bytes[:min(address.size, 128)])
		*size = address.size
	}
}

// onSocket runs an operation on the system's descriptor, and returns 0 or -1.
// If it waits for events, a signal can end the wait.
func onSocket(descriptor int32, events int16, operation func(handle uintptr) error) int32 {
	description := fd.Get(descriptor)
	if description == nil || events != 0 && fd.Status(csys.AwaitReady(description, events)) != 0 {
		return -1
	}
	return fd.Status(operation(csys.Handle(description)))
}

func errorOf(_ uintptr, err error) error { return err }

// Socket makes a socket.
func Socket(family, kind, protocol int32) int32 {
	handle, err := create(callSocket, hostFamily(family), uintptr(kind&^descriptorFlags), uintptr(protocol))
	if err != nil {
		return fd.Status(err)
	}
	return csys.Adopt(describe(handle), kind)
}

// Bind gives a socket its address.
func Bind[S any](descriptor int32, address S, size uint32) int32 {
	return withAddress(callBind, descriptor, addressOf(address, size))
}

// Connect connects a socket to an address.
func Connect[S any](descriptor int32, address S, size uint32) int32 {
	return withAddress(callConnect, descriptor, addressOf(address, size))
}

func withAddress(function function, descriptor int32, address *hostAddress) int32 {
	return onSocket(descriptor, 0, func(handle uintptr) error {
		return errorOf(call(function, handle, uintptr(unsafe.Pointer(address)), uintptr(address.size)))
	})
}

// Listen lets a socket accept connections.
func Listen(descriptor, backlog int32) int32 {
	return onSocket(descriptor, 0, func(handle uintptr) error { return errorOf(call(callListen, handle, uintptr(backlog))) })
}

// Shutdown ends receiving, sending or both.
func Shutdown(descriptor, how int32) int32 {
	return onSocket(descriptor, 0, func(handle uintptr) error { return errorOf(call(callShutdown, handle, uintptr(how))) })
}

// Accept returns the next connection, and stores its peer's address.
func Accept[D any](descriptor int32, address D, size *uint32) int32 {
	return Accept4(descriptor, address, size, 0)
}

// Accept4 is Accept with SOCK_NONBLOCK and SOCK_CLOEXEC.
func Accept4[D any](descriptor int32, address D, size *uint32, flags int32) int32 {
	peer, connection := emptyAddress(), uintptr(0)
	if onSocket(descriptor, csys.PollIn, func(handle uintptr) (err error) {
		connection, err = create(callAccept, handle, uintptr(unsafe.Pointer(peer)), uintptr(unsafe.Pointer(&peer.size)))
		return err
	}) != 0 {
		return -1
	}
	store(peer, address, size)
	return csys.Adopt(describe(connection), flags)
}

// Getsockname stores a socket's own address.
func Getsockname[D any](descriptor int32, address D, size *uint32) int32 {
	return readAddress(callGetsockname, descriptor, address, size)
}

// Getpeername stores the address that a socket is connected to.
func Getpeername[D any](descriptor int32, address D, size *uint32) int32 {
	return readAddress(callGetpeername, descriptor, address, size)
}

func readAddress[D any](function function, descriptor int32, view D, size *uint32) int32 {
	address := emptyAddress()
	status := onSocket(descriptor, 0, func(handle uintptr) error {
		return errorOf(call(function, handle, uintptr(unsafe.Pointer(address)), uintptr(unsafe.Pointer(&address.size))))
	})
	if status == 0 {
		store(address, view, size)
	}
	return status
}

// Setsockopt sets an option.
func Setsockopt[S any](descriptor, level, name int32, value S, size uint32) int32 {
	copied := append([]byte(nil), libc.Memory(value, uint64(size))...)
	return onSocket(descriptor, 0, func(handle uintptr) error {
		level, name, known := hostOption(level, name)
		if !known {
			return fd.Error(libc.ENOPROTOOPT)
		}
		return errorOf(call(callSetsockopt, handle, level, name, uintptr(unsafe.Pointer(unsafe.SliceData(copied))), uintptr(len(copied))))
	})
}

// Getsockopt reads an option.
func Getsockopt[D any](descriptor, level, name int32, value D, size *uint32) int32 {
	var read [64]int32
	length := min(*size, uint32(unsafe.Sizeof(read)))
	status := onSocket(descriptor, 0, func(handle uintptr) error {
		level, name, known := hostOption(level, name)
		if !known {
			return fd.Error(libc.ENOPROTOOPT)
		}
		return errorOf(call(callGetsockopt, handle, level, name, uintptr(unsafe.Pointer(&read)), uintptr(unsafe.Pointer(&length))))
	})
	if status == 0 {
		if level == levelSocket && name == optionError && read[0] != 0 {
			read[0] = fd.ErrnoOf(syscall.Errno(read[0]))
		}
		*size = uint32(copy(libc.Memory(value, uint64(*size)), libc.Memory(&read, uint64(length))))
	}
	return status
}

// exchange sends or receives. The address may be nil.
func exchange(function function, descriptor int32, buffer []byte, flags int32, address *hostAddress) int64 {
	description := fd.Get(descriptor)
	if description == nil {
		return -1
	}
	attempt := func(buffer []byte, flags int32) (int, error) {
		count, err := transfer(function, csys.Handle(description), buffer, hostFlags(flags), address)
		return int(count), err
	}
	events, count, err := int16(csys.PollIn), 0, error(nil)
	if function == callSendto {
		events = csys.PollOut
	}
	switch waits := flags&flagDontWait == 0; {
	case !waits && !csys.SocketsHeedDontWait && csys.Poll(&csys.Pollfd{Fd: descriptor, Events: events}, 1, 0) == 0:
		err = fd.Error(libc.EAGAIN)
	case !waits || !csys.IsInterruptible(description) || events == csys.PollIn && flags&(flagUrgent|flagErrorQueue) != 0:
		count, err = attempt(buffer, flags)
	case events == csys.PollOut && csys.SocketsHeedDontWait:
		count, err = csys.SendInterruptibly(description, buffer, func(rest []byte) (int, error) {
			return attempt(rest, flags|flagDontWait)
		})
	default:
		if err = csys.AwaitReady(description, events); err == nil {
			count, err = attempt(buffer, flags)
		}
	}
	if fd.ErrnoOf(err) == libc.EPIPE && flags&flagNoSignal == 0 && libc.Started() {
		fd.BrokenPipe()
	}
	if fd.Status(err) != 0 {
		return -1
	}
	return int64(count)
}

// Send sends on a connected socket.
func Send[S any](descriptor int32, buffer S, size uint64, flags int32) int64 {
	return exchange(callSendto, descriptor, csys.Outgoing(buffer, size), flags, nil)
}

// Sendto sends to an address, if that is not null.
func Sendto[S, T any](descriptor int32, buffer S, size uint64, flags int32, address T, addressSize uint32) int64 {
	if libc.IsNull(address) {
		return Send(descriptor, buffer, size, flags)
	}
	return exchange(callSendto, descriptor, csys.Outgoing(buffer, size), flags, addressOf(address, addressSize))
}

// Recv receives up to size bytes.
func Recv[D any](descriptor int32, buffer D, size uint64, flags int32) int64 {
	return exchange(callRecvfrom, descriptor, libc.Memory(buffer, size), flags, nil)
}

// Recvfrom is Recv that stores the sender's address.
func Recvfrom[D, T any](descriptor int32, buffer D, size uint64, flags int32, address T, addressSize *uint32) int64 {
	sender := emptyAddress()
	count := exchange(callRecvfrom, descriptor, libc.Memory(buffer, size), flags, sender)
	if count >= 0 {
		store(sender, address, addressSize)
	}
	return count
}

// Sendmsg is Sendto for several buffers. It sends no control messages.
func Sendmsg(descriptor int32, message *Message, flags int32) int64 {
	if message.Msg_controllen != 0 {
		return int64(fd.Fail(libc.EOPNOTSUPP))
	}
	data := csys.Gather(unsafe.Slice(message.Msg_iov, message.Msg_iovlen))
	return Sendto(descriptor, data, uint64(len(data)), flags, message.Msg_name, message.Msg_namelen)
}

// Recvmsg is Recvfrom for several buffers. It receives no control messages.
func Recvmsg(descriptor int32, message *Message, flags int32) int64 {
	message.Msg_controllen, message.Msg_flags = 0, 0
	return csys.Scatter(unsafe.Slice(message.Msg_iov, message.Msg_iovlen), func(buffer []byte) int64 {
		return Recvfrom(descriptor, buffer, uint64(len(buffer)), flags, message.Msg_name, &message.Msg_namelen)
	})
}
