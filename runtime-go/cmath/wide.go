// Package cmath is C's <math.h>, <complex.h> and <fenv.h>, with glibc's special cases and errno.
//
// Each function that rounds is defined once, for all arguments, in a 128-bit software float (wide).
// The long double and complex forms are that definition. The double forms first try a fast path in
// pairs of doubles (pair), good to about 62 bits, and most float forms round the double's result.
// A function is named as in C, with a capital.
package cmath

import (
	"math"
	"math/bits"

	"cxgo-rs/runtime-go/cnum"
	"cxgo-rs/runtime-go/libc"
)

// wide is ±hi.lo × 2^(exponent-63) with hi's top bit set. If hi is 0, exponent tells a zero from an
// infinity and a NaN. Results are truncated, and the exponent never overflows in practice.
type wide struct {
	hi, lo   uint64
	exponent int32
	negative bool
}

const (
	zeroExponent = -1 << 28
	infExponent  = 1 << 28
	nanExponent  = infExponent + 1
)

var (
	zero = wide{exponent: zeroExponent}
	one  = wide{hi: 1 << 63}
	inf  = wide{exponent: infExponent}
	nan  = wide{exponent: nanExponent}
	// invalid is the NaN that x86 makes. glibc returns it for some domain errors, and nan for others.
	invalid = wide{exponent: nanExponent, negative: true}
)

func fromLong(x cnum.Float80) wide {
	switch {
	case x.IsZero():
		return zero.signed(x.Signbit())
	case x.IsInf():
		return inf.signed(x.Signbit())
	case x.IsNaN():
		return nan.signed(x.Signbit())
	}
	mantissa, exponent := x.Unpack()
	return wide{mantissa, 0, exponent, x.Signbit()}
}

func fromDouble(x float64) wide { return fromLong(cnum.Float80FromFloat(x)) }

func fromInt(n int) wide { return normalized(uint64(max(n, -n)), 0, 0, 63, n < 0) }

// normalized takes three words of mantissa, and keeps a trace of the third in the lowest bit.
func normalized(hi, lo, guard uint64, exponent int32, negative bool) wide {
	for hi == 0 {
		if lo|guard == 0 {
			return zero
		}
		hi, lo, guard, exponent = lo, guard, 0, exponent-64
	}
	shift := uint(bits.LeadingZeros64(hi))
	return wide{funnel(hi, lo, shift), funnel(lo, guard, shift) | min(guard<<shift, 1), exponent - int32(shift), negative}
}

// funnel returns the top word of hi.lo << shift, for a shift below 64.
func funnel(hi, lo uint64, shift uint) uint64 { return hi<<(shift&63) | lo>>1>>(^shift&63) }

func (a wide) mantissa() cnum.Uint128 { return cnum.Uint128{Lo: a.lo, Hi: a.hi} }

// long rounds a to nearest.
func (a wide) long() cnum.Float80 {
	var magnitude cnum.Float80
	switch {
	case a.isNaN():
		magnitude = cnum.Float80{Mantissa: 3 << 62, SignExponent: 0x7fff}
	case a.isInf():
		magnitude = cnum.Float80{Mantissa: 1 << 63, SignExponent: 0x7fff}
	default:
		magnitude = cnum.Float80FromScaled(a.mantissa(), a.exponent-127)
	}
	if a.negative {
		return magnitude.Neg()
	}
	return magnitude
}

// odd rounds a to odd, so that rounding it again to a narrower type gives the nearest value.
func (a wide) odd() cnum.Float80 {
	return wide{a.hi | min(a.lo, 1), 0, a.exponent, a.negative}.long()
}

func (a wide) double() float64 { return a.odd().Float64() }

func (a wide) isZero() bool   { return a.exponent == zeroExponent }
func (a wide) isInf() bool    { return a.exponent == infExponent }
func (a wide) isNaN() bool    { return a.exponent == nanExponent }
func (a wide) isFinite() bool { return a.exponent < infExponent }

// isSpecial reports a zero, an infinity or a NaN.
func (a wide) isSpecial() bool { return a.hi == 0 }

