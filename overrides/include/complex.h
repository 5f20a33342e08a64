/* C11 7.3: complex arithmetic. */
#ifndef _COMPLEX_H
#define _COMPLEX_H

#include <cxgo.h>
#include <features.h>

#define complex _Complex
#define _Complex_I (1.0iF)
#define I _Complex_I
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))

double creal(double _Complex) __go("cmath.Creal") __role("pure");
float crealf(float _Complex) __go("cmath.Crealf") __role("pure");
long double creall(long double _Complex) __go("cmath.Creall") __role("pure");
double cimag(double _Complex) __go("cmath.Cimag") __role("pure");
float cimagf(float _Complex) __go("cmath.Cimagf") __role("pure");
long double cimagl(long double _Complex) __go("cmath.Cimagl") __role("pure");
double cabs(double _Complex) __go("cmath.Cabs") __role("pure");
float cabsf(float _Complex) __go("cmath.Cabsf") __role("pure");
long double cabsl(long double _Complex) __go("cmath.Cabsl") __role("pure");
double carg(double _Complex) __go("cmath.Carg") __role("pure");
float cargf(float _Complex) __go("cmath.Cargf") __role("pure");
long double cargl(long double _Complex) __go("cmath.Cargl") __role("pure");
double _Complex cacos(double _Complex) __go("cmath.Cacos") __role("pure");
float _Complex cacosf(float _Complex) __go("cmath.Cacosf") __role("pure");
long double _Complex cacosl(long double _Complex) __go("cmath.Cacosl") __role("pure");
double _Complex casin(double _Complex) __go("cmath.Casin") __role("pure");
float _Complex casinf(float _Complex) __go("cmath.Casinf") __role("pure");
long double _Complex casinl(long double _Complex) __go("cmath.Casinl") __role("pure");
double _Complex catan(double _Complex) __go("cmath.Catan") __role("pure");
float _Complex catanf(float _Complex) __go("cmath.Catanf") __role("pure");
long double _Complex catanl(long double _Complex) __go("cmath.Catanl") __role("pure");
double _Complex ccos(double _Complex) __go("cmath.Ccos") __role("pure");
float _Complex ccosf(float _Complex) __go("cmath.Ccosf") __role("pure");
long double _Complex ccosl(long double _Complex) __go("cmath.Ccosl") __role("pure");
double _Complex csin(double _Complex) __go("cmath.Csin") __role("pure");
float _Complex csinf(float _Complex) __go("cmath.Csinf") __role("pure");
long double _Complex csinl(long double _Complex) __go("cmath.Csinl") __role("pure");
double _Complex ctan(double _Complex) __go("cmath.Ctan") __role("pure");
float _Complex ctanf(float _Complex) __go("cmath.Ctanf") __role("pure");
long double _Complex ctanl(long double _Complex) __go("cmath.Ctanl") __role("pure");
double _Complex cacosh(double _Complex) __go("cmath.Cacosh") __role("pure");
float _Complex cacoshf(float _Complex) __go("cmath.Cacoshf") __role("pure");
long double _Complex cacoshl(long double _Complex) __go("cmath.Cacoshl") __role("pure");
double _Complex casinh(double _Complex) __go("cmath.Casinh") __role("pure");
float _Complex casinhf(float _Complex) __go("cmath.Casinhf") __role("pure");
long double _Complex casinhl(long double _Complex) __go("cmath.Casinhl") __role("pure");
double _Complex catanh(double _Complex) __go("cmath.Catanh") __role("pure");
float _Complex catanhf(float _Complex) __go("cmath.Catanhf") __role("pure");
long double _Complex catanhl(long double _Complex) __go("cmath.Catanhl") __role("pure");
double _Complex ccosh(double _Complex) __go("cmath.Ccosh") __role("pure");
float _Complex ccoshf(float _Complex) __go("cmath.Ccoshf") __role("pure");
long double _Complex ccoshl(long double _Complex) __go("cmath.Ccoshl") __role("pure");
double _Complex csinh(double _Complex) __go("cmath.Csinh") __role("pure");
float _Complex csinhf(float _Complex) __go("cmath.Csinhf") __role("pure");
long double _Complex csinhl(long double _Complex) __go("cmath.Csinhl") __role("pure");
double _Complex ctanh(double _Complex) __go("cmath.Ctanh") __role("pure");
float _Complex ctanhf(float _Complex) __go("cmath.Ctanhf") __role("pure");
long double _Complex ctanhl(long double _Complex) __go("cmath.Ctanhl") __role("pure");
double _Complex cexp(double _Complex) __go("cmath.Cexp") __role("pure");
float _Complex cexpf(float _Complex) __go("cmath.Cexpf") __role("pure");
long double _Complex cexpl(long double _Complex) __go("cmath.Cexpl") __role("pure");
double _Complex clog(double _Complex) __go("cmath.Clog") __role("pure");
float _Complex clogf(float _Complex) __go("cmath.Clogf") __role("pure");
long double _Complex clogl(long double _Complex) __go("cmath.Clogl") __role("pure");
double _Complex csqrt(double _Complex) __go("cmath.Csqrt") __role("pure");
float _Complex csqrtf(float _Complex) __go("cmath.Csqrtf") __role("pure");
long double _Complex csqrtl(long double _Complex) __go("cmath.Csqrtl") __role("pure");
double _Complex cproj(double _Complex) __go("cmath.Cproj") __role("pure");
float _Complex cprojf(float _Complex) __go("cmath.Cprojf") __role("pure");
long double _Complex cprojl(long double _Complex) __go("cmath.Cprojl") __role("pure");
double _Complex conj(double _Complex) __go("cmath.Conj") __role("pure");
float _Complex conjf(float _Complex) __go("cmath.Conjf") __role("pure");
long double _Complex conjl(long double _Complex) __go("cmath.Conjl") __role("pure");
double _Complex cpow(double _Complex, double _Complex) __go("cmath.Cpow") __role("pure");
float _Complex cpowf(float _Complex, float _Complex) __go("cmath.Cpowf") __role("pure");
long double _Complex cpowl(long double _Complex, long double _Complex) __go("cmath.Cpowl") __role("pure");

#endif
