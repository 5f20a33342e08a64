package csys

// The process's identity and limits, and the system's configuration.

import (
	"math"
	"os"
	"runtime"
	"strings"
	"unsafe"

	"cxgo-rs/runtime-go/ctime"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// DefaultPath is where programs are sought if PATH is not set.
const DefaultPath = "/bin:/usr/bin"

const limitOpenFiles = 7

// Rlimit is struct rlimit.
type Rlimit struct{ Rlim_cur, Rlim_max uint64 }

// Rusage is struct rusage.
type Rusage struct {
	Ru_utime, Ru_stime ctime.Timeval

	Ru_maxrss, Ru_ixrss, Ru_idrss, Ru_isrss, Ru_minflt, Ru_majflt, Ru_nswap        int64
	Ru_inblock, Ru_oublock, Ru_msgsnd, Ru_msgrcv, Ru_nsignals, Ru_nvcsw, Ru_nivcsw int64
}

// Utsname is struct utsname.
type Utsname struct{ Sysname, Nodename, Release, Version, Machine, Domainname [65]byte }

// Getpid returns the process's number.
func Getpid() int32 { return int32(os.Getpid()) }

// Getppid returns the parent's number.
func Getppid() int32 { return int32(os.Getppid()) }

// Getpgrp returns the process's group.
func Getpgrp() int32 { return Getpgid(0) }

// Setpgrp starts a process group.
func Setpgrp() int32 { return Setpgid(0, 0) }

// Getuid returns the real user.
func Getuid() uint32 { return uint32(os.Getuid()) }

// Geteuid returns the effective user.
func Geteuid() uint32 { return uint32(os.Geteuid()) }

// Getgid returns the real group.
func Getgid() uint32 { return uint32(os.Getgid()) }

// Getegid returns the effective group.
func Getegid() uint32 { return uint32(os.Getegid()) }

// Getgroups stores the supplementary groups, or only counts them if size is 0.
func Getgroups(size int32, result *uint32) int32 {
	groups, _ := os.Getgroups()
	if size != 0 {
		if int(size) < len(groups) {
			return fd.Fail(libc.EINVAL)
		}
		for i, group := range groups {
			unsafe.Slice(result, size)[i] = uint32(group)
		}
	}
	return int32(len(groups))
}

// Gethostname stores the machine's name.
func Gethostname[D any](buffer D, size uint64) int32 {
	name, err := os.Hostname()
	if err == nil && copy(libc.Memory(buffer, size), name+"\x00") <= len(name) {
		return fd.Fail(libc.ENAMETOOLONG)
	}
	return fd.Status(err)
}

// Uname describes the system that the program really runs on.
func Uname(names *Utsname) int32 {
	*names = Utsname{}
	copy(names.Machine[:], strings.Replace(runtime.GOARCH, "amd64", "x86_64", 1))
	Gethostname(&names.Nodename[0], 64)
	names.describeSystem()
	return 0
}

// Getpagesize returns the unit of mappings.
func Getpagesize() int32 {
	if runtime.GOOS == "windows" {
		return 1 << 16
	}
	return int32(os.Getpagesize())
}

// Getdtablesize returns how many descriptors may be open.
func Getdtablesize() int32 { return fd.Limit() }

// Nice adds to the process's nice value, and returns the new one.
func Nice(increment int32) int32 {
	if Setpriority(0, 0, Getpriority(0, 0)+increment) != 0 {
		return fd.Fail(libc.EPERM)
	}
	return Getpriority(0, 0)
}

// ProcessorCount returns how many processors the program may use.
func ProcessorCount() int32 { return int32(runtime.NumCPU()) }

// PhysicalPages returns the size of the machine's memory.
func PhysicalPages() int64 { return physicalMemory() / int64(Getpagesize()) }

// Getloadavg stores up to three load averages and returns their number, or -1 without Linux's /proc.
func Getloadavg(averages *float64, count int32) int32 {
	text, _ := os.ReadFile("/proc/loadavg")
	fields := strings.Fields(string(text))
	if len(fields) < 3 {
		return -1
	}
	count = min(max(count, 0), 3)
	for i := range count {
		*libc.Add(averages, i) = libc.Atof(fields[i])
	}
	return count
}

// Sysconf returns a limit or property of the system.
func Sysconf(name int32) int64 {
	switch name {
	case 0: // _SC_ARG_MAX
		return 1 << 21
	case 1, 6, 173: // _SC_CHILD_MAX, _SC_TZNAME_MAX, _SC_SYMLOOP_MAX have no limit, which is no error
		return -1
	case 2: // _SC_CLK_TCK
		return ctime.TicksPerSecond
	case 3: // _SC_NGROUPS_MAX
		return 1 << 16
	case 4: // _SC_OPEN_MAX
		return int64(Getdtablesize())
	case 5: // _SC_STREAM_MAX
		return 16
	case 29, 67, 149: // _SC_VERSION, _SC_THREADS, _SC_MONOTONIC_CLOCK
		return 200809
	case 30: // _SC_PAGESIZE
		return int64(Getpagesize())
	case 43: // _SC_LINE_MAX
		return 2048
	case 44: // _SC_RE_DUP_MAX
		return 32767
	case 60, 69, 70, 74: // _SC_IOV_MAX, _SC_GETGR_R_SIZE_MAX, _SC_GETPW_R_SIZE_MAX, _SC_THREAD_KEYS_MAX
		return 1024
	case 71: // _SC_LOGIN_NAME_MAX
		return 256
	case 72: // _SC_TTY_NAME_MAX
		return 32
	case 75: // _SC_THREAD_STACK_MIN
		return 16384
	case 83, 84: // _SC_NPROCESSORS_CONF, _SC_NPROCESSORS_ONLN
		return int64(ProcessorCount())
	case 85: // _SC_PHYS_PAGES
		return PhysicalPages()
	case 87: // _SC_ATEXIT_MAX
		return math.MaxInt32
	case 180, 190: // _SC_HOST_NAME_MAX, _SC_LEVEL1_DCACHE_LINESIZE
		return 64
	}
	return int64(fd.Fail(libc.EINVAL))
}

// Pathconf returns a limit of the file system.
func Pathconf(_ string, name int32) int64 {
	switch name {
	case 3: // _PC_NAME_MAX
		return nameMax
	case 4, 5: // _PC_PATH_MAX, _PC_PIPE_BUF
		return pathMax
	}
	return int64(fd.Fail(libc.EINVAL))
}

// Fpathconf is Pathconf for an open file.
func Fpathconf(descriptor, name int32) int64 {
	if fd.Get(descriptor) == nil {
		return -1
	}
	return Pathconf("", name)
}

// Confstr stores _CS_PATH, and returns the size that it needs.
func Confstr[D any](name int32, buffer D, size uint64) uint64 {
	if name != 0 {
		libc.SetErrno(libc.EINVAL)
		return 0
	}
	return libc.Strlcpy(buffer, DefaultPath, size) + 1
}
