//go:build unix

package cproc

import (
	"os"
	"testing"

	"cxgo-rs/runtime-go/csignal"
	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/internal/check"
	"cxgo-rs/runtime-go/libc"
	"cxgo-rs/runtime-go/stdio"
)

func array(texts ...string) **byte {
	pointers := make([]*byte, len(texts)+1)
	for i, text := range texts {
		pointers[i] = libc.Intern(text)
	}
	return &pointers[0]
}

func content(path string) string {
	data, _ := os.ReadFile(path)
	return string(data)
}

// TestMain is also a program that execs, with a file at a descriptor that is not the system's.
func TestMain(m *testing.M) {
	if os.Getenv("CPROC_EXEC") == "" {
		os.Exit(m.Run())
	}
	csys.Dup2(csys.Creat("out", 0o666), 9)
	os.WriteFile("script", []byte("echo $1 >&9; exit 4"), 0o777)
	if Execl("script", "script", nil) == -1 && *libc.Errno() == libc.ENOEXEC && csys.Write(9, "a", 1) == 1 {
		Execlp("./script", "script", "b", nil)
	}
	os.Exit(1)
}

func TestExec(t *testing.T) {
	self, _ := os.Executable()
	t.Chdir(t.TempDir())
	var pid, status int32
	code := Spawn(&pid, self, nil, nil, array("test"), array("CPROC_EXEC=1"))
	if code == libc.ENOEXEC {
		t.Skip("cannot run the test binary again")
	}
	check.Equal(t, code, 0)
	check.Equal(t, Wait(&status), pid)
	check.Equal(t, status, 4<<8)
	check.Equal(t, content("out"), "ab\n")
}

func TestSystemAndPopen(t *testing.T) {
	t.Chdir(t.TempDir())
	check.Equal(t, System("exit 3"), 3<<8)
	check.Equal(t, System("kill -TERM $$"), 15)
	check.Equal(t, System((*byte)(nil)), 1)
	// The second child must not hold the first one's pipe open.
	first, second := Popen("cat > one", "w"), Popen("cat > two", "w")
	stdio.Fprintf(first, "text")
	check.Equal(t, first.Close(), 0)
	check.Equal(t, second.Close(), 0)
	reader := Popen("cat one; exit 2", "r")
	buffer := make([]byte, 8)
	check.Equal(t, csys.Read(reader.Fileno(), buffer, 8), 4)
	check.Equal(t, reader.Close(), 2<<8)
	check.Equal(t, Popen("true", "rw"), nil)
}

func TestSpawn(t *testing.T) {
	t.Chdir(t.TempDir())
	csys.Mkdir("d", 0o777)
	var ends [2]int32
	var actions FileActions
	var pid, status int32
	csys.Pipe2(&ends[0], fd.O_CLOEXEC)
	actions.Init()
	defer actions.Destroy()
	actions.AddChdir("d")
	actions.AddOpen(7, "out", fd.O_WRONLY|fd.O_CREAT, 0o666)
	actions.AddDup2(7, 1)
	actions.AddClose(7)
	actions.AddDup2(ends[0], 0)
	attributes := Attributes{flags: spawnSetGroup}
	check.Equal(t, Spawnp(&pid, "sh", &actions, &attributes, array("sh", "-c", "echo $V; read x"), array("V=value")), 0)
	check.Equal(t, csys.Getpgid(pid), pid)
	check.Equal(t, Waitpid(pid, &status, noHang), 0)
	check.Equal(t, csignal.Kill(pid, 19), 0)
	check.Equal(t, Waitpid(pid, &status, 2), pid)
	check.Equal(t, status, 19<<8|0x7f)
	check.Equal(t, csignal.Kill(pid, 18), 0)
	csys.Write(ends[1], "\n", 1)
	check.Equal(t, Waitpid(pid, &status, 0), pid)
	check.Equal(t, status, 0)
	check.Equal(t, content("d/out"), "value\n")
	check.Equal(t, Wait(nil), -1)
	check.Equal(t, *libc.Errno(), libc.ECHILD)
	check.Equal(t, Spawnp(&pid, "no such program", nil, nil, array("x"), nil), libc.ENOENT)
}
