/* C11 7.25: type-generic mathematics. */
#ifndef _TGMATH_H
#define _TGMATH_H

#include <complex.h>
#include <math.h>

/* A zero of the type that an argument asks for: integers count as double. Sums of these pick the form. */
#define __tg_type(x) \
    _Generic((x), float: 0.0f, long double: 0.0L, float _Complex: 0.0iF, double _Complex: 0.0i, \
             long double _Complex: 0.0iL, default: 0.0)
#define __tg_real(type, name) _Generic(type, float: name##f, long double: name##l, default: name)
#define __tg_complex(type, name) \
    _Generic(type + 0.0iF, float _Complex: name##f, long double _Complex: name##l, default: name)
#define __tg_either(type, name, complex_name) \
    _Generic(type, float: name##f, double: name, long double: name##l, float _Complex: complex_name##f, \
             double _Complex: complex_name, long double _Complex: complex_name##l)

#define acos(x) __tg_either(__tg_type(x), acos, cacos)(x)
#define asin(x) __tg_either(__tg_type(x), asin, casin)(x)
#define atan(x) __tg_either(__tg_type(x), atan, catan)(x)
#define acosh(x) __tg_either(__tg_type(x), acosh, cacosh)(x)
#define asinh(x) __tg_either(__tg_type(x), asinh, casinh)(x)
#define atanh(x) __tg_either(__tg_type(x), atanh, catanh)(x)
#define cos(x) __tg_either(__tg_type(x), cos, ccos)(x)
#define sin(x) __tg_either(__tg_type(x), sin, csin)(x)
#define tan(x) __tg_either(__tg_type(x), tan, ctan)(x)
#define cosh(x) __tg_either(__tg_type(x), cosh, ccosh)(x)
#define sinh(x) __tg_either(__tg_type(x), sinh, csinh)(x)
#define tanh(x) __tg_either(__tg_type(x), tanh, ctanh)(x)
#define exp(x) __tg_either(__tg_type(x), exp, cexp)(x)
#define log(x) __tg_either(__tg_type(x), log, clog)(x)
#define sqrt(x) __tg_either(__tg_type(x), sqrt, csqrt)(x)
#define fabs(x) __tg_either(__tg_type(x), fabs, cabs)(x)
#define pow(x, y) __tg_either(__tg_type(x) + __tg_type(y), pow, cpow)(x, y)

#define cbrt(x) __tg_real(__tg_type(x), cbrt)(x)
#define ceil(x) __tg_real(__tg_type(x), ceil)(x)
#define erf(x) __tg_real(__tg_type(x), erf)(x)
#define erfc(x) __tg_real(__tg_type(x), erfc)(x)
#define exp2(x) __tg_real(__tg_type(x), exp2)(x)
#define expm1(x) __tg_real(__tg_type(x), expm1)(x)
#define floor(x) __tg_real(__tg_type(x), floor)(x)
#define ilogb(x) __tg_real(__tg_type(x), ilogb)(x)
#define lgamma(x) __tg_real(__tg_type(x), lgamma)(x)
#define llrint(x) __tg_real(__tg_type(x), llrint)(x)
#define llround(x) __tg_real(__tg_type(x), llround)(x)
#define log10(x) __tg_real(__tg_type(x), log10)(x)
#define log1p(x) __tg_real(__tg_type(x), log1p)(x)
#define log2(x) __tg_real(__tg_type(x), log2)(x)
#define logb(x) __tg_real(__tg_type(x), logb)(x)
#define lrint(x) __tg_real(__tg_type(x), lrint)(x)
#define lround(x) __tg_real(__tg_type(x), lround)(x)
#define nearbyint(x) __tg_real(__tg_type(x), nearbyint)(x)
#define rint(x) __tg_real(__tg_type(x), rint)(x)
#define round(x) __tg_real(__tg_type(x), round)(x)
#define tgamma(x) __tg_real(__tg_type(x), tgamma)(x)
#define trunc(x) __tg_real(__tg_type(x), trunc)(x)
#define frexp(x, y) __tg_real(__tg_type(x), frexp)(x, y)
#define ldexp(x, y) __tg_real(__tg_type(x), ldexp)(x, y)
#define nexttoward(x, y) __tg_real(__tg_type(x), nexttoward)(x, y)
#define scalbn(x, y) __tg_real(__tg_type(x), scalbn)(x, y)
#define scalbln(x, y) __tg_real(__tg_type(x), scalbln)(x, y)
#define atan2(x, y) __tg_real(__tg_type(x) + __tg_type(y), atan2)(x, y)
#define copysign(x, y) __tg_real(__tg_type(x) + __tg_type(y), copysign)(x, y)
#define fdim(x, y) __tg_real(__tg_type(x) + __tg_type(y), fdim)(x, y)
#define fmax(x, y) __tg_real(__tg_type(x) + __tg_type(y), fmax)(x, y)
#define fmin(x, y) __tg_real(__tg_type(x) + __tg_type(y), fmin)(x, y)
#define fmod(x, y) __tg_real(__tg_type(x) + __tg_type(y), fmod)(x, y)
#define hypot(x, y) __tg_real(__tg_type(x) + __tg_type(y), hypot)(x, y)
#define nextafter(x, y) __tg_real(__tg_type(x) + __tg_type(y), nextafter)(x, y)
#define remainder(x, y) __tg_real(__tg_type(x) + __tg_type(y), remainder)(x, y)
#define remquo(x, y, quotient) __tg_real(__tg_type(x) + __tg_type(y), remquo)(x, y, quotient)
#define fma(x, y, z) __tg_real(__tg_type(x) + __tg_type(y) + __tg_type(z), fma)(x, y, z)

#define carg(z) __tg_complex(__tg_type(z), carg)(z)
#define cimag(z) __tg_complex(__tg_type(z), cimag)(z)
#define conj(z) __tg_complex(__tg_type(z), conj)(z)
#define cproj(z) __tg_complex(__tg_type(z), cproj)(z)
#define creal(z) __tg_complex(__tg_type(z), creal)(z)

#endif
