package cmath

// The complex functions on wide numbers, whose range and precision let textbook formulas stand, with
// the special values of C11 Annex G. The inverse sine and cosine use Kahan's products of square roots.

import (
	"math"

	"cxgo-rs/runtime-go/cnum"
)

type wideComplex struct{ re, im wide }

func viaComplex(f func(wideComplex) wideComplex, z complex128) complex128 {
	result := f(wideComplex{fromDouble(real(z)), fromDouble(imag(z))})
	return complex(result.re.double(), result.im.double())
}

func viaLongComplex(f func(wideComplex) wideComplex, z cnum.Complex80) cnum.Complex80 {
	result := f(wideComplex{fromLong(z.Re), fromLong(z.Im)})
	return cnum.Complex80{Re: result.re.long(), Im: result.im.long()}
}

func (z wideComplex) isInf() bool { return z.re.isInf() || z.im.isInf() }

// swapped exchanges the parts. It turns an odd circular function into its hyperbolic twin, and back.
func (z wideComplex) swapped() wideComplex { return wideComplex{z.im, z.re} }

// polar returns a cos y + i b sin y, in which zeros and an infinite a outweigh an undefined angle.
func polar(a, b, y wide) wideComplex {
	if y.isZero() {
		return wideComplex{a, y.signed(y.negative != (b.negative && !b.isNaN()))}
	}
	if y.isFinite() {
		return wideComplex{a.mul(cos(y)), b.mul(sin(y))}
	}
	result := wideComplex{nan, nan}
	if a.isSpecial() {
		result.re = a.signed(a == zero.neg())
	}
	if b.isZero() {
		result.im = zero
	}
	return result
}

func cexp(z wideComplex) wideComplex {
	size := exp(z.re)
	if size.isZero() && !z.im.isFinite() {
		return wideComplex{zero, zero.signed(z.im.negative)}
	}
	return polar(size, size, z.im)
}

func csinh(z wideComplex) wideComplex { return polar(sinh(z.re), cosh(z.re), z.im) }
func ccosh(z wideComplex) wideComplex { return polar(cosh(z.re), sinh(z.re), z.im) }

func ctanh(z wideComplex) wideComplex {
	sine, cosine := sin(z.im), cos(z.im)
	switch {
	case z.im.isZero():
		return wideComplex{tanh(z.re), z.im}
	case z.re.isInf() && !z.im.isFinite():
		return wideComplex{tanh(z.re), zero.signed(z.im.negative)}
	case z.re.isInf():
		return wideComplex{tanh(z.re), zero.mul(sine).mul(cosine)}
	case z.re.isZero():
		return wideComplex{z.re, sine.div(cosine)}
	}
	hyperbolic := sinh(z.re)
	norm := hyperbolic.square().add(cosine.square())
	return wideComplex{hyperbolic.mul(cosh(z.re)).div(norm), sine.mul(cosine).div(norm)}
}

func csin(z wideComplex) wideComplex { return csinh(z.swapped()).swapped() }
func ccos(z wideComplex) wideComplex { return ccosh(wideComplex{z.im.neg(), z.re}) }
func ctan(z wideComplex) wideComplex { return ctanh(z.swapped()).swapped() }

func clog(z wideComplex) wideComplex {
	large, small := z.re, z.im
	if large.smaller(small) {
		large, small = small, large
	}
	if large.exponent == 0 || large.exponent == -1 {
		return wideComplex{log1p(large.square().sub(one).add(small.square())).scale(-1), atan2(z.im, z.re)}
	}
	return wideComplex{log(hypot(large, small)), atan2(z.im, z.re)}
}

func csqrt(z wideComplex) wideComplex {
	switch {
	case z.im.isInf():
		return wideComplex{inf, z.im}
	case z.re.isZero() && z.im.isZero():
		return wideComplex{zero, z.im}
	}
	larger := z.re.abs().add(hypot(z.re, z.im)).scale(-1).sqrt()
	smaller := z.im.div(larger).scale(-1)
	if z.re.negative {
		return wideComplex{smaller.abs(), larger.signed(z.im.negative)}
	}
	return wideComplex{larger, smaller}
}

