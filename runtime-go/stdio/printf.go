package stdio

// The printf family: each function gives the formatter somewhere to write.

import (
	"math"
	"unsafe"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/libc"
)

// Printf writes to Stdout by a C format.
func Printf(format string, arguments ...any) int32 { return Stdout.print(format, arguments) }

// Vprintf is Printf with a va_list.
func Vprintf(format string, list *libc.VaList) int32 { return Stdout.print(format, list.Rest()) }

// Fprintf writes to a stream by a C format.
func Fprintf(f *File, format string, arguments ...any) int32 { return f.print(format, arguments) }

// Vfprintf is Fprintf with a va_list.
func Vfprintf(f *File, format string, list *libc.VaList) int32 { return f.print(format, list.Rest()) }

func (f *File) print(format string, arguments []any) int32 {
	defer f.unlock(f.lock())
	if !f.beginWrite(byteOriented) {
		return -1
	}
	// Most texts fit in the stream's own buffer. The rest are formatted again.
	if used := len(f.output); f.room-used >= windowSize {
		out := formatter{window: f.output[used:f.room]}
		if result := out.run(format, arguments); out.spilled == 0 {
			f.output = f.output[:used+out.used]
			return result
		}
	}
	var window [windowSize]byte
	out := formatter{window: fd.Borrowed(window[:]), spill: spillToFile, file: f}
	result := out.run(format, arguments)
	if f.put(window[:out.used]) < out.used || !f.endWrite() {
		return -1
	}
	return result
}

// Sprintf writes a string to a buffer that is large enough.
func Sprintf[D any](destination D, format string, arguments ...any) int32 {
	return printToMemory(libc.Address(destination), math.MaxInt32+1, format, arguments)
}

// Vsprintf is Sprintf with a va_list.
func Vsprintf[D any](destination D, format string, list *libc.VaList) int32 {
	return printToMemory(libc.Address(destination), math.MaxInt32+1, format, list.Rest())
}

// Snprintf writes what fits in size bytes with a NUL, and returns the full length.
func Snprintf[D any](destination D, size uint64, format string, arguments ...any) int32 {
	return printToMemory(libc.Address(destination), size, format, arguments)
}

// Vsnprintf is Snprintf with a va_list.
func Vsnprintf[D any](destination D, size uint64, format string, list *libc.VaList) int32 {
	return printToMemory(libc.Address(destination), size, format, list.Rest())
}

func printToMemory(destination unsafe.Pointer, size uint64, format string, arguments []any) int32 {
	memory := libc.Memory(destination, size)
	out := formatter{window: fd.Borrowed(memory[:max(len(memory)-1, 0)])}
	result := out.run(format, arguments)
	if size > 0 {
		memory[out.used] = 0
	}
	return result
}

// Format returns the text that Printf would write, and false if it would fail.
func Format(format string, arguments []any) (text []byte, ok bool) {
	var window [windowSize]byte
	out := formatter{window: fd.Borrowed(window[:]), spill: spillToSlice}
	ok = out.run(format, arguments) >= 0
	return append(out.grown, window[:out.used]...), ok
}

// Asprintf stores the text in a new Malloc block.
func Asprintf(result **byte, format string, arguments ...any) int32 {
	text, ok := Format(format, arguments)
	if !ok {
		return -1
	}
	if *result = libc.CString(unsafe.String(unsafe.SliceData(text), len(text))); *result == nil {
		return -1
	}
	return int32(len(text))
}

// Text returns what a C format gives, as a Go string.
func Text(format string, arguments ...any) string {
	text, _ := Format(format, arguments)
	return unsafe.String(unsafe.SliceData(text), len(text))
}

// Vasprintf is Asprintf with a va_list.
func Vasprintf(result **byte, format string, list *libc.VaList) int32 {
	return Asprintf(result, format, list.Rest()...)
}

// Dprintf writes to a descriptor by a C format.
func Dprintf(number int32, format string, arguments ...any) int32 {
	text, ok := Format(format, arguments)
	if !ok || fd.Write(number, text) != int64(len(text)) {
		return -1
	}
	return int32(len(text))
}

// Vdprintf is Dprintf with a va_list.
func Vdprintf(number int32, format string, list *libc.VaList) int32 {
	return Dprintf(number, format, list.Rest()...)
}
