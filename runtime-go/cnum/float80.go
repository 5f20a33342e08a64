package cnum

// Each operation unpacks its operands to an exponent and a 64-bit mantissa with the top bit set,
// computes 128 bits of the result, the last of them sticky, and rounds once, to nearest even.

import (
	"math"
	"math/bits"
)

// Float80 is C's long double, laid out as the x87 stores it. Alignment pads it to 16 bytes; a
// padding field would keep it out of registers. Compare values with Eq, not ==.
type Float80 struct {
	Mantissa     uint64 // with an explicit integer bit
	SignExponent uint16
}

const (
	signBit     = 0x8000
	maxExponent = 0x7fff
	bias        = 16383
	integerBit  = 1 << 63
	quietBit    = 1 << 62
)

// invalid is the result of an invalid operation on x86: a NaN with its sign set.
var invalid = Float80{integerBit | quietBit, signBit | maxExponent}

func infinity(sign uint16) Float80 { return Float80{integerBit, sign | maxExponent} }

// Float80FromInt converts v exactly.
func Float80FromInt(v int64) Float80 {
	if v < 0 {
		return Float80FromUint(-uint64(v)).Neg()
	}
	return Float80FromUint(uint64(v))
}

// Float80FromUint converts v exactly.
func Float80FromUint(v uint64) Float80 {
	if v == 0 {
		return Float80{}
	}
	shift := bits.LeadingZeros64(v)
	return Float80{v << shift, uint16(bias + 63 - shift)}
}

// Float80FromFloat converts v exactly.
func Float80FromFloat(v float64) Float80 {
	raw := math.Float64bits(v)
	sign, exponent, fraction := uint16(raw>>48)&signBit, uint16(raw>>52)&0x7ff, raw<<12>>1
	switch {
	case exponent == 0:
		return normalize(sign, -1022, Uint128{0, fraction})
	case exponent != 0x7ff:
		return Float80{integerBit | fraction, sign | (exponent + bias - 1023)}
	case fraction == 0:
		return infinity(sign)
	}
	return Float80{integerBit | quietBit | fraction, sign | maxExponent}
}

// Float80FromScaled returns the long double nearest to mantissa × 2^exponent.
func Float80FromScaled(mantissa Uint128, exponent int32) Float80 {
	return normalize(0, min(max(exponent, -1<<20), 1<<20)+127, mantissa)
}

// Unpack gives a finite, non-zero a as ±mantissa × 2^(exponent-63), with mantissa's top bit set.
func (a Float80) Unpack() (mantissa uint64, exponent int32) {
	shift := bits.LeadingZeros64(a.Mantissa)
	return a.Mantissa << (shift & 63), int32(max(a.SignExponent&maxExponent, 1)) - bias - int32(shift)
}

// normalize rounds ±mantissa × 2^(exponent-127).
func normalize(sign uint16, exponent int32, mantissa Uint128) Float80 {
	if mantissa == (Uint128{}) {
		return Float80{0, sign}
	}
	shift := mantissa.leadingZeros()
	return round(sign, exponent-shift, mantissa.Shl(shift))
}

// round is normalize for a mantissa whose top bit is set.
func round(sign uint16, exponent int32, mantissa Uint128) Float80 {
	biased := exponent + bias
	if biased <= 0 {
		mantissa, biased = mantissa.shrSticky(1-biased), 0
	}
	_, up := bits.Add64(mantissa.Lo, 1<<63-1, mantissa.Hi&1)
	rounded, carry := bits.Add64(mantissa.Hi, 0, up)
	if carry != 0 || biased == 0 && rounded >= integerBit {
		rounded, biased = integerBit, biased+1
	}
	if biased >= maxExponent {
		return infinity(sign)
	}
	return Float80{rounded, sign | uint16(biased)}
}

func (a Float80) sign() uint16 { return a.SignExponent & signBit }

// unsupported reports an encoding that lacks its integer bit, which the x87 rejects as an operand.
func (a Float80) unsupported() bool {
	return a.Mantissa < integerBit && a.SignExponent&maxExponent != 0
}

// IsZero reports a == 0.
func (a Float80) IsZero() bool { return a.Mantissa == 0 && a.SignExponent&maxExponent == 0 }

// IsInf reports whether a is an infinity of either sign.
func (a Float80) IsInf() bool {
	return a.Mantissa == integerBit && a.SignExponent&maxExponent == maxExponent
}

