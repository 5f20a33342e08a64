//go:build unix

package fd

// The descriptors that the process was started with, which keep their numbers.

import (
	"os"
	"syscall"
)

// inheritedLimit is above the numbers that shell scripts use.
const inheritedLimit = 256

// otherInheritedFiles takes over the wanted descriptors from 3 on. One poll tells which are open,
// and Go's own are those that close on exec.
func otherInheritedFiles(isWanted func(int) bool) map[int]*os.File {
	const first, notOpen = 3, 0x20
	var entries [inheritedLimit - first]Pollfd
	for i := range entries {
		entries[i].Fd = int32(first + i)
	}
	if PollHandles(entries[:], 0) != 0 {
		return nil
	}
	files := map[int]*os.File{}
	for _, entry := range entries {
		if handle := uintptr(entry.Fd); entry.Revents&notOpen == 0 && isWanted(int(handle)) && control(handle, syscall.F_GETFD) == 0 {
			files[int(handle)] = os.NewFile(handle, "inherited")
		}
	}
	return files
}

// control is an fcntl without an argument. It returns -1 for a failure.
func control(handle, command uintptr) int {
	result, _, _ := syscall.RawSyscall(syscall.SYS_FCNTL, handle, command, 0)
	return int(result)
}

func (d *Description) inheritedFlags() (flags int32) {
	d.WithHandle(func(handle uintptr) {
		host := control(handle, syscall.F_GETFL)
		flags = int32(host & syscall.O_ACCMODE)
		for _, pair := range [...]flagPair{{O_APPEND, syscall.O_APPEND}, {O_NONBLOCK, syscall.O_NONBLOCK}} {
			if host&pair.host != 0 {
				flags |= pair.linux
			}
		}
	})
	return flags
}

// closeStandardError keeps the system's descriptor 2 taken. Go reports a crash there, which would
// otherwise land in the next file that the program opens.
func closeStandardError() error {
	null, err := syscall.Open(os.DevNull, syscall.O_WRONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return os.Stderr.Close()
	}
	DuplicateHandle(null, syscall.Stderr)
	return syscall.Close(null)
}
