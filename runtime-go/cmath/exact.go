package cmath

// Functions whose results are exact or rounded once by definition. Most work on long doubles, which
// hold every float and double.

import (
	"math"
	"math/bits"

	"cxgo-rs/runtime-go/cnum"
	"cxgo-rs/runtime-go/libc"
)

func long(x float64) cnum.Float80 { return cnum.Float80FromFloat(x) }

// toInteger rounds x's magnitude down, or up where away says so, given the fraction as 64 bits.
func toInteger(x cnum.Float80, away func(whole, fraction uint64) bool) cnum.Float80 {
	mantissa, exponent := x.Unpack()
	switch {
	case x.IsNaN():
		return x.Add(x)
	case x.IsZero() || exponent >= 63:
		return x
	}
	split := cnum.Uint128{Hi: mantissa}.Shr(63 - max(exponent, -2))
	if split.Lo != 0 && away(split.Hi, split.Lo) {
		split.Hi++
	}
	return cnum.Float80FromUint(split.Hi).Copysign(x)
}

const half = 1 << 63

func Truncl(x cnum.Float80) cnum.Float80 {
	return toInteger(x, func(_, _ uint64) bool { return false })
}

func Floorl(x cnum.Float80) cnum.Float80 {
	return toInteger(x, func(_, _ uint64) bool { return x.Signbit() })
}

func Ceill(x cnum.Float80) cnum.Float80 {
	return toInteger(x, func(_, _ uint64) bool { return !x.Signbit() })
}

func Roundl(x cnum.Float80) cnum.Float80 {
	return toInteger(x, func(_, fraction uint64) bool { return fraction >= half })
}

func Rintl(x cnum.Float80) cnum.Float80 {
	return toInteger(x, func(whole, fraction uint64) bool { return fraction > half-whole&1 })
}

// toInt64 gives x86's answer out of range, on every target.
func toInt64(x float64) int64 {
	if math.Abs(x) < 1<<63 {
		return int64(x)
	}
	return math.MinInt64
}

func Lrint(x float64) int64        { return toInt64(math.RoundToEven(x)) }
func Lrintf(x float32) int64       { return Lrint(float64(x)) }
func Lrintl(x cnum.Float80) int64  { return Rintl(x).Int64() }
func Lround(x float64) int64       { return toInt64(math.Round(x)) }
func Lroundf(x float32) int64      { return Lround(float64(x)) }
func Lroundl(x cnum.Float80) int64 { return Roundl(x).Int64() }

func Modf(x float64, whole *float64) float64 {
	*whole = math.Trunc(x)
	if *whole == x {
		return math.Copysign(0, x)
	}
	return x - *whole
}

func Modff(x float32, whole *float32) float32 {
	*whole = Truncf(x)
	return float32(Modf(float64(x), new(float64)))
}

func Modfl(x cnum.Float80, whole *cnum.Float80) cnum.Float80 {
	*whole = Truncl(x)
	if whole.Eq(x) {
		return cnum.Float80{}.Copysign(x)
	}
	return x.Sub(*whole)
}

func Frexp(x float64, exponent *int32) float64 {
	fraction, power := math.Frexp(x)
	*exponent = int32(power)
	return fraction
}

func Frexpf(x float32, exponent *int32) float32 { return float32(Frexp(float64(x), exponent)) }

func Frexpl(x cnum.Float80, exponent *int32) cnum.Float80 {
	*exponent = 0
	if exact := fromLong(x); !exact.isSpecial() {
		*exponent = exact.exponent + 1
	}
	return Ldexpl(x, -*exponent)
}

func scaledBy(n int64) func(wide) wide {
	return func(x wide) wide { return x.scale(int32(min(max(n, -1<<20), 1<<20))) }
}

func Scalbln(x float64, n int64) float64 {
	if -1022 <= n && n <= 1023 {
		if result := float64(x * powerOfTwo(int(n))); result != 0 && finite(result) {
			return result
		}
	}
	return viaDouble(scaledBy(n), x)
}

func Scalblnf(x float32, n int64) float32           { return narrow(Scalbln(float64(x), n)) }
func Scalblnl(x cnum.Float80, n int64) cnum.Float80 { return viaLong(scaledBy(n), x) }
func Ldexp(x float64, n int32) float64              { return Scalbln(x, int64(n)) }
func Ldexpf(x float32, n int32) float32             { return Scalblnf(x, int64(n)) }
func Ldexpl(x cnum.Float80, n int32) cnum.Float80   { return Scalblnl(x, int64(n)) }

// Scalb takes its exponent as a double, which must be whole or infinite.
func Scalb(x, n float64) float64 {
	switch {
	case x != x || n != n:
		return x + n
	case n != math.Trunc(n), x == 0 && math.IsInf(n, 1), math.IsInf(x, 0) && math.IsInf(n, -1):
		libc.SetErrno(libc.EDOM)
		return math.NaN()
	}
	return Scalbln(x, int64(min(max(n, -1<<20), 1<<20)))
}

