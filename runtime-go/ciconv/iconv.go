// Package ciconv converts between Unicode's encodings, ASCII and Latin-1, one character at a time.
package ciconv

import (
	"math"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"cxgo-rs/runtime-go/fd"
	"cxgo-rs/runtime-go/internal/registry"
	"cxgo-rs/runtime-go/libc"
)

const byteOrderMark = 0xfeff

type encoding struct {
	unit      int  // bytes in a code unit
	limit     rune // the highest character
	bigEndian bool
	marked    bool // a byte order mark may come next
}

var (
	asciiEncoding = encoding{unit: 1, limit: 0x7f}
	utf8Encoding  = encoding{unit: 1, limit: utf8.MaxRune}
)

func encodingNamed(name string) (e encoding, ok bool) {
	name, _, _ = strings.Cut(strings.ToUpper(name), "/")
	name = strings.NewReplacer("-", "", "_", "").Replace(name)
	base, little := strings.CutSuffix(name, "LE")
	base, big := strings.CutSuffix(base, "BE")
	switch {
	case name == "UTF8" || name == "" && libc.IsUTF8():
		return utf8Encoding, true
	case name == "" || name == "ASCII" || name == "USASCII" || name == "ANSIX3.41968":
		return asciiEncoding, true
	case name == "LATIN1" || name == "L1" || name == "ISO88591":
		return encoding{unit: 1, limit: 0xff}, true
	case base == "UCS2":
		return encoding{2, 0xffff, big, false}, true
	case base == "UCS4" || name == "WCHART":
		return encoding{4, math.MaxInt32, base == "UCS4" && !little, false}, true
	case base == "UTF16":
		return encoding{2, utf8.MaxRune, big, name == base}, true
	case base == "UTF32":
		return encoding{4, utf8.MaxRune, big, name == base}, true
	}
	return e, false
}

func (e *encoding) shift(i int) int {
	if e.bigEndian {
		return 8 * (e.unit - 1 - i)
	}
	return 8 * i
}

func (e *encoding) readUnit(input []byte) (unit rune) {
	for i, b := range input[:e.unit] {
		unit |= rune(b) << e.shift(i)
	}
	return unit
}

func (e *encoding) appendUnit(output []byte, unit rune) []byte {
	for i := range e.unit {
		output = append(output, byte(unit>>e.shift(i)))
	}
	return output
}

func (e *encoding) has(c rune) bool { return c >= 0 && c <= e.limit && !utf16.IsSurrogate(c) }

// decode returns a character and its size, or EINVAL for half of one, or EILSEQ.
func (e *encoding) decode(input []byte) (c rune, size int, code int32) {
	if len(input) < e.unit || *e == utf8Encoding && !utf8.FullRune(input) {
		return 0, 0, libc.EINVAL
	}
	c, size = e.readUnit(input), e.unit
	switch {
	case *e == utf8Encoding && c >= utf8.RuneSelf:
		if c, size = utf8.DecodeRune(input); size == 1 {
			c = -1
		}
	case e.unit == 2 && e.limit > 0xffff && c>>10 == 0xd800>>10:
		if len(input) < 4 {
			return 0, 0, libc.EINVAL
		}
		if joined := utf16.DecodeRune(c, e.readUnit(input[2:])); joined != utf8.RuneError {
			c, size = joined, 4
		}
	}
	if !e.has(c) {
		code = libc.EILSEQ
	}
	return c, size, code
}

func (e *encoding) encode(output []byte, c rune) []byte {
	switch {
	case e.marked:
		output = e.appendUnit(output, byteOrderMark)
	case *e == utf8Encoding:
		return utf8.AppendRune(output, c)
	}
	if e.unit == 2 && c > 0xffff {
		high, low := utf16.EncodeRune(c)
		return e.appendUnit(e.appendUnit(output, high), low)
	}
	return e.appendUnit(output, c)
}

// skipMark takes the byte order from a mark at the start, and returns its size.
func (e *encoding) skipMark(input []byte) int {
	if !e.marked || len(input) < e.unit {
		return 0
	}
	e.marked = false
	for _, e.bigEndian = range [...]bool{true, false} {
		if e.readUnit(input) == byteOrderMark {
			return e.unit
		}
	}
	return 0
}

type conversion struct {
	from, to, initialFrom, initialTo encoding
	ignore, substitute               bool
}

// Open starts a conversion, or returns -1. "//IGNORE" and "//TRANSLIT" may follow to.
func Open(to, from string) uintptr {
	source, knownSource := encodingNamed(from)
	target, knownTarget := encodingNamed(to)
	if !knownSource || !knownTarget {
		return uintptr(fd.Fail(libc.EINVAL))
	}
	to = strings.ToUpper(to)
	return uintptr(registry.New(&conversion{source, target, source, target, strings.Contains(to, "IGNORE"), strings.Contains(to, "TRANSLIT")}))
}

// Close ends a conversion.
func Close(handle uintptr) int32 {
	ref := registry.Ref[conversion](handle)
	if ref.Get() == nil {
		return fd.Fail(libc.EBADF)
	}
	ref.Release()
	return 0
}

// Convert advances both buffers, and returns how many characters it replaced, or -1.
func Convert(handle uintptr, input **byte, inputLeft *uint64, output **byte, outputLeft *uint64) uint64 {
	c := registry.Ref[conversion](handle).Get()
	if c == nil {
		return uint64(fd.Fail(libc.EBADF))
	}
	if input == nil || *input == nil {
		c.from, c.to = c.initialFrom, c.initialTo
		return 0
	}
	advance := func(buffer **byte, left *uint64, size int) {
		*buffer, *left = libc.Tail(*buffer, size), *left-uint64(size)
	}
	advance(input, inputLeft, c.from.skipMark(libc.Memory(*input, *inputLeft)))
	replaced, ignored := uint64(0), false
	for *inputLeft > 0 {
		character, size, code := c.from.decode(libc.Memory(*input, *inputLeft))
		missing := code == 0 && !c.to.has(character)
		if missing && c.substitute {
			character = '?'
			replaced++
		} else if missing {
			code = libc.EILSEQ
		}
		if code == libc.EILSEQ && c.ignore {
			ignored = true
		} else if code != 0 {
			return uint64(fd.Fail(code))
		} else {
			encoded := c.to.encode(make([]byte, 0, 8), character)
			if uint64(len(encoded)) > *outputLeft {
				return uint64(fd.Fail(libc.E2BIG))
			}
			c.to.marked = false
			advance(output, outputLeft, copy(libc.Memory(*output, *outputLeft), encoded))
		}
		advance(input, inputLeft, size)
	}
	// glibc reports what it skipped only now.
	if ignored {
		return uint64(fd.Fail(libc.EILSEQ))
	}
	return replaced
}
