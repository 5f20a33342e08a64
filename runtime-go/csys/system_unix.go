//go:build unix

package csys

// What Linux and macOS do alike.

import (
	"os"
	"runtime"
	"syscall"
	"time"
	"unsafe"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

func failure(_, _ uintptr, errno syscall.Errno) error {
	if errno == 0 {
		return nil
	}
	return errno
}

func ioctl[T any](handle, request uintptr, argument *T) error {
	return failure(syscall.Syscall(syscall.SYS_IOCTL, handle, request, uintptr(unsafe.Pointer(argument))))
}

// newPipe avoids os.Pipe, whose ends do not block: children would inherit that.
func newPipe() (reader, writer *os.File, err error) {
	var ends [2]int
	syscall.ForkLock.RLock()
	defer syscall.ForkLock.RUnlock()
	if err := syscall.Pipe(ends[:]); err != nil {
		return nil, nil, err
	}
	syscall.CloseOnExec(ends[0])
	syscall.CloseOnExec(ends[1])
	return os.NewFile(uintptr(ends[0]), "pipe"), os.NewFile(uintptr(ends[1]), "pipe"), nil
}

// transferWithoutWaiting bypasses package os, which would wait on its poller.
func transferWithoutWaiting(description *fd.Description, buffer []byte, direction int16) (int, error) {
	if direction == PollIn {
		return syscall.Read(int(Handle(description)), buffer)
	}
	return syscall.Write(int(Handle(description)), buffer)
}

// socketTimeout returns SO_RCVTIMEO or SO_SNDTIMEO, which is 0 if there is none.
func socketTimeout(description *fd.Description, events int16) (timeout time.Duration, isSocket bool) {
	option, value := uintptr(syscall.SO_RCVTIMEO), syscall.Timeval{}
	if events == PollOut {
		option = syscall.SO_SNDTIMEO
	}
	size := uint32(unsafe.Sizeof(value))
	err := failure(syscall.Syscall6(syscall.SYS_GETSOCKOPT, Handle(description), syscall.SOL_SOCKET, option,
		uintptr(unsafe.Pointer(&value)), uintptr(unsafe.Pointer(&size)), 0))
	return ctime.Timeval{Tv_sec: value.Sec, Tv_usec: int64(value.Usec)}.Timespec().Duration(), err == nil
}

// socketWriter returns a write that does not wait, or nil if the file has none.
func socketWriter(description *fd.Description) func([]byte) (int, error) {
	if _, isSocket := socketTimeout(description, PollOut); !isSocket || !SocketsHeedDontWait {
		return nil
	}
	return func(buffer []byte) (int, error) {
		return syscall.SendmsgN(int(Handle(description)), buffer, nil, nil, syscall.MSG_DONTWAIT)
	}
}

func applyStatusFlags(description *fd.Description, flags int32) error {
	handle := Handle(description)
	hostFlags, _, errno := syscall.Syscall(syscall.SYS_FCNTL, handle, syscall.F_GETFL, 0)
	if errno != 0 {
		return errno
	}
	for own, host := range map[int32]uintptr{fd.O_APPEND: syscall.O_APPEND, fd.O_NONBLOCK: syscall.O_NONBLOCK} {
		if hostFlags &^= host; flags&own != 0 {
			hostFlags |= host
		}
	}
	return failure(syscall.Syscall(syscall.SYS_FCNTL, handle, syscall.F_SETFL, hostFlags))
}

func lockRecord(description *fd.Description, command int32, lock *RecordLock) error {
	kinds := [...]int16{syscall.F_RDLCK, syscall.F_WRLCK, syscall.F_UNLCK}
	commands := [...]int{syscall.F_GETLK, syscall.F_SETLK, syscall.F_SETLKW}
	host := syscall.Flock_t{Type: kinds[lock.L_type], Whence: lock.L_whence, Start: lock.L_start, Len: lock.L_len, Pid: lock.L_pid}
	err := syscall.FcntlFlock(Handle(description), commands[command-getLock], &host)
	if err == nil && command == getLock {
		for kind, hostKind := range kinds {
			if host.Type == hostKind {
				*lock = RecordLock{int16(kind), host.Whence, host.Start, host.Len, host.Pid}
			}
		}
	}
	return err
}

func lockWhole(handle uintptr, operation int32) error {
	return syscall.Flock(int(handle), int(operation))
}

func pollOnce(watches []watch, timeout time.Duration) (ready bool, err error) {
	entries := make([]fd.Pollfd, len(watches))
	for i, watch := range watches {
		entries[i] = fd.Pollfd{Fd: -1, Events: watch.wanted}
		if watch.description != nil {
			entries[i].Fd = int32(Handle(watch.description))
		}
	}
	// Go's runtime sends itself signals, which C must not see.
	if errno := fd.PollHandles(entries, timeout); errno != 0 && errno != syscall.EINTR {
		return false, errno
	}
	for i := range watches {
		watches[i].found |= entries[i].Revents
		ready = ready || watches[i].found != 0
	}
	return ready, nil
}

func (s *FileStatus) ofPath(path string, follow bool) error {
	var host syscall.Stat_t
	if follow {
		return s.convert(&host, syscall.Stat(path, &host))
	}
	return s.convert(&host, syscall.Lstat(path, &host))
}

func (s *FileStatus) ofHandle(handle uintptr) error {
	var host syscall.Stat_t
	return s.convert(&host, syscall.Fstat(int(handle), &host))
}

func (s *FileStatus) convert(host *syscall.Stat_t, err error) error {
	if err != nil {
		return err
	}
	timespec := func(t syscall.Timespec) ctime.Timespec { return ctime.Timespec{Tv_sec: t.Sec, Tv_nsec: t.Nsec} }
	accessed, modified, changed := fileTimes(host)
	*s = FileStatus{
		St_dev: uint64(host.Dev), St_ino: host.Ino, St_nlink: uint64(host.Nlink), St_mode: uint32(host.Mode),
		St_uid: host.Uid, St_gid: host.Gid, St_rdev: uint64(host.Rdev),
		St_size: host.Size, St_blksize: int64(host.Blksize), St_blocks: host.Blocks,
		St_atim: timespec(accessed), St_mtim: timespec(modified), St_ctim: timespec(changed),
	}
	return nil
}

func (s *VolumeStatus) ofPath(path string) error {
	const readOnly = 1
	var host syscall.Statfs_t
	if err := syscall.Statfs(path, &host); err != nil {
		return err
	}
	*s = VolumeStatus{
		F_bsize: uint64(host.Bsize), F_frsize: uint64(host.Bsize), F_blocks: host.Blocks, F_bfree: host.Bfree,
		F_bavail: host.Bavail, F_files: host.Files, F_ffree: host.Ffree, F_favail: host.Ffree,
		F_fsid: *(*uint64)(unsafe.Pointer(&host.Fsid)), F_flag: uint64(host.Flags) & readOnly, F_namemax: nameMax,
	}
	return nil
}

func access(path string, mode uint32) error { return syscall.Access(path, mode) }

// Mkfifo makes a named pipe.
func Mkfifo(path string, mode uint32) int32 { return fd.Status(syscall.Mkfifo(path, mode)) }

// Mknod makes a special file.
func Mknod(path string, mode uint32, device uint64) int32 {
	return fd.Status(syscall.Mknod(path, mode, int(device)))
}

// Umask sets the permissions that new files lack, and returns the old ones.
func Umask(mask uint32) uint32 { return uint32(syscall.Umask(int(mask))) }

// Sync writes all changed files to their devices.
func Sync() { syscall.Sync() }

func mapMemory(hint, size uintptr, protection, flags int32, handle uintptr, offset int64) (uintptr, error) {
	hostFlags := uintptr(flags & (mapShared | mapPrivate | mapFixed))
	if flags&mapAnonymous != 0 {
		hostFlags |= syscall.MAP_ANON
	}
	if flags&0x4000 != 0 {
		hostFlags |= syscall.MAP_NORESERVE
	}
	address, _, errno := syscall.Syscall6(syscall.SYS_MMAP, hint, size, uintptr(protection), hostFlags, handle, uintptr(offset))
	return address, failure(0, 0, errno)
}

func onPages(call uintptr, start unsafe.Pointer, size uint64, argument int32) int32 {
	return fd.Status(failure(syscall.Syscall(call, uintptr(start), uintptr(size), uintptr(argument))))
}

// Munmap removes mappings.
func Munmap(start unsafe.Pointer, size uint64) int32 {
	return onPages(syscall.SYS_MUNMAP, start, size, 0)
}

// Mprotect sets the protection of pages.
func Mprotect(start unsafe.Pointer, size uint64, protection int32) int32 {
	return onPages(syscall.SYS_MPROTECT, start, size, protection)
}

// Msync writes mapped pages to their file.
func Msync(start unsafe.Pointer, size uint64, flags int32) int32 {
	const wait = 4
	if flags&wait != 0 {
		flags = flags&^wait | syscall.MS_SYNC
	}
	return onPages(syscall.SYS_MSYNC, start, size, flags)
}

// Madvise says how pages will be used.
func Madvise(start unsafe.Pointer, size uint64, advice int32) int32 {
	// The rest are Linux's own hints, and their numbers mean other things elsewhere.
	if advice > adviceDontNeed && runtime.GOOS != "linux" {
		return 0
	}
	return onPages(syscall.SYS_MADVISE, start, size, advice)
}

// Mlock keeps pages in memory.
func Mlock(start unsafe.Pointer, size uint64) int32 {
	return onPages(syscall.SYS_MLOCK, start, size, 0)
}

// Munlock undoes Mlock.
func Munlock(start unsafe.Pointer, size uint64) int32 {
	return onPages(syscall.SYS_MUNLOCK, start, size, 0)
}

func result(value int, err error) int32 {
	if err != nil {
		return fd.Status(err)
	}
	return int32(value)
}

// Getpgid returns a process's group.
func Getpgid(pid int32) int32 { return result(syscall.Getpgid(int(pid))) }

// Setpgid moves a process to a group.
func Setpgid(pid, group int32) int32 { return fd.Status(syscall.Setpgid(int(pid), int(group))) }

// Setsid starts a session.
func Setsid() int32 { return result(syscall.Setsid()) }

// Getsid returns a process's session.
func Getsid(pid int32) int32 {
	session, _, errno := syscall.RawSyscall(syscall.SYS_GETSID, uintptr(pid), 0, 0)
	return result(int(session), failure(0, 0, errno))
}

// Chroot changes the root directory.
func Chroot(path string) int32 { return fd.Status(syscall.Chroot(path)) }

// Setreuid sets the real and the effective user. -1 leaves one as it is.
func Setreuid(user, effective uint32) int32 {
	return fd.Status(syscall.Setreuid(int(int32(user)), int(int32(effective))))
}

// Setregid is Setreuid for the group.
func Setregid(group, effective uint32) int32 {
	return fd.Status(syscall.Setregid(int(int32(group)), int(int32(effective))))
}

// Setuid sets the user.
func Setuid(user uint32) int32 { return fd.Status(syscall.Setuid(int(user))) }

// Seteuid sets the effective user.
func Seteuid(user uint32) int32 { return fd.Status(syscall.Seteuid(int(user))) }

// Setgid sets the group.
func Setgid(group uint32) int32 { return fd.Status(syscall.Setgid(int(group))) }

// Setegid sets the effective group.
func Setegid(group uint32) int32 { return fd.Status(syscall.Setegid(int(group))) }

// Setgroups sets the supplementary groups.
func Setgroups(count uint64, groups *uint32) int32 {
	var list []int
	for _, group := range unsafe.Slice(groups, count) {
		list = append(list, int(group))
	}
	return fd.Status(syscall.Setgroups(list))
}

// Getpriority returns a nice value.
func Getpriority(which int32, who uint32) int32 {
	priority, err := syscall.Getpriority(int(which), int(who))
	return result(niceValue(priority), err)
}

// Setpriority sets a nice value.
func Setpriority(which int32, who uint32, priority int32) int32 {
	const process = 0
	if which == process && (who == 0 || int32(who) == Getpid()) {
		// Linux keeps a value for each thread, and a goroutine moves among them.
		threads, _ := os.ReadDir("/proc/self/task")
		for _, thread := range threads {
			syscall.Setpriority(process, int(libc.Atoi(thread.Name())), int(priority))
		}
	}
	return fd.Status(syscall.Setpriority(int(which), int(who), int(priority)))
}

// Getrusage reports what the process or its children have used.
func Getrusage(who int32, usage *Rusage) int32 {
	var host syscall.Rusage
	if err := syscall.Getrusage(int(who), &host); err != nil {
		return fd.Status(err)
	}
	*usage = UsageOf(&host)
	return 0
}

// UsageOf converts the system's struct, whose counters are in the same order.
func UsageOf(host *syscall.Rusage) Rusage {
	usage := *(*Rusage)(unsafe.Pointer(host))
	usage.Ru_utime.Tv_usec, usage.Ru_stime.Tv_usec = int64(host.Utime.Usec), int64(host.Stime.Usec)
	usage.Ru_maxrss /= residentUnitsPerKilobyte
	return usage
}

// Getrlimit reads a resource's limits.
func Getrlimit(resource int32, limit *Rlimit) int32 {
	if uint(resource) >= uint(len(hostResources)) {
		return fd.Fail(libc.EINVAL)
	}
	if resource == limitOpenFiles {
		limit.Rlim_cur, limit.Rlim_max = fd.Limits()
		return 0
	}
	var host syscall.Rlimit
	if err := syscall.Getrlimit(hostResources[resource], &host); err != nil {
		return fd.Status(err)
	}
	widen := func(value uint64) uint64 {
		if value >= hostUnlimited {
			return ^uint64(0)
		}
		return value
	}
	*limit = Rlimit{widen(host.Cur), widen(host.Max)}
	return 0
}

// Setrlimit sets a resource's limits.
func Setrlimit(resource int32, limit *Rlimit) int32 {
	if uint(resource) >= uint(len(hostResources)) {
		return fd.Fail(libc.EINVAL)
	}
	if resource == limitOpenFiles {
		return fd.Status(fd.SetLimits(limit.Rlim_cur, limit.Rlim_max))
	}
	host := syscall.Rlimit{Cur: min(limit.Rlim_cur, hostUnlimited), Max: min(limit.Rlim_max, hostUnlimited)}
	return fd.Status(syscall.Setrlimit(hostResources[resource], &host))
}

func readForeground(handle uintptr, group *int32) error {
	return ioctl(handle, syscall.TIOCGPGRP, group)
}
func setForeground(handle uintptr, group int32) error {
	return ioctl(handle, syscall.TIOCSPGRP, &group)
}

func (w *Winsize) read(handle uintptr) error { return ioctl(handle, syscall.TIOCGWINSZ, w) }

func countReadable(description *fd.Description, count *int32) error {
	return ioctl(Handle(description), requestReadable, count)
}
