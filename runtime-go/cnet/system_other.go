//go:build !linux

package cnet

// macOS and Windows, which both have BSD's numbers.

import (
	"runtime"
	"syscall"
)

const isDarwin = runtime.GOOS == "darwin"

func hostFamily(family int32) uintptr {
	if family == FamilyInet6 {
		return syscall.AF_INET6
	}
	return uintptr(family)
}

func hostFlags(flags int32) uintptr {
	const shared, waitAll = 7, 0x100
	if isDarwin {
		return uintptr(flags&shared | flags&flagDontWait<<1 | flags&waitAll>>2)
	}
	return uintptr(flags&shared | flags&waitAll>>5)
}

var (
	// By Linux's level and name.
	sharedOptions = map[[2]int32]uintptr{
		{levelSocket, 2}: syscall.SO_REUSEADDR, {levelSocket, 3}: 0x1008, {levelSocket, optionError}: 0x1007,
		{levelSocket, 6}: syscall.SO_BROADCAST, {levelSocket, 7}: syscall.SO_SNDBUF, {levelSocket, 8}: syscall.SO_RCVBUF,
		{levelSocket, 9}: syscall.SO_KEEPALIVE, {0, 1}: syscall.IP_TOS, {0, 2}: syscall.IP_TTL,
		{0, 33}: syscall.IP_MULTICAST_TTL, {0, 34}: syscall.IP_MULTICAST_LOOP, {0, 35}: syscall.IP_ADD_MEMBERSHIP,
		{0, 36}: syscall.IP_DROP_MEMBERSHIP, {6, 1}: syscall.TCP_NODELAY, {41, 26}: syscall.IPV6_V6ONLY,
	}
	// SO_LINGER, SO_REUSEPORT and the timeouts, which Windows lacks or lays out otherwise.
	darwinOptions = map[[2]int32]uintptr{
		{levelSocket, 13}: 0x1080, {levelSocket, 15}: 0x200, {levelSocket, 20}: 0x1006, {levelSocket, 21}: 0x1005,
	}
)

func hostOption(level, name int32) (hostLevel, hostName uintptr, known bool) {
	if hostName, known = sharedOptions[[2]int32{level, name}]; !known && isDarwin {
		hostName, known = darwinOptions[[2]int32{level, name}]
	}
	if level == levelSocket {
		level = syscall.SOL_SOCKET
	}
	return uintptr(level), hostName, known
}

// On macOS an address starts with its size, and then one byte for the family.
func (a *hostAddress) toHost() {
	if a.bytes[0] = byte(hostFamily(int32(a.bytes[0]))); isDarwin {
		a.bytes[0], a.bytes[1] = byte(a.size), a.bytes[0]
	}
}

func (a *hostAddress) fromHost() {
	if isDarwin {
		a.bytes[0], a.bytes[1] = a.bytes[1], 0
	}
	if a.bytes[0] == syscall.AF_INET6 {
		a.bytes[0] = FamilyInet6
	}
}
