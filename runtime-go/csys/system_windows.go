package csys

// Windows. What has no equivalent fails as POSIX allows.

import (
	"os"
	"strings"
	"sync/atomic"
	"syscall"
	"time"
	"unsafe"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

var (
	kernel32 = syscall.NewLazyDLL("kernel32.dll")
	wsaPoll  = syscall.NewLazyDLL("ws2_32.dll").NewProc("WSAPoll")
)

// call calls a function of kernel32 that returns 0 for failure.
//
//go:uintptrescapes
func call(name string, arguments ...uintptr) (uintptr, error) {
	result, _, err := kernel32.NewProc(name).Call(arguments...)
	if result != 0 {
		err = nil
	}
	return result, err
}

func status(_ uintptr, err error) int32 { return fd.Status(err) }

func newPipe() (reader, writer *os.File, err error) { return os.Pipe() }

func transferWithoutWaiting(description *fd.Description, buffer []byte, direction int16) (int, error) {
	if direction == PollOut {
		return description.File.Write(buffer)
	}
	if readiness(description, PollIn) == 0 {
		return 0, fd.Error(libc.EAGAIN)
	}
	return description.File.Read(buffer)
}

func applyStatusFlags(description *fd.Description, flags int32) error {
	if socket, ok := description.Device.(Socket); ok {
		return socket.SetNonblocking(flags&fd.O_NONBLOCK != 0)
	}
	if (flags^description.Flags.Load())&fd.O_APPEND != 0 {
		return fd.Error(libc.EINVAL)
	}
	return nil
}

func countReadable(description *fd.Description, count *int32) (err error) {
	if socket, ok := description.Device.(Socket); ok {
		*count, err = socket.Readable()
	} else {
		_, err = call("PeekNamedPipe", Handle(description), 0, 0, 0, uintptr(unsafe.Pointer(count)), 0)
	}
	return err
}

// readiness asks each kind of handle in its own way: no one call waits for all.
func readiness(description *fd.Description, wanted int16) (found int16) {
	handle := Handle(description)
	if _, ok := description.Device.(Socket); ok {
		entry := struct {
			handle        uintptr
			wanted, found int16
		}{handle, wanted&PollIn<<8 | wanted&PollOut<<2, 0}
		wsaPoll.Call(uintptr(unsafe.Pointer(&entry)), 1, 0)
		return entry.found>>8&PollIn | entry.found>>2&PollOut | entry.found&3<<3
	}
	found = wanted & (PollIn | PollOut)
	if kind, _ := syscall.GetFileType(syscall.Handle(handle)); kind == syscall.FILE_TYPE_PIPE && wanted&PollIn != 0 {
		var count int32
		if countReadable(description, &count) != nil {
			return pollHangUp
		} else if count == 0 {
			found &^= PollIn
		}
	} else if description.IsTerminal() {
		if event, _ := syscall.WaitForSingleObject(syscall.Handle(handle), 0); event != syscall.WAIT_OBJECT_0 {
			found &^= PollIn
		}
	}
	return found
}

func pollOnce(watches []watch, timeout time.Duration) (ready bool, err error) {
	for i := range watches {
		if watch := &watches[i]; watch.description != nil {
			watch.found = readiness(watch.description, watch.wanted)
			ready = ready || watch.found != 0
		}
	}
	if !ready {
		time.Sleep(min(timeout, time.Millisecond))
	}
	return ready, nil
}

// Sockets take no timeouts here, and cannot be told not to wait.

func socketTimeout(*fd.Description, int16) (time.Duration, bool) { return 0, false }
func socketWriter(*fd.Description) func([]byte) (int, error)     { return nil }

func pathOf(handle uintptr) (string, error) {
	path := make([]uint16, 1<<15)
	_, err := call("GetFinalPathNameByHandleW", handle, uintptr(unsafe.Pointer(&path[0])), uintptr(len(path)), 0)
	// The prefix would make "/" and ".." ordinary characters.
	return strings.TrimPrefix(strings.Replace(syscall.UTF16ToString(path), `\\?\UNC\`, `\\`, 1), `\\?\`), err
}

func (s *FileStatus) ofPath(path string, follow bool) error {
	flags := uint32(syscall.FILE_FLAG_BACKUP_SEMANTICS)
	if !follow {
		flags |= syscall.FILE_FLAG_OPEN_REPARSE_POINT
	}
	name, err := syscall.UTF16PtrFromString(path)
	if err != nil {
		return err
	}
	handle, err := syscall.CreateFile(name, 0, 0, nil, syscall.OPEN_EXISTING, flags, 0)
	if err != nil {
		return err
	}
	defer syscall.CloseHandle(handle)
	return s.ofHandle(uintptr(handle))
}

func (s *FileStatus) ofHandle(handle uintptr) error {
	const pipe, device, regular = 0o010666, 0o020666, 0o100777
	*s = FileStatus{St_mode: device, St_nlink: 1, St_uid: Getuid(), St_gid: Getgid(), St_blksize: 4096}
	kind, err := syscall.GetFileType(syscall.Handle(handle))
	if kind == syscall.FILE_TYPE_PIPE {
		s.St_mode = pipe
	}
	if kind != syscall.FILE_TYPE_DISK {
		return err
	}
	var info syscall.ByHandleFileInformation
	if err := syscall.GetFileInformationByHandle(syscall.Handle(handle), &info); err != nil {
		return err
	}
	switch attributes := info.FileAttributes; {
	case attributes&syscall.FILE_ATTRIBUTE_REPARSE_POINT != 0:
		s.St_mode = TypeLink | 0o777
	case attributes&syscall.FILE_ATTRIBUTE_DIRECTORY != 0:
		s.St_mode = TypeDirectory | 0o777
	case attributes&syscall.FILE_ATTRIBUTE_READONLY != 0:
		s.St_mode = regular &^ 0o222
	default:
		s.St_mode = regular
	}
	s.St_dev, s.St_nlink = uint64(info.VolumeSerialNumber), uint64(info.NumberOfLinks)
	s.St_ino = uint64(info.FileIndexHigh)<<32 | uint64(info.FileIndexLow)
	s.St_size = int64(info.FileSizeHigh)<<32 | int64(info.FileSizeLow)
	s.St_blocks = (s.St_size + 511) / 512
	s.St_atim = ctime.TimespecAt(time.Unix(0, info.LastAccessTime.Nanoseconds()))
	s.St_mtim = ctime.TimespecAt(time.Unix(0, info.LastWriteTime.Nanoseconds()))
	s.St_ctim = s.St_mtim
	return nil
}

func (s *VolumeStatus) ofPath(string) error { return fd.Error(libc.ENOSYS) }

func access(path string, mode uint32) error {
	var status FileStatus
	err := status.ofPath(path, true)
	if err == nil && mode&^status.St_mode != 0 {
		return fd.Error(libc.EACCES)
	}
	return err
}

// Mkfifo fails.
func Mkfifo(string, uint32) int32 { return fd.Fail(libc.EPERM) }

// Mknod fails.
func Mknod(string, uint32, uint64) int32 { return fd.Fail(libc.EPERM) }

var umask atomic.Uint32

// Umask only remembers the mask.
func Umask(mask uint32) uint32 { return umask.Swap(mask & 0o777) }

// Sync does nothing: POSIX asks only that the writing be scheduled.
func Sync() {}

func pageProtection(protection int32, copyOnWrite bool) uintptr {
	const none, write, execute = 1, 2, 4
	result := uintptr(syscall.PAGE_READONLY)
	switch {
	case protection == 0:
		return none
	case protection&write != 0 && copyOnWrite:
		result = syscall.PAGE_WRITECOPY
	case protection&write != 0:
		result = syscall.PAGE_READWRITE
	}
	if protection&execute != 0 {
		result <<= 4
	}
	return result
}

// mapMemory makes every mapping a view, so that one call removes any of them.
func mapMemory(_, size uintptr, protection, flags int32, handle uintptr, offset int64) (uintptr, error) {
	const write = 2
	if size == 0 || flags&mapFixed != 0 {
		return 0, fd.Error(libc.EINVAL)
	}
	sectionProtection, viewAccess, sectionSize := uintptr(syscall.PAGE_READONLY), uintptr(syscall.FILE_MAP_READ), uintptr(0)
	switch {
	case flags&mapAnonymous != 0:
		sectionProtection, viewAccess, sectionSize = syscall.PAGE_READWRITE, syscall.FILE_MAP_WRITE, size
	case protection&write != 0 && flags&mapShared != 0:
		sectionProtection, viewAccess = syscall.PAGE_READWRITE, syscall.FILE_MAP_WRITE
	case protection&write != 0:
		sectionProtection, viewAccess = syscall.PAGE_WRITECOPY, syscall.FILE_MAP_COPY
	}
	// A view cannot reach past the file's end. Size 0 stops there.
	var file FileStatus
	if sectionSize == 0 && file.ofHandle(handle) == nil && offset+int64(size) > file.St_size {
		size = 0
	}
	section, err := call("CreateFileMappingW", handle, 0, sectionProtection, sectionSize>>32, sectionSize&0xffffffff, 0)
	if err != nil {
		return 0, err
	}
	defer syscall.CloseHandle(syscall.Handle(section))
	return call("MapViewOfFile", section, viewAccess, uintptr(offset>>32), uintptr(uint32(offset)), size)
}

type memoryRegion struct {
	start, allocation, _, size uintptr
	_, _, kind, _              uint32
}

func regionAt(address uintptr) (region memoryRegion) {
	call("VirtualQuery", address, uintptr(unsafe.Pointer(&region)), unsafe.Sizeof(region))
	return region
}

// Munmap removes a whole mapping. Windows cannot remove a part.
func Munmap(start unsafe.Pointer, size uint64) int32 {
	unit, address := uintptr(Getpagesize()), uintptr(start)
	if regionAt(address).allocation != address || regionAt(address+(uintptr(size)+unit-1)&^(unit-1)).allocation == address {
		return fd.Fail(libc.EINVAL)
	}
	return fd.Status(syscall.UnmapViewOfFile(address))
}

// Mprotect sets the protection of pages.
func Mprotect(start unsafe.Pointer, size uint64, protection int32) int32 {
	var old uint32
	_, err := call("VirtualProtect", uintptr(start), uintptr(size), pageProtection(protection, false), uintptr(unsafe.Pointer(&old)))
	if err == nil {
		return 0
	}
	return status(call("VirtualProtect", uintptr(start), uintptr(size), pageProtection(protection, true), uintptr(unsafe.Pointer(&old))))
}

// Msync writes mapped pages to their file.
func Msync(start unsafe.Pointer, size uint64, _ int32) int32 {
	return fd.Status(syscall.FlushViewOfFile(uintptr(start), uintptr(size)))
}

// Madvise takes no advice, and cannot discard pages.
func Madvise(_ unsafe.Pointer, _ uint64, advice int32) int32 {
	if advice == adviceDontNeed {
		return fd.Fail(libc.EINVAL)
	}
	return 0
}

// Mlock keeps pages in memory.
func Mlock(start unsafe.Pointer, size uint64) int32 {
	return fd.Status(syscall.VirtualLock(uintptr(start), uintptr(size)))
}

// Munlock undoes Mlock.
func Munlock(start unsafe.Pointer, size uint64) int32 {
	return fd.Status(syscall.VirtualUnlock(uintptr(start), uintptr(size)))
}

// Getpgid counts each process as its own group.
func Getpgid(pid int32) int32 {
	if pid == 0 {
		return Getpid()
	}
	return pid
}

// Setpgid fails.
func Setpgid(_, _ int32) int32 { return fd.Fail(libc.EPERM) }

// Setsid fails.
func Setsid() int32 { return fd.Fail(libc.EPERM) }

// Getsid counts each process as its own session.
func Getsid(pid int32) int32 { return Getpgid(pid) }

// Chroot fails.
func Chroot(string) int32 { return fd.Fail(libc.EPERM) }

// Setreuid fails.
func Setreuid(_, _ uint32) int32 { return fd.Fail(libc.EPERM) }

// Setregid fails.
func Setregid(_, _ uint32) int32 { return fd.Fail(libc.EPERM) }

// Setuid fails.
func Setuid(uint32) int32 { return fd.Fail(libc.EPERM) }

// Seteuid fails.
func Seteuid(uint32) int32 { return fd.Fail(libc.EPERM) }

// Setgid fails.
func Setgid(uint32) int32 { return fd.Fail(libc.EPERM) }

// Setegid fails.
func Setegid(uint32) int32 { return fd.Fail(libc.EPERM) }

// Setgroups fails.
func Setgroups(uint64, *uint32) int32 { return fd.Fail(libc.EPERM) }

// Getpriority returns the default.
func Getpriority(int32, uint32) int32 { return 0 }

// Setpriority fails.
func Setpriority(int32, uint32, int32) int32 { return fd.Fail(libc.EPERM) }

// Getrusage reports only processor time.
func Getrusage(who int32, usage *Rusage) int32 {
	user, system := ctime.CPUTime(who != 0)
	*usage = Rusage{Ru_utime: ctime.TimevalOf(user), Ru_stime: ctime.TimevalOf(system)}
	return 0
}

// Getrlimit reports no limit but that on descriptors.
func Getrlimit(resource int32, limit *Rlimit) int32 {
	*limit = Rlimit{^uint64(0), ^uint64(0)}
	if resource == limitOpenFiles {
		limit.Rlim_cur, limit.Rlim_max = fd.Limits()
	}
	return 0
}

// Setrlimit fails.
func Setrlimit(int32, *Rlimit) int32 { return fd.Fail(libc.EPERM) }

func (u *Utsname) describeSystem() { copy(u.Sysname[:], "Windows_NT") }

func physicalMemory() int64 {
	var kilobytes int64
	call("GetPhysicallyInstalledSystemMemory", uintptr(unsafe.Pointer(&kilobytes)))
	return kilobytes << 10
}

func readForeground(uintptr, *int32) error { return fd.Error(libc.ENOTTY) }
func setForeground(uintptr, int32) error   { return fd.Error(libc.ENOTTY) }

func (w *Winsize) read(handle uintptr) error {
	var screen struct {
		_                        [5]uint16
		left, top, right, bottom uint16
		_                        [2]uint16
	}
	if _, err := call("GetConsoleScreenBufferInfo", handle, uintptr(unsafe.Pointer(&screen))); err != nil {
		return fd.Error(libc.ENOTTY)
	}
	*w = Winsize{Ws_row: screen.bottom - screen.top + 1, Ws_col: screen.right - screen.left + 1}
	return nil
}

// The console's bits for signals and line editing are Linux's.
const (
	consoleShared = localSignals | localCanonical
	consoleEcho   = 4
)

func (t *Termios) read(handle uintptr) error {
	var mode uint32
	err := syscall.GetConsoleMode(syscall.Handle(handle), &mode)
	t.C_lflag = mode&consoleShared | mode&consoleEcho<<1
	return err
}

func (t *Termios) write(handle, _ uintptr) error {
	var mode uint32
	err := syscall.GetConsoleMode(syscall.Handle(handle), &mode)
	if mode = mode&^(consoleShared|consoleEcho) | t.C_lflag&consoleShared; mode&localCanonical != 0 {
		mode |= t.C_lflag & localEcho >> 1
	}
	if err == nil {
		_, err = call("SetConsoleMode", handle, uintptr(mode))
	}
	return err
}

func flushTerminal(handle uintptr, queue int32) (err error) {
	const outputOnly = 1
	if queue != outputOnly {
		_, err = call("FlushConsoleInputBuffer", handle)
	}
	return err
}
