package cmath

// Fast paths for the commonest float functions. They use the doubles' tables with shorter series and
// no pairs, which is good to about 38 bits: enough to round a float correctly almost always.

import "math"

// floatExpLimit is expLimit for a float.
const floatExpLimit = 87

func roughExp(x float64) float64 {
	steps, n := nearestMultiple(x, expSteps/math.Ln2)
	r, power := madd(steps, -math.Ln2/expSteps, x), float64(expTable[n&(expSteps-1)].hi*powerOfTwo(n>>7))
	return float64(power * madd(float64(r*r), madd(r, 1.0/6, 0.5), 1+r))
}

func roughLog(x float64) float64 {
	base, r := logReduced(x)
	r2 := float64(r * r)
	return madd(r2, madd(r2, madd(r, 1.0/5, -1.0/4), madd(r, 1.0/3, -1.0/2)), base.double()+r)
}

// roughSin returns the sine of x plus shift steps of the circle.
func roughSin(x float64, shift int) float64 {
	steps, n := nearestMultiple(x, circleSteps/(2*math.Pi))
	r := madd(steps, -(circleStep2 + circleStep3), madd(steps, -circleStep1, x))
	sine, cosine := sineTable[uint(n+shift)%circleSteps].hi, sineTable[uint(n+shift+circleSteps/4)%circleSteps].hi
	r2 := float64(r * r)
	even, odd := madd(r2, madd(r2, 1.0/24, -1.0/2), 1), madd(r2, madd(r2, 1.0/120, -1.0/6), 1)
	return madd(sine, even, float64(float64(cosine*r)*odd))
}

func Expf(x float32) float32 {
	if Fabsf(x) < floatExpLimit {
		return float32(roughExp(float64(x)))
	}
	return narrow(Exp(float64(x)))
}

func Logf(x float32) float32 {
	if isPositiveNormal(float64(x)) {
		return float32(roughLog(float64(x)))
	}
	return narrow(Log(float64(x)))
}

func Powf(x, y float32) float32 {
	// A square can be a tie between two floats, which Pow sees.
	if isPositiveNormal(float64(x)) && y != 2 {
		if product := float64(roughLog(float64(x)) * float64(y)); math.Abs(product) < floatExpLimit {
			return float32(roughExp(product))
		}
	}
	return narrow(Pow(float64(x), float64(y)))
}

func Sinf(x float32) float32 {
	if between(float64(x), negligible, shortAngle) {
		return float32(roughSin(float64(x), 0))
	}
	return narrow(Sin(float64(x)))
}

func Cosf(x float32) float32 {
	if Fabsf(x) < shortAngle {
		return float32(roughSin(float64(x), circleSteps/4))
	}
	return narrow(Cos(float64(x)))
}
