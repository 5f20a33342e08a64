package cnet

// Internet addresses as text.

import (
	"math/bits"
	"net/netip"
	"strconv"
	"strings"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// InAddr is struct in_addr.
type InAddr struct{ S_addr uint32 }

// addressSize returns the bytes in a family's addresses, or 0.
func addressSize(family int32) uint64 {
	switch family {
	case FamilyInet:
		return 4
	case FamilyInet6:
		return 16
	}
	libc.SetErrno(libc.EAFNOSUPPORT)
	return 0
}

// InetPton reads an address in its standard form, and returns 1, 0 for bad text, or -1.
func InetPton[D any](family int32, text string, result D) int32 {
	size := addressSize(family)
	if size == 0 {
		return -1
	}
	address, err := netip.ParseAddr(strings.Clone(text))
	if err != nil || address.Zone() != "" || address.BitLen() != int(size)*8 {
		return 0
	}
	copy(libc.Memory(result, size), address.AsSlice())
	return 1
}

// InetNtop writes an address, and returns buffer or null.
func InetNtop[S, D any](family int32, address S, buffer D, size uint32) D {
	bytes := libc.Memory(address, addressSize(family))
	parsed, ok := netip.AddrFromSlice(bytes)
	text := parsed.String()
	// glibc keeps the old dotted form of IPv4-compatible addresses.
	if len(bytes) == 16 && [12]byte(bytes) == [12]byte{} && bytes[12]|bytes[13] != 0 {
		text = "::" + netip.AddrFrom4([4]byte(bytes[12:])).String()
	}
	if ok && len(text) < int(size) {
		return libc.Strcpy(buffer, text)
	}
	if ok {
		fd.Fail(libc.ENOSPC)
	}
	return libc.Tail(buffer, -1)
}

// InetAton reads one to four C integers, of which the last fills the bytes that are left. It returns 1 or 0.
func InetAton(text string, result *InAddr) int32 {
	if end := strings.IndexAny(text, " \t\n\v\f\r"); end >= 0 {
		text = text[:end]
	}
	parts, address := strings.Split(text, "."), uint64(0)
	for i, part := range parts {
		width := 8
		if i == len(parts)-1 {
			width = 32 - 8*i
		}
		// Go also reads 0b, 0o and underscores.
		value, err := strconv.ParseUint(part, 0, max(width, 8))
		if err != nil || i > 3 || strings.ContainsAny(part, "_oO") || strings.HasPrefix(strings.ToLower(part), "0b") {
			return 0
		}
		address = address<<width | value
	}
	if result != nil {
		result.S_addr = bits.ReverseBytes32(uint32(address))
	}
	return 1
}

// InetAddr is InetAton that returns the address, or INADDR_NONE.
func InetAddr(text string) uint32 {
	address := InAddr{^uint32(0)}
	InetAton(text, &address)
	return address.S_addr
}

var dotted = libc.NewThreadLocal([16]byte{})

// InetNtoa writes an address into the thread's buffer.
func InetNtoa(address InAddr) *byte { return InetNtop(FamilyInet, &address, &dotted.Get()[0], 16) }
