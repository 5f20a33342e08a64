package cproc

// Running a command through the shell.

import (
	"strings"

	"cxgo-rs/runtime-go/csignal"
	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
	"cxgo-rs/runtime-go/stdio"
)

// System runs a shell command and returns its status. For null, it says that there is a shell.
func System[S any](command S) (status int32) {
	const notRun = 127 << 8
	if libc.IsNull(command) {
		return 1
	}
	status = notRun
	csignal.IgnoringKeyboard(func() {
		if pid, err := shell(libc.GoString(command)).start(); fd.Status(err) == 0 {
			status = finish(pid)
		}
	})
	return status
}

// Popen runs a shell command with a stream for its output ("r") or input ("w").
// Closing the stream waits, and returns the status.
func Popen(command, mode string) *stdio.File {
	// Each end of the pipe is also the child's descriptor for it.
	var ends [2]int32
	theirs := int32(0)
	switch mode = strings.ReplaceAll(mode, "e", ""); mode {
	case "r":
		theirs = 1
	case "w":
	default:
		libc.SetErrno(libc.EINVAL)
		return nil
	}
	if csys.Pipe2(&ends[0], fd.O_CLOEXEC) != 0 {
		return nil
	}
	c := shell(strings.Clone(command))
	c.setFile(theirs, fileOf(fd.Get(ends[theirs])))
	pid, err := c.start()
	fd.Close(ends[theirs])
	if err != nil {
		fd.Close(ends[1-theirs])
		fd.Status(err)
		return nil
	}
	stream := stdio.Fdopen(ends[1-theirs], mode)
	stream.OnClose(func() int32 { return finish(pid) })
	return stream
}
