package pthread

// Named semaphores, which only the threads of this process can see.

import (
	"math"
	"strings"
	"sync"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

var named = struct {
	sync.Mutex
	byName map[string]*Semaphore
	uses   map[*Semaphore]int // each opening, and the name
}{byName: map[string]*Semaphore{}, uses: map[*Semaphore]int{}}

// SemOpen finds a semaphore or, with O_CREAT, makes one from a mode and a value.
func SemOpen(name string, flags int32, arguments ...any) *Semaphore {
	const create, exclusive = 0o100, 0o200
	list := libc.VaStart(arguments)
	_, value := list.Next(), libc.VaArg[uint32](list)
	name = strings.TrimLeft(name, "/")
	named.Lock()
	defer named.Unlock()
	s, status := named.byName[name], int32(0)
	switch {
	case name == "" || strings.Contains(name, "/") || flags&create != 0 && value > math.MaxInt32:
		status = libc.EINVAL
	case s != nil:
		status = failIf(flags&(create|exclusive) == create|exclusive, libc.EEXIST)
	case flags&create == 0:
		status = libc.ENOENT
	default:
		s = libc.Aligned(0, Semaphore{value: value})
		named.byName[strings.Clone(name)], named.uses[s] = s, 1
	}
	if withErrno(status) != 0 {
		return nil
	}
	named.uses[s]++
	return s
}

// SemClose undoes one SemOpen.
func SemClose(s *Semaphore) int32 {
	named.Lock()
	defer named.Unlock()
	return dropUse(s, libc.EINVAL)
}

// SemUnlink removes a name. The semaphore lasts until it is closed.
func SemUnlink(name string) int32 {
	name = strings.TrimLeft(name, "/")
	named.Lock()
	defer named.Unlock()
	defer delete(named.byName, name)
	return dropUse(named.byName[name], libc.ENOENT)
}

func dropUse(s *Semaphore, ifUnknown int32) int32 {
	switch named.uses[s] {
	case 0:
		return withErrno(ifUnknown)
	case 1:
		delete(named.uses, s)
		libc.Free(unsafe.Pointer(s))
	default:
		named.uses[s]--
	}
	return 0
}
