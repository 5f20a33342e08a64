//go:build unix

package cproc

import (
	"syscall"

	"cxgo-rs/runtime-go/csignal"
	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

const closed = ^uintptr(0)

var programSuffixes = []string{""}

func shell(command string) *child {
	return newChild("/bin/sh", []string{"sh", "-c", "--", command}, libc.EnvironStrings())
}

// handles names the gaps too, since a file that the process inherited does not close on exec.
func (c *child) handles() []uintptr {
	handles := make([]uintptr, len(c.files))
	for i, file := range c.files {
		if handles[i] = closed; file != nil {
			handles[i] = file.Fd()
		}
	}
	return handles
}

func (c *child) start() (int32, error) {
	// Go needs room above the list, within the limit.
	handles, room := c.handles(), max(int(fd.Limit())/2, 3)
	for len(handles) > room && handles[len(handles)-1] == closed {
		handles = handles[:len(handles)-1]
	}
	pid, attributes := 0, &syscall.ProcAttr{
		Dir: c.directory, Env: c.environment, Files: handles,
		Sys: &syscall.SysProcAttr{
			Setsid:  c.attributes.flags&spawnSetSession != 0,
			Setpgid: c.attributes.flags&spawnSetGroup != 0, Pgid: int(c.attributes.group),
		},
	}
	err := fd.WithOwnLimit(func() (err error) {
		pid, err = syscall.ForkExec(c.path, c.arguments, attributes)
		return err
	})
	return int32(pid), err
}

func control(handle uintptr, command, argument int) uintptr {
	result, _, errno := syscall.Syscall(syscall.SYS_FCNTL, handle, uintptr(command), uintptr(argument))
	if errno != 0 {
		return closed
	}
	return result
}

// replaceSelf moves the files to the numbers that C knows them by, and back if exec fails.
func (c *child) replaceSelf() error {
	const executable = 1
	if err := syscall.Access(c.path, executable); err != nil {
		return err
	}
	wanted := c.handles()
	saved := make([]uintptr, len(wanted))
	for i := range wanted {
		saved[i] = control(uintptr(i), syscall.F_DUPFD_CLOEXEC, len(wanted))
		wanted[i] = control(wanted[i], syscall.F_DUPFD_CLOEXEC, len(wanted))
	}
	for i, handle := range wanted {
		if handle == closed {
			syscall.CloseOnExec(i)
		} else {
			move(handle, i)
		}
	}
	err := fd.WithOwnLimit(func() error { return syscall.Exec(c.path, c.arguments, c.environment) })
	for i, handle := range saved {
		if handle != closed {
			move(handle, i)
			syscall.CloseOnExec(i)
		} else if wanted[i] != closed {
			syscall.Close(i)
		}
	}
	return err
}

func move(handle uintptr, target int) {
	fd.DuplicateHandle(int(handle), target)
	syscall.Close(int(handle))
}

func wait(pid, options int32, usage *csys.Rusage) (found, status int32, err error) {
	const continued = 8
	if options&continued != 0 {
		options = options&^continued | syscall.WCONTINUED
	}
	var host syscall.WaitStatus
	var used syscall.Rusage
	number, err := syscall.Wait4(int(pid), &host, int(options), &used)
	if number > 0 && usage != nil {
		*usage = csys.UsageOf(&used)
	}
	switch {
	case err == syscall.EINTR:
		return wait(pid, options, usage)
	case host.Continued():
		status = 0xffff
	case host.Stopped():
		status = csignal.SignalOf(host.StopSignal())<<8 | 0x7f
	case host.Signaled():
		status = csignal.SignalOf(host.Signal()) | int32(host&0x80)
	default:
		status = int32(host)
	}
	return int32(number), status, err
}
