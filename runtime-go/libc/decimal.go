package libc

// The quick way to read a decimal number of up to 19 digits, in one pass and eight digits at a
// time. Whatever it declines goes through number.go.

import (
	"math"

	"cxgo-rs/runtime-go/cnum"
)

// maxShortDigits is how many digits always fit in a word.
const maxShortDigits = 19

// appendDigits reads the digits from index i on after those of value, and returns where they end.
// The value wraps around if there are too many.
func (c Chars) appendDigits(value uint64, i int) (extended uint64, end int) {
	for last := min(c.readable(), c.extent) - 8; i <= last; i += 8 {
		word := c.wordAt(i) ^ '0'*lowBits
		others := (word + (0x80-10)*lowBits | word) & highBits
		if others == 0 {
			value = value*1e8 + joinDigits(word)
			continue
		}
		count := firstByte(others)
		return value*cnum.PowerOfTen(count) + joinDigits(word<<8<<((56-8*count)&63)), i + count
	}
	for ; isDigit(c.At(i)); i++ {
		value = value*10 + uint64(c.At(i)-'0')
	}
	return value, i
}

// joinDigits joins neighbours three times over. The first digit is in the lowest byte.
func joinDigits(word uint64) uint64 {
	pairs := word * (10<<8 + 1) >> 8 & 0x00ff_00ff_00ff_00ff
	fours := pairs * (100<<16 + 1) >> 16 & 0x0000_ffff_0000_ffff
	return fours * (10000<<32 + 1) >> 32
}

// ShortInteger reads white space, a sign and up to 18 decimal digits, and returns where they end.
// That is 0 if there is no such number.
func (c Chars) ShortInteger() (value int64, end int) {
	start, negative := c.skipSign()
	magnitude, end := c.appendDigits(0, start)
	switch {
	case end == start || end-start >= maxShortDigits:
		return 0, 0
	case negative:
		return -int64(magnitude), end
	}
	return int64(magnitude), end
}

// ShortFloat is ShortInteger for a decimal number of moderate size, which it rounds to width bits.
// It declines one that is followed by an "x" or by an exponent without digits.
func (c Chars) ShortFloat(width int) (value float64, end int) {
	start, negative := c.skipSign()
	digits, end := c.appendDigits(0, start)
	count, scale := end-start, 0
	if c.At(end) == '.' {
		point := end + 1
		digits, end = c.appendDigits(digits, point)
		count, scale = count+end-point, point-end
	}
	if count == 0 || count > maxShortDigits && c.significantDigits(start, count) > maxShortDigits {
		return 0, 0
	}
	switch c.At(end) | 0x20 {
	case 'x':
		return 0, 0
	case 'e':
		sign, first := c.At(end+1), end+1
		if sign == '-' || sign == '+' {
			first++
		}
		var exponent uint64
		if exponent, end = c.appendDigits(0, first); end == first || end-first >= maxShortDigits {
			return 0, 0
		}
		if sign == '-' {
			exponent = -exponent
		}
		scale += int(exponent)
	}
	if max(scale, -scale) > cnum.MaxShortScale {
		return 0, 0
	}
	if significand, unit := cnum.FromDecimal(digits, scale); width == 64 {
		value = float64(significand) * unit
	} else if value = float64(float32(significand)) * unit; value > math.MaxFloat32 {
		return 0, 0
	}
	return math.Float64frombits(math.Float64bits(value) | uint64(BoolToInt(negative))<<63), end
}

// significantDigits leaves the leading zeros out of the count digits from index i on.
func (c Chars) significantDigits(i, count int) int {
	for ; count > 0 && (c.At(i) == '0' || c.At(i) == '.'); i++ {
		count -= int(BoolToInt(c.At(i) == '0'))
	}
	return count
}
