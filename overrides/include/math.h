/* C11 7.12: mathematics, with the usual GNU extras. See docs/math.md. */
#ifndef _MATH_H
#define _MATH_H

#include <cxgo.h>
#include <features.h>

typedef float float_t;
typedef double double_t;

#define HUGE_VAL (__builtin_huge_val())
#define HUGE_VALF (__builtin_huge_valf())
#define HUGE_VALL (__builtin_huge_vall())
#define INFINITY (__builtin_inff())
#define NAN (__builtin_nanf(""))
#define MAXFLOAT __FLT_MAX__

#define FP_NAN 0
#define FP_INFINITE 1
#define FP_ZERO 2
#define FP_SUBNORMAL 3
#define FP_NORMAL 4
#define FP_ILOGB0 (-2147483647 - 1)
#define FP_ILOGBNAN (-2147483647 - 1)
#define MATH_ERRNO 1
#define MATH_ERREXCEPT 2
#define math_errhandling MATH_ERRNO

/* Strictly conforming programs may define these names themselves. */
#if defined __USE_MISC || defined _XOPEN_SOURCE
#define M_E 2.71828182845904523536
#define M_LOG2E 1.44269504088896340736
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#endif
#ifdef _GNU_SOURCE
#define M_Ef 2.71828182846f
#define M_El 2.718281828459045235360287L
#define M_LOG2Ef 1.44269504089f
#define M_LOG2El 1.442695040888963407359925L
#define M_LOG10Ef 0.434294481903f
#define M_LOG10El 0.4342944819032518276511289L
#define M_LN2f 0.69314718056f
#define M_LN2l 0.6931471805599453094172321L
#define M_LN10f 2.30258509299f
#define M_LN10l 2.302585092994045684017991L
#define M_PIf 3.14159265359f
#define M_PIl 3.141592653589793238462643L
#define M_PI_2f 1.57079632679f
#define M_PI_2l 1.570796326794896619231322L
#define M_PI_4f 0.785398163397f
#define M_PI_4l 0.7853981633974483096156608L
#define M_1_PIf 0.318309886184f
#define M_1_PIl 0.3183098861837906715377675L
#define M_2_PIf 0.636619772368f
#define M_2_PIl 0.6366197723675813430755351L
#define M_2_SQRTPIf 1.1283791671f
#define M_2_SQRTPIl 1.128379167095512573896159L
#define M_SQRT2f 1.41421356237f
#define M_SQRT2l 1.414213562373095048801689L
#define M_SQRT1_2f 0.707106781187f
#define M_SQRT1_2l 0.7071067811865475244008444L
#endif

extern int signgam __go("cmath.Signgam");

