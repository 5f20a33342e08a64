package cmath

// The real functions on wide numbers: an exact or nearly exact reduction of the argument, then
// Taylor's series to about 120 bits. Special values mostly fall out of the arithmetic.

import (
	"math"
	"math/bits"
)

// expReduced returns n and m such that e^x = 2^n × (1 + m), for a finite x.
func expReduced(x wide) (n int32, m wide) {
	// Beyond this, every format overflows or underflows whatever the result is multiplied by.
	const limit = 17
	if x.exponent >= limit {
		x = one.scale(limit).signed(x.negative)
	}
	if x.exponent >= -2 {
		n = int32(x.mul(wideLog2E).nearestInt())
		x = x.sub(fromInt(int(n)).mul(wideLn2))
	}
	return n, x.mul(series(x, inverseFactorials[1:], 1, 25))
}

func exp(x wide) wide {
	if !x.isFinite() {
		if x == inf.neg() {
			return zero
		}
		return x
	}
	n, m := expReduced(x)
	return one.add(m).scale(n)
}

func expm1(x wide) wide {
	if x.exponent >= -1 {
		return exp(x).sub(one)
	}
	n, m := expReduced(x)
	if n == 0 {
		return m
	}
	return one.add(m).scale(n).sub(one)
}

func exp2(x wide) wide  { return settled(exp(x.mul(wideLn2))) }
func exp10(x wide) wide { return settled(exp(x.div(wideLog10E))) }

// settled rounds away the last bits, so that a result that is exactly a tie is seen as one.
func settled(x wide) wide {
	const noise = 1<<28 - 1
	if x.isSpecial() {
		return x
	}
	x = x.add(wide{1 << 63, 0, x.exponent - 100, x.negative})
	x.lo &^= noise
	return x
}

// logRatio returns log((1+z) / (1-z)) for |z| < 0.18.
func logRatio(z wide) wide { return z.mul(series(z.square(), inverseOdds[:], 1, 24)).scale(1) }

func log(x wide) wide {
	switch {
	case x.isZero():
		return inf.neg()
	case x.negative:
		return invalid
	case x.isSpecial():
		return x
	}
	const sqrt2 = 0xb504f333 << 32
	n := x.exponent
	if x.hi > sqrt2 {
		n++
	}
	x = x.scale(-n)
	return fromInt(int(n)).mul(wideLn2).add(logRatio(x.sub(one).div(x.add(one))))
}

func log1p(x wide) wide {
	if x.exponent < -2 {
		return logRatio(x.div(x.add(one.scale(1))))
	}
	return log(one.add(x))
}

func log2(x wide) wide { return log(x).mul(wideLog2E) }

func log10(x wide) wide { return positiveNaN(log(x).mul(wideLog10E)) }

// glibc's long double logarithms give a NaN of the other sign.
func longLog(x wide) wide  { return positiveNaN(log(x)) }
func longLog2(x wide) wide { return positiveNaN(log2(x)) }

func positiveNaN(x wide) wide { return x.signed(x.negative && !x.isNaN()) }

// pow follows C11 F.10.4.4.
func pow(x, y wide) wide {
	integer, odd := y.integerKind()
	switch {
	case y.isZero() || x == one || x == one.neg() && y.isInf():
		return one
	case x.isNaN() || y.isNaN():
		return nan
	case x.negative && !x.isSpecial() && !integer:
		return invalid
	}
	return settled(exp(y.mul(log(x.abs())))).signed(x.negative && odd)
}

func cbrt(x wide) wide {
	if x.isSpecial() {
		return x
	}
	return exp(log(x.abs()).div(fromInt(3))).signed(x.negative)
}

func hypot(x, y wide) wide {
	if x.isInf() || y.isInf() {
		return inf
	}
	return x.square().add(y.square()).sqrt()
}

func sinh(x wide) wide {
	if x.isInf() {
		return x
	}
	m := expm1(x.abs())
	return m.add(m.div(m.add(one))).scale(-1).signed(x.negative)
}

func cosh(x wide) wide {
	e := exp(x.abs())
	return e.add(one.div(e)).scale(-1)
}

func tanh(x wide) wide {
	m := expm1(x.scale(1).signed(true))
	return m.div(m.add(one.scale(1))).signed(x.negative)
}

func asinh(x wide) wide {
	if x.isSpecial() {
		return x
	}
	square := x.square()
	return log1p(x.abs().add(square.div(one.add(one.add(square).sqrt())))).signed(x.negative)
}

func acosh(x wide) wide {
	if x.negative || x.smaller(one) {
		return invalid
	}
	excess := x.sub(one)
	return log1p(excess.add(excess.mul(x.add(one)).sqrt()))
}

func atanh(x wide) wide {
	if one.smaller(x) {
		return invalid
	}
	return log1p(x.abs().scale(1).div(one.sub(x.abs()))).scale(-1).signed(x.negative)
}

// reduceAngle splits a circle into 2^stepBits steps, and returns the step nearest to the angle x and
// what is left over. x is finite and has 64 bits. This is Payne and Hanek's method: of x/2π's
// infinite expansion only the bits just after the point matter, and those need 256 bits of 1/2π.
func reduceAngle(x wide, stepBits uint) (step uint, rest wide) {
	if x.exponent < -1-int32(stepBits) {
		return 0, x
	}
	first := uint(x.exponent - 63 + inverseTwoPiIntegerBits)
	words := inverseTwoPi[first/64:][:5]
	var turns [4]uint64
	var carry uint64
	for i := 3; i >= 0; i-- {
		hi, lo := bits.Mul64(x.hi, funnel(words[i], words[i+1], first%64))
		turns[i], carry = bits.Add64(lo, carry, 0)
		carry += hi
	}
	step = uint(turns[0] >> (64 - stepBits))
	hi, lo, guard := funnel(turns[0], turns[1], stepBits), funnel(turns[1], turns[2], stepBits), funnel(turns[2], turns[3], stepBits)
	roundUp := hi >= 1<<63
	if roundUp {
		step, hi, lo, guard = step+1, ^hi, ^lo, ^guard
	}
	if x.negative {
		step = -step
	}
	return step, normalized(hi, lo, guard, -int32(stepBits), roundUp != x.negative).mul(widePi)
}

