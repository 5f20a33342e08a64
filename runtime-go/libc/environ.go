package libc

// Environment variables. C's copy is the array that Environ points to, which a
// program may edit or replace. Changes made through functions reach Go's copy too.

import (
	"os"
	"slices"
	"strings"
	"sync"
	"unsafe"
)

var (
	environLock sync.Mutex
	ownEnviron  unsafe.Pointer // the last array that this file allocated

	// Environ is C's environ: "NAME=value" strings, then nil.
	Environ = initialEnviron()
)

func initialEnviron() **byte {
	var entries []*byte
	for _, entry := range os.Environ() {
		entries = append(entries, CString(entry))
	}
	// Never freed, since main's third parameter may point to it.
	return (**byte)(newEnviron(entries))
}

func newEnviron(entries []*byte) unsafe.Pointer {
	array := mustAllocate(uint64(len(entries)+1)*8, blockAlign)
	copy(unsafe.Slice((**byte)(array), len(entries)), entries)
	return array
}

func environEntries() []*byte {
	count := 0
	for Environ != nil && *Tail(Environ, count*8) != nil {
		count++
	}
	return unsafe.Slice(Environ, count)
}

// EnvironStrings returns a copy of C's environment, for a child process.
func EnvironStrings() []string {
	environLock.Lock()
	defer environLock.Unlock()
	entries := []string{}
	for _, entry := range environEntries() {
		entries = append(entries, GoString(entry))
	}
	return entries
}

func defines(entry *byte, name string) bool {
	return Strncmp(entry, name, uint64(len(name))) == 0 && *Tail(entry, len(name)) == '='
}

// Getenv returns a variable's value, or nil.
func Getenv(name string) *byte {
	if !started {
		// In a library the Go program owns the environment, and may change it.
		if value, ok := os.LookupEnv(strings.Clone(name)); ok {
			return Intern(value)
		}
		return nil
	}
	environLock.Lock()
	defer environLock.Unlock()
	for _, entry := range environEntries() {
		if name != "" && defines(entry, name) {
			return Tail(entry, len(name)+1)
		}
	}
	return nil
}

func isVariableName[S any](name S) bool {
	valid := Text(name) != "" && !strings.Contains(Text(name), "=")
	if !valid {
		SetErrno(EINVAL)
	}
	return valid
}

// Setenv sets a variable, unless it exists and overwrite is 0.
func Setenv[S any](name S, value string, overwrite int32) int32 {
	if !isVariableName(name) {
		return -1
	}
	if overwrite == 0 && Getenv(Text(name)) != nil {
		return 0
	}
	return Putenv(Intern(Text(name) + "=" + value))
}

// Putenv makes a "NAME=value" string itself part of the environment.
func Putenv(entry *byte) int32 {
	name, value, hasValue := strings.Cut(GoString(entry), "=")
	if !hasValue {
		return Unsetenv(name)
	}
	environLock.Lock()
	defer environLock.Unlock()
	os.Setenv(name, value)
	entries := environEntries()
	if i := slices.IndexFunc(entries, func(old *byte) bool { return defines(old, name) }); i >= 0 {
		entries[i] = entry
		return 0
	}
	grown := newEnviron(append(entries, entry))
	Free(ownEnviron)
	ownEnviron, Environ = grown, (**byte)(grown)
	return 0
}

// Unsetenv removes a variable.
func Unsetenv[S any](name S) int32 {
	if !isVariableName(name) {
		return -1
	}
	environLock.Lock()
	defer environLock.Unlock()
	copied := GoString(name)
	os.Unsetenv(copied)
	// DeleteFunc sets the freed places to nil, which ends the array.
	_ = slices.DeleteFunc(environEntries(), func(entry *byte) bool { return defines(entry, copied) })
	return 0
}

// Clearenv removes every variable.
func Clearenv() int32 {
	environLock.Lock()
	defer environLock.Unlock()
	os.Clearenv()
	Environ = nil
	return 0
}
