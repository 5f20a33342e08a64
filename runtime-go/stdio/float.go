package stdio

// printf's floating-point conversions. strconv and cnum produce correctly
// rounded digits; this file lays them out as C does (C11 7.21.6.1).

import (
	"bytes"
	"math"
	"math/bits"
	"strconv"

	"cxgo-rs/runtime-go/cnum"
	"cxgo-rs/runtime-go/libc"
)

// magnitude is a finite double or long double without its sign.
type magnitude struct {
	double   float64
	extended cnum.Float80
	isLong   bool
}

// exactDigits is more than any long double has, so further digits are zeros.
const exactDigits = 17000

const defaultPrecision = 6

func (f *formatter) float(c *conversion, argument any) {
	var value magnitude
	var negative, infinite, nan bool
	if c.size == longDouble {
		x := libc.ArgumentAs[cnum.Float80](argument)
		value, negative, infinite, nan = magnitude{extended: x.Abs(), isLong: true}, x.Signbit(), x.IsInf(), x.IsNaN()
	} else {
		x := math.Float64frombits(libc.ArgumentBits(argument))
		value, negative, infinite, nan = magnitude{double: math.Abs(x)}, math.Signbit(x), math.IsInf(x, 0), x != x
	}
	var buffer [64]byte
	var text []byte
	verb, precision, keepPoint := c.verb|0x20, min(c.precision, exactDigits), c.flags&flagAlternate != 0
	if precision < 0 && verb != 'a' {
		precision = defaultPrecision
	}
	extraZeros := max(c.precision-exactDigits, 0)
	switch {
	case infinite || nan:
		if text = append(buffer[:0], "inf"...); nan {
			text = append(buffer[:0], "nan"...)
		}
		c.flags, keepPoint, extraZeros = c.flags&^flagZero, false, 0
	case verb == 'g':
		if text = value.appendGeneral(buffer[:0], max(precision, 1), keepPoint); !keepPoint {
			extraZeros = 0
		}
	default:
		text = value.appendDigits(buffer[:0], verb, precision)
	}
	significand, exponent := splitExponent(text, verb)
	point := ""
	if keepPoint && bytes.IndexByte(significand, '.') < 0 {
		point = "."
	}
	if c.verb != verb {
		for i, b := range text {
			text[i] = byte(libc.Toupper(int32(b)))
		}
	}
	padding := f.open(c, c.sign(negative, verb == 'a' && !infinite && !nan), 0, len(text)+len(point)+extraZeros)
	f.putBytes(significand)
	f.put(point)
	f.repeat(zeros, extraZeros)
	f.putBytes(exponent)
	f.repeat(spaces, padding)
}

func splitExponent(text []byte, verb byte) (significand, exponent []byte) {
	letter := byte('e')
	if verb == 'a' {
		letter = 'p'
	}
	if i := bytes.IndexByte(text, letter); i >= 0 {
		return text[:i], text[i:]
	}
	return text, nil
}

// appendDigits formats by 'e', 'f' or 'a', the last without its "0x".
func (m *magnitude) appendDigits(text []byte, verb byte, precision int) []byte {
	switch {
	case m.isLong:
		return bytes.TrimPrefix(cnum.AppendFloat80(text, m.extended, verb, precision), []byte("0x"))
	case verb == 'a':
		return appendHexDouble(text, m.double, precision)
	}
	return strconv.AppendFloat(text, m.double, verb, precision, 64)
}

// appendGeneral rounds once, by 'e', and moves the point if the exponent is moderate.
func (m *magnitude) appendGeneral(text []byte, digits int, keepZeros bool) []byte {
	var buffer [64]byte
	significand, suffix := splitExponent(m.appendDigits(buffer[:0], 'e', digits-1), 'e')
	exponent := int(libc.Atoi(string(suffix[1:])))
	first, rest := significand[0], significand[min(2, len(significand)):]
	switch {
	case exponent < -4 || exponent >= digits:
		text = append(append(text, first, '.'), rest...)
	case exponent < 0:
		text, suffix = append(append(append(text, "0.000"[:1-exponent]...), first), rest...), nil
	default:
		text, suffix = append(append(append(append(text, first), rest[:exponent]...), '.'), rest[exponent:]...), nil
	}
	for !keepZeros && text[len(text)-1] == '0' {
		text = text[:len(text)-1]
	}
	if text[len(text)-1] == '.' {
		text = text[:len(text)-1]
	}
	return append(text, suffix...)
}

// appendHexDouble does not renormalise, as glibc does not: the first digit is 0
// for a subnormal, and 2 when rounding carries.
func appendHexDouble(text []byte, value float64, precision int) []byte {
	const fractionBits, fractionDigits, bias = 52, 13, 1023
	mantissa, exponent := math.Float64bits(value)&(1<<fractionBits-1), int(math.Float64bits(value)>>fractionBits)
	if exponent > 0 {
		mantissa |= 1 << fractionBits
	}
	if value != 0 {
		exponent = max(exponent, 1) - bias
	}
	if precision < 0 {
		precision = max(fractionDigits-bits.TrailingZeros64(mantissa)/4, 0)
	}
	if dropped := 4 * (fractionDigits - precision); dropped > 0 {
		mantissa += 1<<(dropped-1) - 1 + mantissa>>dropped&1
	}
	text = append(text, '0'+byte(mantissa>>fractionBits))
	if precision > 0 {
		text = append(text, '.')
	}
	for range precision {
		mantissa <<= 4
		text = append(text, "0123456789abcdef"[mantissa>>fractionBits&0xf])
	}
	if text = append(text, 'p'); exponent >= 0 {
		text = append(text, '+')
	}
	return strconv.AppendInt(text, int64(exponent), 10)
}
