// Package cnetdb looks up hosts and services with Go's resolver.
package cnetdb

import (
	"context"
	"encoding/binary"
	"errors"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"cxgo-rs/runtime-go/cnet"
	"cxgo-rs/runtime-go/libc"
)

// The flags of Getaddrinfo.
const flagPassive, flagCanonical, flagNumericHost, flagMapped, flagNumericService = 1, 2, 4, 8, 0x400

// The results of Getaddrinfo and Getnameinfo.
const badFlags, noName, tryAgain, badFamily, badType, badService, wrongFamily, overflow = -1, -2, -3, -6, -7, -8, -9, -12

// Addrinfo is struct addrinfo.
type Addrinfo struct {
	Ai_flags, Ai_family, Ai_socktype, Ai_protocol int32
	Ai_addrlen                                    uint32
	Ai_addr                                       *cnet.Sockaddr
	Ai_canonname                                  *byte
	Ai_next                                       *Addrinfo
}

// transport is a socket type with its protocol and Go's name for it.
type transport struct {
	kind, protocol int32
	network        string
}

var transports = [...]transport{{cnet.Stream, 6, "tcp"}, {cnet.Datagram, 17, "udp"}, {3, 0, ""}}

func (t transport) port(service string) (port uint16, code int32) {
	if number, err := strconv.ParseUint(service, 10, 31); err == nil || service == "" {
		return uint16(number), 0
	}
	if number, err := net.LookupPort(t.network, service); err == nil && t.network != "" {
		return uint16(number), 0
	}
	return 0, badService
}

func familyOf(address netip.Addr) int32 {
	if address.Is4() {
		return cnet.FamilyInet
	}
	return cnet.FamilyInet6
}

// resolve returns a host's addresses of one family, or of both for 0.
func resolve(host string, family, flags int32) (addresses []netip.Addr, code int32) {
	var old cnet.InAddr
	code = wrongFamily
	if cnet.InetAton(host, &old) != 0 && !strings.ContainsAny(host, " \t\n") {
		addresses = append(addresses, netip.AddrFrom4(*(*[4]byte)(unsafe.Pointer(&old))))
	} else if address, err := netip.ParseAddr(host); err == nil {
		addresses = append(addresses, address)
	} else if code = noName; flags&flagNumericHost == 0 {
		addresses, err = net.DefaultResolver.LookupNetIP(context.Background(), "ip", host)
		if failure := new(net.DNSError); errors.As(err, &failure) && failure.IsTemporary {
			code = tryAgain
		}
		for i, address := range addresses {
			addresses[i] = address.Unmap()
		}
	}
	if family == cnet.FamilyInet6 && flags&flagMapped != 0 && !slices.ContainsFunc(addresses, netip.Addr.Is6) {
		for i, address := range addresses {
			addresses[i] = netip.AddrFrom16(address.As16())
		}
	}
	if addresses = ofFamily(addresses, family); len(addresses) == 0 {
		return nil, code
	}
	return addresses, 0
}

func ofFamily(addresses []netip.Addr, family int32) []netip.Addr {
	return slices.DeleteFunc(addresses, func(address netip.Addr) bool { return family != 0 && familyOf(address) != family })
}

// Getaddrinfo stores a list of the socket addresses of a host and a service, and returns 0 or an EAI code.
func Getaddrinfo[S, T any](host S, service T, hints *Addrinfo, result **Addrinfo) (code int32) {
	if hints == nil {
		hints = &Addrinfo{}
	}
	family, flags := hints.Ai_family, hints.Ai_flags
	var addresses []netip.Addr
	switch {
	case libc.IsNull(host) && libc.IsNull(service):
		return noName
	case libc.IsNull(host) && flags&flagCanonical != 0:
		return badFlags
	case family != 0 && family != cnet.FamilyInet && family != cnet.FamilyInet6:
		return badFamily
	case flags&flagNumericService != 0 && strings.Trim(libc.Text(service), "0123456789") != "":
		return noName
	case !libc.IsNull(host):
		if addresses, code = resolve(libc.GoString(host), family, flags); code != 0 {
			return code
		}
	case flags&flagPassive != 0:
		addresses = ofFamily([]netip.Addr{netip.IPv4Unspecified(), netip.IPv6Unspecified()}, family)
	default:
		addresses = ofFamily([]netip.Addr{netip.IPv6Loopback(), netip.AddrFrom4([4]byte{127, 0, 0, 1})}, family)
	}
	var first *Addrinfo
	last, code := &first, int32(badType)
	for _, address := range addresses {
		for _, t := range transports {
			if hints.Ai_socktype != 0 && hints.Ai_socktype != t.kind || hints.Ai_protocol != 0 && hints.Ai_protocol != t.protocol {
				continue
			}
			var port uint16
			if port, code = t.port(libc.GoString(service)); code == 0 {
				socket, size := newSockaddr(address, port)
				*last = libc.Aligned(0, Addrinfo{flags, familyOf(address), t.kind, t.protocol, size, socket, nil, nil})
				last = &(*last).Ai_next
			}
		}
	}
	if first == nil {
		return code
	}
	if flags&flagCanonical != 0 {
		first.Ai_canonname = libc.CString(libc.Text(host))
	}
	*result = first
	return 0
}

