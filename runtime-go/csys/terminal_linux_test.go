package csys

import (
	"fmt"
	"syscall"
	"testing"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/internal/check"
	"cxgo-rs/runtime-go/interrupt"
	"cxgo-rs/runtime-go/libc"
)

func TestPseudoTerminal(t *testing.T) {
	master := Open("/dev/ptmx", fd.O_RDWR|fd.O_NOCTTY)
	if master < 0 {
		t.Skip("needs pseudo-terminals")
	}
	defer fd.Close(master)
	var number int32
	handle := Handle(fd.Get(master))
	ioctl(handle, syscall.TIOCSPTLCK, &number)
	ioctl(handle, syscall.TIOCGPTN, &number)
	ioctl(handle, syscall.TIOCSWINSZ, &Winsize{Ws_row: 24, Ws_col: 80})
	path := fmt.Sprint("/dev/pts/", number)
	terminal := Open(path, fd.O_RDWR|fd.O_NOCTTY)
	defer fd.Close(terminal)
	var settings Termios
	var size Winsize
	check.Equal(t, libc.Text(Ttyname(terminal)), path)
	check.Equal(t, Tcgetattr(terminal, &settings)|Ioctl(terminal, 0x5413, &size), 0)
	check.Equal(t, size.Ws_col, 80)
	settings.MakeRaw()
	check.Equal(t, Tcsetattr(terminal, afterFlushing, &settings)|Tcdrain(terminal)|Tcflush(terminal, 0), 0)
	// Without line editing, a byte arrives before any newline.
	Write(master, "x", 1)
	check.Equal(t, Read(terminal, make([]byte, 4), 4), 1)

	// VTIME ends a read, also one that waits in poll so that a signal can end it.
	defer interrupt.NoRestart.Store(interrupt.NoRestart.Swap(true))
	settings.C_cc[minimumIndex] = 0
	for tenths := range byte(2) {
		settings.C_cc[timeIndex] = tenths
		Tcsetattr(terminal, afterFlushing, &settings)
		check.Equal(t, Read(terminal, make([]byte, 4), 4), 0)
	}
	settings.MakeRaw()
	Tcsetattr(terminal, afterFlushing, &settings)

	// A child must not inherit a terminal that is nonblocking.
	hostFlags, _, _ := syscall.Syscall(syscall.SYS_FCNTL, Handle(fd.Get(terminal)), syscall.F_GETFL, 0)
	check.Equal(t, hostFlags&syscall.O_NONBLOCK, 0)

	defer func(real string) { ownTerminal = real }(ownTerminal)
	ownTerminal = path
	go func() {
		for prompt := []byte{0}; Read(master, prompt, 1) == 1 && prompt[0] != '?'; {
		}
		Write(master, "word\n", 5)
	}()
	check.Equal(t, libc.Text(Getpass("?")), "word")
}