double acos(double) __go("cmath.Acos");
float acosf(float) __go("cmath.Acosf");
long double acosl(long double) __go("cmath.Acosl");
double asin(double) __go("cmath.Asin");
float asinf(float) __go("cmath.Asinf");
long double asinl(long double) __go("cmath.Asinl");
double atan(double) __go("cmath.Atan");
float atanf(float) __go("cmath.Atanf");
long double atanl(long double) __go("cmath.Atanl");
double cos(double) __go("cmath.Cos");
float cosf(float) __go("cmath.Cosf");
long double cosl(long double) __go("cmath.Cosl");
double sin(double) __go("cmath.Sin");
float sinf(float) __go("cmath.Sinf");
long double sinl(long double) __go("cmath.Sinl");
double tan(double) __go("cmath.Tan");
float tanf(float) __go("cmath.Tanf");
long double tanl(long double) __go("cmath.Tanl");
double acosh(double) __go("cmath.Acosh");
float acoshf(float) __go("cmath.Acoshf");
long double acoshl(long double) __go("cmath.Acoshl");
double asinh(double) __go("cmath.Asinh");
float asinhf(float) __go("cmath.Asinhf");
long double asinhl(long double) __go("cmath.Asinhl");
double atanh(double) __go("cmath.Atanh");
float atanhf(float) __go("cmath.Atanhf");
long double atanhl(long double) __go("cmath.Atanhl");
double cosh(double) __go("cmath.Cosh");
float coshf(float) __go("cmath.Coshf");
long double coshl(long double) __go("cmath.Coshl");
double sinh(double) __go("cmath.Sinh");
float sinhf(float) __go("cmath.Sinhf");
long double sinhl(long double) __go("cmath.Sinhl");
double tanh(double) __go("cmath.Tanh");
float tanhf(float) __go("cmath.Tanhf");
long double tanhl(long double) __go("cmath.Tanhl");
double exp(double) __go("cmath.Exp");
float expf(float) __go("cmath.Expf");
long double expl(long double) __go("cmath.Expl");
double exp2(double) __go("cmath.Exp2");
float exp2f(float) __go("cmath.Exp2f");
long double exp2l(long double) __go("cmath.Exp2l");
double expm1(double) __go("cmath.Expm1");
float expm1f(float) __go("cmath.Expm1f");
long double expm1l(long double) __go("cmath.Expm1l");
double log(double) __go("cmath.Log");
float logf(float) __go("cmath.Logf");
long double logl(long double) __go("cmath.Logl");
double log10(double) __go("cmath.Log10");
float log10f(float) __go("cmath.Log10f");
long double log10l(long double) __go("cmath.Log10l");
double log1p(double) __go("cmath.Log1p");
float log1pf(float) __go("cmath.Log1pf");
long double log1pl(long double) __go("cmath.Log1pl");
double log2(double) __go("cmath.Log2");
float log2f(float) __go("cmath.Log2f");
long double log2l(long double) __go("cmath.Log2l");
double cbrt(double) __go("cmath.Cbrt");
float cbrtf(float) __go("cmath.Cbrtf");
long double cbrtl(long double) __go("cmath.Cbrtl");
double erf(double) __go("cmath.Erf");
float erff(float) __go("cmath.Erff");
long double erfl(long double) __go("cmath.Erfl");
double erfc(double) __go("cmath.Erfc");
float erfcf(float) __go("cmath.Erfcf");
long double erfcl(long double) __go("cmath.Erfcl");
double tgamma(double) __go("cmath.Tgamma");
float tgammaf(float) __go("cmath.Tgammaf");
long double tgammal(long double) __go("cmath.Tgammal");
double lgamma(double) __go("cmath.Lgamma");
float lgammaf(float) __go("cmath.Lgammaf");
long double lgammal(long double) __go("cmath.Lgammal");
double sqrt(double) __go("math.Sqrt");
float sqrtf(float) __go("cmath.Sqrtf");
long double sqrtl(long double) __go("cmath.Sqrtl");
double fabs(double) __go("math.Abs");
float fabsf(float) __go("cmath.Fabsf");
long double fabsl(long double) __go("cmath.Fabsl");
double floor(double) __go("math.Floor");
float floorf(float) __go("cmath.Floorf");
long double floorl(long double) __go("cmath.Floorl");
double ceil(double) __go("math.Ceil");
float ceilf(float) __go("cmath.Ceilf");
long double ceill(long double) __go("cmath.Ceill");
double trunc(double) __go("math.Trunc");
float truncf(float) __go("cmath.Truncf");
long double truncl(long double) __go("cmath.Truncl");
double round(double) __go("math.Round");
float roundf(float) __go("cmath.Roundf");
long double roundl(long double) __go("cmath.Roundl");
double rint(double) __go("math.RoundToEven");
float rintf(float) __go("cmath.Rintf");
long double rintl(long double) __go("cmath.Rintl");
double nearbyint(double) __go("math.RoundToEven");
float nearbyintf(float) __go("cmath.Rintf");
long double nearbyintl(long double) __go("cmath.Rintl");
double logb(double) __go("cmath.Logb");
float logbf(float) __go("cmath.Logbf");
long double logbl(long double) __go("cmath.Logbl");
double atan2(double, double) __go("cmath.Atan2");
float atan2f(float, float) __go("cmath.Atan2f");
long double atan2l(long double, long double) __go("cmath.Atan2l");
double hypot(double, double) __go("cmath.Hypot");
float hypotf(float, float) __go("cmath.Hypotf");
long double hypotl(long double, long double) __go("cmath.Hypotl");
double pow(double, double) __go("cmath.Pow");
float powf(float, float) __go("cmath.Powf");
long double powl(long double, long double) __go("cmath.Powl");
double fdim(double, double) __go("cmath.Fdim");
float fdimf(float, float) __go("cmath.Fdimf");
long double fdiml(long double, long double) __go("cmath.Fdiml");
double fmod(double, double) __go("cmath.Fmod");
float fmodf(float, float) __go("cmath.Fmodf");
long double fmodl(long double, long double) __go("cmath.Fmodl");
double remainder(double, double) __go("cmath.Remainder");
float remainderf(float, float) __go("cmath.Remainderf");
long double remainderl(long double, long double) __go("cmath.Remainderl");
double fmax(double, double) __go("cmath.Fmax");
float fmaxf(float, float) __go("cmath.Fmaxf");
long double fmaxl(long double, long double) __go("cmath.Fmaxl");
double fmin(double, double) __go("cmath.Fmin");
float fminf(float, float) __go("cmath.Fminf");
long double fminl(long double, long double) __go("cmath.Fminl");
double copysign(double, double) __go("math.Copysign");
float copysignf(float, float) __go("cmath.Copysignf");
long double copysignl(long double, long double) __go("cmath.Copysignl");
double nextafter(double, double) __go("cmath.Nextafter");
float nextafterf(float, float) __go("cmath.Nextafterf");
long double nextafterl(long double, long double) __go("cmath.Nextafterl");
double nexttoward(double, long double) __go("cmath.Nexttoward");
float nexttowardf(float, long double) __go("cmath.Nexttowardf");
long double nexttowardl(long double, long double) __go("cmath.Nextafterl");
double fma(double, double, double) __go("math.FMA");
float fmaf(float, float, float) __go("cmath.Fmaf");
long double fmal(long double, long double, long double) __go("cmath.Fmal");
double remquo(double, double, int *) __go("cmath.Remquo");
float remquof(float, float, int *) __go("cmath.Remquof");
long double remquol(long double, long double, int *) __go("cmath.Remquol");
double frexp(double, int *) __go("cmath.Frexp");
float frexpf(float, int *) __go("cmath.Frexpf");
long double frexpl(long double, int *) __go("cmath.Frexpl");
double modf(double, double *) __go("cmath.Modf");
float modff(float, float *) __go("cmath.Modff");
long double modfl(long double, long double *) __go("cmath.Modfl");
double ldexp(double, int) __go("cmath.Ldexp");
float ldexpf(float, int) __go("cmath.Ldexpf");
long double ldexpl(long double, int) __go("cmath.Ldexpl");
double scalbn(double, int) __go("cmath.Ldexp");
float scalbnf(float, int) __go("cmath.Ldexpf");
long double scalbnl(long double, int) __go("cmath.Ldexpl");
double scalbln(double, long) __go("cmath.Scalbln");
float scalblnf(float, long) __go("cmath.Scalblnf");
long double scalblnl(long double, long) __go("cmath.Scalblnl");
int ilogb(double) __go("cmath.Ilogb");
int ilogbf(float) __go("cmath.Ilogbf");
int ilogbl(long double) __go("cmath.Ilogbl");
long lrint(double) __go("cmath.Lrint");
long lrintf(float) __go("cmath.Lrintf");
long lrintl(long double) __go("cmath.Lrintl");
long lround(double) __go("cmath.Lround");
long lroundf(float) __go("cmath.Lroundf");
long lroundl(long double) __go("cmath.Lroundl");
long long llrint(double) __go("cmath.Lrint");
long long llrintf(float) __go("cmath.Lrintf");
long long llrintl(long double) __go("cmath.Lrintl");
long long llround(double) __go("cmath.Lround");
long long llroundf(float) __go("cmath.Lroundf");
long long llroundl(long double) __go("cmath.Lroundl");
double nan(__text const char *) __go("cmath.Nan");
float nanf(__text const char *) __go("cmath.Nanf");
long double nanl(__text const char *) __go("cmath.Nanl");
double lgamma_r(double, int *) __go("cmath.LgammaR");
float lgammaf_r(float, int *) __go("cmath.LgammafR");
long double lgammal_r(long double, int *) __go("cmath.LgammalR");
int isnan(double) __go("cmath.Isnan");
int isnanf(float) __go("cmath.Isnanf");
int isnanl(long double) __go("cmath.Isnanl");
int isinf(double) __go("cmath.Isinf");
int isinff(float) __go("cmath.Isinff");
int isinfl(long double) __go("cmath.Isinfl");