// newSockaddr returns a sockaddr_in or a sockaddr_in6 from Malloc.
func newSockaddr(address netip.Addr, port uint16) (socket *cnet.Sockaddr, size uint32) {
	bytes := binary.BigEndian.AppendUint16([]byte{byte(familyOf(address)), 0}, port)
	if address.Is4() {
		bytes = append(append(bytes, address.AsSlice()...), make([]byte, 8)...)
	} else {
		scope, _ := strconv.Atoi(address.Zone())
		bytes = binary.LittleEndian.AppendUint32(append(append(bytes, 0, 0, 0, 0), address.AsSlice()...), uint32(scope))
	}
	return (*cnet.Sockaddr)(unsafe.Pointer(libc.CString(string(bytes)))), uint32(len(bytes))
}

// Freeaddrinfo releases a list.
func Freeaddrinfo(list *Addrinfo) {
	for list != nil {
		info := *list
		libc.Free(unsafe.Pointer(info.Ai_addr))
		libc.Free(unsafe.Pointer(info.Ai_canonname))
		libc.Free(unsafe.Pointer(list))
		list = info.Ai_next
	}
}

// Getnameinfo writes the host and the port number of a socket address, and returns 0 or an EAI code.
func Getnameinfo[S, D, T any](view S, size uint32, host D, hostSize uint32, service T, serviceSize uint32, flags int32) int32 {
	const numericHost, nameRequired = 1, 8
	var address netip.Addr
	bytes := libc.Memory(view, uint64(size))
	switch {
	case size >= 16 && bytes[0] == cnet.FamilyInet:
		address = netip.AddrFrom4([4]byte(bytes[4:]))
	case size >= 28 && bytes[0] == cnet.FamilyInet6:
		address = netip.AddrFrom16([16]byte(bytes[8:]))
	default:
		return badFamily
	}
	name := address.String()
	if !libc.IsNull(host) && hostSize > 0 {
		var names []string
		if flags&numericHost == 0 {
			names, _ = net.LookupAddr(name)
		}
		if len(names) > 0 {
			name = strings.TrimSuffix(names[0], ".")
		} else if flags&nameRequired != 0 {
			return noName
		}
	}
	if !write(name, host, hostSize) || !write(strconv.Itoa(int(binary.BigEndian.Uint16(bytes[2:]))), service, serviceSize) {
		return overflow
	}
	return 0
}

// write reports whether text fits, or is not wanted.
func write[D any](text string, buffer D, size uint32) bool {
	return libc.IsNull(buffer) || size == 0 || copy(libc.Memory(buffer, uint64(size)), text+"\x00") > len(text)
}

func message(messages []string, index int32, unknown string) *byte {
	if index < 0 || int(index) >= len(messages) {
		return libc.Intern(unknown)
	}
	return libc.Intern(messages[index])
}

// GaiStrerror describes an EAI code.
func GaiStrerror(code int32) *byte {
	return message([]string{
		"Bad value for ai_flags", "Name or service not known", "Temporary failure in name resolution",
		"Non-recoverable failure in name resolution", "No address associated with hostname", "ai_family not supported",
		"ai_socktype not supported", "Servname not supported for ai_socktype",
		"Address family for hostname not supported", "Memory allocation failure", "System error",
	}, -code-1, "Unknown error")
}