func (a wide) signed(negative bool) wide { return wide{a.hi, a.lo, a.exponent, negative} }
func (a wide) neg() wide                 { return a.signed(!a.negative) }
func (a wide) abs() wide                 { return a.signed(false) }

// scale returns a × 2^n.
func (a wide) scale(n int32) wide {
	if !a.isSpecial() {
		a.exponent += n
	}
	return a
}

// smaller reports |a| < |b|.
func (a wide) smaller(b wide) bool {
	return a.exponent < b.exponent || a.exponent == b.exponent && a.mantissa().Less(b.mantissa())
}

// integerKind tells whether a finite a of 64 bits is an integer, and an odd one.
func (a wide) integerKind() (integer, odd bool) {
	if a.exponent < 0 || a.exponent > 63 {
		return a.isZero() || a.exponent > 63, false
	}
	units := a.hi << a.exponent
	return units<<1 == 0, units == 1<<63
}

// nearestInt needs |a| < 2^62.
func (a wide) nearestInt() int {
	n := int((a.hi>>(62-a.exponent) + 1) >> 1)
	if a.negative {
		return -n
	}
	return n
}

// specialResult answers an operation that has a special operand, given the operands' own NaNs.
func specialResult(a, b wide, isInvalid bool, otherwise wide) wide {
	switch {
	case a.isNaN():
		return a
	case b.isNaN():
		return b
	case isInvalid:
		return invalid
	}
	return otherwise
}

func (a wide) add(b wide) wide {
	if a.smaller(b) {
		a, b = b, a
	}
	if a.isSpecial() || b.isSpecial() {
		return specialResult(a, b, a.isInf() && b == a.neg(), a.signed(a.negative && (b.negative || !a.isZero())))
	}
	hi, lo, guard := b.hi, b.lo, uint64(0)
	distance := uint(min(a.exponent-b.exponent, 192))
	for ; distance >= 64; distance -= 64 {
		hi, lo, guard = 0, hi, lo|min(guard, 1)
	}
	if distance != 0 {
		shift := 64 - distance
		hi, lo, guard = hi>>distance, funnel(hi, lo, shift), funnel(lo, guard, shift)|min(guard<<shift, 1)
	}
	var carry uint64
	if a.negative != b.negative {
		guard, carry = bits.Sub64(0, guard, 0)
		lo, carry = bits.Sub64(a.lo, lo, carry)
		return normalized(a.hi-hi-carry, lo, guard, a.exponent, a.negative)
	}
	lo, carry = bits.Add64(a.lo, lo, 0)
	hi, carry = bits.Add64(a.hi, hi, carry)
	if carry != 0 {
		return normalized(carry, hi, lo|min(guard, 1), a.exponent+64, a.negative)
	}
	return wide{hi, lo | min(guard, 1), a.exponent, a.negative}
}

func (a wide) sub(b wide) wide { return a.add(b.neg()) }

// mulHigh returns the top three words of a × b, leaving out the product of the low words.
func mulHigh(a, b cnum.Uint128) (top cnum.Uint128, guard uint64) {
	hi, lo := bits.Mul64(a.Hi, b.Hi)
	middle1, guard1 := bits.Mul64(a.Hi, b.Lo)
	middle2, guard2 := bits.Mul64(a.Lo, b.Hi)
	guard, carry := bits.Add64(guard1, guard2, 0)
	lo, carry = bits.Add64(lo, middle1, carry)
	return cnum.Uint128{Lo: lo, Hi: hi + carry}.Add(cnum.Uint128{Lo: middle2}), guard
}

// mul is exact for operands of 64 bits.
func (a wide) mul(b wide) wide {
	negative := a.negative != b.negative
	if a.isSpecial() || b.isSpecial() {
		if a.isZero() || b.isZero() {
			return specialResult(a, b, a.isInf() || b.isInf(), zero.signed(negative))
		}
		return specialResult(a, b, false, inf.signed(negative))
	}
	top, guard := mulHigh(a.mantissa(), b.mantissa())
	shift := uint(^top.Hi >> 63)
	return wide{funnel(top.Hi, top.Lo, shift), funnel(top.Lo, guard, shift), a.exponent + b.exponent + 1 - int32(shift), negative}
}

