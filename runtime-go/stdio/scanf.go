package stdio

// The scanf family. The scanner looks one character ahead in a string or a
// stream, narrow or wide, and never measures a string before it reads it.

import (
	"math"
	"math/bits"
	"unicode/utf8"
	"unsafe"

	"cxgo-rs/runtime-go/cnum"
	"cxgo-rs/runtime-go/libc"
)

type scanner struct {
	file     *File // nil for a string
	text     libc.Chars
	wideText *int32
	isWide   bool
	ahead    int32 // if hasAhead, what a stream has given beyond its buffer: a wide character or EOF
	hasAhead bool
	consumed int
	end      int // where the field's width runs out
}

// peek returns the next character of the field, or EOF.
func (s *scanner) peek() (c int32) {
	switch {
	case s.consumed >= s.end:
		return EOF
	case s.file == nil && s.isWide:
		c = *libc.Tail(s.wideText, 4*s.consumed)
	case s.file == nil:
		c = int32(s.text.At(s.consumed))
	case s.hasAhead:
		return s.ahead
	case s.isWide || len(s.file.available()) == 0:
		if s.ahead, s.hasAhead = EOF, true; s.isWide {
			s.ahead = s.file.nextWide()
		}
		return s.ahead
	default:
		return int32(s.file.input[s.file.position])
	}
	if c == 0 {
		return EOF
	}
	return c
}

// skip consumes characters that peek or atHand has shown.
func (s *scanner) skip(count int) {
	if s.file != nil && !s.isWide {
		s.file.position += count
	}
	s.consumed, s.hasAhead = s.consumed+count, false
}

func (s *scanner) advance() { s.skip(1) }

// atHand returns the narrow input that needs no reading: a string's rest, or a stream's buffer.
func (s *scanner) atHand() libc.Chars {
	if s.file == nil || s.isWide {
		return s.text.Skip(s.consumed)
	}
	buffered := s.file.input[s.file.position:]
	return libc.CharsOf(buffered).Limit(uint64(len(buffered)))
}

// shortNumber reads a usual decimal field in one step. It declines one that may go on beyond a
// stream's buffer or its own width.
func (s *scanner) shortNumber(field *conversion, target unsafe.Pointer) bool {
	var value uint64
	var length int
	switch input := s.atHand(); {
	case field.width > 0 || target == nil:
	case field.verb == 'd' || field.verb == 'u':
		integer, end := input.ShortInteger()
		value, length = uint64(integer), end
	case field.verb-'e' <= 'g'-'e' && field.size == 8:
		double, end := input.ShortFloat(64)
		value, length = math.Float64bits(double), end
	case field.verb-'e' <= 'g'-'e' && field.size == 4:
		single, end := input.ShortFloat(32)
		value, length = uint64(math.Float32bits(float32(single))), end
	}
	if length == 0 || s.file != nil && s.file.position+length == len(s.file.input) {
		return false
	}
	s.skip(length)
	storeInteger(target, field.size, value)
	return true
}

// accept consumes c, in either case if it is a lower-case letter.
func (s *scanner) accept(c byte) bool {
	next := s.peek()
	matches := next == int32(c) || c >= 'a' && next|0x20 == int32(c)
	if matches {
		s.advance()
	}
	return matches
}

// acceptSign reports whether there was a minus.
func (s *scanner) acceptSign() bool { return !s.accept('+') && s.accept('-') }

// digitOf returns the value of a character in base 36, or 36.
func digitOf(c int32) int32 { return libc.DigitValue(byte(min(uint32(c), 0xff))) }

func (s *scanner) isSpace(c int32) bool {
	if s.isWide {
		return libc.Iswspace(uint32(c)) != 0
	}
	return libc.Isspace(c) != 0
}

func (s *scanner) skipSpace() {
	input, count := s.atHand(), 0
	for notSpace.low[input.At(count)] {
		count++
	}
	if count > 0 {
		s.skip(count)
	}
	for input.At(count) == 0 && s.isSpace(s.peek()) {
		s.advance()
	}
}

