// Package fd is the table of C's file descriptors. They are virtual: small
// numbers that name an *os.File, so they work alike on every platform. Flags
// and error numbers are Linux's. A function that fails sets errno.
package fd

import (
	"os"
	"sync"
	"sync/atomic"

	"cxgo-rs/runtime-go/libc"
)

// Description is an open file, which duplicated descriptors share.
type Description struct {
	File *os.File

	// Flags holds the access mode and status flags, as F_GETFL reports them.
	Flags atomic.Int32

	// Device, if not nil, does the reading, writing and closing in place of File.
	Device Device

	// Data is for the package that opened the file.
	Data any

	descriptors int
	isInherited bool
}

// Device is a file with behaviour of its own. It must not keep a buffer, nor
// hand it to another goroutine: the buffer may be on the caller's stack.
type Device interface {
	Read(buffer []byte) (int, error)
	Write(buffer []byte) (int, error)
	Close() error
}

// Describe returns a description that has no descriptor yet.
func Describe(file *os.File, flags int32) *Description {
	description := &Description{File: file}
	description.Flags.Store(flags)
	return description
}

type entry struct {
	description *Description
	closeOnExec bool
}

var (
	lock  sync.RWMutex
	table = standardEntries()

	// isProgram is false in a library, where the process's descriptors are the host's. It then knows
	// only the standard three, and closes no more than its own numbers for them.
	isProgram bool
)

func init() { libc.StartHook = adoptInheritedFiles }

func adoptInheritedFiles() {
	lock.Lock()
	defer lock.Unlock()
	isProgram = true
	isFree := func(descriptor int) bool { return descriptor >= len(table) || table[descriptor].description == nil }
	for descriptor, file := range otherInheritedFiles(isFree) {
		replace(int32(descriptor), entry{description: describeInherited(file)})
	}
}

func standardEntries() (entries []entry) {
	for _, file := range [...]*os.File{os.Stdin, os.Stdout, os.Stderr} {
		var description *Description
		if file != nil {
			description = describeInherited(file)
			description.descriptors = 1
		}
		entries = append(entries, entry{description: description})
	}
	return entries
}

func describeInherited(file *os.File) *Description {
	description := &Description{File: file, isInherited: true}
	description.Flags.Store(description.inheritedFlags())
	return description
}

// find needs the lock. It returns nil and sets errno for a closed descriptor.
func find(descriptor int32) *entry {
	if uint(descriptor) >= uint(len(table)) || table[descriptor].description == nil {
		libc.SetErrno(libc.EBADF)
		return nil
	}
	return &table[descriptor]
}

// Get returns what a descriptor names, or nil.
func Get(descriptor int32) *Description {
	lock.RLock()
	defer lock.RUnlock()
	if found := find(descriptor); found != nil {
		return found.description
	}
	return nil
}

// Capacity returns a multiple of 64 that is above every descriptor so far.
func Capacity() int32 {
	lock.RLock()
	defer lock.RUnlock()
	return int32(len(table)+63) &^ 63
}

// Install gives description the lowest free descriptor from lowest on, or
// returns -1. With a description from Get, it is dup and F_DUPFD.
func Install(description *Description, lowest int32, closeOnExec bool) int32 {
	limit := Limit()
	lock.Lock()
	defer lock.Unlock()
	descriptor := lowest
	for int(descriptor) < len(table) && table[descriptor].description != nil {
		descriptor++
	}
	if descriptor >= limit {
		return Fail(libc.EMFILE)
	}
	replace(descriptor, entry{description, closeOnExec})
	return descriptor
}

// InstallAt is dup2: it closes descriptor if need be, and makes it name description.
func InstallAt(description *Description, descriptor int32, closeOnExec bool) int32 {
	if descriptor < 0 || descriptor >= Limit() {
		return Fail(libc.EBADF)
	}
	lock.Lock()
	orphan := replace(descriptor, entry{description, closeOnExec})
	lock.Unlock()
	orphan.close()
	return descriptor
}

// Close frees a descriptor, and closes the file with its last one.
func Close(descriptor int32) int32 {
	lock.Lock()
	if find(descriptor) == nil {
		lock.Unlock()
		return -1
	}
	orphan := replace(descriptor, entry{})
	lock.Unlock()
	return Status(orphan.close())
}

// replace needs the lock. It returns the old description if that has no descriptor left.
func replace(descriptor int32, with entry) (orphan *Description) {
	for len(table) <= int(descriptor) {
		table = append(table, entry{})
	}
	old := table[descriptor].description
	table[descriptor] = with
	if with.description != nil {
		with.description.descriptors++
	}
	if old != nil {
		if old.descriptors--; old.descriptors == 0 {
			return old
		}
	}
	return nil
}

func (d *Description) close() error {
	switch {
	case d == nil, d.isInherited && !isProgram:
		return nil
	case d.Device != nil:
		return d.Device.Close()
	case d.File == os.Stderr:
		return closeStandardError()
	}
	return d.File.Close()
}

// CloseOnExec returns 1 if child processes do not inherit a descriptor, 0 if they do, or -1.
func CloseOnExec(descriptor int32) int32 {
	lock.RLock()
	defer lock.RUnlock()
	switch found := find(descriptor); {
	case found == nil:
		return -1
	case found.closeOnExec:
		return 1
	}
	return 0
}

// SetCloseOnExec sets what CloseOnExec reports, and returns 0 or -1.
func SetCloseOnExec(descriptor int32, closeOnExec bool) int32 {
	lock.Lock()
	defer lock.Unlock()
	found := find(descriptor)
	if found == nil {
		return -1
	}
	found.closeOnExec = closeOnExec
	return 0
}

// Inheritable returns, by descriptor, what a child process inherits. Gaps are nil.
func Inheritable() []*Description {
	lock.RLock()
	defer lock.RUnlock()
	inherited := make([]*Description, len(table))
	for i, entry := range table {
		if !entry.closeOnExec {
			inherited[i] = entry.description
		}
	}
	return inherited
}
