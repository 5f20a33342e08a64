package stdio

// Unformatted reading and writing, and positions.

import (
	"bytes"
	"io"
	"math"
	"unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// Getc reads a byte, or returns EOF.
func (f *File) Getc() int32 {
	if libc.SingleThreaded() && uint(f.position) < uint(len(f.input)) {
		b := f.input[f.position]
		f.position++
		return int32(b)
	}
	return f.getcSlowly()
}

func (f *File) getcSlowly() int32 {
	locked := f.lock()
	if f.position < len(f.input) && f.orientation == byteOriented {
		b := f.nextByte()
		f.unlock(locked)
		return b
	}
	defer f.unlock(locked)
	if !f.beginRead(byteOriented) {
		return EOF
	}
	return f.nextByte()
}

// Getchar reads a byte from Stdin.
func Getchar() int32 { return Stdin.Getc() }

// Ungetc makes c the next byte to be read.
func (f *File) Ungetc(c int32) int32 {
	defer f.unlock(f.lock())
	if c == EOF || !f.beginRead(byteOriented) {
		return EOF
	}
	f.pushBack(byte(c))
	return c & 0xff
}

// Putc writes a byte and returns it, or EOF.
func (f *File) Putc(c int32) int32 {
	if libc.SingleThreaded() && len(f.output) < f.room {
		f.output = append(f.output, byte(c))
	} else if !f.putcSlowly(byte(c)) {
		return EOF
	}
	return c & 0xff
}

func (f *File) putcSlowly(b byte) bool {
	locked := f.lock()
	fits := len(f.output) < f.room
	if fits {
		f.output = append(f.output, b)
	}
	f.unlock(locked)
	return fits || f.write([]byte{b}, "") == 1
}

// Putchar writes a byte to Stdout.
func Putchar(c int32) int32 { return Stdout.Putc(c) }

// write writes data and then ending, and returns how many bytes were accepted.
func (f *File) write(data []byte, ending string) int {
	defer f.unlock(f.lock())
	if !f.beginWrite(byteOriented) {
		return 0
	}
	done := f.put(data)
	if ending != "" && done == len(data) && f.putText(ending) {
		done += len(ending)
	}
	if !f.endWrite() {
		return 0
	}
	return done
}

// Fputs writes a string.
func Fputs[S any](s S, f *File) int32 {
	if text := libc.Memory(s, libc.Strlen(s)); f.write(text, "") < len(text) {
		return EOF
	}
	return 1
}

// Write makes the stream an io.Writer.
func (f *File) Write(data []byte) (int, error) {
	written := f.write(data, "")
	if written < len(data) {
		return written, io.ErrShortWrite
	}
	return written, nil
}

// Puts writes a string and a newline to Stdout.
func Puts[S any](s S) int32 {
	text := libc.Memory(s, libc.Strlen(s))
	if Stdout.write(text, "\n") <= len(text) {
		return EOF
	}
	return int32(min(len(text)+1, math.MaxInt32))
}

// Fwrite writes count elements of size bytes, and returns how many it wrote.
func Fwrite[S any](source S, size, count uint64, f *File) uint64 {
	if size*count == 0 {
		return 0
	}
	data, ending := libc.Memory(source, size*count), ""
	if uint64(len(data)) < size*count {
		ending = "\x00"
	}
	return uint64(f.write(data, ending)) / size
}

// Fread reads count elements of size bytes, and returns how many it read.
func Fread[D any](destination D, size, count uint64, f *File) uint64 {
	if size*count == 0 {
		return 0
	}
	return uint64(f.read(libc.Memory(destination, size*count))) / size
}

func (f *File) read(buffer []byte) (done int) {
	defer f.unlock(f.lock())
	if !f.beginRead(byteOriented) {
		return 0
	}
	for count := -1; count != 0 && done < len(buffer); done += count {
		rest := buffer[done:]
		if f.position == len(f.input) && len(rest) >= f.readSize() {
			f.input, f.position = f.input[:0], 0
			count = f.readDevice(rest[:len(rest)-len(rest)%f.readSize()])
		} else {
			count = copy(rest, f.available())
			f.position += count
		}
	}
	return done
}

// nextPiece consumes buffered input up to and including delimiter, but at most limit bytes.
func (f *File) nextPiece(delimiter byte, limit int) (piece []byte, last bool) {
	piece = f.available()
	piece = piece[:min(len(piece), limit)]
	i := bytes.IndexByte(piece, delimiter)
	if i >= 0 {
		piece = piece[:i+1]
	}
	f.position += len(piece)
	return piece, i >= 0 || len(piece) == 0
}

// Fgets reads a line of at most size-1 bytes, and returns destination or null.
func Fgets[D any](destination D, size int32, f *File) D {
	if size <= 0 || !f.readLine(libc.Memory(destination, uint64(size))) {
		return libc.Tail(destination, -1)
	}
	return destination
}

func (f *File) readLine(buffer []byte) bool {
	defer f.unlock(f.lock())
	if !f.beginRead(byteOriented) {
		return false
	}
	done, limit, failedBefore := 0, len(buffer)-1, f.failed
	for last := false; !last && done < limit; {
		var piece []byte
		piece, last = f.nextPiece('\n', limit-done)
		done += copy(buffer[done:], piece)
	}
	if done == 0 && limit > 0 || f.failed && !failedBefore && *libc.Errno() != libc.EAGAIN {
		return false
	}
	buffer[done] = 0
	return true
}

// Gets reads a line of any length from Stdin, and drops its newline.
func Gets[D any](destination D) D {
	c, length := Getchar(), uint64(0)
	if c == EOF {
		return libc.Tail(destination, -1)
	}
	for ; c != EOF && c != '\n'; c, length = Getchar(), length+1 {
		libc.Memory(destination, length+1)[length] = byte(c)
	}
	libc.Memory(destination, length+1)[length] = 0
	return destination
}

// GetLine is GetDelimited for a newline.
func (f *File) GetLine(line **byte, capacity *uint64) int64 {
	return f.GetDelimited(line, capacity, '\n')
}

// GetDelimited reads through delimiter into a Malloc block that it grows, and returns the length or -1.
func (f *File) GetDelimited(line **byte, capacity *uint64, delimiter int32) int64 {
	const firstCapacity = 120
	if line == nil || capacity == nil {
		return int64(fd.Fail(libc.EINVAL))
	}
	defer f.unlock(f.lock())
	if !f.beginRead(byteOriented) {
		return -1
	}
	if *line == nil {
		*capacity = 0
	}
	var length uint64
	for last := false; !last; {
		var piece []byte
		piece, last = f.nextPiece(byte(delimiter), math.MaxInt)
		if needed := length + uint64(len(piece)) + 1; needed > *capacity {
			if *capacity == 0 {
				needed = max(needed, firstCapacity)
			}
			needed = max(needed, 2**capacity)
			grown := libc.Realloc(unsafe.Pointer(*line), needed)
			if grown == nil {
				return -1
			}
			*line, *capacity = (*byte)(grown), needed
		}
		length += uint64(copy(libc.Memory(*line, *capacity)[length:], piece))
	}
	if length == 0 {
		return -1
	}
	*libc.Tail(*line, int(length)) = 0
	return int64(length)
}

// Getw reads an int, or returns EOF.
func (f *File) Getw() (word int32) {
	if Fread(&word, 4, 1, f) != 1 {
		return EOF
	}
	return word
}

// Putw writes an int.
func (f *File) Putw(word int32) int32 { return status(Fwrite(&word, 4, 1, f) == 1) }

// Perror writes errno's message to Stderr, after a prefix unless that is null or empty.
func Perror[S any](prefix S) {
	message := libc.ErrorMessage(*libc.Errno())
	if libc.Text(prefix) != "" {
		message = libc.Text(prefix) + ": " + message
	}
	Stderr.write([]byte(message), "\n")
}

// SeekTo moves the position, and returns 0 or -1.
func (f *File) SeekTo(offset int64, whence int32) int32 {
	defer f.unlock(f.lock())
	switch {
	case f.device == nil:
		return fd.Fail(libc.EBADF)
	case whence < seekSet || whence > seekEnd:
		return fd.Fail(libc.EINVAL)
	case f.writing && !f.flush():
		return EOF
	}
	if whence == seekCurrent {
		offset -= int64(len(f.input) - f.position)
	}
	if f.reusable && whence != seekEnd && len(f.input) > 0 {
		back := -offset
		if whence == seekSet {
			back += f.device.seek(0, seekCurrent)
		}
		if back >= 0 && back <= int64(len(f.input)) {
			f.position, f.atEnd = len(f.input)-int(back), false
			return 0
		}
	}
	if f.device.seek(offset, whence) < 0 {
		return EOF
	}
	f.input, f.position, f.atEnd = f.input[:0], 0, false
	_, f.reusable = f.device.(descriptor)
	return 0
}

// Tell returns the position, or -1.
func (f *File) Tell() int64 {
	defer f.unlock(f.lock())
	if f.device == nil {
		return int64(fd.Fail(libc.EBADF))
	}
	whence := int32(seekCurrent)
	if f.access.appending && len(f.output) > 0 {
		whence = seekEnd
	}
	position := f.device.seek(0, whence)
	if position < 0 {
		return -1
	}
	if position += int64(len(f.output) - (len(f.input) - f.position)); position < 0 {
		return int64(fd.Fail(libc.EINVAL))
	}
	return position
}

// Rewind moves to the start and clears the error flag.
func (f *File) Rewind() {
	f.SeekTo(0, seekSet)
	f.ClearError()
}

// Position is fpos_t.
type Position struct {
	offset int64
	_      libc.MbState
}

// GetPosition stores the position.
func (f *File) GetPosition(position *Position) int32 {
	position.offset = f.Tell()
	return status(position.offset >= 0)
}

// SetPosition returns to a stored position.
func (f *File) SetPosition(position *Position) int32 { return f.SeekTo(position.offset, seekSet) }
