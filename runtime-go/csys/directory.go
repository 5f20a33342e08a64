package csys

// Directory streams. A stream lists the whole directory at its first read.

import (
	"slices"
	"sync"
	"unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// Dirent is struct dirent.
type Dirent struct {
	D_ino    uint64
	D_off    int64
	D_reclen uint16
	D_type   byte
	D_name   [nameMax + 1]byte
}

type listed struct {
	name  string
	inode uint64
	kind  byte
}

// Dir is DIR.
type Dir struct {
	descriptor int32
	entries    []listed // nil before the first read
	position   int64
	current    *Dirent // from Malloc
}

// openDirectories keeps the streams alive while only C's memory points to them.
var openDirectories sync.Map

// Opendir opens a directory stream, or returns nil.
func Opendir(path string) *Dir {
	descriptor := fd.Open(path, fd.O_RDONLY|fd.O_DIRECTORY|fd.O_CLOEXEC, 0)
	if descriptor < 0 {
		return nil
	}
	directory := Fdopendir(descriptor)
	if directory == nil {
		fd.Close(descriptor)
	}
	return directory
}

// Fdopendir returns a stream that owns an open directory, or nil.
func Fdopendir(descriptor int32) *Dir {
	var status FileStatus
	if Fstat(descriptor, &status) != 0 {
		return nil
	}
	if status.St_mode&TypeMask != TypeDirectory {
		libc.SetErrno(libc.ENOTDIR)
		return nil
	}
	directory := &Dir{descriptor: descriptor, current: newDirent()}
	openDirectories.Store(directory, nil)
	return directory
}

func newDirent() *Dirent { return (*Dirent)(libc.Malloc(uint64(unsafe.Sizeof(Dirent{})))) }

// Close closes the stream and its descriptor.
func (d *Dir) Close() int32 {
	if _, open := openDirectories.LoadAndDelete(d); !open {
		return fd.Fail(libc.EINVAL)
	}
	libc.Free(unsafe.Pointer(d.current))
	return fd.Close(d.descriptor)
}

// Read returns the next entry, which lasts until the next call, or nil.
func (d *Dir) Read() (entry *Dirent) {
	if code := d.ReadInto(d.current, &entry); code != 0 {
		libc.SetErrno(code)
	}
	return entry
}

// ReadInto fills entry and stores it in result, or nil at the end. It returns an error number.
func (d *Dir) ReadInto(entry *Dirent, result **Dirent) int32 {
	*result = nil
	if d.entries == nil {
		description := fd.Get(d.descriptor)
		if description == nil {
			return libc.EBADF
		}
		var err error
		if d.entries, err = list(description); err != nil {
			return fd.ErrnoOf(err)
		}
	}
	if uint64(d.position) >= uint64(len(d.entries)) {
		return 0
	}
	next := d.entries[d.position]
	d.position++
	length := copy(entry.D_name[:nameMax], next.name)
	entry.D_name[length] = 0
	entry.D_ino, entry.D_off, entry.D_type = next.inode, d.position, next.kind
	entry.D_reclen = uint16(int(unsafe.Offsetof(entry.D_name))+length+8) &^ 7
	*result = entry
	return 0
}

// Rewind starts again, and sees the directory as it is now.
func (d *Dir) Rewind() {
	d.entries, d.position = nil, 0
	fd.Seek(d.descriptor, 0, 0)
}

// Tell returns the position, for MoveTo.
func (d *Dir) Tell() int64 { return d.position }

// MoveTo returns to a position.
func (d *Dir) MoveTo(position int64) { d.position = position }

// Descriptor is dirfd.
func (d *Dir) Descriptor() int32 { return d.descriptor }

// Scandir stores a sorted array of the entries that keep accepts, all from Malloc, and returns its length.
func Scandir(path string, result ***Dirent, keep func(*Dirent) int32, compare func(a, b **Dirent) int32) int32 {
	directory := Opendir(path)
	if directory == nil {
		return -1
	}
	defer directory.Close()
	var entries []*Dirent
	for entry := directory.Read(); entry != nil; entry = directory.Read() {
		if keep == nil || keep(entry) != 0 {
			entries, directory.current = append(entries, entry), newDirent()
		}
	}
	// Two more slots hold what compare is shown, which must not be Go's memory.
	*result = (**Dirent)(libc.Calloc(uint64(len(entries))+2, 8))
	array := unsafe.Slice(*result, len(entries)+2)
	if compare != nil {
		slices.SortStableFunc(entries, func(a, b *Dirent) int {
			array[0], array[1] = a, b
			return int(compare(&array[0], &array[1]))
		})
	}
	return int32(copy(array, entries))
}

// Alphasort orders entries by name.
func Alphasort(a, b **Dirent) int32 { return libc.Strcmp(&(*a).D_name[0], &(*b).D_name[0]) }

// Versionsort orders entries by name, with numbers by value.
func Versionsort(a, b **Dirent) int32 {
	return libc.Strverscmp(libc.Text(&(*a).D_name[0]), libc.Text(&(*b).D_name[0]))
}
