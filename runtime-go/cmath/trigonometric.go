package cmath

// Fast paths for the circular functions. An angle is n × π/128 + r, and the sum formula joins a table
// of sines to Taylor's series in r. An arc tangent is that of the nearest 64th, from a table, plus
// the series in what the difference formula leaves.

import "math"

const (
	circleBits  = 8
	circleSteps = 1 << circleBits
	atanSteps   = 64
	// Below shortAngle, a multiple of the step can be subtracted exactly in parts.
	shortAngle = 0x1p17
)

// angle is step × 2π/circleSteps + rest.
type angle struct {
	step uint
	rest pair
}

// angleOf needs a finite x.
func angleOf(x float64) angle {
	if size := math.Abs(x); size < shortAngle {
		// The first two parts of the step are so short that these products are exact.
		steps, n := nearestMultiple(x, circleSteps/(2*math.Pi))
		rest := exactSum(madd(steps, -circleStep1, x), float64(steps*-circleStep2))
		if math.Abs(rest.hi) >= size*0x1p-45 {
			return angle{uint(n), pair{rest.hi, madd(steps, -circleStep3, rest.lo)}}
		}
	}
	step, rest := reduceAngle(fromDouble(x), circleBits)
	hi := rest.double()
	return angle{step, pair{hi, rest.sub(fromDouble(hi)).double()}}
}

func (a angle) sin() pair {
	sine, cosine := &sineTable[a.step%circleSteps], &sineTable[(a.step+circleSteps/4)%circleSteps]
	r := a.rest.double()
	r2 := float64(r * r)
	sinCurve := madd(float64(r*r2), madd(r2, madd(r2, -1.0/5040, 1.0/120), -1.0/6), a.rest.lo)
	cosCurve := float64(r2 * madd(r2, madd(r2, -1.0/720, 1.0/24), -0.5))
	linear := exactProduct(cosine.hi, a.rest.hi)
	sum := orderedSum(sine.hi, linear.hi)
	small := madd(cosine.lo, r, sine.lo) + (linear.lo + sum.lo)
	return pair{sum.hi, madd(sine.hi, cosCurve, madd(cosine.hi, sinCurve, small))}
}

func (a angle) cos() pair { return angle{a.step + circleSteps/4, a.rest}.sin() }

func Sin(x float64) float64 {
	switch {
	case math.Abs(x) < negligible:
		return x
	case finite(x):
		return angleOf(x).sin().double()
	}
	return viaDouble(sin, x)
}

func Cos(x float64) float64 {
	if finite(x) {
		return angleOf(x).cos().double()
	}
	return viaDouble(cos, x)
}

func Sincos(x float64, sine, cosine *float64) { *sine, *cosine = Sin(x), Cos(x) }

func Tan(x float64) float64 {
	switch {
	case math.Abs(x) < negligible:
		return x
	case finite(x):
		reduced := angleOf(x)
		return reduced.sin().tidy().div(reduced.cos().tidy()).double()
	}
	return viaDouble(tan, x)
}

// bearing returns the angle of the point (x, y), or (-x, y) if mirrored. Neither is negative.
func bearing(y, x float64, mirrored bool) float64 {
	base, sign := pair{}, 1.0
	if y > x {
		x, y, base, sign = y, x, pairPi.scale(0.5), -1
	}
	if mirrored {
		base, sign = pairPi.add(base.neg()), -sign
	}
	steps, n := nearestMultiple(y/x, atanSteps)
	nearest := steps / atanSteps
	rest := exactProduct(x, -nearest).plus(y).div(exactProduct(y, nearest).plus(x))
	r := rest.double()
	r2 := float64(r * r)
	curve := madd(float64(r2*r2), madd(r2, 1.0/9, -1.0/7), madd(r2, 1.0/5, -1.0/3))
	rest.lo = madd(float64(r*r2), curve, rest.lo)
	return base.add(atanTable[n].scale(sign)).add(rest.scale(sign)).double()
}

func Atan2(y, x float64) float64 {
	if between(x, 0x1p-400, 0x1p400) && (y == 0 || between(y, 0x1p-400, 0x1p400)) {
		return math.Copysign(bearing(math.Abs(y), math.Abs(x), x < 0), y)
	}
	return viaDouble2(atan2, y, x)
}

func Atan(x float64) float64 { return Atan2(x, 1) }

// unitBearing is bearing for a point of the unit circle, which needs no division: the point is turned
// back by a nearby step, and its height is then the sine of what is left.
func unitBearing(y, x pair, mirrored bool) float64 {
	lower := min(y.hi, x.hi)
	square := float64(lower * lower)
	_, n := nearestMultiple(madd(float64(lower*square), madd(square, 0.11, 1.0/6), lower), circleSteps/(2*math.Pi))
	if y.hi > x.hi {
		n = circleSteps/4 - n
	}
	rest := y.mul(sineTable[uint(n+circleSteps/4)%circleSteps]).add(x.mul(sineTable[uint(n)%circleSteps]).neg())
	r := rest.double()
	r2 := float64(r * r)
	curve := madd(float64(r2*r2), madd(r2, 35.0/1152, 5.0/112), madd(r2, 3.0/40, 1.0/6))
	if rest.lo = madd(float64(r*r2), curve, rest.lo); mirrored {
		n, rest = circleSteps/2-n, rest.neg()
	}
	return pairPi.times(float64(n) * (2.0 / circleSteps)).add(rest).double()
}

// pairOtherLeg returns √(1 - x²) for |x| < 1.
func pairOtherLeg(x float64) pair { return exactProduct(x, -x).plus(1).tidy().sqrt() }

func Asin(x float64) float64 {
	switch size := math.Abs(x); {
	case size < negligible:
		return x
	case size < 1:
		return math.Copysign(unitBearing(pair{size, 0}, pairOtherLeg(x), false), x)
	}
	return viaDouble(asin, x)
}

func Acos(x float64) float64 {
	if size := math.Abs(x); size < 1 {
		return unitBearing(pairOtherLeg(x), pair{size, 0}, x < 0)
	}
	return viaDouble(acos, x)
}