func Scalbf(x, n float32) float32 { return narrow(Scalb(float64(x), float64(n))) }

func Ilogb(x float64) int32  { return Ilogbl(long(x)) }
func Ilogbf(x float32) int32 { return Ilogb(float64(x)) }

func Ilogbl(x cnum.Float80) int32 {
	if exact := fromLong(x); !exact.isSpecial() {
		return exact.exponent
	}
	libc.SetErrno(libc.EDOM)
	if x.IsInf() {
		return math.MaxInt32
	}
	return math.MinInt32
}

func Logb(x float64) float64 { return Logbl(long(x)).Float64() }

func Logbl(x cnum.Float80) cnum.Float80 {
	switch {
	case x.IsZero():
		return inf.neg().long()
	case !x.IsFinite():
		return x.Mul(x)
	}
	return cnum.Float80FromInt(int64(Ilogbl(x)))
}

func Significand(x float64) float64 { return Ldexp(x, -Ilogb(x)) }

func Significandl(x cnum.Float80) cnum.Float80 { return Ldexpl(Frexpl(x, new(int32)), 1) }

// divide returns x - n×y for the quotient n rounded toward zero, and n's lowest bits without sign.
func divide(x, y cnum.Float80) (remainder cnum.Float80, quotient uint64) {
	switch {
	case x.IsNaN() || y.IsNaN():
		return x.Add(y), 0
	case x.IsInf() || y.IsZero():
		return invalid.long(), 0
	case x.Abs().Less(y.Abs()):
		return x, 0
	}
	rest, exponent := x.Unpack()
	divisor, divisorExponent := y.Unpack()
	for left := exponent - divisorExponent; left >= 0; left -= 63 {
		shift := min(left, 63)
		shifted := cnum.Uint128{Lo: rest}.Shl(shift)
		var digits uint64
		digits, rest = bits.Div64(shifted.Hi, shifted.Lo, divisor)
		quotient = quotient<<shift + digits
	}
	return cnum.Float80FromScaled(cnum.Uint128{Lo: rest}, divisorExponent-63).Copysign(x), quotient
}

// reportRemainder sets errno where a remainder is undefined. glibc's remquo does not.
func reportRemainder(remainder, x, y cnum.Float80) cnum.Float80 {
	if remainder.IsNaN() && !x.IsNaN() && !y.IsNaN() {
		libc.SetErrno(libc.EDOM)
	}
	return remainder
}

func Fmodl(x, y cnum.Float80) cnum.Float80 {
	remainder, _ := divide(x, y)
	return reportRemainder(remainder, x, y)
}

func Fmod(x, y float64) float64 {
	// Most values that are wrapped into a range lie in it already. This much is inlined.
	if x < y && -x < y {
		return x
	}
	return truncatedRemainder(x, y)
}

func truncatedRemainder(x, y float64) float64 {
	// Small whole numbers need no rounding. An operand that is out of range differs from whatever it converts to.
	if a, b := uint32(int64(x)), uint32(int64(y)); a != 0 && b != 0 && float64(a) == x && float64(b) == y {
		return float64(a % b)
	}
	// The rounded quotient is right or one too large, which would show in the remainder's sign.
	if quotient := math.Trunc(x / y); math.Abs(quotient) < 1<<52 {
		if remainder := math.FMA(-quotient, y, x); remainder == 0 || remainder > 0 && x > 0 || remainder < 0 && x < 0 {
			return math.Copysign(remainder, x)
		}
	}
	return Fmodl(long(x), long(y)).Float64()
}

// Remquol gives the quotient's sign and lowest three bits, which rounding up may carry to 8.
func Remquol(x, y cnum.Float80, quotient *int32) cnum.Float80 {
	remainder, low := divide(x, y)
	if remainder.IsNaN() {
		return remainder
	}
	*quotient = int32(low & 7)
	if other := remainder.Sub(y.Copysign(x)); other.Abs().Less(remainder.Abs()) || other.Neg().Eq(remainder) && low&1 != 0 {
		remainder = other
		*quotient++
	}
	if x.Signbit() != y.Signbit() {
		*quotient = -*quotient
	}
	return remainder
}

func Remquo(x, y float64, quotient *int32) float64 {
	return Remquol(long(x), long(y), quotient).Float64()
}

func Remquof(x, y float32, quotient *int32) float32 {
	return float32(Remquo(float64(x), float64(y), quotient))
}

func Remainder(x, y float64) float64 { return Remainderl(long(x), long(y)).Float64() }

func Remainderl(x, y cnum.Float80) cnum.Float80 {
	return reportRemainder(Remquol(x, y, new(int32)), x, y)
}

// stepToward returns the encoding after raw, that of x, in the direction of y.
func stepToward(raw uint64, x, y cnum.Float80, signBit, smallestNormal, infinity uint64) uint64 {
	switch {
	case x.IsZero() && y.Signbit():
		return signBit | 1
	case x.IsZero():
		return 1
	case x.Less(y) != x.Signbit():
		raw++
	default:
		raw--
	}
	if size := raw &^ signBit; size < smallestNormal || size == infinity {
		libc.SetErrno(libc.ERANGE)
	}
	return raw
}

