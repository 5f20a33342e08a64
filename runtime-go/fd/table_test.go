package fd

import (
	"path/filepath"
	"testing"

	"cxgo-rs/runtime-go/libc"
)

func TestDuplicatesShareOneFile(t *testing.T) {
	first := Open(filepath.Join(t.TempDir(), "file"), O_RDWR|O_CREAT|O_CLOEXEC, 0o600)
	second := Install(Get(first), 1000, false)
	if first < 3 || second != 1000 || CloseOnExec(first) != 1 || CloseOnExec(second) != 0 {
		t.Fatalf("descriptors %d and %d", first, second)
	}
	Write(first, []byte("hello"))
	Close(first)
	buffer := make([]byte, 8)
	if Seek(second, -4, 1) != 1 || Read(second, buffer) != 4 || Read(second, buffer) != 0 || libc.Text(buffer) != "ello" {
		t.Errorf("read %q", buffer)
	}
	if Close(second) != 0 || Close(second) != -1 || *libc.Errno() != libc.EBADF {
		t.Error("a descriptor closed twice")
	}
}

func TestOpenSetsErrno(t *testing.T) {
	directory := t.TempDir()
	if Open(filepath.Join(directory, "missing"), O_RDONLY, 0) != -1 || *libc.Errno() != libc.ENOENT {
		t.Errorf("errno %d for a missing file", *libc.Errno())
	}
	path := filepath.Join(directory, "file")
	Close(Open(path, O_WRONLY|O_CREAT, 0o600))
	if Open(path, O_WRONLY|O_CREAT|O_EXCL, 0o600) != -1 || *libc.Errno() != libc.EEXIST {
		t.Errorf("errno %d for an existing file", *libc.Errno())
	}
}
