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

double acos(double) __go("cmath.Acos") __role("pure");
float acosf(float) __go("cmath.Acosf") __role("pure");
long double acosl(long double) __go("cmath.Acosl") __role("pure");
double asin(double) __go("cmath.Asin") __role("pure");
float asinf(float) __go("cmath.Asinf") __role("pure");
long double asinl(long double) __go("cmath.Asinl") __role("pure");
double atan(double) __go("cmath.Atan") __role("pure");
float atanf(float) __go("cmath.Atanf") __role("pure");
long double atanl(long double) __go("cmath.Atanl") __role("pure");
double cos(double) __go("cmath.Cos") __role("pure");
float cosf(float) __go("cmath.Cosf") __role("pure");
long double cosl(long double) __go("cmath.Cosl") __role("pure");
double sin(double) __go("cmath.Sin") __role("pure");
float sinf(float) __go("cmath.Sinf") __role("pure");
long double sinl(long double) __go("cmath.Sinl") __role("pure");
double tan(double) __go("cmath.Tan") __role("pure");
float tanf(float) __go("cmath.Tanf") __role("pure");
long double tanl(long double) __go("cmath.Tanl") __role("pure");
double acosh(double) __go("cmath.Acosh") __role("pure");
float acoshf(float) __go("cmath.Acoshf") __role("pure");
long double acoshl(long double) __go("cmath.Acoshl") __role("pure");
double asinh(double) __go("cmath.Asinh") __role("pure");
float asinhf(float) __go("cmath.Asinhf") __role("pure");
long double asinhl(long double) __go("cmath.Asinhl") __role("pure");
double atanh(double) __go("cmath.Atanh") __role("pure");
float atanhf(float) __go("cmath.Atanhf") __role("pure");
long double atanhl(long double) __go("cmath.Atanhl") __role("pure");
double cosh(double) __go("cmath.Cosh") __role("pure");
float coshf(float) __go("cmath.Coshf") __role("pure");
long double coshl(long double) __go("cmath.Coshl") __role("pure");
double sinh(double) __go("cmath.Sinh") __role("pure");
float sinhf(float) __go("cmath.Sinhf") __role("pure");
long double sinhl(long double) __go("cmath.Sinhl") __role("pure");
double tanh(double) __go("cmath.Tanh") __role("pure");
float tanhf(float) __go("cmath.Tanhf") __role("pure");
long double tanhl(long double) __go("cmath.Tanhl") __role("pure");
double exp(double) __go("cmath.Exp") __role("pure");
float expf(float) __go("cmath.Expf") __role("pure");
long double expl(long double) __go("cmath.Expl") __role("pure");
double exp2(double) __go("cmath.Exp2") __role("pure");
float exp2f(float) __go("cmath.Exp2f") __role("pure");
long double exp2l(long double) __go("cmath.Exp2l") __role("pure");
double expm1(double) __go("cmath.Expm1") __role("pure");
float expm1f(float) __go("cmath.Expm1f") __role("pure");
long double expm1l(long double) __go("cmath.Expm1l") __role("pure");
double log(double) __go("cmath.Log") __role("pure");
float logf(float) __go("cmath.Logf") __role("pure");
long double logl(long double) __go("cmath.Logl") __role("pure");
double log10(double) __go("cmath.Log10") __role("pure");
float log10f(float) __go("cmath.Log10f") __role("pure");
long double log10l(long double) __go("cmath.Log10l") __role("pure");
double log1p(double) __go("cmath.Log1p") __role("pure");
float log1pf(float) __go("cmath.Log1pf") __role("pure");
long double log1pl(long double) __go("cmath.Log1pl") __role("pure");
double log2(double) __go("cmath.Log2") __role("pure");
float log2f(float) __go("cmath.Log2f") __role("pure");
long double log2l(long double) __go("cmath.Log2l") __role("pure");
double cbrt(double) __go("cmath.Cbrt") __role("pure");
float cbrtf(float) __go("cmath.Cbrtf") __role("pure");
long double cbrtl(long double) __go("cmath.Cbrtl") __role("pure");
double erf(double) __go("cmath.Erf") __role("pure");
float erff(float) __go("cmath.Erff") __role("pure");
long double erfl(long double) __go("cmath.Erfl") __role("pure");
double erfc(double) __go("cmath.Erfc") __role("pure");
float erfcf(float) __go("cmath.Erfcf") __role("pure");
long double erfcl(long double) __go("cmath.Erfcl") __role("pure");
double tgamma(double) __go("cmath.Tgamma") __role("pure");
float tgammaf(float) __go("cmath.Tgammaf") __role("pure");
long double tgammal(long double) __go("cmath.Tgammal") __role("pure");
double lgamma(double) __go("cmath.Lgamma");
float lgammaf(float) __go("cmath.Lgammaf");
long double lgammal(long double) __go("cmath.Lgammal");
double sqrt(double) __go("math.Sqrt") __with_errno("cmath.CheckedSqrt") __role("pure");
float sqrtf(float) __go("cmath.Sqrtf") __with_errno("cmath.CheckedSqrtf") __role("pure");
long double sqrtl(long double) __go("cmath.Sqrtl") __role("pure");
double fabs(double) __go("math.Abs") __role("pure");
float fabsf(float) __go("cmath.Fabsf") __role("pure");
long double fabsl(long double) __go("cmath.Fabsl") __role("pure");
double floor(double) __go("math.Floor") __role("pure");
float floorf(float) __go("cmath.Floorf") __role("pure");
long double floorl(long double) __go("cmath.Floorl") __role("pure");
double ceil(double) __go("math.Ceil") __role("pure");
float ceilf(float) __go("cmath.Ceilf") __role("pure");
long double ceill(long double) __go("cmath.Ceill") __role("pure");
double trunc(double) __go("math.Trunc") __role("pure");
float truncf(float) __go("cmath.Truncf") __role("pure");
long double truncl(long double) __go("cmath.Truncl") __role("pure");
double round(double) __go("math.Round") __role("pure");
float roundf(float) __go("cmath.Roundf") __role("pure");
long double roundl(long double) __go("cmath.Roundl") __role("pure");
double rint(double) __go("math.RoundToEven") __role("pure");
float rintf(float) __go("cmath.Rintf") __role("pure");
long double rintl(long double) __go("cmath.Rintl") __role("pure");
double nearbyint(double) __go("math.RoundToEven") __role("pure");
float nearbyintf(float) __go("cmath.Rintf") __role("pure");
long double nearbyintl(long double) __go("cmath.Rintl") __role("pure");
double logb(double) __go("cmath.Logb") __role("pure");
float logbf(float) __go("cmath.Logbf") __role("pure");
long double logbl(long double) __go("cmath.Logbl") __role("pure");
double atan2(double, double) __go("cmath.Atan2") __role("pure");
float atan2f(float, float) __go("cmath.Atan2f") __role("pure");
long double atan2l(long double, long double) __go("cmath.Atan2l") __role("pure");
double hypot(double, double) __go("cmath.Hypot") __role("pure");
float hypotf(float, float) __go("cmath.Hypotf") __role("pure");
long double hypotl(long double, long double) __go("cmath.Hypotl") __role("pure");
double pow(double, double) __go("cmath.Pow") __role("pure");
float powf(float, float) __go("cmath.Powf") __role("pure");
long double powl(long double, long double) __go("cmath.Powl") __role("pure");
double fdim(double, double) __go("cmath.Fdim") __role("pure");
float fdimf(float, float) __go("cmath.Fdimf") __role("pure");
long double fdiml(long double, long double) __go("cmath.Fdiml") __role("pure");
double fmod(double, double) __go("cmath.Fmod") __role("pure");
float fmodf(float, float) __go("cmath.Fmodf") __role("pure");
long double fmodl(long double, long double) __go("cmath.Fmodl") __role("pure");
double remainder(double, double) __go("cmath.Remainder") __role("pure");
float remainderf(float, float) __go("cmath.Remainderf") __role("pure");
long double remainderl(long double, long double) __go("cmath.Remainderl") __role("pure");
double fmax(double, double) __go("cmath.Fmax") __role("pure");
float fmaxf(float, float) __go("cmath.Fmaxf") __role("pure");
long double fmaxl(long double, long double) __go("cmath.Fmaxl") __role("pure");
double fmin(double, double) __go("cmath.Fmin") __role("pure");
float fminf(float, float) __go("cmath.Fminf") __role("pure");
long double fminl(long double, long double) __go("cmath.Fminl") __role("pure");
double copysign(double, double) __go("math.Copysign") __role("pure");
float copysignf(float, float) __go("cmath.Copysignf") __role("pure");
long double copysignl(long double, long double) __go("cmath.Copysignl") __role("pure");
double nextafter(double, double) __go("cmath.Nextafter") __role("pure");
float nextafterf(float, float) __go("cmath.Nextafterf") __role("pure");
long double nextafterl(long double, long double) __go("cmath.Nextafterl") __role("pure");
double nexttoward(double, long double) __go("cmath.Nexttoward") __role("pure");
float nexttowardf(float, long double) __go("cmath.Nexttowardf") __role("pure");
long double nexttowardl(long double, long double) __go("cmath.Nextafterl") __role("pure");
double fma(double, double, double) __go("math.FMA") __role("pure");
float fmaf(float, float, float) __go("cmath.Fmaf") __role("pure");
long double fmal(long double, long double, long double) __go("cmath.Fmal") __role("pure");
double remquo(double, double, int *) __go("cmath.Remquo");
float remquof(float, float, int *) __go("cmath.Remquof");
long double remquol(long double, long double, int *) __go("cmath.Remquol");
double frexp(double, int *) __go("cmath.Frexp");
float frexpf(float, int *) __go("cmath.Frexpf");
long double frexpl(long double, int *) __go("cmath.Frexpl");
double modf(double, double *) __go("cmath.Modf");
float modff(float, float *) __go("cmath.Modff");
long double modfl(long double, long double *) __go("cmath.Modfl");
double ldexp(double, int) __go("cmath.Ldexp") __role("pure");
float ldexpf(float, int) __go("cmath.Ldexpf") __role("pure");
long double ldexpl(long double, int) __go("cmath.Ldexpl") __role("pure");
double scalbn(double, int) __go("cmath.Ldexp") __role("pure");
float scalbnf(float, int) __go("cmath.Ldexpf") __role("pure");
long double scalbnl(long double, int) __go("cmath.Ldexpl") __role("pure");
double scalbln(double, long) __go("cmath.Scalbln") __role("pure");
float scalblnf(float, long) __go("cmath.Scalblnf") __role("pure");
long double scalblnl(long double, long) __go("cmath.Scalblnl") __role("pure");
int ilogb(double) __go("cmath.Ilogb") __role("pure");
int ilogbf(float) __go("cmath.Ilogbf") __role("pure");
int ilogbl(long double) __go("cmath.Ilogbl") __role("pure");
long lrint(double) __go("cmath.Lrint") __role("pure");
long lrintf(float) __go("cmath.Lrintf") __role("pure");
long lrintl(long double) __go("cmath.Lrintl") __role("pure");
long lround(double) __go("cmath.Lround") __role("pure");
long lroundf(float) __go("cmath.Lroundf") __role("pure");
long lroundl(long double) __go("cmath.Lroundl") __role("pure");
long long llrint(double) __go("cmath.Lrint") __role("pure");
long long llrintf(float) __go("cmath.Lrintf") __role("pure");
long long llrintl(long double) __go("cmath.Lrintl") __role("pure");
long long llround(double) __go("cmath.Lround") __role("pure");
long long llroundf(float) __go("cmath.Lroundf") __role("pure");
long long llroundl(long double) __go("cmath.Lroundl") __role("pure");
double nan(__text const char *) __go("cmath.Nan") __role("pure");
float nanf(__text const char *) __go("cmath.Nanf") __role("pure");
long double nanl(__text const char *) __go("cmath.Nanl") __role("pure");
double lgamma_r(double, int *) __go("cmath.LgammaR");
float lgammaf_r(float, int *) __go("cmath.LgammafR");
long double lgammal_r(long double, int *) __go("cmath.LgammalR");
int isnan(double) __go("cmath.Isnan") __role("pure");
int isnanf(float) __go("cmath.Isnanf") __role("pure");
int isnanl(long double) __go("cmath.Isnanl") __role("pure");
int isinf(double) __go("cmath.Isinf") __role("pure");
int isinff(float) __go("cmath.Isinff") __role("pure");
int isinfl(long double) __go("cmath.Isinfl") __role("pure");