#if defined __USE_MISC || defined _XOPEN_SOURCE
double j0(double) __go("cmath.J0");
float j0f(float) __go("cmath.J0f");
double j1(double) __go("cmath.J1");
float j1f(float) __go("cmath.J1f");
double y0(double) __go("cmath.Y0");
float y0f(float) __go("cmath.Y0f");
double y1(double) __go("cmath.Y1");
float y1f(float) __go("cmath.Y1f");
double jn(int, double) __go("cmath.Jn");
float jnf(int, float) __go("cmath.Jnf");
double yn(int, double) __go("cmath.Yn");
float ynf(int, float) __go("cmath.Ynf");
double gamma(double) __go("cmath.Lgamma");
float gammaf(float) __go("cmath.Lgammaf");
long double gammal(long double) __go("cmath.Lgammal");
double significand(double) __go("cmath.Significand");
float significandf(float) __go("cmath.Significandf");
long double significandl(long double) __go("cmath.Significandl");
double drem(double, double) __go("cmath.Remainder");
float dremf(float, float) __go("cmath.Remainderf");
long double dreml(long double, long double) __go("cmath.Remainderl");
int finite(double) __go("cmath.Finite");
int finitef(float) __go("cmath.Finitef");
int finitel(long double) __go("cmath.Finitel");
#endif

