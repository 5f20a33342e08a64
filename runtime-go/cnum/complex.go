package cnum

// Complex products and quotients as gcc 12 computes them: the plain formula, or Smith's with
// scaling, and then C11 G.5.1's recovery of infinities where both parts came out as NaN. Every
// product is converted explicitly, which forbids Go to fuse it into an addition.

import (
	"math"
	"unsafe"
)

// Complex80 is C's long double _Complex.
type Complex80 struct{ Re, Im Float80 }

// RealPart64 is &__real__ *z.
func RealPart64(z *complex64) *float32 { return &(*[2]float32)(unsafe.Pointer(z))[0] }

// ImagPart64 is &__imag__ *z.
func ImagPart64(z *complex64) *float32 { return &(*[2]float32)(unsafe.Pointer(z))[1] }

// RealPart128 is &__real__ *z.
func RealPart128(z *complex128) *float64 { return &(*[2]float64)(unsafe.Pointer(z))[0] }

// ImagPart128 is &__imag__ *z.
func ImagPart128(z *complex128) *float64 { return &(*[2]float64)(unsafe.Pointer(z))[1] }

// ComplexMul returns z * w.
func ComplexMul[C ~complex64 | ~complex128](z, w C) C {
	if unsafe.Sizeof(z) == 8 {
		z, w := complex64(z), complex64(w)
		return C(complex(nativeProduct(real(z), imag(z), real(w), imag(w))))
	}
	x, y := complex128(z), complex128(w)
	return C(complex(nativeProduct(real(x), imag(x), real(y), imag(y))))
}

func nativeProduct[F float32 | float64](a, b, c, d F) (F, F) {
	re, im := F(a*c)-F(b*d), F(a*d)+F(b*c)
	if re == re || im == im {
		return re, im
	}
	x, y := product(native[F]{a}, native[F]{b}, native[F]{c}, native[F]{d})
	return x.v, y.v
}

// ComplexDiv returns z / w.
func ComplexDiv[C ~complex64 | ~complex128](z, w C) C {
	type double = native[float64]
	x, y := complex128(z), complex128(w)
	a, b, c, d := double{real(x)}, double{imag(x)}, double{real(y)}, double{imag(y)}
	var re, im double
	if unsafe.Sizeof(z) == 8 {
		// A double has the range for the plain formula on floats.
		norm := c.Mul(c).Add(d.Mul(d))
		re, im = a.Mul(c).Add(b.Mul(d)).Div(norm), b.Mul(c).Sub(a.Mul(d)).Div(norm)
		re, im = recoverQuotient(re, im, a, b, c, d)
	} else {
		re, im = quotient(a, b, c, d, double{0x1p-1022}, double{math.MaxFloat64 / 2}, double{0x1p-52})
	}
	return C(complex(re.v, im.v))
}

// Add returns z + w.
func (z Complex80) Add(w Complex80) Complex80 { return Complex80{z.Re.Add(w.Re), z.Im.Add(w.Im)} }

// Sub returns z - w.
func (z Complex80) Sub(w Complex80) Complex80 { return Complex80{z.Re.Sub(w.Re), z.Im.Sub(w.Im)} }

// Mul returns z * w.
func (z Complex80) Mul(w Complex80) Complex80 {
	re, im := product(z.Re, z.Im, w.Re, w.Im)
	return Complex80{re, im}
}

// Div returns z / w.
func (z Complex80) Div(w Complex80) Complex80 {
	tiny, huge, epsilon := Float80{integerBit, 1}, Float80{1<<64 - 1, maxExponent - 2}, Float80{integerBit, bias - 63}
	re, im := quotient(z.Re, z.Im, w.Re, w.Im, tiny, huge, epsilon)
	return Complex80{re, im}
}

// Neg returns -z.
func (z Complex80) Neg() Complex80 { return Complex80{z.Re.Neg(), z.Im.Neg()} }

// Conj returns ~z.
func (z Complex80) Conj() Complex80 { return Complex80{z.Re, z.Im.Neg()} }

// Eq reports z == w.
func (z Complex80) Eq(w Complex80) bool { return z.Re.Eq(w.Re) && z.Im.Eq(w.Im) }

// IsZero reports z == 0.
func (z Complex80) IsZero() bool { return z.Re.IsZero() && z.Im.IsZero() }

// part is what the formulas need of a real type.
type part[T any] interface {
	Add(T) T
	Sub(T) T
	Mul(T) T
	Div(T) T
	Copysign(T) T
	Abs() T
	Less(T) bool
	IsNaN() bool
	IsInf() bool
	IsZero() bool
	constant(float64) T
}

func (Float80) constant(v float64) Float80 { return Float80FromFloat(v) }

// native gives Go's floats Float80's methods.
type native[F float32 | float64] struct{ v F }