#if defined __USE_MISC || defined _XOPEN_SOURCE
double j0(double) __go("cmath.J0") __role("pure");
float j0f(float) __go("cmath.J0f") __role("pure");
double j1(double) __go("cmath.J1") __role("pure");
float j1f(float) __go("cmath.J1f") __role("pure");
double y0(double) __go("cmath.Y0") __role("pure");
float y0f(float) __go("cmath.Y0f") __role("pure");
double y1(double) __go("cmath.Y1") __role("pure");
float y1f(float) __go("cmath.Y1f") __role("pure");
double jn(int, double) __go("cmath.Jn") __role("pure");
float jnf(int, float) __go("cmath.Jnf") __role("pure");
double yn(int, double) __go("cmath.Yn") __role("pure");
float ynf(int, float) __go("cmath.Ynf") __role("pure");
double gamma(double) __go("cmath.Lgamma");
float gammaf(float) __go("cmath.Lgammaf");
long double gammal(long double) __go("cmath.Lgammal");
double significand(double) __go("cmath.Significand") __role("pure");
float significandf(float) __go("cmath.Significandf") __role("pure");
long double significandl(long double) __go("cmath.Significandl") __role("pure");
double scalb(double, double) __go("cmath.Scalb") __role("pure");
float scalbf(float, float) __go("cmath.Scalbf") __role("pure");
double drem(double, double) __go("cmath.Remainder") __role("pure");
float dremf(float, float) __go("cmath.Remainderf") __role("pure");
long double dreml(long double, long double) __go("cmath.Remainderl") __role("pure");
int finite(double) __go("cmath.Finite") __role("pure");
int finitef(float) __go("cmath.Finitef") __role("pure");
int finitel(long double) __go("cmath.Finitel") __role("pure");
#endif

#if defined _GNU_SOURCE || __STDC_VERSION__ > 201710L
double exp10(double) __go("cmath.Exp10") __role("pure");
float exp10f(float) __go("cmath.Exp10f") __role("pure");
long double exp10l(long double) __go("cmath.Exp10l") __role("pure");
double roundeven(double) __go("math.RoundToEven") __role("pure");
float roundevenf(float) __go("cmath.Rintf") __role("pure");
long double roundevenl(long double) __go("cmath.Rintl") __role("pure");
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
