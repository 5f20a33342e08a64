//go:build unix

package csys

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/internal/check"
	"cxgo-rs/runtime-go/internal/oracle"
	"cxgo-rs/runtime-go/libc"
)

func fails[T int32 | int64](t *testing.T, got T, code int32) {
	t.Helper()
	check.Equal(t, [2]int32{int32(got), *libc.Errno()}, [2]int32{-1, code})
}

// scratch enters an empty directory, and opens a file "f" in it.
func scratch(t *testing.T) int32 {
	t.Chdir(t.TempDir())
	file := Open("f", fd.O_RDWR|fd.O_CREAT, int32(0o600))
	t.Cleanup(func() { fd.Close(file) })
	return file
}

func TestReadingAndWriting(t *testing.T) {
	file, buffer := scratch(t), make([]byte, 16)
	check.Equal(t, Write(file, "abc", 4), 4)
	check.Equal(t, Pwrite(file, "XY", 2, 1), 2)
	copied := Dup(file)
	check.Equal(t, fd.Seek(copied, 0, 1), 4)
	check.Equal(t, Fcntl(copied, setFlags, int32(fd.O_APPEND)), 0)
	check.Equal(t, fd.Close(copied), 0)
	check.Equal(t, Fcntl(file, getFlags), fd.O_RDWR|fd.O_APPEND)
	fd.Seek(file, 0, 0)
	parts := []Iovec{{libc.Address("12"), 2}, {libc.Address("3"), 1}}
	check.Equal(t, Writev(file, &parts[0], 2), 3)
	check.Equal(t, string(buffer[:Pread(file, buffer, 16, 0)]), "aXY\x00123")
	fails(t, Pread(file, buffer, 1, -1), libc.EINVAL)
	fails(t, Read(copied, buffer, 1), libc.EBADF)
	fails(t, Open("f", fd.O_CREAT|fd.O_EXCL, 0), libc.EEXIST)
	var status FileStatus
	check.Equal(t, Ftruncate(file, 2)|PosixFallocate(file, 0, 9)|Fsync(file)|Fdatasync(file)|Fstat(file, &status), 0)
	check.Equal(t, [2]int64{status.St_size, int64(status.St_mode)}, [2]int64{9, 0o100600})
	check.Equal(t, Isatty(file), 0)
	fails(t, Tcgetattr(file, new(Termios)), libc.ENOTTY)
}

func TestNames(t *testing.T) {
	file, buffer := scratch(t), make([]byte, 16)
	var status FileStatus
	check.Equal(t, Mkdir("d", 0o777), 0)
	directory := Open("d", fd.O_DIRECTORY)
	defer fd.Close(directory)
	check.Equal(t, Renameat(workingDirectory, "d", workingDirectory, "e"), 0)
	check.Equal(t, Symlinkat("../f", directory, "soft")|Linkat(directory, "soft", directory, "hard", follow), 0)
	check.Equal(t, string(buffer[:Readlink("e/soft", buffer, 16)]), "../f")
	check.Equal(t, Lstat("e/soft", &status), 0)
	check.Equal(t, status.St_mode&TypeMask, TypeLink)
	check.Equal(t, Utime("f", &Utimbuf{1, 2})|Futimens(file, &[]ctime.Timespec{{Tv_nsec: timeOmitted}, {Tv_sec: 1 << 32, Tv_nsec: 7}}[0]), 0)
	check.Equal(t, Chmod("f", 0o640)|Fstatat(directory, "soft", &status, 0), 0)
	check.Equal(t, fmt.Sprint(status.St_nlink, status.St_mode&0o777, status.St_atim, status.St_mtim), "2 416 {1 0} {4294967296 7}")
	fails(t, Access("f", 1), libc.EACCES)
	fails(t, Rmdir("e"), libc.ENOTEMPTY)
	fails(t, Stat("f/x", &status), libc.ENOTDIR)
	fails(t, Stat("", &status), libc.ENOENT)
	fails(t, Openat(999, "f", 0), libc.EBADF)
	check.Equal(t, Unlinkat(directory, "soft", 0)|Unlink("e/hard")|Fchdir(directory), 0)
	check.Equal(t, strings.HasSuffix(libc.Text(Getcwd(nil, 0)), "/e"), true)
	check.Equal(t, Getcwd(&buffer[0], 2), nil)
	check.Equal(t, *libc.Errno(), libc.ERANGE)
}

func TestDirectories(t *testing.T) {
	scratch(t)
	Mkdir("f10", 0o777)
	Mkfifo("f9", 0o666)
	check.Equal(t, Opendir("f"), nil)
	directory := Opendir(".")
	directory.Read()
	position, second := directory.Tell(), *directory.Read()
	directory.MoveTo(position)
	check.Equal(t, directory.Read().D_ino, second.D_ino)
	Symlink("f", "g")
	directory.Rewind()
	var names []string
	for entry := directory.Read(); entry != nil; entry = directory.Read() {
		names = append(names, fmt.Sprint(libc.Text(&entry.D_name[0]), ":", entry.D_type))
	}
	slices.Sort(names)
	check.Equal(t, fmt.Sprint(names), "[..:4 .:4 f10:4 f9:1 f:8 g:10]")
	check.Equal(t, directory.Close(), 0)
	var entries **Dirent
	check.Equal(t, Scandir(".", &entries, func(entry *Dirent) int32 { return int32(entry.D_name[0] - '.') }, Versionsort), 4)
	check.Equal(t, libc.Text(&unsafe.Slice(entries, 4)[1].D_name[0]), "f9")
}

