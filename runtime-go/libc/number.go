package libc

// Reading any number from text. This file finds where it ends; strconv and cnum round it.

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unsafe"

	"cxgo-rs/runtime-go/cnum"
)

// skipSign returns the index after any white space and sign.
func (c Chars) skipSign() (i int, negative bool) {
	for Isspace(int32(c.At(i))) != 0 {
		i++
	}
	if sign := c.At(i); sign == '-' || sign == '+' {
		return i + 1, sign == '-'
	}
	return i, false
}

func (c Chars) hasHexPrefix(i int) bool { return c.At(i) == '0' && c.At(i+1)|0x20 == 'x' }

func (c Chars) storeEnd(end **byte, length int) {
	if end != nil {
		StoreAddress(end, unsafe.Add(c.start, length))
	}
}

// parseInteger returns the bits of strtol's or strtoul's result.
func (c Chars) parseInteger(end **byte, base int32, signed bool) uint64 {
	if base < 0 || base == 1 || base > 36 {
		SetErrno(EINVAL)
		return 0
	}
	if base == 10 {
		if value, length := c.ShortInteger(); length > 0 {
			c.storeEnd(end, length)
			return uint64(value)
		}
	}
	i, negative := c.skipSign()
	switch {
	case (base == 0 || base == 16) && c.hasHexPrefix(i) && DigitValue(c.At(i+2)) < 16:
		base, i = 16, i+2
	case base == 0 && c.At(i) == '0':
		base = 8
	case base == 0:
		base = 10
	}
	var magnitude, overflow uint64
	length := 0
	for digit := DigitValue(c.At(i)); digit < base; digit = DigitValue(c.At(i)) {
		high, low := bits.Mul64(magnitude, uint64(base))
		sum, carry := bits.Add64(low, uint64(digit), 0)
		magnitude, overflow = sum, overflow|high|carry
		i++
		length = i
	}
	c.storeEnd(end, length)
	return ClampInteger(magnitude, overflow != 0, negative, signed)
}

// ClampInteger gives a magnitude its sign. Beyond a long's or unsigned long's
// range it sets errno and returns the nearest end.
func ClampInteger(magnitude uint64, overflowed, negative, signed bool) uint64 {
	limit := uint64(math.MaxUint64)
	if signed {
		if limit = math.MaxInt64; negative {
			limit++
		}
	}
	if overflowed || magnitude > limit {
		SetErrno(ERANGE)
		return limit
	}
	if negative {
		return -magnitude
	}
	return magnitude
}

// Strtol reads a signed integer. If end is not nil, s must be a plain pointer.
func Strtol[S any](s S, end **byte, base int32) int64 {
	return int64(CharsOf(s).parseInteger(end, base, true))
}

// Strtoul reads an unsigned integer.
func Strtoul[S any](s S, end **byte, base int32) uint64 {
	return CharsOf(s).parseInteger(end, base, false)
}

// Atoi reads a decimal int.
func Atoi[S any](s S) int32 { return int32(CharsOf(s).parseInteger(nil, 10, true)) }

// Atol reads a decimal long.
func Atol[S any](s S) int64 { return int64(CharsOf(s).parseInteger(nil, 10, true)) }

// Atof reads a double.
func Atof[S any](s S) float64 { return CharsOf(s).parseFloat(nil, 64) }

// Strtod reads a double.
func Strtod[S any](s S, end **byte) float64 { return CharsOf(s).parseFloat(end, 64) }

// Strtof reads a float.
func Strtof[S any](s S, end **byte) float32 { return float32(CharsOf(s).parseFloat(end, 32)) }

// Strtold reads a long double.
func Strtold[S any](s S, end **byte) cnum.Float80 { return CharsOf(s).parseFloat80(end) }

// floatLiteral is a floating-point number that is found but not yet rounded.
type floatLiteral struct {
	significand string // with its "0x"; empty for an infinity, a NaN or no number
	text        string // the significand and any exponent
	negative    bool
	hex         bool
	special     byte // 'i' for an infinity, 'n' for a NaN
	payload     uint64
}

func (c Chars) hasFolded(i int, word string) bool {
	return compareFolded(c.Skip(i).Limit(uint64(len(word))), CharsOf(word)) == 0
}

