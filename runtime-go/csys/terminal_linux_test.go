package csys

import (
	"fmt"
	"os"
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

	// A child must not inherit a terminal that is nonblocking.
	hostFlags, _, _ := syscall.Syscall(syscall.SYS_FCNTL, Handle(fd.Get(terminal)), syscall.F_GETFL, 0)
	expect(t, hostFlags&syscall.O_NONBLOCK, 0)

	defer func(real string) { ownTerminal = real }(ownTerminal)
	ownTerminal = path
	go func() {
		for prompt := []byte{0}; Read(master, prompt, 1) == 1 && prompt[0] != '?'; {
		}
		Write(master, "word\n", 5)
	}()
	expect(t, libc.Text(Getpass("?")), "word")
}

func TestInheritedFlagsSurvive(t *testing.T) {
	file, _ := os.OpenFile(t.TempDir()+"/log", os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	inherited := fd.Install(fd.Describe(file, fd.O_RDWR), 0, false)
	defer fd.Close(inherited)
	Fcntl(inherited, setFlags, Fcntl(inherited, getFlags)|fd.O_NONBLOCK)
	Fcntl(inherited, setFlags, Fcntl(inherited, getFlags)&^fd.O_NONBLOCK)
	hostFlags, _, _ := syscall.Syscall(syscall.SYS_FCNTL, Handle(fd.Get(inherited)), syscall.F_GETFL, 0)
	expect(t, hostFlags&(syscall.O_APPEND|syscall.O_NONBLOCK), syscall.O_APPEND)
}