func TestPathParts(t *testing.T) {
	pieces := []string{"", "/", "//", "a"}
	oracle.Lines(t, "#include <libgen.h>\n", `printf("%s %s", dirname(strdup(f[0])), basename(strdup(f[0])));`,
		oracle.Product(oracle.Joined(pieces, pieces, pieces, pieces)), func(f []string) string {
			return libc.Text(Dirname(libc.CString(f[0]))) + " " + libc.Text(Basename(libc.CString(f[0])))
		})
}

func TestPipesAndPolling(t *testing.T) {
	var ends [2]int32
	var count int32
	buffer := make([]byte, 1<<20)
	check.Equal(t, Pipe2(&ends[0], fd.O_NONBLOCK), 0)
	fails(t, Read(ends[0], buffer, 1), libc.EAGAIN)
	var reading, writing FdSet
	reading.Add(ends[0])
	writing.Add(ends[1])
	check.Equal(t, Select(1024, &reading, &writing, nil, &ctime.Timeval{}), 1)
	check.Equal(t, !reading.Has(ends[0]) && writing.Has(ends[1]), true)
	written := Write(ends[1], buffer, 1<<20)
	fails(t, Write(ends[1], buffer, 1), libc.EAGAIN)
	check.Equal(t, Ioctl(ends[0], 0x541b, &count), 0)
	check.Equal(t, int64(count), written)
	entries := []Pollfd{{ends[0], pollInNormal, 0}, {ends[1], PollOut, 0}, {-1, PollIn, 0}, {999, PollIn, 0}}
	check.Equal(t, Poll(&entries[0], 4, -1), 2)
	check.Equal(t, [4]int16{entries[0].Revents, entries[1].Revents, entries[2].Revents, entries[3].Revents}, [4]int16{pollInNormal, 0, 0, pollInvalid})
	check.Equal(t, Poll(&entries[1], 1, 1), 0)
	check.Equal(t, Read(ends[0], buffer, 1<<20), written)
	check.Equal(t, Dup2(ends[0], ends[1]), ends[1])
	check.Equal(t, Read(ends[1], buffer, 1), 0)
}

func TestAnotherProcessSeesLocksAndMappings(t *testing.T) {
	file := scratch(t)
	Ftruncate(file, 4096)
	address := Mmap(0, 4096, 3, mapShared, file, 0)
	start := libc.Address(address)
	copy(libc.Memory(start, 4096), "shared")
	check.Equal(t, Fcntl(file, setLock, &RecordLock{L_type: writeLock, L_start: 120, L_len: 8}), 0)
	check.Equal(t, Fcntl(file, setLock, &RecordLock{L_type: readLock, L_start: 124, L_len: 4}), 0)
	check.Equal(t, Flock(file, 2), 0)
	seen := oracle.Run(t, `#include <fcntl.h>
		#include <stdio.h>
		int main(void) {
			int f = open("f", O_RDWR); char text[7]; read(f, text, 7); pwrite(f, "S", 1, 0);
			struct flock taken = {F_RDLCK, .l_start = 100, .l_len = 100}, shared = {F_RDLCK, .l_start = 124, .l_len = 1};
			fcntl(f, F_GETLK, &taken);
			printf("%s %d %ld %ld %d %d %d", text, taken.l_type, taken.l_start, taken.l_len, taken.l_pid, fcntl(f, F_SETLK, &shared), flock(f, 6));
		}`, nil)
	check.Equal(t, string(seen), fmt.Sprint("shared 1 120 4 ", os.Getpid(), " 0 -1"))
	check.Equal(t, libc.Text(start), "Shared")
	check.Equal(t, Lockf(file, 3, 0), 0)
	check.Equal(t, Msync(start, 4096, 4)|Mprotect(start, 4096, 1)|Munmap(start, 4096), 0)
	check.Equal(t, Mmap(0, 0, 3, mapPrivate|mapAnonymous, -1, 0), mapFailed)
}

func TestProcessAgainstGlibc(t *testing.T) {
	var names Utsname
	var stack Rlimit
	var volume VolumeStatus
	var usage Rusage
	check.Equal(t, Uname(&names)|Getrlimit(3, &stack)|Statvfs(".", &volume)|Getrusage(0, &usage), 0)
	check.Equal(t, usage.Ru_maxrss > 0, true)
	raw := Termios{C_iflag: 0o177777, C_oflag: 0o177777, C_cflag: 0o177717, C_lflag: 0o177777}
	raw.MakeRaw()
	want := oracle.Run(t, `#include <stdio.h>
		#include <sys/resource.h>
		#include <sys/statvfs.h>
		#include <sys/utsname.h>
		#include <termios.h>
		#include <unistd.h>
		int main(void) {
			struct utsname n; struct rlimit s; struct statvfs v; struct termios r = {0177777, 0177777, 0177717, 0177777};
			uname(&n); getrlimit(RLIMIT_STACK, &s); statvfs(".", &v); cfmakeraw(&r);
			printf("%s %lu %lu %ld %ld %d %u %u %u %u\n", n.release, s.rlim_cur, v.f_blocks, sysconf(_SC_PAGESIZE), sysconf(_SC_PHYS_PAGES),
				getpriority(PRIO_PROCESS, 0), r.c_iflag, r.c_oflag, r.c_cflag, r.c_lflag);
		}`, nil)
	check.Equal(t, fmt.Sprintln(libc.Text(&names.Release[0]), stack.Rlim_cur, volume.F_blocks, Sysconf(30), Sysconf(85),
		Getpriority(0, 0), raw.C_iflag, raw.C_oflag, raw.C_cflag, raw.C_lflag), string(want))
}

func TestUnavailable(t *testing.T) {
	fails(t, Fork(), libc.ENOSYS)
	check.Equal(t, Dlopen("x", 0) == nil && Dlerror() != nil && Dlerror() == nil, true)
}
