package cmath

// The forms of each function that only convert: most floats go through the double form, and long doubles
// and complex numbers through the wide definition.

import (
	"math"

	"cxgo-rs/runtime-go/cnum"
	"cxgo-rs/runtime-go/libc"
)

func Acosf(x float32) float32   { return narrow(Acos(float64(x))) }
func Asinf(x float32) float32   { return narrow(Asin(float64(x))) }
func Atanf(x float32) float32   { return narrow(Atan(float64(x))) }
func Tanf(x float32) float32    { return narrow(Tan(float64(x))) }
func Acoshf(x float32) float32  { return narrow(Acosh(float64(x))) }
func Asinhf(x float32) float32  { return narrow(Asinh(float64(x))) }
func Atanhf(x float32) float32  { return narrow(Atanh(float64(x))) }
func Coshf(x float32) float32   { return narrow(Cosh(float64(x))) }
func Sinhf(x float32) float32   { return narrow(Sinh(float64(x))) }
func Tanhf(x float32) float32   { return narrow(Tanh(float64(x))) }
func Exp2f(x float32) float32   { return narrow(Exp2(float64(x))) }
func Exp10f(x float32) float32  { return narrow(Exp10(float64(x))) }
func Expm1f(x float32) float32  { return narrow(Expm1(float64(x))) }
func Log10f(x float32) float32  { return narrow(Log10(float64(x))) }
func Log1pf(x float32) float32  { return narrow(Log1p(float64(x))) }
func Log2f(x float32) float32   { return narrow(Log2(float64(x))) }
func Cbrtf(x float32) float32   { return narrow(Cbrt(float64(x))) }
func Erff(x float32) float32    { return narrow(Erf(float64(x))) }
func Erfcf(x float32) float32   { return narrow(Erfc(float64(x))) }
func Tgammaf(x float32) float32 { return narrow(Tgamma(float64(x))) }
func J0f(x float32) float32     { return narrow(J0(float64(x))) }
func J1f(x float32) float32     { return narrow(J1(float64(x))) }
func Y0f(x float32) float32     { return narrow(Y0(float64(x))) }
func Y1f(x float32) float32     { return narrow(Y1(float64(x))) }

func Atan2f(y, x float32) float32     { return narrow(Atan2(float64(y), float64(x))) }
func Hypotf(x, y float32) float32     { return narrow(Hypot(float64(x), float64(y))) }
func Fdimf(x, y float32) float32      { return narrow(Fdim(float64(x), float64(y))) }
func Fmodf(x, y float32) float32      { return float32(Fmod(float64(x), float64(y))) }
func Remainderf(x, y float32) float32 { return float32(Remainder(float64(x), float64(y))) }
func Fmaxf(x, y float32) float32      { return float32(Fmax(float64(x), float64(y))) }
func Fminf(x, y float32) float32      { return float32(Fmin(float64(x), float64(y))) }

func Sqrtf(x float32) float32        { return float32(math.Sqrt(float64(x))) }
func Floorf(x float32) float32       { return float32(math.Floor(float64(x))) }
func Ceilf(x float32) float32        { return float32(math.Ceil(float64(x))) }
func Truncf(x float32) float32       { return float32(math.Trunc(float64(x))) }
func Roundf(x float32) float32       { return float32(math.Round(float64(x))) }
func Rintf(x float32) float32        { return float32(math.RoundToEven(float64(x))) }
func Logbf(x float32) float32        { return float32(Logb(float64(x))) }
func Significandf(x float32) float32 { return float32(Significand(float64(x))) }

func Jnf(n int32, x float32) float32 { return narrow(Jn(n, float64(x))) }
func Ynf(n int32, x float32) float32 { return narrow(Yn(n, float64(x))) }

