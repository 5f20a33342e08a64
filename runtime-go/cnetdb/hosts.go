package cnetdb

// The old look-ups of hosts, for IPv4 only.

import (
	"net"
	"net/netip"
	"strings"

	"cxgo-rs/runtime-go/cnet"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// Hostent is struct hostent.
type Hostent struct {
	H_name               *byte
	H_aliases            **byte
	H_addrtype, H_length int32
	H_addr_list          **byte
}

// Hstrerror describes a value of h_errno.
func Hstrerror(code int32) *byte {
	return message([]string{
		"Resolver Error 0 (no error)", "Unknown host", "Host name lookup failure", "Unknown server error",
		"No address associated with name",
	}, code, "Unknown resolver error")
}

const maxHostAddresses = 35

var (
	// HostError is h_errno.
	HostError int32

	sharedHost struct {
		entry     Hostent
		noAliases *byte
		list      [maxHostAddresses + 1]*byte
		addresses [maxHostAddresses][4]byte
	}
)

const hostNotFound, hostTryAgain = 1, 2

// Gethostbyname returns a host's addresses in shared memory, or nil.
func Gethostbyname(name string) *Hostent {
	addresses, code := resolve(strings.Clone(name), cnet.FamilyInet, 0)
	if code != 0 {
		if HostError = hostNotFound; code == tryAgain {
			HostError = hostTryAgain
		}
		return nil
	}
	return shareHost(name, addresses)
}

// Gethostbyaddr returns the name of an address in shared memory, or nil.
func Gethostbyaddr[S any](view S, size uint32, family int32) *Hostent {
	if family == cnet.FamilyInet && size == 4 {
		address := netip.AddrFrom4([4]byte(libc.Memory(view, 4)))
		if names, _ := net.LookupAddr(address.String()); len(names) > 0 {
			return shareHost(strings.TrimSuffix(names[0], "."), []netip.Addr{address})
		}
	}
	HostError = hostNotFound
	return nil
}

func shareHost(name string, addresses []netip.Addr) *Hostent {
	shared := &sharedHost
	clear(shared.list[:])
	for i, address := range addresses[:min(len(addresses), maxHostAddresses)] {
		shared.addresses[i], shared.list[i] = address.As4(), &shared.addresses[i][0]
	}
	shared.entry = Hostent{libc.Intern(name), &shared.noAliases, cnet.FamilyInet, 4, &shared.list[0]}
	return &shared.entry
}

// Herror describes h_errno on standard error.
func Herror[S any](prefix S) { fd.Complain(libc.Text(prefix), libc.Text(Hstrerror(HostError))) }