func (a native[F]) Add(b native[F]) native[F]  { return native[F]{a.v + b.v} }
func (a native[F]) Sub(b native[F]) native[F]  { return native[F]{a.v - b.v} }
func (a native[F]) Mul(b native[F]) native[F]  { return native[F]{F(a.v * b.v)} }
func (a native[F]) Div(b native[F]) native[F]  { return native[F]{a.v / b.v} }
func (a native[F]) Abs() native[F]             { return native[F]{F(math.Abs(float64(a.v)))} }
func (a native[F]) Less(b native[F]) bool      { return a.v < b.v }
func (a native[F]) IsNaN() bool                { return a.v != a.v }
func (a native[F]) IsInf() bool                { return math.IsInf(float64(a.v), 0) }
func (a native[F]) IsZero() bool               { return a.v == 0 }
func (native[F]) constant(v float64) native[F] { return native[F]{F(v)} }
func (a native[F]) Copysign(b native[F]) native[F] {
	return native[F]{F(math.Copysign(float64(a.v), float64(b.v)))}
}

// direction replaces the parts of an infinite number by ±1 where infinite and ±0 elsewhere.
func direction[T part[T]](re, im T) (T, T) {
	unit := func(v T) T {
		if v.IsInf() {
			return v.constant(1).Copysign(v)
		}
		return v.constant(0).Copysign(v)
	}
	return unit(re), unit(im)
}

func zeroIfNaN[T part[T]](v T) T {
	if v.IsNaN() {
		return v.constant(0).Copysign(v)
	}
	return v
}

func product[T part[T]](a, b, c, d T) (re, im T) {
	ac, bd, ad, bc := a.Mul(c), b.Mul(d), a.Mul(d), b.Mul(c)
	re, im = ac.Sub(bd), ad.Add(bc)
	if !re.IsNaN() || !im.IsNaN() {
		return re, im
	}
	infinite := ac.IsInf() || bd.IsInf() || ad.IsInf() || bc.IsInf()
	if a.IsInf() || b.IsInf() {
		a, b = direction(a, b)
		infinite = true
	}
	if c.IsInf() || d.IsInf() {
		c, d = direction(c, d)
		infinite = true
	}
	if !infinite {
		return re, im
	}
	a, b, c, d = zeroIfNaN(a), zeroIfNaN(b), zeroIfNaN(c), zeroIfNaN(d)
	inf := a.constant(math.Inf(1))
	return inf.Mul(a.Mul(c).Sub(b.Mul(d))), inf.Mul(a.Mul(d).Add(b.Mul(c)))
}

// quotient takes the type's smallest normal number, half of its largest, and its epsilon.
func quotient[T part[T]](a, b, c, d, tiny, huge, epsilon T) (re, im T) {
	steep := c.Abs().Less(d.Abs())
	larger := c.Abs()
	if steep {
		larger = d.Abs()
	}
	rescale := func(divisor T) { a, b, c, d = a.Div(divisor), b.Div(divisor), c.Div(divisor), d.Div(divisor) }
	room := huge.Mul(epsilon)
	vanishing := a.Abs().Less(tiny) && b.Abs().Less(room) || b.Abs().Less(tiny) && a.Abs().Less(room)
	if !larger.Less(huge) {
		rescale(a.constant(2))
	} else if larger.Less(epsilon) || vanishing && larger.Less(room) {
		rescale(epsilon)
	}

	minor, major := d, c
	if steep {
		minor, major = c, d
	}
	ratio := minor.Div(major)
	aScaled, bScaled := a.Mul(ratio), b.Mul(ratio)
	if !tiny.Less(ratio.Abs()) {
		aScaled, bScaled = minor.Mul(a.Div(major)), minor.Mul(b.Div(major))
	}
	if steep {
		re, im = aScaled.Add(b), bScaled.Sub(a)
	} else {
		re, im = bScaled.Add(a), b.Sub(aScaled)
	}
	denominator := minor.Mul(ratio).Add(major)
	return recoverQuotient(re.Div(denominator), im.Div(denominator), a, b, c, d)
}

func recoverQuotient[T part[T]](re, im, a, b, c, d T) (T, T) {
	if !re.IsNaN() || !im.IsNaN() {
		return re, im
	}
	inf := a.constant(math.Inf(1))
	var scale T
	switch {
	case c.IsZero() && d.IsZero() && !(a.IsNaN() && b.IsNaN()):
		return inf.Copysign(c).Mul(a), inf.Copysign(c).Mul(b)
	case (a.IsInf() || b.IsInf()) && c.Abs().Less(inf) && d.Abs().Less(inf):
		a, b = direction(a, b)
		scale = inf
	case (c.IsInf() || d.IsInf()) && a.Abs().Less(inf) && b.Abs().Less(inf):
		c, d = direction(c, d)
	default:
		return re, im
	}
	return scale.Mul(a.Mul(c).Add(b.Mul(d))), scale.Mul(b.Mul(c).Sub(a.Mul(d)))
}
