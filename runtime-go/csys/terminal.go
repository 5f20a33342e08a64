package csys

// Terminals, and the few ioctl requests that are portable.

import (
	"path/filepath"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// Bits of Termios.
const (
	localSignals   = 0o1
	localCanonical = 0o2
	localEcho      = 0o10
	controlSpeed   = 0o10017
)

// VTIME and VMIN.
const timeIndex, minimumIndex = 5, 6

// When Tcsetattr acts.
const (
	afterOutput   = 1
	afterFlushing = 2
)

// Termios is struct termios.
type Termios struct {
	C_iflag, C_oflag, C_cflag, C_lflag uint32
	C_line                             byte
	C_cc                               [32]byte
	C_ispeed, C_ospeed                 uint32
}

// Winsize is struct winsize.
type Winsize struct{ Ws_row, Ws_col, Ws_xpixel, Ws_ypixel uint16 }

// Isatty returns 1 for a terminal, or 0 with errno set.
func Isatty(descriptor int32) int32 {
	if description := fd.Get(descriptor); description != nil {
		if description.IsTerminal() {
			return 1
		}
		libc.SetErrno(libc.ENOTTY)
	}
	return 0
}

// Ttyname returns the path of a terminal, or nil.
func Ttyname(descriptor int32) (name *byte) {
	if Isatty(descriptor) != 0 {
		onOpenPath(descriptor, func(path string) (err error) {
			if path, err = filepath.EvalSymlinks(path); err == nil {
				name = libc.Intern(path)
			}
			return err
		})
	}
	return name
}

// TtynameR stores what Ttyname returns, or returns an error number.
func TtynameR[D any](descriptor int32, buffer D, size uint64) int32 {
	return libc.CopyResult(buffer, size, Ttyname(descriptor))
}

// Tcgetattr reads a terminal's settings.
func Tcgetattr(descriptor int32, settings *Termios) int32 {
	if Isatty(descriptor) == 0 {
		return -1
	}
	*settings = Termios{}
	status := onHandle(descriptor, settings.read)
	settings.C_ispeed, settings.C_ospeed = settings.Speed(), settings.Speed()
	return status
}

// Tcsetattr changes a terminal's settings.
func Tcsetattr(descriptor, when int32, settings *Termios) int32 {
	switch {
	case uint32(when) > afterFlushing:
		return fd.Fail(libc.EINVAL)
	case Isatty(descriptor) == 0:
		return -1
	}
	return onHandle(descriptor, func(handle uintptr) error { return settings.write(handle, uintptr(when)) })
}

// Tcdrain waits until a terminal's output is sent.
func Tcdrain(descriptor int32) int32 {
	var settings Termios
	if Tcgetattr(descriptor, &settings) != 0 {
		return -1
	}
	return Tcsetattr(descriptor, afterOutput, &settings)
}

// Tcflush discards a terminal's unread input, unsent output or both.
func Tcflush(descriptor, queue int32) int32 {
	return onHandle(descriptor, func(handle uintptr) error { return flushTerminal(handle, queue) })
}

// Tcgetpgrp returns a terminal's foreground process group, or -1.
func Tcgetpgrp(descriptor int32) int32 {
	group := int32(-1)
	onHandle(descriptor, func(handle uintptr) error { return readForeground(handle, &group) })
	return group
}

// Tcsetpgrp brings a process group to the foreground.
func Tcsetpgrp(descriptor, group int32) int32 {
	return onHandle(descriptor, func(handle uintptr) error { return setForeground(handle, group) })
}

var ownTerminal = "/dev/tty"

// Ctermid returns the name of the controlling terminal, in buffer unless that is nil.
func Ctermid(buffer *byte) *byte {
	if buffer == nil {
		return libc.Intern(ownTerminal)
	}
	return libc.Strcpy(buffer, ownTerminal)
}

var password *byte

// Getpass reads a line without echo from the terminal, or else from standard input.
func Getpass(prompt string) *byte {
	input, output := int32(0), int32(2)
	if terminal := fd.Open(ownTerminal, fd.O_RDWR|fd.O_CLOEXEC, 0); terminal >= 0 {
		defer fd.Close(terminal)
		input, output = terminal, terminal
	}
	var saved Termios
	if Tcgetattr(input, &saved) == 0 {
		quiet := saved
		quiet.C_lflag &^= localEcho | localSignals
		Tcsetattr(input, afterFlushing, &quiet)
		defer Tcsetattr(input, afterFlushing, &saved)
		defer fd.Write(output, []byte{'\n'})
	}
	fd.Write(output, []byte(prompt))
	var line []byte
	for b := []byte{0}; fd.Read(input, b) == 1 && b[0] != '\n'; {
		line = append(line, b[0])
	}
	libc.Free(libc.Address(password))
	password = libc.CString(string(line))
	return password
}

// MakeRaw turns off all processing of input and output.
func (t *Termios) MakeRaw() {
	t.C_iflag &^= 0o2753                // IGNBRK, BRKINT, PARMRK, ISTRIP, INLCR, IGNCR, ICRNL, IXON
	t.C_oflag &^= 0o1                   // OPOST
	t.C_lflag &^= 0o100113              // ISIG, ICANON, ECHO, ECHONL, IEXTEN
	t.C_cflag = t.C_cflag&^0o400 | 0o60 // no PARENB, CS8
	t.C_cc[minimumIndex], t.C_cc[timeIndex] = 1, 0
}

// Speed returns the code of the line's speed, which is the same in both directions.
func (t *Termios) Speed() uint32 { return t.C_cflag & controlSpeed }

// SetSpeed sets the line's speed.
func (t *Termios) SetSpeed(speed uint32) int32 {
	if speed&^controlSpeed != 0 {
		return fd.Fail(libc.EINVAL)
	}
	t.C_cflag, t.C_ispeed, t.C_ospeed = t.C_cflag&^controlSpeed|speed, speed, speed
	return 0
}

// SetInputSpeed is SetSpeed, but 0 means "as the output".
func (t *Termios) SetInputSpeed(speed uint32) int32 {
	if speed == 0 {
		return 0
	}
	return t.SetSpeed(speed)
}

// Ioctl serves TIOCGWINSZ, FIONREAD, FIONBIO, FIOCLEX and FIONCLEX.
func Ioctl(descriptor int32, request uint64, arguments ...any) int32 {
	const windowSize, readable, nonblocking, inherit, closeOnExec = 0x5413, 0x541b, 0x5421, 0x5450, 0x5451
	description := fd.Get(descriptor)
	if description == nil {
		return -1
	}
	argument := libc.VaStart(arguments).Next()
	switch request {
	case windowSize:
		return fd.Status(libc.ArgumentAs[*Winsize](argument).read(Handle(description)))
	case readable:
		return fd.Status(countReadable(description, libc.ArgumentAs[*int32](argument)))
	case nonblocking:
		flags := description.Flags.Load() &^ fd.O_NONBLOCK
		if *libc.ArgumentAs[*int32](argument) != 0 {
			flags |= fd.O_NONBLOCK
		}
		return setStatusFlags(description, flags)
	case inherit, closeOnExec:
		return fd.SetCloseOnExec(descriptor, request == closeOnExec)
	}
	return fd.Fail(libc.ENOTTY)
}
