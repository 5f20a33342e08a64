package cmath

// Fast paths for exponentials, logarithms and what is built on them.
//
// e^x is 2^(n/128) × e^r, with the first factor from a table and |r| <= ln 2 / 256.
// log x is n ln 2 - log c + log(1+r), where c from a table is near the inverse of x's mantissa and so
// short that r = mantissa × c - 1 is exact. Both remainders go through Taylor's series.

import (
	"math"

	"cxgo-rs/runtime-go/libc"
)

const (
	expSteps = 128
	// Within ±expLimit, e^x is a normal number. Below expVanishes it rounds to zero.
	expLimit, expVanishes = 707, -746

	logSteps = 256
	// logStart is the encoding of the lowest mantissa, 0.6875: there is no jump in n beside 1.
	logStart = 0x3fe6 << 48

	minNormal = 0x1p-1022
	// Below negligible, x³ is lost beside x.
	negligible = 0x1p-28
)

type logStep struct {
	inverse   float64
	logarithm pair // of 1/inverse; hi is a multiple of 2^-42
}

// expCurve returns e^r - 1 - r.
func expCurve(r float64) float64 {
	r2 := float64(r * r)
	high := madd(r2, 1.0/720, madd(r, 1.0/120, 1.0/24))
	return madd(float64(r2*r2), high, float64(r2*madd(r, 1.0/6, 0.5)))
}

// expOfSum returns e^(x+tail) for |x| < expLimit and a tail below 2^-30.
func expOfSum(x, tail float64) float64 {
	steps, n := nearestMultiple(x, expSteps/math.Ln2)
	return expOfSteps(n, madd(steps, -ln2Head/expSteps, x)+madd(steps, -ln2Tail/expSteps, tail))
}

func expOfSteps(n int, r float64) float64 {
	power := &expTable[n&(expSteps-1)]
	return float64((power.hi + madd(power.hi, r+expCurve(r), power.lo)) * powerOfTwo(n>>7))
}

// expPlus returns e^(x+tail) + addend to about 70 bits of the first term, for |x| < 600.
func expPlus(x, tail, addend float64) pair {
	steps, n := nearestMultiple(x, expSteps/math.Ln2)
	r, rest := madd(steps, -ln2Head/expSteps, x), madd(steps, -ln2Tail/expSteps, tail)
	power := expTable[n&(expSteps-1)].scale(powerOfTwo(n >> 7))
	linear := exactProduct(power.hi, r)
	linear.lo += madd(power.hi, rest+expCurve(r+rest), madd(power.lo, r, power.lo))
	return exactSum(power.hi, addend).add(linear).tidy()
}

func Exp(x float64) float64 {
	if math.Abs(x) < expLimit {
		steps, n := nearestMultiple(x, expSteps/math.Ln2)
		return expOfSteps(n, madd(steps, -ln2Tail/expSteps, madd(steps, -ln2Head/expSteps, x)))
	}
	if x < expVanishes && finite(x) {
		libc.SetErrno(libc.ERANGE)
		return 0
	}
	return viaDouble(exp, x)
}

func Exp2(x float64) float64 {
	if math.Abs(x) < expLimit/math.Ln2 {
		steps, n := nearestMultiple(x, expSteps)
		return expOfSteps(n, float64(madd(steps, -1.0/expSteps, x)*math.Ln2))
	}
	return viaDouble(exp2, x)
}

func Exp10(x float64) float64 {
	// 10^23 is a tie between two doubles, so powers of ten take the exact path.
	if math.Abs(x) < expLimit/math.Ln10 && x != math.Floor(x) {
		product := pairLn10.times(x)
		return expOfSum(product.hi, product.lo)
	}
	return viaDouble(exp10, x)
}

func Expm1(x float64) float64 {
	if between(x, 0x1p-60, 600) {
		return expPlus(x, 0, -1).hi
	}
	return viaDouble(expm1, x)
}

func Sinh(x float64) float64 {
	if !between(x, negligible, 600) {
		return viaDouble(sinh, x)
	}
	m := expPlus(math.Abs(x), 0, -1)
	return math.Copysign(m.add(m.div(m.plus(1))).double()/2, x)
}

func Cosh(x float64) float64 {
	if !between(x, 0, 600) {
		return viaDouble(cosh, x)
	}
	e := expPlus(math.Abs(x), 0, 0)
	return e.add(pair{1, 0}.div(e)).double() / 2
}

func Tanh(x float64) float64 {
	switch size := math.Abs(x); {
	case size > 20:
		return math.Copysign(1, x)
	case size >= negligible:
		m := expPlus(2*size, 0, -1)
		return math.Copysign(m.div(m.plus(2)).double(), x)
	}
	return x
}

func isPositiveNormal(x float64) bool { return math.Float64bits(x)>>52-1 < 0x7fe }

