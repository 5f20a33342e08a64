package stdio

// Wide streams, which hold multibyte text, and the wide printf and scanf.

import (
	"math"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// nextWide returns EOF at the end or on an error. A byte that cannot be decoded stays unread.
func (f *File) nextWide() int32 {
	var state libc.MbState
	for {
		b := f.nextByte()
		if b == EOF {
			return EOF
		}
		switch c, status := state.Feed(byte(b)); status {
		case 0:
			return c
		case libc.InvalidSequence:
			f.position--
			f.failed = true
			return EOF
		}
	}
}

func (f *File) pushBackWide(c int32) bool {
	encoded, ok := libc.AppendMultibyte(make([]byte, 0, 8), c)
	for i := len(encoded) - 1; i >= 0; i-- {
		f.pushBack(encoded[i])
	}
	return ok
}

// writeWide writes '?' for a character that the locale cannot encode.
func (f *File) writeWide(text []int32) bool {
	defer f.unlock(f.lock())
	if !f.beginWrite(wideOriented) {
		return false
	}
	encoded := make([]byte, 0, windowSize)
	for _, c := range text {
		var ok bool
		if encoded, ok = libc.AppendMultibyte(encoded, c); !ok {
			encoded = append(encoded, '?')
		}
	}
	return f.put(encoded) == len(encoded) && f.endWrite()
}

// Getwc reads a wide character, or returns WEOF.
func (f *File) Getwc() uint32 {
	defer f.unlock(f.lock())
	if !f.beginRead(wideOriented) {
		return libc.WEOF
	}
	return uint32(f.nextWide())
}

// Getwchar reads a wide character from Stdin.
func Getwchar() uint32 { return Stdin.Getwc() }

// Ungetwc makes c the next wide character to be read.
func (f *File) Ungetwc(c uint32) uint32 {
	defer f.unlock(f.lock())
	if c == libc.WEOF || !f.beginRead(wideOriented) || !f.pushBackWide(int32(c)) {
		return libc.WEOF
	}
	return c
}

// Putwc writes a wide character and returns it, or WEOF.
func (f *File) Putwc(c int32) uint32 {
	if !f.writeWide([]int32{c}) {
		return libc.WEOF
	}
	return uint32(c)
}

// Putwchar writes a wide character to Stdout.
func Putwchar(c int32) uint32 { return Stdout.Putwc(c) }

// Putws writes a wide string.
func (f *File) Putws(s *int32) int32 {
	if !f.writeWide(libc.WideText(s, math.MaxInt)) {
		return EOF
	}
	return 1
}

// Getws reads a line of at most size-1 wide characters, and returns destination or nil.
func (f *File) Getws(destination *int32, size int32) *int32 {
	defer f.unlock(f.lock())
	if size <= 0 || !f.beginRead(wideOriented) {
		return nil
	}
	line, done := unsafe.Slice(destination, size), 0
	for c := int32(0); c != '\n' && done < len(line)-1; done++ {
		if c = f.nextWide(); c == EOF {
			break
		}
		line[done] = c
	}
	if done == 0 && size > 1 {
		return nil
	}
	line[done] = 0
	return destination
}

// narrowFormat makes a wide format UTF-8, whatever the locale.
func narrowFormat(format *int32) string { return string(libc.WideText(format, math.MaxInt)) }

func formatWide(format *int32, arguments []any) (text []int32, result int32) {
	out := formatter{spill: spillWide}
	result = out.run(narrowFormat(format), arguments)
	return out.wide, result
}

// Fwprintf writes to a stream by a wide format.
func Fwprintf(f *File, format *int32, arguments ...any) int32 {
	text, result := formatWide(format, arguments)
	if !f.writeWide(text) {
		return -1
	}
	return result
}

// Vfwprintf is Fwprintf with a va_list.
func Vfwprintf(f *File, format *int32, list *libc.VaList) int32 {
	return Fwprintf(f, format, list.Rest()...)
}

// Wprintf writes to Stdout by a wide format.
func Wprintf(format *int32, arguments ...any) int32 { return Fwprintf(Stdout, format, arguments...) }

// Vwprintf is Wprintf with a va_list.
func Vwprintf(format *int32, list *libc.VaList) int32 { return Wprintf(format, list.Rest()...) }

// Swprintf writes a wide string of at most size characters with its null one, or returns -1.
func Swprintf(destination *int32, size uint64, format *int32, arguments ...any) int32 {
	if size == 0 {
		return -1
	}
	text, result := formatWide(format, arguments)
	length := min(uint64(len(text)), size-1)
	target := unsafe.Slice(destination, length+1)
	target[copy(target, text[:length])] = 0
	if uint64(len(text)) >= size {
		return -1
	}
	return result
}

// Vswprintf is Swprintf with a va_list.
func Vswprintf(destination *int32, size uint64, format *int32, list *libc.VaList) int32 {
	return Swprintf(destination, size, format, list.Rest()...)
}

// Fwscanf reads a stream by a wide format.
func Fwscanf(f *File, format *int32, arguments ...any) int32 {
	return f.scan(wideOriented, narrowFormat(format), arguments)
}

// Vfwscanf is Fwscanf with a va_list.
func Vfwscanf(f *File, format *int32, list *libc.VaList) int32 {
	return Fwscanf(f, format, list.Rest()...)
}

// Wscanf reads Stdin by a wide format.
func Wscanf(format *int32, arguments ...any) int32 { return Fwscanf(Stdin, format, arguments...) }

// Vwscanf is Wscanf with a va_list.
func Vwscanf(format *int32, list *libc.VaList) int32 { return Wscanf(format, list.Rest()...) }

// Swscanf reads a wide string by a wide format.
func Swscanf(source, format *int32, arguments ...any) int32 {
	s := scanner{wideText: source, isWide: true}
	return s.run(narrowFormat(format), arguments)
}

// Vswscanf is Swscanf with a va_list.
func Vswscanf(source, format *int32, list *libc.VaList) int32 {
	return Swscanf(source, format, list.Rest()...)
}
