// Package cproc starts other programs and waits for them. There is no fork, so
// a child's descriptors are worked out here, as a list, before it starts.
package cproc

import (
	"os"
	"path/filepath"
	"strings"

	"cxgo-rs/runtime-go/csignal"
	"cxgo-rs/runtime-go/csys"
	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/internal/registry"
	"cxgo-rs/runtime-go/libc"
)

const (
	spawnSetGroup   = 0x02
	spawnSetSession = 0x80
)

// child describes a program that is about to start.
type child struct {
	path                   string
	arguments, environment []string
	directory              string
	attributes             Attributes
	// files has what the child inherits, and changed the places that differ from the parent's table.
	files   []*os.File
	changed map[int32]bool
	opened  []int32 // the parent's descriptors, to close afterwards
}

func newChild(path string, arguments, environment []string) *child {
	c := &child{path: fd.HostPath(path), arguments: arguments, environment: environment, changed: map[int32]bool{}}
	for _, description := range fd.Inheritable() {
		c.files = append(c.files, fileOf(description))
	}
	return c
}

func fileOf(description *fd.Description) *os.File {
	if description == nil {
		return nil
	}
	return description.File
}

func (c *child) setFile(descriptor int32, file *os.File) {
	for len(c.files) <= int(descriptor) {
		c.files = append(c.files, nil)
	}
	c.files[descriptor], c.changed[descriptor] = file, true
}

// stringsOf copies an array that nil ends.
func stringsOf(array **byte) []string {
	list := []string{}
	for ; array != nil && *array != nil; array = libc.Tail(array, 8) {
		list = append(list, libc.GoString(*array))
	}
	return list
}

// findProgram searches PATH for a name that has no slash.
func findProgram(name string) (string, error) {
	if name == "" || strings.ContainsAny(name, "/"+string(os.PathSeparator)) {
		return name, nil
	}
	const executable = 1
	search, failure := csys.DefaultPath, fd.Error(libc.ENOENT)
	if value := libc.Getenv("PATH"); value != nil {
		search = libc.Text(value)
	}
	for directory := range strings.SplitSeq(search, string(os.PathListSeparator)) {
		for _, suffix := range programSuffixes {
			path := filepath.Join(directory, name+suffix)
			if info, err := os.Stat(path); err == nil {
				if !info.IsDir() && csys.Access(path, executable) == 0 {
					return path, nil
				}
				failure = libc.EACCES
			}
		}
	}
	return "", failure
}

// FileActions is posix_spawn_file_actions_t.
type FileActions struct {
	steps registry.Ref[[]func(*child) error]
	_     [9]int64
}

// Init starts an empty list.
func (a *FileActions) Init() int32 {
	a.steps = registry.New(new([]func(*child) error))
	return 0
}

// Destroy releases the list.
func (a *FileActions) Destroy() int32 {
	a.steps.Release()
	return 0
}

func (a *FileActions) add(descriptor int32, step func(*child) error) int32 {
	steps := a.steps.Get()
	switch {
	case steps == nil:
		return libc.EINVAL
	case descriptor < 0 || descriptor >= fd.Limit():
		return libc.EBADF
	}
	*steps = append(*steps, step)
	return 0
}

// AddClose has the child close a descriptor.
func (a *FileActions) AddClose(descriptor int32) int32 {
	return a.add(descriptor, func(c *child) error {
		c.setFile(descriptor, nil)
		return nil
	})
}

// AddDup2 has the child copy a descriptor, even one that it would not inherit.
func (a *FileActions) AddDup2(descriptor, target int32) int32 {
	if descriptor < 0 || descriptor >= fd.Limit() {
		return libc.EBADF
	}
	return a.add(target, func(c *child) error {
		file := fileOf(fd.Get(descriptor))
		if c.changed[descriptor] {
			file = c.files[descriptor]
		}
		if file == nil {
			return fd.Error(libc.EBADF)
		}
		c.setFile(target, file)
		return nil
	})
}

// AddOpen has the child open a file as a descriptor.
func (a *FileActions) AddOpen(descriptor int32, path string, flags int32, mode uint32) int32 {
	copied := strings.Clone(path)
	return a.add(descriptor, func(c *child) error {
		opened := fd.Open(c.resolve(copied), flags|fd.O_CLOEXEC, mode)
		if opened < 0 {
			return fd.Error(*libc.Errno())
		}
		c.opened = append(c.opened, opened)
		c.setFile(descriptor, fileOf(fd.Get(opened)))
		return nil
	})
}

// AddChdir has the child change its directory.
func (a *FileActions) AddChdir(path string) int32 {
	copied := strings.Clone(path)
	return a.add(0, func(c *child) error {
		c.directory = c.resolve(copied)
		return nil
	})
}

func (c *child) resolve(path string) string {
	if c.directory == "" || filepath.IsAbs(path) {
		return path
	}
	return c.directory + "/" + path
}

// Attributes is posix_spawnattr_t.
type Attributes struct {
	flags int16
	group int32
	_     [41]int64
}

// Reset sets the defaults.
func (a *Attributes) Reset() int32 {
	*a = Attributes{}
	return 0
}

// GetFlags reads which attributes apply.
func (a *Attributes) GetFlags(flags *int16) int32 {
	*flags = a.flags
	return 0
}

// SetFlags says which attributes apply.
func (a *Attributes) SetFlags(flags int16) int32 {
	if flags&^0xff != 0 {
		return libc.EINVAL
	}
	a.flags = flags
	return 0
}

// GetGroup reads the child's process group.
func (a *Attributes) GetGroup(group *int32) int32 {
	*group = a.group
	return 0
}

// SetGroup sets the child's process group.
func (a *Attributes) SetGroup(group int32) int32 {
	a.group = group
	return 0
}

// SetSignals accepts a set that has no effect: Go starts a child with no signal blocked.
func (a *Attributes) SetSignals(*csignal.Set) int32 { return 0 }

// Spawn starts a program, and returns an error number.
func Spawn(pid *int32, path string, actions *FileActions, attributes *Attributes, arguments, environment **byte) int32 {
	c := newChild(path, stringsOf(arguments), stringsOf(environment))
	defer func() {
		for _, descriptor := range c.opened {
			fd.Close(descriptor)
		}
	}()
	if attributes != nil {
		c.attributes = *attributes
	}
	if actions != nil && actions.steps.Get() != nil {
		for _, step := range *actions.steps.Get() {
			if err := step(c); err != nil {
				return fd.ErrnoOf(err)
			}
		}
	}
	started, err := c.start()
	if err == nil && pid != nil {
		*pid = started
	}
	return fd.ErrnoOf(err)
}

// Spawnp is Spawn with a search of PATH.
func Spawnp(pid *int32, name string, actions *FileActions, attributes *Attributes, arguments, environment **byte) int32 {
	path, err := findProgram(name)
	if err != nil {
		return fd.ErrnoOf(err)
	}
	return Spawn(pid, path, actions, attributes, arguments, environment)
}
