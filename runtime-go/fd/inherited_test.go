//go:build unix

package fd

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"syscall"
	"testing"
	"time"

	"cxgo-rs/runtime-go/libc"
)

func TestNoFileTakesTheNumberOfGosCrashReports(t *testing.T) {
	saved, _ := syscall.Dup(syscall.Stderr)
	standard := Get(2)
	isProgram = true
	defer func() { isProgram = false }()
	defer InstallAt(standard, 2, false)
	defer DuplicateHandle(saved, syscall.Stderr)
	Close(2)
	data := Open(filepath.Join(t.TempDir(), "data"), O_WRONLY|O_CREAT, 0o600)
	syscall.Write(syscall.Stderr, []byte("panic"))
	if size := Seek(data, 0, 2); data != 2 || size != 0 {
		t.Errorf("descriptor %d has %d bytes", data, size)
	}
}

// inheritingPipe reports true in a new process whose descriptor 3 is a nonblocking pipe that holds "x".
// In this one it runs the test there.
func inheritingPipe(t *testing.T) bool {
	if os.Getenv("INHERITS_PIPE") != "" {
		return true
	}
	var ends [2]int
	syscall.Pipe(ends[:])
	reader := os.NewFile(uintptr(ends[0]), "pipe")
	defer reader.Close()
	defer syscall.Close(ends[1])
	syscall.SetNonblock(ends[0], true)
	syscall.Write(ends[1], []byte("x"))
	child := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
	child.Env, child.ExtraFiles = append(os.Environ(), "INHERITS_PIPE=1"), []*os.File{reader}
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v: %s", err, output)
	}
	return false
}

func TestLibrariesLeaveTheHostsDescriptorsAlone(t *testing.T) {
	if !inheritingPipe(t) {
		return
	}
	pipe := os.NewFile(3, "pipe")
	if err := pipe.SetReadDeadline(time.Now().Add(time.Hour)); err != nil {
		t.Errorf("the host cannot poll its pipe: %v", err)
	}
	before, _ := os.Stderr.Stat()
	InstallAt(Get(0), 1, false)
	for descriptor := range int32(4) {
		Close(descriptor)
	}
	runtime.GC()
	for _, file := range []*os.File{os.Stdin, os.Stdout, os.Stderr, pipe} {
		if after, err := file.Stat(); err != nil || file == os.Stderr && !os.SameFile(before, after) {
			t.Errorf("%s was closed", file.Name())
		}
	}
}

func TestProgramsInheritDescriptors(t *testing.T) {
	if inheritingPipe(t) {
		libc.Start()
		if buffer := make([]byte, 4); Read(3, buffer) != 1 || buffer[0] != 'x' {
			t.Errorf("read %q", buffer)
		}
	}
}
