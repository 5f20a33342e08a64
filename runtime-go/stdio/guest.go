package stdio

// Streams over the readers and writers that a library's Go callers pass.

import (
	"io"
	"sync"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// goDevice has whichever of Read, Write and Seek its value has.
type goDevice struct{ value any }

// OverGo returns a stream that buffers nothing, so the caller can use value between calls.
// It is in no pool: the collector frees it.
func OverGo(value any) *File {
	if value == nil {
		return nil
	}
	_, readable := value.(io.Reader)
	_, writable := value.(io.Writer)
	f := new(File)
	f.released = sync.NewCond(&f.mutex)
	f.attach(goDevice{value}, access{readable: readable, writable: writable})
	f.buffering = unbuffered
	return f
}

func (d goDevice) read(buffer []byte) int64 {
	staged := make([]byte, len(buffer))
	count, err := io.ReadAtLeast(d.value.(io.Reader), staged, min(len(staged), 1))
	if count == 0 && err != io.EOF {
		return int64(fd.Status(err))
	}
	return int64(copy(buffer, staged[:count]))
}

func (d goDevice) write(buffer []byte) int64 {
	count, err := d.value.(io.Writer).Write(append([]byte(nil), buffer...))
	if fd.Status(err) != 0 && count == 0 {
		return -1
	}
	return int64(count)
}

func (d goDevice) seek(offset int64, whence int32) int64 {
	seeker, ok := d.value.(io.Seeker)
	if !ok {
		return int64(fd.Fail(libc.ESPIPE))
	}
	position, err := seeker.Seek(offset, int(whence))
	if fd.Status(err) != 0 {
		return -1
	}
	return position
}

// close leaves the value open, since it is the caller's.
func (goDevice) close() int32 { return 0 }
