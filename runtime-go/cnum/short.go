package cnum

// Exact conversion between binary and decimal for the numbers that programs mostly hold: those of
// up to 19 digits, scaled by a power of ten whose odd part fits in one word. One multiplication or
// division in 128 bits then loses nothing. The rest are left to strconv and text.go.

import (
	"math"
	"math/bits"
)

// MaxShortScale is the highest n for which 5^n fits in a word.
const MaxShortScale = 27

var powersOfFive = [MaxShortScale + 1]uint64{
	1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625,
	1220703125, 6103515625, 30517578125, 152587890625, 762939453125, 3814697265625, 19073486328125,
	95367431640625, 476837158203125, 2384185791015625, 11920928955078125, 59604644775390625,
	298023223876953125, 1490116119384765625, 7450580596923828125,
}

// PowerOfTen needs 0 <= n <= 19.
func PowerOfTen(n int) uint64 { return powersOfFive[n] << (n & 63) }

// leftAligned returns n as mantissa × 2^-shift, with the mantissa's top bit set.
func leftAligned(n uint64) (mantissa uint64, shift int) {
	shift = bits.LeadingZeros64(n)
	return n << (shift & 63), shift
}

// FromDecimal returns digits × 10^scale as significand × unit, for |scale| <= MaxShortScale. The
// significand is rounded to odd, so converting it to a float or a double rounds as if only once.
func FromDecimal(digits uint64, scale int) (significand int64, unit float64) {
	number, numberShift := leftAligned(digits)
	factor, factorShift := leftAligned(powersOfFive[max(scale, -scale)])
	var whole, rest uint64
	exponent := scale - numberShift
	if scale >= 0 {
		whole, rest = bits.Mul64(number, factor)
		whole, rest, exponent = whole>>1, rest|whole&1, exponent-factorShift+65
	} else {
		whole, rest = bits.Div64(number>>2, number<<62, factor)
		exponent += factorShift - 62
	}
	return int64(whole | min(rest, 1)), math.Float64frombits(uint64(exponent+1023) << 52)
}

// ToDecimal rounds x × 10^scale to an integer, with ties to even. x is finite and not negative.
// It fails for a scale outside 0 to MaxShortScale, and may fail for a result from 2^62 on.
func ToDecimal(x float64, scale int) (digits uint64, ok bool) {
	if uint(scale) > MaxShortScale {
		return 0, false
	}
	// Zero and the subnormal numbers are read as a little larger, and still round to zero.
	raw := math.Float64bits(x)
	factor, factorShift := leftAligned(powersOfFive[scale])
	high, low := bits.Mul64(raw<<11|1<<63, factor)
	switch fractionBits := uint(1022 - int(raw>>52) + factorShift - scale); {
	case fractionBits-1 < 63:
		fraction := high<<(-fractionBits&63) | min(low, 1)
		digits = high >> (fractionBits & 63)
		_, up := bits.Add64(fraction, 1<<63-1, digits&1)
		return digits + up, true
	case fractionBits == 64 && (high > 1<<63 || high == 1<<63 && low != 0):
		return 1, true
	default:
		return 0, int(fractionBits) > 0
	}
}
