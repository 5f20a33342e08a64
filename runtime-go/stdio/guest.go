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
// It is in no pool: the collector frees it. The call must have entered.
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
	if readable {
		thread := libc.CurrentThread()
		thread.Borrowed = append(thread.Borrowed, lookahead{f, value})
		if reflect.ValueOf(value).Comparable() {
			if input, ok := unreturned.LoadAndDelete(value); ok {
				f.input = input.([]byte)
			}
		}
	}
	return f
}

// lookahead gives a reader back the byte that ungetc or scanf has left in its stream.
type lookahead struct {
	file   *File
	reader any
}

// unreturned holds those bytes for the next stream over a reader that cannot take them back.
var unreturned sync.Map

func (l lookahead) End() {
	f := l.file
	defer f.unlock(f.lock())
	rest := f.input[min(f.position, len(f.input)):]
	if len(rest) == 0 {
		return
	}
	scanner, canUnread := l.reader.(io.ByteScanner)
	seeker, canSeek := l.reader.(io.Seeker)
	if canSeek {
		_, err := seeker.Seek(-int64(len(rest)), io.SeekCurrent)
		canSeek = err == nil
	}
	if canSeek || canUnread && len(rest) == 1 && scanner.UnreadByte() == nil {
		f.input, f.position = f.input[:0], 0
	} else if reflect.ValueOf(l.reader).Comparable() {
		unreturned.Store(l.reader, bytes.Clone(rest))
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