func (a wide) square() wide { return a.mul(a) }

// roughDiv is good to 62 bits.
func (a wide) roughDiv(b wide) wide {
	quotient, _ := bits.Div64(a.hi>>1, a.hi<<63|a.lo>>1, b.hi)
	return normalized(quotient, 0, 0, a.exponent-b.exponent, a.negative != b.negative)
}

func (a wide) div(b wide) wide {
	if a.isSpecial() || b.isSpecial() {
		result := zero
		if a.isInf() || b.isZero() {
			result = inf
		}
		return specialResult(a, b, a.exponent == b.exponent, result.signed(a.negative != b.negative))
	}
	quotient := a.roughDiv(b)
	return quotient.add(a.sub(quotient.mul(b)).roughDiv(b))
}

func (a wide) sqrt() wide {
	if a.negative && !a.isZero() {
		return specialResult(a, a, true, a)
	}
	if a.isSpecial() {
		return a
	}
	half := a.exponent >> 1
	root := fromDouble(math.Sqrt(a.scale(-2 * half).double())).scale(half)
	for range 2 {
		root = root.add(a.sub(root.square()).roughDiv(root).scale(-1))
	}
	return root
}

// series sums coefficients[step×i] × x^i for the first terms values of i. The coefficients have 127
// bits of fraction. It needs |x| < 1, terms that shrink, and a sum below 2.
func series(x wide, coefficients []cnum.Uint128, step, terms int) wide {
	var fraction cnum.Uint128
	if x.exponent >= -128 {
		fraction = x.mantissa().Shr(-1 - x.exponent)
	}
	var sum cnum.Uint128
	for i := step * (terms - 1); i >= 0; i -= step {
		sum, _ = mulHigh(sum, fraction)
		if x.negative {
			sum = sum.Neg()
		}
		sum = coefficients[i].Add(sum)
	}
	return normalized(sum.Hi, sum.Lo, 0, 0, false)
}

// report sets errno for an exact result that rounded to zero or to an infinity, or is a NaN.
func report(exact wide, vanishedOrInfinite, finiteArguments bool) {
	if exact.isNaN() {
		libc.SetErrno(libc.EDOM)
	} else if vanishedOrInfinite && finiteArguments && !exact.isZero() {
		libc.SetErrno(libc.ERANGE)
	}
}

func (a wide) doubleResult(finiteArguments bool) float64 {
	result := a.double()
	report(a, result == 0 || math.IsInf(result, 0), finiteArguments)
	return result
}

func (a wide) longResult(finiteArguments bool) cnum.Float80 {
	result := a.long()
	report(a, result.IsZero() || result.IsInf(), finiteArguments)
	return result
}

// The four functions below apply a wide definition as C does: a NaN argument that leads to a NaN
// comes back with its payload, and other results set errno.

func viaDouble(f func(wide) wide, x float64) float64 {
	if x != x {
		return x + x
	}
	return f(fromDouble(x)).doubleResult(finite(x))
}

func viaLong(f func(wide) wide, x cnum.Float80) cnum.Float80 {
	if x.IsNaN() {
		return x.Add(x)
	}
	return f(fromLong(x)).longResult(x.IsFinite())
}

func viaDouble2(f func(wide, wide) wide, x, y float64) float64 {
	result := f(fromDouble(x), fromDouble(y))
	if result.isNaN() && (x != x || y != y) {
		return x + y
	}
	return result.doubleResult(finite(x) && finite(y))
}

func viaLong2(f func(wide, wide) wide, x, y cnum.Float80) cnum.Float80 {
	result := f(fromLong(x), fromLong(y))
	if result.isNaN() && (x.IsNaN() || y.IsNaN()) {
		return x.Add(y)
	}
	return result.longResult(x.IsFinite() && y.IsFinite())
}

func finite(x float64) bool { return x-x == 0 }

// narrow rounds a double result to a float, and reports leaving the float's range.
func narrow(x float64) float32 {
	result := float32(x)
	if result == 0 && x != 0 || result-result != 0 && finite(x) {
		libc.SetErrno(libc.ERANGE)
	}
	return result
}