// IsNaN reports a != a.
func (a Float80) IsNaN() bool { return !a.IsFinite() && !a.IsInf() }

// IsFinite reports whether a is neither infinite nor a NaN.
func (a Float80) IsFinite() bool {
	return a.SignExponent&maxExponent != maxExponent && !a.unsupported()
}

// IsNormal reports whether a is finite and neither zero nor subnormal.
func (a Float80) IsNormal() bool {
	return a.SignExponent&maxExponent-1 < maxExponent-1 && a.Mantissa >= integerBit
}

// Signbit reports whether a's sign is set.
func (a Float80) Signbit() bool { return a.SignExponent >= signBit }

// Neg returns -a.
func (a Float80) Neg() Float80 { return Float80{a.Mantissa, a.SignExponent ^ signBit} }

// Abs returns a without its sign.
func (a Float80) Abs() Float80 { return Float80{a.Mantissa, a.SignExponent &^ signBit} }

// Copysign returns a with b's sign.
func (a Float80) Copysign(b Float80) Float80 {
	return Float80{a.Mantissa, a.SignExponent&^signBit | b.sign()}
}

// propagate picks among NaN operands as the x87 does: the larger mantissa, then the positive one.
func propagate(a, b Float80) Float80 {
	if a.unsupported() || b.unsupported() {
		return invalid
	}
	if !a.IsNaN() || b.IsNaN() && (b.Mantissa > a.Mantissa || b.Mantissa == a.Mantissa && a.Signbit()) {
		a = b
	}
	return Float80{a.Mantissa | quietBit, a.SignExponent}
}

// Add returns a + b.
func (a Float80) Add(b Float80) Float80 {
	if !a.IsNormal() || !b.IsNormal() {
		switch {
		case a.IsNaN() || b.IsNaN():
			return propagate(a, b)
		case a.IsInf() && b == a.Neg():
			return invalid
		case a.IsZero() && b.IsZero():
			return Float80{0, a.sign() & b.sign()}
		case a.IsInf() || b.IsZero():
			return a
		case b.IsInf() || a.IsZero():
			return b
		}
	}
	large, exponent := a.Unpack()
	small, smallExponent := b.Unpack()
	sign := a.sign()
	if exponent < smallExponent || exponent == smallExponent && large < small {
		large, exponent, small, smallExponent, sign = small, smallExponent, large, exponent, b.sign()
	}
	// Both move down a bit, to leave room for the carry.
	x, y := Uint128{large << 63, large >> 1}, Uint128{0, small}.shrSticky(exponent-smallExponent+1)
	switch {
	case a.sign() == b.sign():
		return normalize(sign, exponent+1, x.Add(y))
	case x == y:
		return Float80{}
	}
	return normalize(sign, exponent+1, x.Sub(y))
}

// Sub returns a - b.
func (a Float80) Sub(b Float80) Float80 {
	if b.IsNaN() {
		return propagate(a, b)
	}
	return a.Add(b.Neg())
}

// Mul returns a * b.
func (a Float80) Mul(b Float80) Float80 {
	sign := a.sign() ^ b.sign()
	if !a.IsNormal() || !b.IsNormal() {
		zero, infinite := a.IsZero() || b.IsZero(), a.IsInf() || b.IsInf()
		switch {
		case a.IsNaN() || b.IsNaN():
			return propagate(a, b)
		case zero && infinite:
			return invalid
		case infinite:
			return infinity(sign)
		case zero:
			return Float80{0, sign}
		}
	}
	x, xExponent := a.Unpack()
	y, yExponent := b.Unpack()
	hi, lo := bits.Mul64(x, y)
	shift := int32(^hi >> 63)
	return round(sign, xExponent+yExponent+1-shift, Uint128{lo, hi}.Shl(shift))
}

// Div returns a / b.
func (a Float80) Div(b Float80) Float80 {
	sign := a.sign() ^ b.sign()
	if !a.IsNormal() || !b.IsNormal() {
		switch {
		case a.IsNaN() || b.IsNaN():
			return propagate(a, b)
		case a.IsInf() && b.IsInf() || a.IsZero() && b.IsZero():
			return invalid
		case a.IsInf() || b.IsZero():
			return infinity(sign)
		case a.IsZero() || b.IsInf():
			return Float80{0, sign}
		}
	}
	x, exponent := a.Unpack()
	y, yExponent := b.Unpack()
	dividend := Uint128{x << 63, x >> 1}
	if x < y {
		dividend, exponent = Uint128{0, x}, exponent-1
	}
	quotient, remainder := bits.Div64(dividend.Hi, dividend.Lo, y)
	// The remainder is never exactly half of y, so one comparison and a sticky bit settle the rounding.
	rest := min(remainder, 1)
	if remainder > y-remainder {
		rest |= 1 << 63
	}
	return round(sign, exponent-yExponent, Uint128{rest, quotient})
}

