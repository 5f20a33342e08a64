// Package csyslog sends messages to the system's logger, one datagram each (RFC 3164).
package csyslog

import (
	"os"
	"strconv"
	"strings"
	"sync"
	"time"

	"cxgo-rs/runtime-go/cnet"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
	"cxgo-rs/runtime-go/stdio"
)

const (
	withPid, alsoToStderr      = 0x01, 0x20
	severityBits, facilityBits = 7, 0x3f8
	userFacility               = 8
)

var (
	loggerPaths = []string{"/dev/log", "/var/run/syslog"}

	lock     sync.Mutex
	tag      string
	options  int32
	facility int32 = userFacility
	mask     int32 = 0xff
)

// Open sets the tag, options and default facility.
func Open[S any](newTag S, newOptions, newFacility int32) {
	lock.Lock()
	defer lock.Unlock()
	if options = newOptions; !libc.IsNull(newTag) {
		tag = libc.GoString(newTag)
	}
	if newFacility != 0 && newFacility&^facilityBits == 0 {
		facility = newFacility
	}
}

// Close forgets the tag.
func Close() {
	lock.Lock()
	defer lock.Unlock()
	tag = ""
}

// SetMask says which severities are sent, unless it is given 0, and returns the old mask.
func SetMask(severities int32) (old int32) {
	lock.Lock()
	defer lock.Unlock()
	if old = mask; severities != 0 {
		mask = severities
	}
	return old
}

// Vlog is Log with a va_list.
func Vlog(priority int32, format string, list *libc.VaList) { Log(priority, format, list.Rest()...) }

// Log sends a message. It is lost if there is no logger.
func Log(priority int32, format string, arguments ...any) {
	lock.Lock()
	defer lock.Unlock()
	if mask>>(priority&severityBits)&1 == 0 {
		return
	}
	defer libc.SetErrno(*libc.Errno())
	if priority &= severityBits | facilityBits; priority&facilityBits == 0 {
		priority |= facility
	}
	text, _ := stdio.Format(format, arguments)
	message := tag
	if tag == "" {
		message = libc.GoString(libc.ProgramShortName)
	}
	if options&withPid != 0 {
		message += "[" + strconv.Itoa(os.Getpid()) + "]"
	}
	if message += ": " + string(text); options&alsoToStderr != 0 {
		fd.Write(2, []byte(strings.TrimSuffix(message, "\n")+"\n"))
	}
	send("<" + strconv.Itoa(int(priority)) + ">" + time.Now().Format(time.Stamp) + " " + message)
}

func send(packet string) {
	socket := cnet.Socket(cnet.FamilyUnix, cnet.Datagram|fd.O_CLOEXEC, 0)
	defer fd.Close(socket)
	for _, path := range loggerPaths {
		address := string([]byte{cnet.FamilyUnix, 0}) + path
		if cnet.Sendto(socket, packet, uint64(len(packet)), 0, address, uint32(len(address))) >= 0 {
			return
		}
	}
}
