package cproc

import (
	"os"
	"sync"
	"syscall"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

var (
	programSuffixes = []string{".exe", ""}

	childrenLock sync.Mutex
	childEnded   = sync.NewCond(&childrenLock)
	// children has the status of each child that was not waited for, or -1 while it runs.
	children = map[int32]int32{}
)

// shell's child has no first argument, which tells start that the second is the whole command line.
func shell(command string) *child {
	return newChild(os.Getenv("ComSpec"), []string{"", `cmd /d /s /c "` + command + `"`}, libc.EnvironStrings())
}

// start passes on only the three standard descriptors.
func (c *child) start() (int32, error) {
	system := &syscall.SysProcAttr{}
	if len(c.arguments) == 2 && c.arguments[0] == "" {
		system.CmdLine = c.arguments[1]
	}
	process, err := os.StartProcess(c.path, c.arguments, &os.ProcAttr{Dir: c.directory, Env: c.environment, Files: c.files[:3], Sys: system})
	if err != nil {
		return 0, err
	}
	pid := int32(process.Pid)
	record := func(status int32) {
		childrenLock.Lock()
		defer childrenLock.Unlock()
		children[pid] = status
		childEnded.Broadcast()
	}
	record(-1)
	go func() {
		state, _ := process.Wait()
		record(int32(state.ExitCode()) & 0xff << 8)
	}()
	return pid, nil
}

// replaceSelf runs the program, and ends with its status.
func (c *child) replaceSelf() error {
	pid, err := c.start()
	if err == nil {
		libc.ExitNow(finish(pid) >> 8)
	}
	return err
}

// wait reports that a child used nothing.
func wait(pid, options int32, usage *csys.Rusage) (found, status int32, err error) {
	childrenLock.Lock()
	defer childrenLock.Unlock()
	for {
		err = fd.Error(libc.ECHILD)
		for child, status := range children {
			if pid > 0 && pid != child {
				continue
			}
			if err = nil; status >= 0 {
				if delete(children, child); usage != nil {
					*usage = csys.Rusage{}
				}
				return child, status, nil
			}
		}
		if err != nil || options&noHang != 0 {
			return 0, 0, err
		}
		childEnded.Wait()
	}
}
