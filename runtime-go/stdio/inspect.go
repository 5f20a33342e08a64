package stdio

// <stdio_ext.h>, which lets programs look inside a stream.

// Pending counts the bytes that wait to be written.
func (f *File) Pending() uint64 {
	defer f.unlock(f.lock())
	return uint64(len(f.output))
}

// Purge discards what is buffered.
func (f *File) Purge() {
	defer f.unlock(f.lock())
	f.input, f.position, f.output = f.input[:0], 0, f.output[:0]
}

// Readable reports whether the stream was opened for reading.
func (f *File) Readable() int32 { return flag(f.access.readable) }

// Writable reports whether the stream was opened for writing.
func (f *File) Writable() int32 { return flag(f.access.writable) }

// Reading reports whether the stream can only read, or read last.
func (f *File) Reading() int32 {
	defer f.unlock(f.lock())
	return flag(!f.access.writable || len(f.input) > 0 || f.atEnd && !f.writing)
}

// Writing reports whether the stream can only write, or wrote last.
func (f *File) Writing() int32 {
	defer f.unlock(f.lock())
	return flag(!f.access.readable || f.writing)
}

// SetLocking answers that the stream locks itself, whatever is asked.
func (f *File) SetLocking(int32) int32 { return 1 }