// sinQuadrant returns sin(quadrant × π/2 + x) for |x| <= π/4.
func sinQuadrant(quadrant uint, x wide) wide {
	result := series(x.square().neg(), inverseFactorials[^quadrant&1:], 2, 16)
	if quadrant&1 == 0 {
		result = result.mul(x)
	}
	return result.signed(result.negative != (quadrant&2 != 0))
}

// sinShifted returns sin(x + quadrants × π/2).
func sinShifted(x wide, quadrants uint) wide {
	if !x.isFinite() {
		return invalid
	}
	quadrant, rest := reduceAngle(x, 2)
	return sinQuadrant(quadrant+quadrants, rest)
}

func sin(x wide) wide { return sinShifted(x, 0) }
func cos(x wide) wide { return sinShifted(x, 1) }
func tan(x wide) wide { return sin(x).div(cos(x)) }

// atanUnit needs 0 <= x <= 1.
func atanUnit(x wide) wide {
	eighths := x.scale(3).nearestInt()
	nearest := fromInt(eighths).scale(-3)
	rest := x.sub(nearest).div(one.add(x.mul(nearest)))
	return wideAtanEighths[eighths].add(rest.mul(series(rest.square().neg(), inverseOdds[:], 1, 16)))
}

func atan2(y, x wide) wide {
	var angle wide
	switch {
	case x.isNaN() || y.isNaN():
		return nan
	case y.isZero():
		angle = zero
	case x.abs() == y.abs():
		angle = widePi.scale(-2)
	case y.smaller(x):
		angle = atanUnit(y.div(x).abs())
	default:
		angle = widePi.scale(-1).sub(atanUnit(x.div(y).abs()))
	}
	if x.negative {
		angle = widePi.sub(angle)
	}
	return angle.signed(y.negative)
}

func atan(x wide) wide { return atan2(x, one) }
func asin(x wide) wide { return atan2(x, otherLeg(x)) }
func acos(x wide) wide { return atan2(otherLeg(x), x) }

func otherLeg(x wide) wide { return one.sub(x).mul(one.add(x)).sqrt() }

// erfcIsSmall tells where 1 - erf(x) would lose too many bits.
func erfcIsSmall(x wide) bool { return !x.smaller(fromInt(5)) }

func gaussian(x wide) wide { return exp(x.square().neg()).mul(wideInverseSqrtPi) }

func erf(x wide) wide {
	if erfcIsSmall(x) {
		return one.sub(erfc(x.abs())).signed(x.negative)
	}
	// erf(x) = 2/√π × e^(-x²) × Σ x (2x²)^n / (1×3×…×(2n+1)), whose terms share one sign.
	sum, term, ratio := x, x, x.square().scale(1)
	for odd := 3; term.exponent > sum.exponent-120 && !term.isZero(); odd += 2 {
		term = term.mul(ratio).div(fromInt(odd))
		sum = sum.add(term)
	}
	return sum.mul(gaussian(x)).scale(1)
}

func erfc(x wide) wide {
	if x.negative || !erfcIsSmall(x) {
		return one.sub(erf(x))
	}
	// Laplace's continued fraction: x + (1/2) / (x + (2/2) / (x + (3/2) / …)).
	fraction := x
	for n := 36; n > 0; n-- {
		fraction = x.add(fromInt(n).scale(-1).div(fraction))
	}
	return gaussian(x).div(fraction)
}

// logGamma returns log|Γ(x)| and whether Γ(x) is negative.
func logGamma(x wide) (result wide, negative bool) {
	if integer, _ := x.integerKind(); x.isSpecial() || x.negative && integer {
		return inf, x == zero.neg()
	}
	if x.negative {
		// Euler's reflection: Γ(x) Γ(1-x) = π / sin(πx).
		quadrants := x.scale(1).long()
		nearest := Rintl(quadrants)
		sine := sinQuadrant(uint(nearest.Int128().Lo), fromLong(quadrants.Sub(nearest)).mul(widePi).scale(-1))
		mirrored, _ := logGamma(one.sub(x))
		return log(widePi.div(sine.abs())).sub(mirrored), sine.negative
	}
	// Beside the zeros at 1 and 2, two terms of Taylor's series do better than Stirling's.
	for root := range 2 {
		if offset := x.sub(fromInt(root + 1)); offset.exponent < -38 {
			slope, curvature := fromInt(root).sub(wideEuler), fromDouble(math.Pi*math.Pi/6-float64(root))
			return zero.add(offset.mul(slope.add(offset.mul(curvature).scale(-1)))), false
		}
	}
	product := one
	for ; x.exponent < 5; x = x.add(one) {
		product = product.mul(x)
	}
	inverse := one.div(x)
	correction := zero
	for i := len(wideStirling) - 1; i >= 0; i-- {
		correction = correction.mul(inverse.square()).add(wideStirling[i])
	}
	result = x.sub(one.scale(-1)).mul(log(x)).sub(x).add(wideLogSqrtTwoPi)
	return result.add(correction.mul(inverse)).sub(log(product)), false
}

func tgamma(x wide) wide {
	logarithm, negative := logGamma(x)
	if logarithm.isInf() && x.negative && !x.isZero() {
		return nan
	}
	return exp(logarithm).signed(negative)
}
