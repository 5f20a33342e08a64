package creport

import (
	"testing"

	"cxgo-rs/runtime-go/libc"
	"cxgo-rs/runtime-go/stdio"
)

func TestMessages(t *testing.T) {
	output := libc.Malloc(200)
	stdio.Stderr = stdio.Fmemopen(output, 200, "w")
	libc.ProgramName, libc.ProgramShortName = libc.Intern("./p"), libc.Intern("p")
	libc.SetErrno(libc.EIO)
	Warn("a %d", int32(1))
	Warn((*byte)(nil))
	Warnx("b")
	Error(0, libc.EPIPE, "c")
	stdio.Stderr.Close()
	if got := libc.Text(output); got != "p: a 1: Input/output error\np: Input/output error\np: b\n./p: c: Broken pipe\n" || ErrorCount != 1 {
		t.Errorf("got %q", got)
	}
}
