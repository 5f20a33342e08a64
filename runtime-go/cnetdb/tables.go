package cnetdb

// The tables of services and protocols. Each line has a name, a value and any aliases.

import (
	"math/bits"
	"os"
	"slices"
	"strconv"
	"strings"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// Servent is struct servent.
type Servent struct {
	S_name    *byte
	S_aliases **byte
	S_port    int32
	S_proto   *byte
}

// Protoent is struct protoent.
type Protoent struct {
	P_name    *byte
	P_aliases **byte
	P_proto   int32
}

var (
	servicesPath, protocolsPath = "/etc/services", "/etc/protocols"

	lastService  Servent
	lastProtocol Protoent
)

// tableRow is a line such as "http 80/tcp www".
type tableRow struct {
	names    []string
	number   int
	protocol string
}

func findRow(path string, matches func(tableRow) bool) (row tableRow, found bool) {
	text, _ := os.ReadFile(path)
	for line := range strings.Lines(string(text)) {
		line, _, _ = strings.Cut(line, "#")
		if fields := strings.Fields(line); len(fields) >= 2 {
			digits, protocol, _ := strings.Cut(fields[1], "/")
			number, err := strconv.Atoi(digits)
			if row = (tableRow{slices.Delete(fields, 1, 2), number, protocol}); err == nil && matches(row) {
				return row, true
			}
		}
	}
	return row, false
}

// aliases reuses the list of the previous answer.
func (r tableRow) aliases(previous **byte) **byte {
	list := (**byte)(libc.Realloc(unsafe.Pointer(previous), 8*uint64(len(r.names))))
	for i, alias := range r.names[1:] {
		*libc.Add(list, i) = libc.Intern(alias)
	}
	*libc.Add(list, len(r.names)-1) = nil
	return list
}

func networkOrder(port int) int32 { return int32(bits.ReverseBytes16(uint16(port))) }

func findService(protocol string, matches func(tableRow) bool) *Servent {
	row, found := findRow(servicesPath, func(r tableRow) bool { return matches(r) && (protocol == "" || protocol == r.protocol) })
	if !found {
		return nil
	}
	lastService = Servent{libc.Intern(row.names[0]), row.aliases(lastService.S_aliases), networkOrder(row.number), libc.Intern(row.protocol)}
	return &lastService
}

func findProtocol(matches func(tableRow) bool) *Protoent {
	row, found := findRow(protocolsPath, matches)
	if !found {
		return nil
	}
	lastProtocol = Protoent{libc.Intern(row.names[0]), row.aliases(lastProtocol.P_aliases), int32(row.number)}
	return &lastProtocol
}

// Getservbyname finds a service of a protocol, or of any if that is null.
func Getservbyname[S any](name string, protocol S) *Servent {
	return findService(libc.Text(protocol), func(r tableRow) bool { return slices.Contains(r.names, name) })
}

// Getservbyport is Getservbyname for a port in network byte order.
func Getservbyport[S any](port int32, protocol S) *Servent {
	return findService(libc.Text(protocol), func(r tableRow) bool { return networkOrder(r.number) == port })
}

// Getprotobyname finds a protocol, or returns nil.
func Getprotobyname(name string) *Protoent {
	return findProtocol(func(r tableRow) bool { return slices.Contains(r.names, name) })
}

// Getprotobynumber finds a protocol, or returns nil.
func Getprotobynumber(number int32) *Protoent {
	return findProtocol(func(r tableRow) bool { return r.number == int(number) })
}