func ordered(x, y cnum.Float80) bool { return x.Less(y) || y.Less(x) }

func Nexttoward(x float64, y cnum.Float80) float64 {
	if !ordered(long(x), y) {
		return Nextafterl(long(x), y).Float64()
	}
	return math.Float64frombits(stepToward(math.Float64bits(x), long(x), y, 1<<63, 1<<52, 0x7ff<<52))
}

func Nexttowardf(x float32, y cnum.Float80) float32 {
	exact := long(float64(x))
	if !ordered(exact, y) {
		return Nextafterl(exact, y).Float32()
	}
	return math.Float32frombits(uint32(stepToward(uint64(math.Float32bits(x)), exact, y, 1<<31, 1<<23, 0xff<<23)))
}

func Nextafter(x, y float64) float64  { return Nexttoward(x, long(y)) }
func Nextafterf(x, y float32) float32 { return Nexttowardf(x, long(float64(y))) }

func Nextafterl(x, y cnum.Float80) cnum.Float80 {
	switch {
	case x.Eq(y):
		return y
	case !ordered(x, y):
		return x.Add(y)
	case x.IsZero():
		return cnum.Float80{Mantissa: 1}.Copysign(y)
	}
	// Without the explicit integer bit, neighbouring values have neighbouring encodings.
	step := cnum.Uint128FromInt(-2)
	if x.Less(y) != x.Signbit() {
		step = step.Neg()
	}
	raw := cnum.Uint128{Lo: x.Mantissa << 1, Hi: uint64(x.Abs().SignExponent)}.Add(step)
	result := cnum.Float80{Mantissa: min(raw.Hi, 1)<<63 | raw.Lo>>1, SignExponent: uint16(raw.Hi)}
	if !result.IsNormal() {
		libc.SetErrno(libc.ERANGE)
	}
	return result.Copysign(x)
}

func Fmax(x, y float64) float64 {
	if x > y || y != y {
		return x
	}
	return y
}

func Fmin(x, y float64) float64 {
	if x < y || y != y {
		return x
	}
	return y
}

func Fmaxl(x, y cnum.Float80) cnum.Float80 {
	if y.Less(x) || y.IsNaN() {
		return x
	}
	return y
}

func Fminl(x, y cnum.Float80) cnum.Float80 {
	if x.LessEq(y) || y.IsNaN() {
		return x
	}
	return y
}

func fdim(x, y wide) wide {
	if difference := x.sub(y); x != y && !difference.negative || x.isNaN() || y.isNaN() {
		return difference
	}
	return zero
}

func Fdim(x, y float64) float64 {
	if difference := x - y; finite(difference) {
		return max(difference, 0)
	}
	return viaDouble2(fdim, x, y)
}

func Fmal(x, y, z cnum.Float80) cnum.Float80 {
	return fromLong(x).mul(fromLong(y)).add(fromLong(z)).long()
}

func Fmaf(x, y, z float32) float32 {
	// The product is exact. Rounding the sum to odd keeps the second rounding from going wrong.
	sum := exactSum(float64(float64(x)*float64(y)), float64(z))
	if sum.lo != 0 && finite(sum.hi) && math.Float64bits(sum.hi)&1 == 0 {
		sum.hi = math.Nextafter(sum.hi, math.Copysign(math.MaxFloat64, sum.lo))
	}
	return float32(sum.hi)
}

// CheckedSqrt is math.Sqrt for a program that uses errno.
func CheckedSqrt(x float64) float64 {
	if x < 0 {
		reportDomain()
	}
	return math.Sqrt(x)
}

func CheckedSqrtf(x float32) float32 {
	if x < 0 {
		reportDomain()
	}
	return Sqrtf(x)
}

// reportDomain is a call of its own, so that its callers stay small enough to inline.
//
//go:noinline
func reportDomain() { libc.SetErrno(libc.EDOM) }

func Sqrtl(x cnum.Float80) cnum.Float80 {
	exact := fromLong(x)
	if exact.isSpecial() || exact.negative {
		return viaLong(wide.sqrt, x)
	}
	// A root can lie within 2^-129 of a tie, so the sign of an exact residual settles the last bit.
	below := exact.sqrt()
	below.lo = 0
	unit := one.scale(below.exponent - 63)
	if excess := exact.sub(below.square()); !excess.negative && below.mul(unit).smaller(excess) {
		return below.add(unit).long()
	}
	return below.long()
}

func Nan(text string) float64 {
	return math.Float64frombits(0xfff<<51 | libc.NanPayload(text)&(1<<51-1))
}

func Nanf(text string) float32 {
	return math.Float32frombits(0x1ff<<22 | uint32(libc.NanPayload(text))&(1<<22-1))
}

func Nanl(text string) cnum.Float80 {
	return cnum.Float80{Mantissa: 3<<62 | libc.NanPayload(text), SignExponent: 0x7fff}
}
