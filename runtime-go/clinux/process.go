package clinux

// What a process asks about itself and the machine.

import (
	"unsafe"

	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
	"cxgo-rs/runtime-go/pthread"
)

// Gettid tells the process's threads apart. As on Linux, the main thread has the process's number.
func Gettid() int32 { return csys.Getpid() + pthread.Ordinal() }

// Prctl sets or reads the calling thread's name.
func Prctl(option int32, arguments ...any) int32 {
	const setName, getName, nameSize = 15, 16, 16
	switch name := libc.VaStart(arguments).Next(); option {
	case setName:
		return pthread.SetName(pthread.Self(), libc.ArgumentChars(name).Limit(nameSize-1).Text())
	case getName:
		return pthread.GetName(pthread.Self(), libc.ArgumentAs[*byte](name), nameSize)
	}
	return fd.Fail(libc.EINVAL)
}

// Getauxval answers as a kernel would on a processor without optional features.
func Getauxval(kind uint64) uint64 {
	const pageSize, user, effectiveUser, group, effectiveGroup, features, secure, moreFeatures = 6, 11, 12, 13, 14, 16, 23, 26
	value, known := map[uint64]uint32{
		pageSize: uint32(csys.Getpagesize()), features: 0, moreFeatures: 0,
		user: csys.Getuid(), effectiveUser: csys.Geteuid(), group: csys.Getgid(), effectiveGroup: csys.Getegid(),
		secure: uint32(libc.BoolToInt(csys.Getuid() != csys.Geteuid() || csys.Getgid() != csys.Getegid())),
	}[kind]
	if !known {
		libc.SetErrno(libc.ENOENT)
	}
	return uint64(value)
}

// SystemStatus is struct sysinfo.
type SystemStatus struct {
	Uptime                                                       int64
	Loads                                                        [3]uint64
	Totalram, Freeram, Sharedram, Bufferram, Totalswap, Freeswap uint64
	Procs                                                        uint16
	Totalhigh, Freehigh                                          uint64
	Mem_unit                                                     uint32
}

// Sysinfo describes the machine's memory and load.
func Sysinfo(result *SystemStatus) int32 {
	return fill(result, func(machine *SystemStatus) (uintptr, error) {
		return call(callSysinfo, uintptr(unsafe.Pointer(machine)))
	})
}

// Syscall serves the calls that programs make directly because glibc long had no function for them.
func Syscall(number int64, arguments ...any) int64 {
	const getpid, gettid, getrandom = 39, 186, 318
	switch list := libc.VaStart(arguments); number {
	case getpid:
		return int64(csys.Getpid())
	case gettid:
		return int64(Gettid())
	case getrandom:
		const maxSize = 32 << 20
		buffer, random := libc.VaArg[*byte](list), make([]byte, min(libc.VaArg[uint64](list), maxSize))
		count := status(call(callGetrandom, uintptr(unsafe.Pointer(unsafe.SliceData(random))), uintptr(len(random)), uintptr(libc.VaArg[uint32](list))))
		libc.Memcpy(buffer, random, uint64(max(count, 0)))
		return int64(count)
	}
	return int64(fd.Fail(libc.ENOSYS))
}
