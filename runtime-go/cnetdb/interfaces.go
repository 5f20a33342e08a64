package cnetdb

// The machine's network interfaces and their Internet addresses.

import (
	"net"
	"net/netip"
	"strconv"
	"strings"
	"unsafe"

	"cxgo-rs/runtime-go/cnet"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// InterfaceIndex is if_nametoindex: it returns 0 for an unknown name.
func InterfaceIndex(name string) uint32 {
	found, err := net.InterfaceByName(strings.Clone(name))
	if err != nil {
		libc.SetErrno(libc.ENODEV)
		return 0
	}
	return uint32(found.Index)
}

// InterfaceName is if_indextoname: it returns name, or null for an unknown index.
func InterfaceName[D any](index uint32, name D) D {
	const nameSize = 16
	found, err := net.InterfaceByIndex(int(index))
	if err != nil {
		libc.SetErrno(libc.ENXIO)
		return libc.Tail(name, -1)
	}
	libc.Strlcpy(name, found.Name, nameSize)
	return name
}

// Ifaddrs is struct ifaddrs.
type Ifaddrs struct {
	Ifa_next                             *Ifaddrs
	Ifa_name                             *byte
	Ifa_flags                            uint32
	Ifa_addr, Ifa_netmask, Ifa_broadaddr *cnet.Sockaddr
	Ifa_data                             uintptr
}

var interfaceFlags = map[net.Flags]uint32{
	net.FlagUp: 0x1, net.FlagBroadcast: 0x2, net.FlagLoopback: 0x8, net.FlagPointToPoint: 0x10,
	net.FlagRunning: 0x40, net.FlagMulticast: 0x1000,
}

// Getifaddrs stores a list with an entry for each address.
func Getifaddrs(list **Ifaddrs) int32 {
	interfaces, err := net.Interfaces()
	*list = nil
	for _, each := range interfaces {
		addresses, _ := each.Addrs()
		for _, address := range addresses {
			if network, ok := address.(*net.IPNet); ok {
				*list = newIfaddrs(each, network)
				list = &(*list).Ifa_next
			}
		}
	}
	return fd.Status(err)
}

func newIfaddrs(owner net.Interface, network *net.IPNet) *Ifaddrs {
	entry := libc.Aligned(0, Ifaddrs{Ifa_name: libc.Intern(owner.Name)})
	for flag, bit := range interfaceFlags {
		if owner.Flags&flag != 0 {
			entry.Ifa_flags |= bit
		}
	}
	address, _ := netip.AddrFromSlice(network.IP)
	if address = address.Unmap(); address.Is6() && address.IsLinkLocalUnicast() {
		address = address.WithZone(strconv.Itoa(owner.Index))
	}
	mask, _ := netip.AddrFromSlice(network.Mask)
	entry.Ifa_addr, _ = newSockaddr(address, 0)
	entry.Ifa_netmask, _ = newSockaddr(mask, 0)
	if address.Is4() && owner.Flags&net.FlagBroadcast != 0 {
		broadcast := address.As4()
		for i, kept := range mask.As4() {
			broadcast[i] |= ^kept
		}
		entry.Ifa_broadaddr, _ = newSockaddr(netip.AddrFrom4(broadcast), 0)
	}
	return entry
}

// Freeifaddrs releases a list.
func Freeifaddrs(list *Ifaddrs) {
	for list != nil {
		entry := *list
		for _, address := range [...]*cnet.Sockaddr{entry.Ifa_addr, entry.Ifa_netmask, entry.Ifa_broadaddr} {
			libc.Free(unsafe.Pointer(address))
		}
		libc.Free(unsafe.Pointer(list))
		list = entry.Ifa_next
	}
}
