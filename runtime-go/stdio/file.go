// Package stdio is C's streams and formatted input and output. It buffers as
// glibc does, so that output reaches a shared pipe in the same order.
//
// A stream either reads or writes at any moment: it has an input buffer that
// runs ahead of its device, or an output buffer that lags behind it.
package stdio

import (
	"bytes"
	"sync"
	"sync/atomic"
	"time"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// EOF reports the end of a file, or a failure.
const EOF = -1

const bufferSize, maxReadAhead = 4096, 64 << 10

// The modes of setvbuf, and one that is settled on first use.
const (
	fullyBuffered = iota
	lineBuffered
	unbuffered
	undecided
)

// The orientations of a stream (C11 7.21.2).
const byteOriented, wideOriented = -1, 1

const seekSet, seekCurrent, seekEnd = 0, 1, 2

// device is what a stream reads and writes. Failures return -1 and set errno.
// The buffers may be on the caller's stack.
type device interface {
	read(buffer []byte) int64
	write(buffer []byte) int64
	seek(offset int64, whence int32) int64
	close() int32
}

// File is C's FILE. Files are pooled and never freed, so C's memory may point to them.
type File struct {
	stream

	// mutex guards each call. Between calls, flockfile's owner holds the stream.
	mutex    sync.Mutex
	released *sync.Cond
	owner    *libc.Identity
	depth    int

	// pending lets fflush(NULL) and exit pass by a stream that is blocked in a read.
	pending atomic.Bool
}

type stream struct {
	input    []byte
	position int // of the next byte in input
	output   []byte
	room     int // how far Putc may fill output without looking at anything else

	device      device // nil once closed
	access      access
	buffering   int32
	size        int
	orientation int32
	atEnd       bool
	failed      bool
	writing     bool
	reusable    bool // the position is known and input is the file's, so a seek may stay within it
	onClose     func() int32
}

// The standard streams.
var (
	Stdin  = standardStream(0, access{readable: true}, undecided)
	Stdout = standardStream(1, access{writable: true}, undecided)
	Stderr = standardStream(2, access{writable: true}, unbuffered)
)

var pool struct {
	sync.Mutex
	all, idle []*File
}

func init() { libc.FlushAtExit(flushAtExit) }

func standardStream(number descriptor, access access, buffering int32) *File {
	f := newFile(number, access)
	f.buffering = buffering
	return f
}

func newFile(device device, access access) *File {
	pool.Lock()
	var f *File
	if last := len(pool.idle) - 1; last >= 0 {
		f, pool.idle = pool.idle[last], pool.idle[:last]
	} else {
		f = new(File)
		f.released = sync.NewCond(&f.mutex)
		pool.all = append(pool.all, f)
	}
	pool.Unlock()
	defer f.unlock(f.lock())
	f.attach(device, access)
	return f
}

func (f *File) attach(device device, access access) {
	f.stream = stream{
		input: f.input[:0], output: f.output[:0],
		device: device, access: access, buffering: undecided, size: bufferSize,
	}
}

func allFiles() []*File {
	pool.Lock()
	defer pool.Unlock()
	return pool.all
}

// begin checks that a call may use the stream, and settles its orientation and buffering.
func (f *File) begin(allowed bool, orientation int32) bool {
	if f.orientation == 0 {
		f.orientation = orientation
	}
	if f.orientation != orientation {
		return false
	}
	if !allowed {
		f.failed = true
		libc.SetErrno(libc.EBADF)
		return false
	}
	if f.buffering == undecided {
		f.buffering = fullyBuffered
		if number, ok := f.device.(descriptor); ok && number.isTerminal() {
			f.buffering = lineBuffered
		}
	}
	return true
}

func (f *File) beginRead(orientation int32) bool {
	if !f.begin(f.access.readable, orientation) {
		return false
	}
	return !f.writing || f.flush()
}

func (f *File) beginWrite(orientation int32) bool {
	if f.room > 0 && orientation == byteOriented {
		return true
	}
	if !f.begin(f.access.writable, orientation) {
		return false
	}
	if !f.writing {
		f.unread()
		f.input, f.position, f.writing = f.input[:0], 0, true
		f.pending.Store(true)
	}
	if cap(f.output) < f.size {
		f.output = append(make([]byte, 0, f.size), f.output...)
	}
	if f.effectiveBuffering() == fullyBuffered && orientation == byteOriented {
		f.room = f.size
	}
	return true
}

// effectiveBuffering leaves nothing in a library's stdout, which no exit would flush.
func (f *File) effectiveBuffering() int32 {
	if !libc.Started() && (f.device == descriptor(1) || f.device == descriptor(2)) {
		return unbuffered
	}
	return f.buffering
}

// put buffers or writes data, and returns how much of it was accepted.
func (f *File) put(data []byte) int {
	done := min(len(data), max(f.size-len(f.output), 0))
	if len(f.output) == 0 && len(data) >= f.size {
		done = 0
	}
	f.output = append(f.output, data[:done]...)
	if done == len(data) {
		return done
	}
	if !f.drain() {
		return done
	}
	blocks := (len(data) - done) / f.size * f.size
	if written := f.writeFully(data[done : done+blocks]); written < blocks {
		return done + written
	}
	f.output = append(f.output, data[done+blocks:]...)
	return len(data)
}

func (f *File) putText(text string) bool {
	return f.put(libc.Memory(text, uint64(len(text)))) == len(text)
}

// endWrite passes on what the stream's buffering does not let it keep.
func (f *File) endWrite() bool {
	if f.room > 0 {
		return true
	}
	switch f.effectiveBuffering() {
	case unbuffered:
		return f.drain()
	case lineBuffered:
		if bytes.IndexByte(f.output, '\n') >= 0 {
			lines := bytes.LastIndexByte(f.output, '\n') + 1
			if f.writeFully(f.output[:lines]) < lines {
				f.output = f.output[:0]
				return false
			}
			f.output = f.output[:copy(f.output, f.output[lines:])]
		}
	}
	return true
}

func (f *File) writeFully(data []byte) (done int) {
	if f.access.seeksEnd && len(data) > 0 {
		seekIfPossible(f.device, 0, seekEnd)
	}
	for done < len(data) {
		count := f.device.write(fd.Borrowed(data[done:]))
		if count <= 0 {
			f.failed = true
			break
		}
		done += int(count)
	}
	return done
}

// drain empties the output buffer, even if writing it fails.
func (f *File) drain() bool {
	data := f.output
	f.output = f.output[:0]
	return f.writeFully(data) == len(data)
}

// unread moves the device back over buffered input, if it can seek.
func (f *File) unread() {
	f.reusable = false
	if ahead := len(f.input) - f.position; ahead > 0 && seekIfPossible(f.device, int64(-ahead), seekCurrent) {
		f.input, f.position = f.input[:0], 0
	}
}

// readDevice returns 0 at the end of the file or on an error, which it records.
func (f *File) readDevice(buffer []byte) int {
	if f.atEnd {
		return 0
	}
	if f.buffering != fullyBuffered && f != Stdout {
		Stdout.showPrompt()
	}
	count := f.device.read(fd.Borrowed(buffer))
	f.atEnd, f.failed = count == 0, f.failed || count < 0
	return int(max(count, 0))
}

// showPrompt writes a partial line before the program waits for input (C11 7.21.3).
func (f *File) showPrompt() {
	defer f.unlock(f.lock())
	if f.buffering == lineBuffered {
		f.drain()
	}
}

// available returns the buffered input, refilled if none was left.
func (f *File) available() []byte {
	if f.position == len(f.input) {
		size := f.readSize()
		// A file that is read straight through is read in growing pieces. A seek starts again.
		if _, isFile := f.device.(descriptor); isFile && size == bufferSize {
			size = min(max(2*len(f.input)/size, 1)*size, maxReadAhead)
		}
		if cap(f.input) < size {
			f.input = make([]byte, size)
		}
		f.input, f.position = f.input[:0], 0
		f.input = f.input[:f.readDevice(f.input[:size])]
	}
	return f.input[f.position:]
}

func (f *File) readSize() int {
	if f.buffering == unbuffered {
		return 1
	}
	return f.size
}

func (f *File) nextByte() int32 {
	if f.position < len(f.input) || len(f.available()) > 0 {
		f.position++
		return int32(f.input[f.position-1])
	}
	return EOF
}

func (f *File) pushBack(b byte) {
	if f.position == 0 {
		f.position = len(f.input) + 1
		f.input = append(make([]byte, f.position, f.position+len(f.input)), f.input...)
		f.reusable = false
	}
	f.position--
	f.reusable = f.reusable && f.input[f.position] == b
	f.input[f.position], f.atEnd = b, false
}

func (f *File) flush() bool {
	if !f.writing {
		f.unread()
		return true
	}
	f.writing, f.room = false, 0
	f.pending.Store(false)
	return f.drain()
}

// Flush writes buffered output, or gives back buffered input. A nil stream
// stands for every stream that has output.
func (f *File) Flush() int32 {
	if f != nil {
		defer f.unlock(f.lock())
		ok := f.flush()
		if f.position < len(f.input) && seekIfPossible(f.device, 0, seekCurrent) {
			// More was pushed back than was read.
			return fd.Fail(libc.EINVAL)
		}
		return status(ok)
	}
	ok := true
	for _, file := range allFiles() {
		if file.pending.Load() {
			ok = file.Flush() == 0 && ok
		}
	}
	return status(ok)
}

// flushAtExit goes from the newest stream to the oldest, and does not wait
// long for one that another thread holds.
func flushAtExit() {
	const attempts = 100
	files := allFiles()
	for i := len(files) - 1; i >= 0; i-- {
		for f, attempt := files[i], 0; attempt < attempts; attempt++ {
			if f.mutex.TryLock() {
				f.flush()
				f.mutex.Unlock()
				break
			}
			if !f.pending.Load() {
				break
			}
			time.Sleep(time.Millisecond)
		}
	}
}

func status(ok bool) int32 {
	if ok {
		return 0
	}
	return EOF
}

func flag(set bool) int32 { return libc.BoolToInt(set) }

// Eof reports whether a read has met the end of the file.
func (f *File) Eof() int32 {
	locked := f.lock()
	atEnd := f.atEnd
	f.unlock(locked)
	return flag(atEnd)
}

// Failed reports whether a read or write has failed.
func (f *File) Failed() int32 {
	defer f.unlock(f.lock())
	return flag(f.failed)
}

// ClearError resets Eof and Failed.
func (f *File) ClearError() {
	defer f.unlock(f.lock())
	f.atEnd, f.failed = false, false
}

// Orient is fwide: it sets the orientation if there is none yet, and returns it.
func (f *File) Orient(mode int32) int32 {
	defer f.unlock(f.lock())
	if f.orientation == 0 {
		f.orientation = min(max(mode, byteOriented), wideOriented)
	}
	return f.orientation
}

// Setvbuf sets a stream's buffering. It takes only the size of the caller's buffer.
func Setvbuf[D any](f *File, buffer D, mode int32, size uint64) int32 {
	const maxSize = 64 << 20
	if mode < fullyBuffered || mode > unbuffered {
		return fd.Fail(libc.EINVAL)
	}
	defer f.unlock(f.lock())
	ok := f.flush()
	f.buffering = mode
	if !libc.IsNull(buffer) && mode != unbuffered && size > 0 {
		f.size = int(min(size, maxSize))
	}
	return status(ok)
}

// Setbuffer makes a stream fully buffered, or unbuffered if buffer is null.
func Setbuffer[D any](f *File, buffer D, size uint64) {
	if libc.IsNull(buffer) {
		Setvbuf(f, buffer, unbuffered, 0)
	} else {
		Setvbuf(f, buffer, fullyBuffered, size)
	}
}

// Setbuf is Setbuffer with BUFSIZ bytes.
func Setbuf[D any](f *File, buffer D) { Setbuffer(f, buffer, 8192) }

// SetLineBuffered makes a stream line-buffered.
func (f *File) SetLineBuffered() { Setvbuf(f, []byte(nil), lineBuffered, 0) }
