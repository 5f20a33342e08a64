package stdio

// The quick way to write decimal numbers: from the right end of a buffer, eight digits at a time.
// Floating-point numbers that it declines go through float.go.

import (
	"math"
	"math/bits"
	"unsafe"

	"cxgo-rs/runtime-go/cnum"
)

// numeral has room for a sign, a point, 28 digits and an exponent, or for 64 binary digits.
type numeral [64]byte

// digitsEnd leaves room for an exponent.
const digitsEnd = len(numeral{}) - 8

const zeroDigits = 0x3030_3030_3030_3030

// splitDigits halves a number below 10^8 three times over. The first digit is in the lowest byte.
func splitDigits(value uint64) uint64 {
	high := value / 10000
	fours := high | (value-high*10000)<<32
	high = fours * 5243 >> 19 & 0x7f_0000_007f // 5243 / 2^19 is just above 1/100
	pairs := high | (fours-high*100)<<16
	high = pairs * 103 >> 10 & 0xf_000f_000f_000f // and 103 / 2^10 above 1/10
	return high | (pairs-high*10)<<8
}

func (n *numeral) setWord(at int, word uint64) { *(*uint64)(unsafe.Pointer(&n[at])) = word }

// setDigits writes value before end, and returns where it starts. Zero has no digits.
func (n *numeral) setDigits(value uint64, end int) (start int) {
	for ; value >= 1e8; value, end = value/1e8, end-8 {
		n.setWord(end-8, splitDigits(value%1e8)|zeroDigits)
	}
	digits := splitDigits(value)
	n.setWord(end-8, digits|zeroDigits)
	return end - 8 + bits.TrailingZeros64(digits)>>3
}

// setFloat writes a finite x that is not negative by 'e', 'f' or 'g'. The range is empty if it declines.
func (n *numeral) setFloat(x float64, verb byte, precision int) (start, end int) {
	const maxSignificant = 18
	var digits uint64
	var ok bool
	places, exponent, hasExponent := precision, 0, verb == 'e'
	if verb == 'g' {
		places = max(precision-1, 0)
	}
	if verb == 'f' || x == 0 {
		digits, ok = cnum.ToDecimal(x, places)
	} else if places < maxSignificant {
		// 1233 / 2^12 is log10(2), so the exponent is right or one too low.
		exponent = (int(math.Float64bits(x)>>52) - 1023) * 1233 >> 12
		if digits, ok = cnum.ToDecimal(x, places-exponent); digits >= cnum.PowerOfTen(places+1) {
			exponent++
			digits, ok = cnum.ToDecimal(x, places-exponent)
		}
		// The scale is not negative, so the exponent is below the precision.
		if hasExponent = hasExponent || exponent < -4; !hasExponent {
			places -= exponent
		}
	}
	if !ok {
		return 0, 0
	}
	for at := digitsEnd - 32; at < digitsEnd; at += 8 {
		n.setWord(at, zeroDigits)
	}
	point := digitsEnd - places - 1
	start, end = min(n.setDigits(digits, digitsEnd), point)-1, digitsEnd
	for i := start; i < point; i++ {
		n[i] = n[i+1]
	}
	n[point] = '.'
	for verb == 'g' && n[end-1] == '0' {
		end--
	}
	if end == point+1 {
		end--
	}
	if hasExponent {
		sign := byte('+')
		if exponent < 0 {
			sign, exponent = '-', -exponent
		}
		*(*[4]byte)(n[end:]) = [4]byte{'e', sign, '0' + byte(exponent/10), '0' + byte(exponent%10)}
		end += 4
	}
	return start, end
}

// shortFloat writes a double, unless its size or its conversion is unusual.
func (f *formatter) shortFloat(c *conversion, x float64) bool {
	if c.flags&flagAlternate != 0 || c.verb < 'e' || x-x != 0 {
		return false
	}
	precision := c.precision
	if precision < 0 {
		precision = defaultPrecision
	}
	var text numeral
	start, end := text.setFloat(math.Abs(x), c.verb, precision)
	if start != end {
		f.signed(c, &text, start, end, math.Signbit(x))
	}
	return start != end
}

// signed writes the digits of a decimal number with their sign, within the width.
func (f *formatter) signed(c *conversion, text *numeral, start, end int, negative bool) {
	if c.flags&(flagPlus|flagSpace) == 0 && c.width <= end-start {
		text[start-1] = '-'
		f.putBytes(text[start-int(flag(negative)) : end])
		return
	}
	padding := f.open(c, c.sign(negative, false), 0, end-start)
	f.putBytes(text[start:end])
	f.repeat(spaces, padding)
}
