package csys

import (
	"os"
	"strconv"
	"syscall"
	"unsafe"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

const (
	residentUnitsPerKilobyte = 1
	hostUnlimited            = ^uint64(0)
	requestReadable          = syscall.TIOCINQ
)

var hostResources = [...]int{0, 1, 2, 3, 4, 5, 6, 7, 8, 9}

// niceValue undoes the kernel's encoding, which avoids negative results.
func niceValue(priority int) int { return 20 - priority }

func pathOf(handle uintptr) (string, error) { return "/proc/self/fd/" + strconv.Itoa(int(handle)), nil }

func fileTimes(host *syscall.Stat_t) (accessed, modified, changed syscall.Timespec) {
	return host.Atim, host.Mtim, host.Ctim
}

func setTimes(path string, times [2]ctime.Timespec, flags int32) error {
	name, directory := append([]byte(path), 0), workingDirectory
	return failure(syscall.Syscall6(syscall.SYS_UTIMENSAT, uintptr(directory),
		uintptr(unsafe.Pointer(&name[0])), uintptr(unsafe.Pointer(&times)), uintptr(flags), 0, 0))
}

// Fdatasync writes a file's data to its device.
func Fdatasync(descriptor int32) int32 {
	return onHandle(descriptor, func(handle uintptr) error { return syscall.Fdatasync(int(handle)) })
}

func reserve(file *os.File, offset, size int64) bool {
	return syscall.Fallocate(int(file.Fd()), 0, offset, size) == nil
}

// list reads the kernel's records, since package os hides the inodes and the dot entries.
func list(description *fd.Description) (entries []listed, err error) {
	const bufferSize = 16 << 10
	// The spare room lets the last, short record be read as a whole Dirent.
	buffer, handle := make([]byte, bufferSize+unsafe.Sizeof(Dirent{})), int(Handle(description))
	for {
		size, err := syscall.ReadDirent(handle, buffer[:bufferSize])
		if size <= 0 {
			return entries, err
		}
		for at := 0; at < size; {
			record := (*Dirent)(unsafe.Pointer(&buffer[at]))
			entries = append(entries, listed{libc.GoString(&record.D_name[0]), record.D_ino, record.D_type})
			at += int(record.D_reclen)
		}
	}
}

func remap(start, oldSize, size uintptr, flags int32) (uintptr, error) {
	address, _, errno := syscall.Syscall6(syscall.SYS_MREMAP, start, oldSize, size, uintptr(flags), 0, 0)
	return address, failure(0, 0, errno)
}

func (u *Utsname) describeSystem() { syscall.Uname((*syscall.Utsname)(unsafe.Pointer(u))) }

func physicalMemory() int64 {
	var info syscall.Sysinfo_t
	syscall.Sysinfo(&info)
	return int64(info.Totalram) * int64(info.Unit)
}

// The kernel's struct is the start of glibc's.
func (t *Termios) read(handle uintptr) error        { return ioctl(handle, syscall.TCGETS, t) }
func (t *Termios) write(handle, when uintptr) error { return ioctl(handle, syscall.TCSETS+when, t) }

func flushTerminal(handle uintptr, queue int32) error {
	const flush = 0x540b
	return failure(syscall.Syscall(syscall.SYS_IOCTL, handle, flush, uintptr(queue)))
}