// formatCharacter reads one character of a format. A wide one was made UTF-8.
func (s *scanner) formatCharacter(p *parser) int32 {
	c, length := int32(p.peek()), 1
	if s.isWide && c >= utf8.RuneSelf {
		c, length = utf8.DecodeRuneInString(p.format[p.at:])
	}
	p.at += length
	return c
}

// The outcomes of a directive.
const (
	matched = iota
	assigned
	mismatch
	exhausted
)

// run returns scanf's result.
func (s *scanner) run(format string, arguments []any) (count int32) {
	p := parser{format: format, arguments: arguments}
	for p.at < len(format) {
		s.end = math.MaxInt
		switch outcome := s.directive(&p); {
		case outcome == assigned:
			count++
		case outcome == exhausted && count == 0:
			return EOF
		case outcome != matched:
			return count
		}
	}
	return count
}

func (s *scanner) directive(p *parser) int {
	if !p.accept('%') {
		if c := s.formatCharacter(p); !s.isSpace(c) {
			return s.literal(c)
		}
		s.skipSpace()
		return matched
	}
	position, suppressed := p.position(), false
	for ; p.peek() == '*' || flagOf[p.peek()] == flagKnown; p.at++ {
		suppressed = suppressed || p.peek() == '*'
	}
	field := conversion{width: p.number()}
	allocate := p.accept('m')
	p.sizeAndVerb(&field)
	var target unsafe.Pointer
	if !suppressed && field.verb != '%' {
		target = libc.ArgumentAs[unsafe.Pointer](p.argument(position))
	}
	if s.shortNumber(&field, target) {
		return assigned
	}
	if field.verb != 'c' && field.verb != 'C' && field.verb != '[' && field.verb != 'n' {
		s.skipSpace()
	}
	if field.verb == '%' {
		return s.literal('%')
	}
	if field.verb == 'n' {
		if !suppressed {
			storeInteger(target, field.size, uint64(s.consumed))
		}
		return matched
	}
	if s.peek() == EOF {
		return exhausted
	}
	if field.width == 0 && field.verb|0x20 == 'c' {
		field.width = 1
	}
	if field.width > 0 {
		s.end = s.consumed + field.width
	}
	switch {
	case !suppressed && target == nil, !s.convert(p, &field, target, allocate):
		return mismatch
	case suppressed:
		return matched
	}
	return assigned
}

func (s *scanner) literal(c int32) int {
	switch s.peek() {
	case c:
		s.advance()
		return matched
	case EOF:
		return exhausted
	}
	return mismatch
}

// convert reads a field, and stores it unless target is nil.
func (s *scanner) convert(p *parser, field *conversion, target unsafe.Pointer, allocate bool) bool {
	switch field.verb {
	case 'd', 'i', 'u', 'o', 'x', 'X', 'p':
		value, ok := s.integer(field.verb)
		if field.verb == 'p' {
			field.size = 8
		}
		if ok && target != nil {
			storeInteger(target, field.size, value)
		}
		return ok
	case 'e', 'E', 'f', 'F', 'g', 'G', 'a', 'A':
		return s.float(field.size, target)
	case 'c', 'C':
		return s.characters(field, target, allocate, &anyCharacter)
	case 's', 'S':
		return s.characters(field, target, allocate, &notSpace)
	case '[':
		var set characterSet
		return set.parse(s, p) && s.characters(field, target, allocate, &set)
	}
	return false
}

func (s *scanner) acceptWord(word string) bool {
	for i := range len(word) {
		if !s.accept(word[i]) {
			// glibc does not give back the character that spoils a word.
			if s.peek() != EOF {
				s.advance()
			}
			return false
		}
	}
	return true
}

