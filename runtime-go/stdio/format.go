package stdio

// The formatter behind printf. It writes into a window of memory: the caller's
// buffer, or a small one that spills into a stream or a growing slice.

import (
	"math"
	"unicode/utf8"
	"unsafe"

	"cxgo-rs/runtime-go/libc"
)

// What a formatter does with text that its window cannot hold.
const (
	spillNowhere = iota
	spillToFile
	spillToSlice
	spillWide // as characters, through an empty window
)

type formatter struct {
	window  []byte
	used    int
	spilled int
	spill   byte
	failed  bool
	file    *File
	grown   []byte
	wide    []int32
}

const windowSize = 256

func (f *formatter) count() int { return f.spilled + f.used }

func (f *formatter) put(text string) {
	if len(text) <= len(f.window)-f.used {
		f.used += copy(f.window[f.used:], text)
	} else {
		f.overflow(text)
	}
}

func (f *formatter) putBytes(text []byte) { f.put(*(*string)(unsafe.Pointer(&text))) }

func (f *formatter) overflow(text string) {
	switch f.spill {
	case spillNowhere:
		fitted := copy(f.window[f.used:], text)
		f.used, f.spilled = f.used+fitted, f.spilled+len(text)-fitted
		return
	case spillWide:
		for _, c := range text {
			f.wide = append(f.wide, c)
		}
		f.spilled = len(f.wide)
		return
	case spillToFile:
		if f.file.put(f.window[:f.used]) < f.used || !f.file.putText(text) {
			f.failed = true
		}
	case spillToSlice:
		f.grown = append(f.grown, f.window[:f.used]...)
		f.grown = append(f.grown, text...)
	}
	f.used, f.spilled = 0, f.count()+len(text)
}

const (
	spaces = "                                                                "
	zeros  = "0000000000000000000000000000000000000000000000000000000000000000"
)

// repeat writes count copies of the character that filler is made of.
func (f *formatter) repeat(filler string, count int) {
	for ; count > 0; count -= len(filler) {
		if f.spill == spillNowhere && f.used == len(f.window) {
			f.spilled += count
			return
		}
		f.put(filler[:min(count, len(filler))])
	}
}

func (f *formatter) fail(code int32) {
	libc.SetErrno(code)
	f.failed = true
}

// run returns printf's result.
func (f *formatter) run(format string, arguments []any) int32 {
	p := parser{format: format, arguments: arguments}
	for p.at < len(format) && !f.failed {
		start := p.at
		if format[start] != '%' {
			end := start + 1
			for end < len(format) && format[end] != '%' {
				end++
			}
			// A lone separator is not worth a call.
			if p.at = end; end == start+1 && f.used < len(f.window) {
				f.window[f.used] = format[start]
				f.used++
			} else {
				f.put(format[start:end])
			}
			continue
		}
		p.at++
		var c conversion
		position := p.conversion(&c)
		if max(c.width, c.precision) > math.MaxInt32 {
			f.fail(libc.EOVERFLOW)
			break
		}
		switch c.verb {
		case 'd', 'i', 'u', 'o', 'x', 'X', 'b', 'B':
			f.integer(&c, libc.ArgumentBits(p.argument(position)))
		case 'e', 'E', 'f', 'F', 'g', 'G', 'a', 'A':
			argument := p.argument(position)
			if x, ok := argument.(float64); !ok || c.size == longDouble || !f.shortFloat(&c, x) {
				f.float(&c, argument)
			}
		case 's', 'S':
			f.text(&c, p.argument(position))
		case 'c', 'C':
			f.character(&c, int32(libc.ArgumentBits(p.argument(position))))
		case 'p':
			f.pointer(&c, libc.ArgumentAddress(p.argument(position)))
		case 'n':
			storeInteger(libc.ArgumentAs[unsafe.Pointer](p.argument(position)), c.size, uint64(f.count()))
		case 'm':
			f.errno(&c)
		case '%':
			f.put("%")
		case 0:
			f.fail(libc.EINVAL)
		default:
			f.put(format[start:p.at])
		}
	}
	if f.count() > math.MaxInt32 {
		f.fail(libc.EOVERFLOW)
	}
	if f.failed {
		return -1
	}
	return int32(f.count())
}

func storeInteger(target unsafe.Pointer, size byte, value uint64) {
	switch size {
	case 1:
		*(*uint8)(target) = uint8(value)
	case 2:
		*(*uint16)(target) = uint16(value)
	case 4:
		*(*uint32)(target) = uint32(value)
	default:
		*(*uint64)(target) = value
	}
}

// open writes what precedes a body of some length: padding, a prefix, and leading zeros.
// It returns the padding that must follow.
func (f *formatter) open(c *conversion, prefix string, leadingZeros, length int) int {
	padding := c.width - len(prefix) - leadingZeros - length
	if padding > 0 && c.flags&flagLeft == 0 {
		if c.flags&flagZero != 0 {
			leadingZeros += padding
		} else {
			f.repeat(spaces, padding)
		}
		padding = 0
	}
	if prefix != "" {
		f.put(prefix)
	}
	if leadingZeros > 0 {
		f.repeat(zeros, leadingZeros)
	}
	return padding
}

// padded writes text within the width, which the 0 flag does not fill.
func (f *formatter) padded(c *conversion, text string) {
	if c.width == 0 {
		f.put(text)
		return
	}
	length := len(text)
	if f.spill == spillWide {
		length = utf8.RuneCountInString(text)
	}
	c.flags &^= flagZero
	padding := f.open(c, "", 0, length)
	f.put(text)
	f.repeat(spaces, padding)
}

