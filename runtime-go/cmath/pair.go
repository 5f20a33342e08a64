package cmath

// Arithmetic on the unevaluated sum of two doubles, for the fast paths. It assumes that nothing
// overflows or underflows. Every product is either converted or fused explicitly, so that all
// targets give the same bits: left alone, Go fuses on some.

import "math"

type pair struct{ hi, lo float64 }

// madd returns a×b + c with two roundings.
func madd(a, b, c float64) float64 { return float64(a*b) + c }

func exactSum(a, b float64) pair {
	sum := a + b
	fromB := sum - a
	return pair{sum, (a - (sum - fromB)) + (b - fromB)}
}

// orderedSum is exactSum for |a| >= |b|, or a == 0.
func orderedSum(a, b float64) pair {
	sum := a + b
	return pair{sum, (a - sum) + b}
}

func exactProduct(a, b float64) pair {
	product := float64(a * b)
	return pair{product, math.FMA(a, b, -product)}
}

func (a pair) double() float64 { return a.hi + a.lo }

// tidy makes hi the double nearest to the sum.
func (a pair) tidy() pair { return orderedSum(a.hi, a.lo) }

func (a pair) neg() pair { return pair{-a.hi, -a.lo} }

// scale multiplies by a power of two.
func (a pair) scale(factor float64) pair { return pair{a.hi * factor, a.lo * factor} }

func (a pair) plus(b float64) pair {
	sum := exactSum(a.hi, b)
	return pair{sum.hi, sum.lo + a.lo}
}

func (a pair) add(b pair) pair {
	sum := exactSum(a.hi, b.hi)
	return pair{sum.hi, sum.lo + (a.lo + b.lo)}
}

func (a pair) times(b float64) pair {
	product := exactProduct(a.hi, b)
	return pair{product.hi, madd(a.lo, b, product.lo)}
}

// mul, div and sqrt need each lo to be tiny beside its hi, as it is after tidy.
func (a pair) mul(b pair) pair {
	product := float64(a.hi * b.hi)
	return pair{product, math.FMA(a.hi, b.hi, -product) + (float64(a.hi*b.lo) + float64(a.lo*b.hi))}
}

func (a pair) div(b pair) pair {
	inverse := 1 / b.hi
	quotient := float64(a.hi * inverse)
	return pair{quotient, float64((math.FMA(-quotient, b.hi, a.hi) + (a.lo - float64(quotient*b.lo))) * inverse)}
}

// sqrt needs a > 0.
func (a pair) sqrt() pair {
	root := math.Sqrt(a.hi)
	return pair{root, (math.FMA(-root, root, a.hi) + a.lo) / (root + root)}
}

// nearestMultiple rounds x × factor, which is below 2^31, to an integer and returns it in two types.
func nearestMultiple(x, factor float64) (float64, int) {
	// Adding this leaves no room for a fraction, and the integer in the low bits.
	const shift = 0x1.8p52
	shifted := float64(x*factor) + shift
	return shifted - shift, int(int32(math.Float64bits(shifted)))
}

// powerOfTwo needs the result to be a normal number.
func powerOfTwo(n int) float64 { return math.Float64frombits(uint64(n+1023) << 52) }

// between reports low <= |x| < high, and so is false for a NaN.
func between(x, low, high float64) bool {
	size := math.Abs(x)
	return size >= low && size < high
}
