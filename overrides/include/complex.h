/* C11 7.3: complex arithmetic. */
#ifndef _COMPLEX_H
#define _COMPLEX_H

#include <cxgo.h>

#define complex _Complex
#define _Complex_I (1.0iF)
#define I _Complex_I
#define CMPLX(x, y) __builtin_complex((double)(x), (double)(y))
#define CMPLXF(x, y) __builtin_complex((float)(x), (float)(y))
#define CMPLXL(x, y) __builtin_complex((long double)(x), (long double)(y))

double creal(double _Complex) __go("cmath.Creal");
float crealf(float _Complex) __go("cmath.Crealf");
long double creall(long double _Complex) __go("cmath.Creall");
double cimag(double _Complex) __go("cmath.Cimag");
float cimagf(float _Complex) __go("cmath.Cimagf");
long double cimagl(long double _Complex) __go("cmath.Cimagl");
double cabs(double _Complex) __go("cmath.Cabs");
float cabsf(float _Complex) __go("cmath.Cabsf");
long double cabsl(long double _Complex) __go("cmath.Cabsl");
double carg(double _Complex) __go("cmath.Carg");
float cargf(float _Complex) __go("cmath.Cargf");
long double cargl(long double _Complex) __go("cmath.Cargl");
double _Complex cacos(double _Complex) __go("cmath.Cacos");
float _Complex cacosf(float _Complex) __go("cmath.Cacosf");
long double _Complex cacosl(long double _Complex) __go("cmath.Cacosl");
double _Complex casin(double _Complex) __go("cmath.Casin");
float _Complex casinf(float _Complex) __go("cmath.Casinf");
long double _Complex casinl(long double _Complex) __go("cmath.Casinl");
double _Complex catan(double _Complex) __go("cmath.Catan");
float _Complex catanf(float _Complex) __go("cmath.Catanf");
long double _Complex catanl(long double _Complex) __go("cmath.Catanl");
double _Complex ccos(double _Complex) __go("cmath.Ccos");
float _Complex ccosf(float _Complex) __go("cmath.Ccosf");
long double _Complex ccosl(long double _Complex) __go("cmath.Ccosl");
double _Complex csin(double _Complex) __go("cmath.Csin");
float _Complex csinf(float _Complex) __go("cmath.Csinf");
long double _Complex csinl(long double _Complex) __go("cmath.Csinl");
double _Complex ctan(double _Complex) __go("cmath.Ctan");
float _Complex ctanf(float _Complex) __go("cmath.Ctanf");
long double _Complex ctanl(long double _Complex) __go("cmath.Ctanl");
double _Complex cacosh(double _Complex) __go("cmath.Cacosh");
float _Complex cacoshf(float _Complex) __go("cmath.Cacoshf");
long double _Complex cacoshl(long double _Complex) __go("cmath.Cacoshl");
double _Complex casinh(double _Complex) __go("cmath.Casinh");
float _Complex casinhf(float _Complex) __go("cmath.Casinhf");
long double _Complex casinhl(long double _Complex) __go("cmath.Casinhl");
double _Complex catanh(double _Complex) __go("cmath.Catanh");
float _Complex catanhf(float _Complex) __go("cmath.Catanhf");
long double _Complex catanhl(long double _Complex) __go("cmath.Catanhl");
double _Complex ccosh(double _Complex) __go("cmath.Ccosh");
float _Complex ccoshf(float _Complex) __go("cmath.Ccoshf");
long double _Complex ccoshl(long double _Complex) __go("cmath.Ccoshl");
double _Complex csinh(double _Complex) __go("cmath.Csinh");
float _Complex csinhf(float _Complex) __go("cmath.Csinhf");
long double _Complex csinhl(long double _Complex) __go("cmath.Csinhl");
double _Complex ctanh(double _Complex) __go("cmath.Ctanh");
float _Complex ctanhf(float _Complex) __go("cmath.Ctanhf");
long double _Complex ctanhl(long double _Complex) __go("cmath.Ctanhl");
double _Complex cexp(double _Complex) __go("cmath.Cexp");
float _Complex cexpf(float _Complex) __go("cmath.Cexpf");
long double _Complex cexpl(long double _Complex) __go("cmath.Cexpl");
double _Complex clog(double _Complex) __go("cmath.Clog");
float _Complex clogf(float _Complex) __go("cmath.Clogf");
long double _Complex clogl(long double _Complex) __go("cmath.Clogl");
double _Complex csqrt(double _Complex) __go("cmath.Csqrt");
float _Complex csqrtf(float _Complex) __go("cmath.Csqrtf");
long double _Complex csqrtl(long double _Complex) __go("cmath.Csqrtl");
double _Complex cproj(double _Complex) __go("cmath.Cproj");
float _Complex cprojf(float _Complex) __go("cmath.Cprojf");
long double _Complex cprojl(long double _Complex) __go("cmath.Cprojl");
double _Complex conj(double _Complex) __go("cmath.Conj");
float _Complex conjf(float _Complex) __go("cmath.Conjf");
long double _Complex conjl(long double _Complex) __go("cmath.Conjl");
double _Complex cpow(double _Complex, double _Complex) __go("cmath.Cpow");
float _Complex cpowf(float _Complex, float _Complex) __go("cmath.Cpowf");
long double _Complex cpowl(long double _Complex, long double _Complex) __go("cmath.Cpowl");

#endif
