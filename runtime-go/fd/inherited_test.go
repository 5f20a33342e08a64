//go:build unix

package fd

import (
	"path/filepath"
	"syscall"
	"testing"
)

func TestNoFileTakesTheNumberOfGosCrashReports(t *testing.T) {
	saved, _ := syscall.Dup(syscall.Stderr)
	standard := Get(2)
	defer InstallAt(standard, 2, false)
	defer DuplicateHandle(saved, syscall.Stderr)
	Close(2)
	data := Open(filepath.Join(t.TempDir(), "data"), O_WRONLY|O_CREAT, 0o600)
	syscall.Write(syscall.Stderr, []byte("panic"))
	if size := Seek(data, 0, 2); data != 2 || size != 0 {
		t.Errorf("descriptor %d has %d bytes", data, size)
	}
}
