//go:build unix

package cnet

import (
	"fmt"
	"strings"
	"testing"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/internal/check"
	"cxgo-rs/runtime-go/internal/oracle"
	"cxgo-rs/runtime-go/libc"
)

// bound returns a socket on a free loopback port.
func bound(t *testing.T, kind int32) (socket int32, address [16]byte) {
	socket, address = Socket(FamilyInet, kind, 0), [16]byte{FamilyInet, 0, 0, 0, 127, 0, 0, 1}
	t.Cleanup(func() { fd.Close(socket) })
	size := uint32(16)
	check.Equal(t, Bind(socket, &address, size), 0)
	check.Equal(t, Getsockname(socket, &address, &size), 0)
	return socket, address
}

func TestStream(t *testing.T) {
	listener, address := bound(t, Stream|fd.O_NONBLOCK)
	client, clientAddress := bound(t, Stream)
	var peer [16]byte
	size, value, buffer := uint32(16), int32(1), make([]byte, 8)
	check.Equal(t, Listen(listener, 1), 0)
	check.Equal(t, Accept(listener, &peer, &size), -1)
	check.Equal(t, *libc.Errno(), libc.EAGAIN)
	check.Equal(t, Connect(client, &address, 16), 0)
	check.Equal(t, csys.Poll(&csys.Pollfd{Fd: listener, Events: csys.PollIn}, 1, -1), 1)
	server := Accept(listener, &peer, &size)
	defer fd.Close(server)
	check.Equal(t, peer, clientAddress)
	check.Equal(t, Setsockopt(client, 6, 1, &value, 4), 0)
	check.Equal(t, Getsockopt(client, levelSocket, optionError, &value, &size), 0)
	check.Equal(t, [2]uint32{uint32(value), size}, [2]uint32{0, 4})
	check.Equal(t, Recv(server, buffer, 8, flagDontWait), -1)
	check.Equal(t, csys.Write(client, "ping", 4), 4)
	check.Equal(t, Recv(server, buffer, 8, 2), 4)
	check.Equal(t, csys.Read(server, buffer[4:], 4), 4)
	check.Equal(t, string(buffer), "pingping")
	check.Equal(t, Shutdown(client, 1), 0)
	check.Equal(t, Recv(server, buffer, 8, 0), 0)
	check.Equal(t, Send(client, "x", 1, flagNoSignal), -1)
	check.Equal(t, *libc.Errno(), libc.EPIPE)
}

func TestDatagrams(t *testing.T) {
	receiver, address := bound(t, Datagram)
	sender, senderAddress := bound(t, Datagram)
	var from [16]byte
	var first, second [2]byte
	parts := []csys.Iovec{{Iov_base: libc.Address(&first), Iov_len: 2}, {Iov_base: libc.Address(&second), Iov_len: 2}}
	message := Message{Msg_name: libc.Address(&from), Msg_namelen: 16, Msg_iov: &parts[0], Msg_iovlen: 2}
	check.Equal(t, Sendto(sender, "abc", 3, 0, &address, 16), 3)
	check.Equal(t, Recvmsg(receiver, &message, 0), 3)
	check.Equal(t, from, senderAddress)
	check.Equal(t, Sendmsg(receiver, &message, 0), 4)
	buffer := make([]byte, 4)
	check.Equal(t, Recv(sender, buffer, 4, 0), 4)
	check.Equal(t, string(buffer), "abc\x00")
}

func TestSocketpair(t *testing.T) {
	var ends [2]int32
	check.Equal(t, Socketpair(FamilyUnix, Stream|fd.O_CLOEXEC, 0, &ends[0]), 0)
	check.Equal(t, fd.CloseOnExec(ends[1]), 1)
	check.Equal(t, Send(ends[0], "hi", 3, 0), 3)
	check.Equal(t, fd.Close(ends[0]), 0)
	check.Equal(t, Recv(ends[1], make([]byte, 8), 8, 0x100), 3)
	check.Equal(t, fd.Close(ends[1]), 0)
}

func TestAddressText(t *testing.T) {
	texts := append(strings.Fields(`1.2.3.4 1.2.3 1.2 1 1. 01.2.3.4 0x7f.1 08 1.2.3.256 1.2.3.4.5 1.2.65535 4294967296 0b1 +1 :: ::1 1:: ::: 1::2::3
		::ffff:1.2.3.4 ::1.2.3.4 ::0.0.1.2 1:0:0:2:0:0:0:3 1:2:3:4:5:6:7:: 1:0:2:3:4:5:6:7 A:b::00c 12345:: ::1%1 1:2:3:4:5:6:1.2.3.4`), "", "1.2.3.4 x")
	oracle.Lines(t, "#include <arpa/inet.h>\n", `char a[16], text[46]; int family = atoi(f[1]), result = inet_pton(family, f[0], a);
		printf("%d %s %s", result, inet_ntoa((struct in_addr){inet_addr(f[0])}), result == 1 ? inet_ntop(family, a, text, 46) : "");`,
		oracle.Product(texts, []string{"2", "10", "99"}), func(f []string) string {
			address, text, family := make([]byte, 16), make([]byte, 46), int32(oracle.Number(f[1]))
			result := InetPton(family, f[0], address)
			if result == 1 {
				InetNtop(family, address, text, 46)
			}
			return fmt.Sprintf("%d %s %s", result, libc.Text(InetNtoa(InAddr{InetAddr(f[0])})), libc.Text(text))
		})
}
