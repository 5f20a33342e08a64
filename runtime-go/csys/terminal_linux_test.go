package csys

import (
	"fmt"
	"syscall"
	"testing"

	"cxgo-rs/runtime-go/fd"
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
	expect(t, libc.Text(Ttyname(terminal)), path)
	expect(t, Tcgetattr(terminal, &settings)|Ioctl(terminal, 0x5413, &size), 0)
	expect(t, size.Ws_col, 80)
	settings.MakeRaw()
	expect(t, Tcsetattr(terminal, afterFlushing, &settings)|Tcdrain(terminal)|Tcflush(terminal, 0), 0)
	// Without line editing, a byte arrives before any newline.
	Write(master, "x", 1)
	expect(t, Read(terminal, make([]byte, 4), 4), 1)
}