// logReduced returns base and r such that log x = base + log(1+r), for a positive normal x.
func logReduced(x float64) (base pair, r float64) {
	const stepBits = 52 - 8
	raw := math.Float64bits(x)
	offset := raw - (logStart - 1<<(stepBits-1))
	n := float64(int64(offset) >> 52)
	step := &logTable[offset>>stepBits%logSteps]
	r = math.FMA(math.Float64frombits(raw-offset>>52<<52), step.inverse, -1)
	return pair{madd(n, ln2Head, step.logarithm.hi), madd(n, ln2Tail, step.logarithm.lo)}, r
}

// logCubic returns (log(1+r) - r + r²/2) / r³.
func logCubic(r, r2 float64) float64 {
	return madd(r2, madd(r2, madd(r, -1.0/8, 1.0/7), madd(r, -1.0/6, 1.0/5)), madd(r, -1.0/4, 1.0/3))
}

// logPair is good to 61 bits. Its lo is below 2^-8 of its hi.
func logPair(x float64) pair {
	base, r := logReduced(x)
	sum, r2 := orderedSum(base.hi, r), float64(r*r)
	return pair{sum.hi, madd(r2, -0.5, madd(float64(r2*r), logCubic(r, r2), sum.lo+base.lo))}
}

// preciseLog is good to 70 bits, for results that are multiplied up.
func preciseLog(x float64) pair {
	base, r := logReduced(x)
	first, r2 := orderedSum(base.hi, r), exactProduct(r, r)
	second := orderedSum(first.hi, r2.hi*-0.5)
	small := madd(r2.lo, -0.5, base.lo) + (first.lo + second.lo)
	return orderedSum(second.hi, madd(float64(r2.hi*r), logCubic(r, r2.hi), small))
}

// log needs a tidy a.
func (a pair) log() pair {
	logarithm := preciseLog(a.hi)
	return pair{logarithm.hi, logarithm.lo + a.lo/a.hi}
}

func Log(x float64) float64 {
	if isPositiveNormal(x) {
		return logPair(x).double()
	}
	return viaDouble(log, x)
}

func Log2(x float64) float64 {
	if isPositiveNormal(x) {
		return logPair(x).mul(pairLog2E).double()
	}
	return viaDouble(log2, x)
}

func Log10(x float64) float64 {
	if isPositiveNormal(x) {
		return logPair(x).mul(pairLog10E).double()
	}
	return viaDouble(log10, x)
}

func Log1p(x float64) float64 {
	if math.Abs(x) < 0x1p-30 {
		return x - float64(float64(x*x)*madd(x, -1.0/3, 0.5))
	}
	if sum := exactSum(1, x); isPositiveNormal(sum.hi) {
		return sum.log().double()
	}
	return viaDouble(log1p, x)
}

func Asinh(x float64) float64 {
	if !between(x, negligible, 0x1p500) {
		return viaDouble(asinh, x)
	}
	return math.Copysign(exactProduct(x, x).plus(1).sqrt().plus(math.Abs(x)).log().double(), x)
}

func Acosh(x float64) float64 {
	if x > 1 && x < 0x1p500 {
		return exactProduct(x, x).plus(-1).tidy().sqrt().plus(x).log().double()
	}
	return viaDouble(acosh, x)
}

func Atanh(x float64) float64 {
	if !between(x, negligible, 1) {
		return viaDouble(atanh, x)
	}
	return exactSum(1, x).div(exactSum(1, -x)).log().double() / 2
}

func Pow(x, y float64) float64 {
	size := math.Abs(x)
	if y == 2 && between(x, 0x1p-500, 0x1p500) {
		return float64(x * x)
	}
	if isPositiveNormal(size) && (x > 0 || y == math.Floor(y)) {
		if product := preciseLog(size).times(y); math.Abs(product.hi) < expLimit {
			result := expOfSum(product.hi, product.lo)
			if half := y / 2; x < 0 && half != math.Floor(half) {
				return -result
			}
			return result
		}
	}
	return viaDouble2(pow, x, y)
}

func Cbrt(x float64) float64 {
	if !between(x, 0x1p-900, 0x1p900) {
		return viaDouble(cbrt, x)
	}
	// One step of Newton's method, with an exact residual, corrects the last bit.
	root := math.Cbrt(x)
	square := exactProduct(root, root)
	cube := square.times(root)
	return root - (cube.hi-x+cube.lo)/(3*square.hi)
}

func Hypot(x, y float64) float64 {
	if !between(math.Abs(x)+math.Abs(y), 0x1p-450, 0x1p500) {
		return viaDouble2(hypot, x, y)
	}
	return exactProduct(x, x).add(exactProduct(y, y)).sqrt().double()
}