#if defined _GNU_SOURCE || __STDC_VERSION__ > 201710L
double exp10(double) __go("cmath.Exp10");
float exp10f(float) __go("cmath.Exp10f");
long double exp10l(long double) __go("cmath.Exp10l");
double roundeven(double) __go("math.RoundToEven");
float roundevenf(float) __go("cmath.Rintf");
long double roundevenl(long double) __go("cmath.Rintl");
void sincos(double, double *, double *) __go("cmath.Sincos");
void sincosf(float, float *, float *) __go("cmath.Sincosf");
void sincosl(long double, long double *, long double *) __go("cmath.Sincosl");
#endif

#define fpclassify(x) __builtin_fpclassify(FP_NAN, FP_INFINITE, FP_NORMAL, FP_SUBNORMAL, FP_ZERO, x)
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf_sign(x)
#define isnan(x) __builtin_isnan(x)
#define isnormal(x) __builtin_isnormal(x)
#define signbit(x) __builtin_signbit(x)
#define isgreater(x, y) __builtin_isgreater(x, y)
#define isgreaterequal(x, y) __builtin_isgreaterequal(x, y)
#define isless(x, y) __builtin_isless(x, y)
#define islessequal(x, y) __builtin_islessequal(x, y)
#define islessgreater(x, y) __builtin_islessgreater(x, y)
#define isunordered(x, y) __builtin_isunordered(x, y)

#endif