// rank maps the values that are no NaN onto integers of the same order.
func (a Float80) rank() Int128 {
	// The smallest normal exponent scales as the subnormal one does.
	return withSign(Uint128{a.Mantissa, uint64(max(a.SignExponent&maxExponent, 1) - 1)}, a.Signbit())
}

// Eq reports a == b.
func (a Float80) Eq(b Float80) bool { return a.rank() == b.rank() && !a.IsNaN() && !b.IsNaN() }

// Less reports a < b.
func (a Float80) Less(b Float80) bool { return a.rank().Less(b.rank()) && !a.IsNaN() && !b.IsNaN() }

// LessEq reports a <= b.
func (a Float80) LessEq(b Float80) bool { return a.rank().LessEq(b.rank()) && !a.IsNaN() && !b.IsNaN() }

// Greater reports whether a > b.
func (a Float80) Greater(b Float80) bool { return b.Less(a) }

// GreaterEq reports whether a >= b.
func (a Float80) GreaterEq(b Float80) bool { return b.LessEq(a) }

// format describes one of IEEE 754's narrower formats.
type format struct{ fractionBits, bias int32 }

var binary32, binary64 = format{23, 127}, format{52, 1023}

func (f format) infinity() uint64 { return uint64(2*f.bias+1) << f.fractionBits }

// round encodes mantissa × 2^(exponent-63), where mantissa's top bit is set.
func (f format) round(exponent int32, mantissa uint64) uint64 {
	if exponent > f.bias {
		return f.infinity()
	}
	biased := max(exponent+f.bias, 1)
	split := Uint128{0, mantissa}.shrSticky(63 - f.fractionBits + biased - (exponent + f.bias))
	_, up := bits.Add64(split.Lo, 1<<63-1, split.Hi&1)
	// The integer bit, and any carry out of the fraction, add to the exponent.
	return uint64(biased-1)<<f.fractionBits + split.Hi + up
}

func (a Float80) narrow(to format, width uint) uint64 {
	if a.IsNaN() {
		a = propagate(a, a)
	}
	sign := uint64(a.SignExponent>>15) << (width - 1)
	switch {
	case a.IsZero():
		return sign
	case !a.IsFinite():
		return sign | to.infinity() | a.Mantissa<<1>>(64-to.fractionBits)
	}
	mantissa, exponent := a.Unpack()
	return sign | to.round(exponent, mantissa)
}

// Float32 returns the float nearest to a.
func (a Float80) Float32() float32 { return math.Float32frombits(uint32(a.narrow(binary32, 32))) }

// Float64 returns the double nearest to a.
func (a Float80) Float64() float64 { return math.Float64frombits(a.narrow(binary64, 64)) }

// Int64 drops a's fraction. Out of range it gives the x87's answer, the lowest int64.
func (a Float80) Int64() int64 {
	exponent := int32(a.SignExponent&maxExponent) - bias
	if exponent >= 63 || a.unsupported() {
		return math.MinInt64
	}
	magnitude := int64(a.Mantissa >> (63 - exponent))
	if a.Signbit() {
		return -magnitude
	}
	return magnitude
}

// Uint64 drops a's fraction. Out of range it gives what gcc's code does.
func (a Float80) Uint64() uint64 {
	if limit := Float80FromUint(1 << 63); limit.LessEq(a) {
		return uint64(a.Sub(limit).Int64()) ^ 1<<63
	}
	return uint64(a.Int64())
}

// Int128 drops a's fraction. Out of range, where C leaves the result undefined, it wraps.
func (a Float80) Int128() Int128 {
	var magnitude Uint128
	switch shift := int32(a.SignExponent&maxExponent) - bias - 63; {
	case shift < 0:
		magnitude.Lo = a.Mantissa >> -shift
	case shift < 128:
		magnitude = Uint128{a.Mantissa, 0}.Shl(shift)
	}
	return withSign(magnitude, a.Signbit())
}

// Uint128 drops a's fraction. Out of range it wraps.
func (a Float80) Uint128() Uint128 { return Uint128(a.Int128()) }
