package cmath

// Fast paths for the error and gamma functions, and the Bessel functions, which are Go's.

import (
	"math"

	"cxgo-rs/runtime-go/cnum"
	"cxgo-rs/runtime-go/libc"
)

const (
	// erfcTable has erfSteps entries per unit up to erfLimit, beyond which erf rounds to 1.
	erfSteps, erfLimit = 32, 6
	erfTerms           = 13
)

type erfcStep struct{ value, slope pair }

// erfcPlus returns erfc(x) + addend for 0 <= x < erfLimit, by Taylor's series at the nearest step.
func erfcPlus(x, addend float64) pair {
	steps, n := nearestMultiple(x, erfSteps)
	centre := steps / erfSteps
	h := x - centre
	// The terms of e^(-2×centre×h - h²) obey Hermite's recurrence. Their integral is wanted.
	linear, quadratic := float64(-2*centre*h), float64(-2*h*h)
	previous, term, sum := 1.0, linear, 0.0
	for i := 2; i < erfTerms; i++ {
		previous, term = term, float64(madd(linear, term, float64(quadratic*previous))*reciprocals[i])
		sum = madd(term, reciprocals[i+1], sum)
	}
	integral := orderedSum(h, float64(h*madd(linear, 0.5, sum)))
	return erfcTable[n].value.plus(addend).add(erfcTable[n].slope.mul(integral))
}

func Erf(x float64) float64 {
	switch size := math.Abs(x); {
	case size >= erfLimit:
		return math.Copysign(1, x)
	case size > 0x1p-400:
		return math.Copysign(erfcPlus(size, -1).double(), x)
	}
	return viaDouble(erf, x)
}

func Erfc(x float64) float64 {
	switch {
	case x <= -erfLimit:
		return 2
	case x < 0:
		return -erfcPlus(-x, -2).double()
	case x < erfLimit:
		return erfcPlus(x, 0).double()
	case x < 24:
		tail := 0.0
		for n := 16.0; n > 0; n-- {
			tail = n / 2 / (x + tail)
		}
		square := exactProduct(x, -x)
		return expPlus(square.hi, square.lo, 0).mul(erfcTable[0].slope).div(orderedSum(x, tail)).double() / -2
	}
	return viaDouble(erfc, x)
}

// stirling returns log Γ(x) for a positive x of moderate size, to within about 2^-68.
func stirling(x float64) pair {
	shifted, product := pair{x, 0}, pair{1, 0}
	for n := 1.0; shifted.hi < 12; n++ {
		product, shifted = product.mul(shifted), exactSum(x, n)
	}
	inverse2, curve := 1/float64(shifted.hi*shifted.hi), 0.0
	for i := len(stirlingCoefficients) - 1; i > 0; i-- {
		curve = float64((curve + stirlingCoefficients[i]) * inverse2)
	}
	correction := pair{1, 0}.div(shifted.times(12)).plus(curve / shifted.hi)
	result := shifted.plus(-0.5).mul(shifted.log()).add(shifted.neg()).add(pairLogSqrtTwoPi)
	return result.add(correction).add(product.log().neg()).tidy()
}

func Tgamma(x float64) float64 {
	if x > 0x1p-400 && x < 170 {
		logarithm := stirling(x)
		return expOfSum(logarithm.hi, logarithm.lo)
	}
	return viaDouble(tgamma, x)
}

// Signgam is the sign of Γ at the last argument of Lgamma, Lgammaf or Lgammal.
var Signgam int32

func Lgamma(x float64) float64            { return LgammaR(x, &Signgam) }
func Lgammaf(x float32) float32           { return LgammafR(x, &Signgam) }
func Lgammal(x cnum.Float80) cnum.Float80 { return LgammalR(x, &Signgam) }

func LgammafR(x float32, sign *int32) float32 { return narrow(LgammaR(float64(x), sign)) }

func LgammalR(x cnum.Float80, sign *int32) cnum.Float80 { return viaLong(lgammaInto(sign), x) }

func LgammaR(x float64, sign *int32) float64 {
	definition := lgammaInto(sign)
	if x > 0x1p-400 && x < 0x1p400 {
		if result := stirling(x).hi; math.Abs(result) > 0x1p-7 {
			return result
		}
	}
	return viaDouble(definition, x)
}

// lgammaInto returns lgamma's definition. It sets *sign to 1 at once, and to -1 if the call says so.
func lgammaInto(sign *int32) func(wide) wide {
	libc.AtomicStore(sign, 1)
	return func(x wide) wide {
		result, negative := logGamma(x)
		if negative {
			libc.AtomicStore(sign, -1)
		}
		return result
	}
}

func J0(x float64) float64 { return Jn(0, x) }
func J1(x float64) float64 { return Jn(1, x) }
func Y0(x float64) float64 { return Yn(0, x) }
func Y1(x float64) float64 { return Yn(1, x) }

func Jn(n int32, x float64) float64 {
	if x != x {
		return x + x
	}
	result := math.Jn(max(int(n), -int(n)), math.Abs(x))
	if n&1 != 0 && math.Signbit(x) != (n < 0) {
		return -result
	}
	return result
}

func Yn(n int32, x float64) float64 {
	if x != x {
		return x + x
	}
	if n == 0 && x > 0 && x < minNormal {
		// Go's Y0 goes wrong on subnormal numbers. Here it is a logarithm to within rounding.
		return madd(2/math.Pi, Log(x/minNormal), Y0(minNormal))
	}
	return fromDouble(math.Yn(int(n), x)).doubleResult(true)
}