// arcs returns the real parts of asin z and acos z, and the imaginary part of asin z.
func arcs(z wideComplex) (asinRe, acosRe, asinIm wide) {
	switch {
	case z.isInf():
		return atan2(z.re, z.im.abs()), atan2(z.im.abs(), z.re), inf.signed(z.im.negative)
	case z.re.isZero():
		return z.re, widePi.scale(-1), asinh(z.im)
	}
	p, q := csqrt(wideComplex{one.sub(z.re), z.im.neg()}), csqrt(wideComplex{one.add(z.re), z.im})
	asinRe = atan2(z.re, p.re.mul(q.re).sub(p.im.mul(q.im)))
	return asinRe, atan2(p.re, q.re).scale(1), asinh(p.re.mul(q.im).sub(p.im.mul(q.re)))
}

func casin(z wideComplex) wideComplex {
	re, _, im := arcs(z)
	return wideComplex{re, im}
}

func cacos(z wideComplex) wideComplex {
	_, re, im := arcs(z)
	return wideComplex{re, im.neg()}
}

func casinh(z wideComplex) wideComplex { return casin(z.swapped()).swapped() }

func cacosh(z wideComplex) wideComplex {
	_, im, re := arcs(z)
	return wideComplex{re.abs(), im.signed(z.im.negative && !z.im.isNaN())}
}

func catanh(z wideComplex) wideComplex {
	switch {
	case z.im.isNaN() && (z.re.isInf() || z.re.isZero()):
		return wideComplex{zero.signed(z.re.negative), nan}
	case z.isInf():
		return wideComplex{zero.signed(z.re.negative), widePi.scale(-1).signed(z.im.negative)}
	}
	x, y2 := z.re.abs(), z.im.square()
	re := log1p(x.scale(2).div(one.sub(x).square().add(y2))).scale(-2)
	return wideComplex{re.signed(z.re.negative), atan2(z.im.scale(1), one.sub(x.square()).sub(y2)).scale(-1)}
}

func catan(z wideComplex) wideComplex { return catanh(z.swapped()).swapped() }

func cproj(z wideComplex) wideComplex {
	if z.isInf() {
		return wideComplex{inf, zero.signed(z.im.negative)}
	}
	return z
}

// The exponential and the powers round at each step, as glibc's do, so that they print the same.

func Cexp(z complex128) complex128 {
	if math.Abs(real(z)) < expLimit && finite(imag(z)) {
		size := Exp(real(z))
		return complex(float64(size*Cos(imag(z))), float64(size*Sin(imag(z))))
	}
	return viaComplex(cexp, z)
}

func Cexpf(z complex64) complex64 {
	if Fabsf(real(z)) < floatExpLimit && finite(float64(imag(z))) {
		size := Expf(real(z))
		return complex(float32(size*Cosf(imag(z))), float32(size*Sinf(imag(z))))
	}
	return complex64(Cexp(complex128(z)))
}

func Cpow(z, w complex128) complex128 { return Cexp(cnum.ComplexMul(w, Clog(z))) }
func Cpowf(z, w complex64) complex64  { return Cexpf(cnum.ComplexMul(w, Clogf(z))) }

func Cpowl(z, w cnum.Complex80) cnum.Complex80 { return Cexpl(w.Mul(Clogl(z))) }

func Creal(z complex128) float64           { return real(z) }
func Crealf(z complex64) float32           { return real(z) }
func Creall(z cnum.Complex80) cnum.Float80 { return z.Re }
func Cimag(z complex128) float64           { return imag(z) }
func Cimagf(z complex64) float32           { return imag(z) }
func Cimagl(z cnum.Complex80) cnum.Float80 { return z.Im }
func Cabs(z complex128) float64            { return Hypot(real(z), imag(z)) }
func Cabsf(z complex64) float32            { return Hypotf(real(z), imag(z)) }
func Cabsl(z cnum.Complex80) cnum.Float80  { return Hypotl(z.Re, z.Im) }
func Carg(z complex128) float64            { return Atan2(imag(z), real(z)) }
func Cargf(z complex64) float32            { return Atan2f(imag(z), real(z)) }
func Cargl(z cnum.Complex80) cnum.Float80  { return Atan2l(z.Im, z.Re) }

func Conj(z complex128) complex128          { return complex(real(z), -imag(z)) }
func Conjf(z complex64) complex64           { return complex(real(z), -imag(z)) }
func Conjl(z cnum.Complex80) cnum.Complex80 { return z.Conj() }