func Fabsf(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

func Copysignf(x, y float32) float32 {
	return math.Float32frombits(math.Float32bits(x)&^(1<<31) | math.Float32bits(y)&(1<<31))
}

func Sincosf(x float32, sine, cosine *float32)           { *sine, *cosine = Sinf(x), Cosf(x) }
func Sincosl(x cnum.Float80, sine, cosine *cnum.Float80) { *sine, *cosine = Sinl(x), Cosl(x) }

func Fabsl(x cnum.Float80) cnum.Float80        { return x.Abs() }
func Copysignl(x, y cnum.Float80) cnum.Float80 { return x.Copysign(y) }

func Acosl(x cnum.Float80) cnum.Float80   { return viaLong(acos, x) }
func Asinl(x cnum.Float80) cnum.Float80   { return viaLong(asin, x) }
func Atanl(x cnum.Float80) cnum.Float80   { return viaLong(atan, x) }
func Cosl(x cnum.Float80) cnum.Float80    { return viaLong(cos, x) }
func Sinl(x cnum.Float80) cnum.Float80    { return viaLong(sin, x) }
func Tanl(x cnum.Float80) cnum.Float80    { return viaLong(tan, x) }
func Acoshl(x cnum.Float80) cnum.Float80  { return viaLong(acosh, x) }
func Asinhl(x cnum.Float80) cnum.Float80  { return viaLong(asinh, x) }
func Atanhl(x cnum.Float80) cnum.Float80  { return viaLong(atanh, x) }
func Coshl(x cnum.Float80) cnum.Float80   { return viaLong(cosh, x) }
func Sinhl(x cnum.Float80) cnum.Float80   { return viaLong(sinh, x) }
func Tanhl(x cnum.Float80) cnum.Float80   { return viaLong(tanh, x) }
func Expl(x cnum.Float80) cnum.Float80    { return viaLong(exp, x) }
func Exp2l(x cnum.Float80) cnum.Float80   { return viaLong(exp2, x) }
func Exp10l(x cnum.Float80) cnum.Float80  { return viaLong(exp10, x) }
func Expm1l(x cnum.Float80) cnum.Float80  { return viaLong(expm1, x) }
func Logl(x cnum.Float80) cnum.Float80    { return viaLong(longLog, x) }
func Log10l(x cnum.Float80) cnum.Float80  { return viaLong(log10, x) }
func Log1pl(x cnum.Float80) cnum.Float80  { return viaLong(log1p, x) }
func Log2l(x cnum.Float80) cnum.Float80   { return viaLong(longLog2, x) }
func Cbrtl(x cnum.Float80) cnum.Float80   { return viaLong(cbrt, x) }
func Erfl(x cnum.Float80) cnum.Float80    { return viaLong(erf, x) }
func Erfcl(x cnum.Float80) cnum.Float80   { return viaLong(erfc, x) }
func Tgammal(x cnum.Float80) cnum.Float80 { return viaLong(tgamma, x) }

func Atan2l(y, x cnum.Float80) cnum.Float80 { return viaLong2(atan2, y, x) }
func Hypotl(x, y cnum.Float80) cnum.Float80 { return viaLong2(hypot, x, y) }
func Powl(x, y cnum.Float80) cnum.Float80   { return viaLong2(pow, x, y) }
func Fdiml(x, y cnum.Float80) cnum.Float80  { return viaLong2(fdim, x, y) }

func Cacos(z complex128) complex128  { return viaComplex(cacos, z) }
func Casin(z complex128) complex128  { return viaComplex(casin, z) }
func Catan(z complex128) complex128  { return viaComplex(catan, z) }
func Ccos(z complex128) complex128   { return viaComplex(ccos, z) }
func Csin(z complex128) complex128   { return viaComplex(csin, z) }
func Ctan(z complex128) complex128   { return viaComplex(ctan, z) }
func Cacosh(z complex128) complex128 { return viaComplex(cacosh, z) }
func Casinh(z complex128) complex128 { return viaComplex(casinh, z) }
func Catanh(z complex128) complex128 { return viaComplex(catanh, z) }
func Ccosh(z complex128) complex128  { return viaComplex(ccosh, z) }
func Csinh(z complex128) complex128  { return viaComplex(csinh, z) }
func Ctanh(z complex128) complex128  { return viaComplex(ctanh, z) }
func Clog(z complex128) complex128   { return viaComplex(clog, z) }
func Csqrt(z complex128) complex128  { return viaComplex(csqrt, z) }
func Cproj(z complex128) complex128  { return viaComplex(cproj, z) }

func Cacosf(z complex64) complex64  { return complex64(Cacos(complex128(z))) }
func Casinf(z complex64) complex64  { return complex64(Casin(complex128(z))) }
func Catanf(z complex64) complex64  { return complex64(Catan(complex128(z))) }
func Ccosf(z complex64) complex64   { return complex64(Ccos(complex128(z))) }
func Csinf(z complex64) complex64   { return complex64(Csin(complex128(z))) }
func Ctanf(z complex64) complex64   { return complex64(Ctan(complex128(z))) }
func Cacoshf(z complex64) complex64 { return complex64(Cacosh(complex128(z))) }
func Casinhf(z complex64) complex64 { return complex64(Casinh(complex128(z))) }
func Catanhf(z complex64) complex64 { return complex64(Catanh(complex128(z))) }
func Ccoshf(z complex64) complex64  { return complex64(Ccosh(complex128(z))) }
func Csinhf(z complex64) complex64  { return complex64(Csinh(complex128(z))) }
func Ctanhf(z complex64) complex64  { return complex64(Ctanh(complex128(z))) }
func Clogf(z complex64) complex64   { return complex64(Clog(complex128(z))) }
func Csqrtf(z complex64) complex64  { return complex64(Csqrt(complex128(z))) }
func Cprojf(z complex64) complex64  { return complex64(Cproj(complex128(z))) }

func Cacosl(z cnum.Complex80) cnum.Complex80  { return viaLongComplex(cacos, z) }
func Casinl(z cnum.Complex80) cnum.Complex80  { return viaLongComplex(casin, z) }
func Catanl(z cnum.Complex80) cnum.Complex80  { return viaLongComplex(catan, z) }
func Ccosl(z cnum.Complex80) cnum.Complex80   { return viaLongComplex(ccos, z) }
func Csinl(z cnum.Complex80) cnum.Complex80   { return viaLongComplex(csin, z) }
func Ctanl(z cnum.Complex80) cnum.Complex80   { return viaLongComplex(ctan, z) }
func Cacoshl(z cnum.Complex80) cnum.Complex80 { return viaLongComplex(cacosh, z) }
func Casinhl(z cnum.Complex80) cnum.Complex80 { return viaLongComplex(casinh, z) }
func Catanhl(z cnum.Complex80) cnum.Complex80 { return viaLongComplex(catanh, z) }
func Ccoshl(z cnum.Complex80) cnum.Complex80  { return viaLongComplex(ccosh, z) }
func Csinhl(z cnum.Complex80) cnum.Complex80  { return viaLongComplex(csinh, z) }
func Ctanhl(z cnum.Complex80) cnum.Complex80  { return viaLongComplex(ctanh, z) }
func Cexpl(z cnum.Complex80) cnum.Complex80   { return viaLongComplex(cexp, z) }
func Clogl(z cnum.Complex80) cnum.Complex80   { return viaLongComplex(clog, z) }
func Csqrtl(z cnum.Complex80) cnum.Complex80  { return viaLongComplex(csqrt, z) }
func Cprojl(z cnum.Complex80) cnum.Complex80  { return viaLongComplex(cproj, z) }

// The old functions behind the classification macros, for programs that call them undeclared.

func Finite(x float64) int32       { return truth(finite(x)) }
func Finitef(x float32) int32      { return Finite(float64(x)) }
func Finitel(x cnum.Float80) int32 { return truth(x.IsFinite()) }
func Isnan(x float64) int32        { return truth(x != x) }
func Isnanf(x float32) int32       { return truth(x != x) }
func Isnanl(x cnum.Float80) int32  { return truth(x.IsNaN()) }
func Isinf(x float64) int32        { return truth(math.IsInf(x, 1)) - truth(math.IsInf(x, -1)) }
func Isinff(x float32) int32       { return Isinf(float64(x)) }
func Isinfl(x cnum.Float80) int32  { return truth(x.IsInf()) * Isinf(x.Float64()) }

func truth(condition bool) int32 { return libc.BoolToInt(condition) }
