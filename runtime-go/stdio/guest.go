package stdio

// Streams over the readers and writers that a library's Go callers pass.

import (
	"bytes"
	"io"
	"reflect"
	"sync"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// goDevice has whichever of Read, Write and Seek its value has.
type goDevice struct{ value any }

// OverGo returns a stream that buffers nothing, so the caller can use value between calls.
// It is in no pool: the collector frees it. GiveBack must follow the call.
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
	if readable && reflect.ValueOf(value).Comparable() {
		if input, ok := unreturned.LoadAndDelete(value); ok {
			f.input = input.([]byte)
		}
	}
	return f
}

// unreturned holds the bytes that a reader cannot take back, for the next stream over it.
var unreturned sync.Map

// GiveBack gives the reader of OverGo the byte that ungetc or scanf has left in its stream.
func (f *File) GiveBack() {
	if f == nil {
		return
	}
	defer f.unlock(f.lock())
	rest := f.input[min(f.position, len(f.input)):]
	if len(rest) == 0 {
		return
	}
	device, _ := f.device.(goDevice)
	reader := device.value
	scanner, canUnread := reader.(io.ByteScanner)
	seeker, canSeek := reader.(io.Seeker)
	if canSeek {
		_, err := seeker.Seek(-int64(len(rest)), io.SeekCurrent)
		canSeek = err == nil
	}
	if canSeek || canUnread && len(rest) == 1 && scanner.UnreadByte() == nil {
		f.input, f.position = f.input[:0], 0
	} else if reader != nil && reflect.ValueOf(reader).Comparable() {
		unreturned.Store(reader, bytes.Clone(rest))
	}
}

// inHost calls a method of the value, which is a callback like any other.
func inHost[T any](method func() (T, error)) (T, error) {
	defer libc.BeginCallback().End()
	return method()
}

func (d goDevice) read(buffer []byte) int64 {
	staged := make([]byte, len(buffer))
	count, err := inHost(func() (int, error) { return io.ReadAtLeast(d.value.(io.Reader), staged, min(len(staged), 1)) })
	if count == 0 && err != io.EOF {
		return int64(fd.Status(err))
	}
	return int64(copy(buffer, staged[:count]))
}

func (d goDevice) write(buffer []byte) int64 {
	count, err := inHost(func() (int, error) { return d.value.(io.Writer).Write(append([]byte(nil), buffer...)) })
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
	position, err := inHost(func() (int64, error) { return seeker.Seek(offset, int(whence)) })
	if fd.Status(err) != 0 {
		return -1
	}
	return position
}

// close leaves the value open, since it is the caller's.
func (goDevice) close() int32 { return 0 }