func (c Chars) scanFloat(end **byte) (literal floatLiteral) {
	start, negative := c.skipSign()
	i, base, exponentLetter := start, int32(10), byte('e')
	if c.hasHexPrefix(i) && (DigitValue(c.At(i+2)) < 16 || c.At(i+2) == '.' && DigitValue(c.At(i+3)) < 16) {
		i, base, exponentLetter = i+2, 16, 'p'
	}
	digits := 0
	for pointed := false; ; i++ {
		if b := c.At(i); DigitValue(b) < base {
			digits++
		} else if b == '.' && !pointed {
			pointed = true
		} else {
			break
		}
	}
	if digits == 0 {
		return c.scanSpecial(start, negative, end)
	}
	literal = floatLiteral{significand: c.Skip(start).prefix(i - start), negative: negative, hex: base == 16}
	if c.At(i)|0x20 == exponentLetter {
		next := i + 1
		if sign := c.At(next); sign == '+' || sign == '-' {
			next++
		}
		for ; isDigit(c.At(next)); next++ {
			i = next + 1
		}
	}
	literal.text = c.Skip(start).prefix(i - start)
	c.storeEnd(end, i)
	return literal
}

func (c Chars) scanSpecial(i int, negative bool, end **byte) floatLiteral {
	literal := floatLiteral{negative: negative, special: c.At(i) | 0x20}
	switch {
	case c.hasFolded(i, "infinity"):
		i += len("infinity")
	case c.hasFolded(i, "inf"):
		i += len("inf")
	case c.hasFolded(i, "nan"):
		if i += len("nan"); c.At(i) == '(' {
			closing := i + 1
			for DigitValue(c.At(closing)) < 36 || c.At(closing) == '_' {
				closing++
			}
			if c.At(closing) == ')' {
				literal.payload, i = NanPayload(c.prefix(closing)[i+1:]), closing+1
			}
		}
	default:
		literal, i = floatLiteral{}, 0
	}
	c.storeEnd(end, i)
	return literal
}

// NanPayload reads what follows "nan" in brackets, as strtoull does in base 0. Anything else counts as 0.
func NanPayload(text string) uint64 {
	base := 10
	if len(text) > 1 && text[0] == '0' {
		if base, text = 8, text[1:]; text[0]|0x20 == 'x' {
			base, text = 16, text[1:]
		}
	}
	payload, _ := strconv.ParseUint(text, base, 64)
	return payload
}

func (c Chars) parseFloat(end **byte, width int) (value float64) {
	if value, length := c.ShortFloat(width); length > 0 {
		c.storeEnd(end, length)
		return value
	}
	literal := c.scanFloat(end)
	switch {
	case literal.special == 'i':
		value = math.Inf(1)
	case literal.special == 'n':
		if width == 32 {
			literal.payload <<= 52 - 23
		}
		value = math.Float64frombits(0x7ff8<<48 | literal.payload&(1<<51-1))
	case literal.text != "":
		value = literal.round(width)
	}
	if literal.negative {
		return math.Copysign(value, -1)
	}
	return value
}

func (l *floatLiteral) round(width int) float64 {
	text, smallestNormal := l.text, 0x1p-1022
	if width == 32 {
		smallestNormal = 0x1p-126
	}
	const longSignificand = 700
	if l.hex && len(text) == len(l.significand) {
		text += "p0"
	} else if !l.hex && len(l.significand) > longSignificand {
		text = l.normalised()
	}
	value, err := strconv.ParseFloat(text, width)
	if err != nil {
		SetErrno(ERANGE)
	} else if value < smallestNormal && strings.TrimLeft(l.significand, "0.") != "" {
		// An underflow is an error only if it loses something.
		if exact, lost := cnum.ParseFloat80(text); lost || !exact.Eq(cnum.Float80FromFloat(value)) {
			SetErrno(ERANGE)
		}
	}
	return value
}

// normalised moves the point before the first digit that is not zero, because
// strconv misplaces a point or an exponent that is thousands of digits away.
func (l *floatLiteral) normalised() string {
	whole, fraction, _ := strings.Cut(l.significand, ".")
	digits := strings.TrimLeft(whole+fraction, "0")
	var exponent int64
	if len(l.text) > len(l.significand) {
		exponent, _ = strconv.ParseInt(l.text[len(l.significand)+1:], 10, 48)
	}
	return "0." + digits + "e" + strconv.Itoa(int(exponent)+len(digits)-len(fraction))
}

func (c Chars) parseFloat80(end **byte) (value cnum.Float80) {
	literal := c.scanFloat(end)
	switch {
	case literal.special == 'i':
		value = cnum.Float80FromFloat(math.Inf(1))
	case literal.special == 'n':
		value = cnum.Float80{Mantissa: 3<<62 | literal.payload, SignExponent: 0x7fff}
	case literal.text != "":
		var outOfRange bool
		if value, outOfRange = cnum.ParseFloat80(literal.text); outOfRange {
			SetErrno(ERANGE)
		}
	}
	if literal.negative {
		return value.Neg()
	}
	return value
}