// integer saturates at 64 bits, as strtol and strtoul do.
func (s *scanner) integer(verb byte) (value uint64, ok bool) {
	if verb == 'p' && s.accept('(') {
		return 0, s.acceptWord("nil)")
	}
	negative, base := s.acceptSign(), int32(10)
	switch verb {
	case 'o':
		base = 8
	case 'x', 'X', 'p':
		base = 16
	}
	if ok = s.accept('0'); ok && (verb == 'i' || base == 16) {
		if s.accept('x') {
			base = 16
		} else if verb == 'i' {
			base = 8
		}
	}
	var overflow uint64
	for digit := digitOf(s.peek()); digit < base; digit = digitOf(s.peek()) {
		high, low := bits.Mul64(value, uint64(base))
		sum, carry := bits.Add64(low, uint64(digit), 0)
		value, overflow, ok = sum, overflow|high|carry, true
		s.advance()
	}
	return libc.ClampInteger(value, overflow != 0, negative, verb == 'd' || verb == 'i'), ok
}

func (s *scanner) float(size byte, target unsafe.Pointer) bool {
	var buffer [64]byte
	text, ok := s.floatText(buffer[:0])
	if !ok || target == nil {
		return ok
	}
	switch text = append(text, 0); size {
	case longDouble:
		*(*cnum.Float80)(target) = libc.Strtold(text, nil)
	case 8:
		*(*float64)(target) = libc.Strtod(text, nil)
	default:
		*(*float32)(target) = libc.Strtof(text, nil)
	}
	return true
}

// floatText consumes what could become a number. Like glibc, it settles for
// the digits before an exponent that turns out to have none.
func (s *scanner) floatText(text []byte) (number []byte, ok bool) {
	if s.acceptSign() {
		text = append(text, '-')
	}
	if s.accept('n') {
		return append(text, "nan"...), s.acceptWord("an")
	}
	if s.accept('i') {
		return append(text, "inf"...), s.acceptWord("nf") && (!s.accept('i') || s.acceptWord("nity"))
	}
	base, exponentLetter, hasDigit := int32(10), byte('e'), s.accept('0')
	if text = append(text, '0'); hasDigit && s.consumed+1 < s.end && s.accept('x') {
		text, base, exponentLetter, hasDigit = append(text, 'x'), 16, 'p', false
	}
	pointed := false
	for c := s.peek(); digitOf(c) < base || c == '.' && !pointed; c = s.peek() {
		pointed, hasDigit = pointed || c == '.', hasDigit || c != '.'
		text = append(text, byte(c))
		s.advance()
	}
	if hasDigit && s.accept(exponentLetter) {
		if text = append(text, exponentLetter); s.acceptSign() {
			text = append(text, '-')
		}
		for ; digitOf(s.peek()) < 10; s.advance() {
			text = append(text, byte(s.peek()))
		}
	}
	return text, hasDigit || base == 16 && pointed
}

func (f *File) scan(orientation int32, format string, arguments []any) int32 {
	defer f.unlock(f.lock())
	if !f.beginRead(orientation) {
		return EOF
	}
	s := scanner{file: f, isWide: orientation == wideOriented}
	count := s.run(format, arguments)
	if s.hasAhead && s.ahead != EOF {
		f.pushBackWide(s.ahead)
	}
	return count
}

// Scanf reads Stdin by a C format.
func Scanf(format string, arguments ...any) int32 { return Stdin.scan(byteOriented, format, arguments) }

// Vscanf is Scanf with a va_list.
func Vscanf(format string, list *libc.VaList) int32 { return Scanf(format, list.Rest()...) }

// Fscanf reads a stream by a C format.
func Fscanf(f *File, format string, arguments ...any) int32 {
	return f.scan(byteOriented, format, arguments)
}

// Vfscanf is Fscanf with a va_list.
func Vfscanf(f *File, format string, list *libc.VaList) int32 {
	return Fscanf(f, format, list.Rest()...)
}

// Sscanf reads a string by a C format.
func Sscanf[S any](source S, format string, arguments ...any) int32 {
	s := scanner{text: libc.CharsOf(source)}
	return s.run(format, arguments)
}

// Vsscanf is Sscanf with a va_list.
func Vsscanf[S any](source S, format string, list *libc.VaList) int32 {
	return Sscanf(source, format, list.Rest()...)
}
