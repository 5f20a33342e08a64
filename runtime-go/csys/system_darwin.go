package csys

import (
	"syscall"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

const (
	residentUnitsPerKilobyte = 1024
	hostUnlimited            = syscall.RLIM_INFINITY
	requestReadable          = 0x4004667f
)

var hostResources = [...]int{0, 1, 2, 3, 4, 5, 7, 8, 6, 5}

func niceValue(priority int) int { return priority }

func pathOf(handle uintptr) (string, error) {
	var path [1024]byte
	err := failure(syscall.Syscall(syscall.SYS_FCNTL, handle, syscall.F_GETPATH, uintptr(unsafe.Pointer(&path))))
	return libc.GoString(&path[0]), err
}

func fileTimes(host *syscall.Stat_t) (accessed, modified, changed syscall.Timespec) {
	return host.Atimespec, host.Mtimespec, host.Ctimespec
}

func (u *Utsname) describeSystem() {
	release, _ := syscall.Sysctl("kern.osrelease")
	version, _ := syscall.Sysctl("kern.version")
	copy(u.Sysname[:], "Darwin")
	copy(u.Release[:64], release)
	copy(u.Version[:64], version)
}

func physicalMemory() (size int64) {
	bytes, _ := syscall.Sysctl("hw.memsize")
	copy(libc.Memory(&size, 8), bytes)
	return size
}

// The host's bit for each of Linux's, in the input, output, control and local flags.
var hostTerminalFlags = [4][]uint64{
	{syscall.IGNBRK, syscall.BRKINT, syscall.IGNPAR, syscall.PARMRK, syscall.INPCK, syscall.ISTRIP, syscall.INLCR,
		syscall.IGNCR, syscall.ICRNL, 0, syscall.IXON, syscall.IXANY, syscall.IXOFF, syscall.IMAXBEL},
	{syscall.OPOST, 0, syscall.ONLCR, syscall.OCRNL, syscall.ONOCR, syscall.ONLRET},
	{4: syscall.CS6, syscall.CS7, syscall.CSTOPB, syscall.CREAD, syscall.PARENB, syscall.PARODD, syscall.HUPCL, syscall.CLOCAL},
	{syscall.ISIG, syscall.ICANON, 0, syscall.ECHO, syscall.ECHOE, syscall.ECHOK, syscall.ECHONL, syscall.NOFLSH,
		syscall.TOSTOP, syscall.ECHOCTL, 15: syscall.IEXTEN},
}

// The host's index for each of Linux's control characters. Index 7 is spare in both.
var hostControlCharacters = [...]int{
	syscall.VINTR, syscall.VQUIT, syscall.VERASE, syscall.VKILL, syscall.VEOF, syscall.VTIME, syscall.VMIN, 7,
	syscall.VSTART, syscall.VSTOP, syscall.VSUSP, syscall.VEOL, syscall.VREPRINT, syscall.VDISCARD, syscall.VWERASE,
	syscall.VLNEXT, syscall.VEOL2,
}

// eachFlag visits the bits that both systems have.
func (t *Termios) eachFlag(host *syscall.Termios, visit func(own *uint32, bit uint32, other *uint64, otherBit uint64)) {
	own := [4]*uint32{&t.C_iflag, &t.C_oflag, &t.C_cflag, &t.C_lflag}
	for group, other := range [4]*uint64{&host.Iflag, &host.Oflag, &host.Cflag, &host.Lflag} {
		for i, otherBit := range hostTerminalFlags[group] {
			visit(own[group], 1<<i, other, otherBit)
		}
	}
}

func (t *Termios) read(handle uintptr) error {
	var host syscall.Termios
	err := ioctl(handle, syscall.TIOCGETA, &host)
	t.eachFlag(&host, func(own *uint32, bit uint32, other *uint64, otherBit uint64) {
		if *other&otherBit != 0 {
			*own |= bit
		}
	})
	for i, index := range hostControlCharacters {
		t.C_cc[i] = host.Cc[index]
	}
	return err
}

func (t *Termios) write(handle, when uintptr) error {
	var host syscall.Termios
	if err := ioctl(handle, syscall.TIOCGETA, &host); err != nil {
		return err
	}
	t.eachFlag(&host, func(own *uint32, bit uint32, other *uint64, otherBit uint64) {
		if *other &^= otherBit; *own&bit != 0 {
			*other |= otherBit
		}
	})
	for i, index := range hostControlCharacters {
		host.Cc[index] = t.C_cc[i]
	}
	return ioctl(handle, syscall.TIOCSETA+when, &host)
}

func flushTerminal(handle uintptr, queue int32) error {
	queue++
	return ioctl(handle, syscall.TIOCFLUSH, &queue)
}