// sign returns the sign that c asks for, followed by "0x" if hex.
func (c *conversion) sign(negative, hex bool) (prefix string) {
	prefixes := "-0x+0x 0x"
	if c.verb < 'a' {
		prefixes = "-0X+0X 0X"
	}
	switch {
	case negative:
		prefix = prefixes[:3]
	case c.flags&flagPlus != 0:
		prefix = prefixes[3:6]
	case c.flags&flagSpace != 0:
		prefix = prefixes[6:]
	default:
		prefix = prefixes[1:3]
	}
	if !hex {
		prefix = prefix[:len(prefix)-2]
	}
	return prefix
}

func (f *formatter) integer(c *conversion, value uint64) {
	var buffer numeral
	unused := 64 - 8*min(c.size, 8)
	prefix, start := "", len(buffer)
	if c.verb == 'd' || c.verb == 'i' {
		signed := int64(value<<unused) >> unused
		if value = uint64(max(signed, -signed)); c.precision < 0 {
			f.signed(c, &buffer, min(buffer.setDigits(value, start), start-1), start, signed < 0)
			return
		}
		prefix = c.sign(signed < 0, false)
	} else {
		value = value << unused >> unused
	}
	shift, digits, marker := 4, "0123456789abcdef", "0x"
	switch c.verb {
	case 'X':
		digits, marker = "0123456789ABCDEF", "0X"
	case 'b':
		shift, marker = 1, "0b"
	case 'B':
		shift, marker = 1, "0B"
	case 'o':
		shift, marker = 3, ""
	case 'p':
		marker = c.sign(false, true)
	case 'd', 'i', 'u':
		start, value = buffer.setDigits(value, start), 0
	}
	if value != 0 && c.flags&flagAlternate != 0 {
		prefix = marker
	}
	for ; value != 0; value >>= shift {
		start--
		buffer[start] = digits[value&(1<<shift-1)]
	}
	length, least := len(buffer)-start, 1
	if c.precision >= 0 {
		c.flags, least = c.flags&^flagZero, c.precision
	}
	if c.verb == 'o' && c.flags&flagAlternate != 0 {
		least = max(least, length+1)
	}
	padding := f.open(c, prefix, max(least-length, 0), length)
	f.putBytes(buffer[start:])
	if padding > 0 {
		f.repeat(spaces, padding)
	}
}

func (f *formatter) pointer(c *conversion, address uint64) {
	if address == 0 {
		f.padded(c, "(nil)")
		return
	}
	c.flags, c.size = c.flags|flagAlternate, 8
	f.integer(c, address)
}

func (f *formatter) errno(c *conversion) {
	describe := libc.ErrorMessage
	if c.flags&flagAlternate != 0 {
		describe = libc.ErrorName
	}
	f.narrowText(c, libc.CharsOf(describe(*libc.Errno())))
}

func (c *conversion) isWide() bool { return c.size >= 8 || c.verb == 'C' || c.verb == 'S' }

// limit returns the precision of a string.
func (c *conversion) limit() uint64 { return uint64(c.precision) | uint64(c.precision>>63) }

func (f *formatter) character(c *conversion, value int32) {
	var buffer [8]byte
	encoded := append(buffer[:0], byte(value))
	if c.isWide() {
		encoded = f.encode(buffer[:0], value)
	}
	f.padded(c, unsafe.String(&buffer[0], len(encoded)))
}

// encode appends a wide character in the form that put expects.
func (f *formatter) encode(text []byte, c int32) []byte {
	if f.spill == spillWide {
		return utf8.AppendRune(text, c)
	}
	text, ok := libc.AppendMultibyte(text, c)
	f.failed = f.failed || !ok
	return text
}

func (f *formatter) text(c *conversion, argument any) {
	const null = "(null)"
	switch chars := libc.ArgumentChars(argument); {
	case chars.IsNull() && c.limit() < uint64(len(null)):
		f.padded(c, "")
	case chars.IsNull():
		f.padded(c, null)
	case c.isWide():
		f.wideText(c, libc.WideText(libc.ArgumentAs[*int32](argument), c.limit()))
	default:
		f.narrowText(c, chars)
	}
}

func (f *formatter) narrowText(c *conversion, chars libc.Chars) {
	if f.spill != spillWide {
		f.padded(c, chars.Limit(c.limit()).Text())
		return
	}
	var state libc.MbState
	var decoded []int32
	for i := 0; uint64(len(decoded)) < c.limit() && chars.At(i) != 0; i++ {
		switch character, status := state.Feed(chars.At(i)); status {
		case 0:
			decoded = append(decoded, character)
		case libc.InvalidSequence:
			f.failed = true
			return
		}
	}
	f.wideText(c, decoded)
}

// wideText writes whole characters, within a precision that counts bytes on a byte stream.
func (f *formatter) wideText(c *conversion, text []int32) {
	var encoded []byte
	for _, character := range text {
		if f.spill != spillWide && uint64(len(encoded)) == c.limit() {
			break
		}
		longer := f.encode(encoded, character)
		if f.spill != spillWide && uint64(len(longer)) > c.limit() {
			break
		}
		encoded = longer
	}
	if !f.failed {
		f.padded(c, string(encoded))
	}
}
