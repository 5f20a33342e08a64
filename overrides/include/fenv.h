/* C11 7.6: the floating-point environment. Go rounds to nearest and keeps no exception flags. */
#ifndef _FENV_H
#define _FENV_H

#include <cxgo.h>
#include <features.h>

#define FE_INVALID 0x01
#define FE_DIVBYZERO 0x04
#define FE_OVERFLOW 0x08
#define FE_UNDERFLOW 0x10
#define FE_INEXACT 0x20
#define FE_ALL_EXCEPT 0x3d

#define FE_TONEAREST 0
#define FE_DOWNWARD 0x400
#define FE_UPWARD 0x800
#define FE_TOWARDZERO 0xc00

typedef unsigned short fexcept_t;
typedef struct __go_type("cmath.Environment") {
    unsigned int _state[8];
} fenv_t;

/* There is one environment, so no function looks at this pointer. */
#define FE_DFL_ENV ((const fenv_t *)0)

int fegetround(void) __go("cmath.Fegetround");
int fesetround(int mode) __go("cmath.Fesetround") __unavailable("Go always rounds to nearest, so any other mode fails");

int feclearexcept(int exceptions) __go("cmath.Feclearexcept");
int fetestexcept(int exceptions) __go("cmath.Fetestexcept") __unavailable("Go keeps no floating-point flags, so none is ever set");
int feraiseexcept(int exceptions) __go("cmath.Feraiseexcept") __unavailable("Go keeps no floating-point flags");
int fegetexceptflag(fexcept_t *flags, int exceptions) __go("cmath.Fegetexceptflag");
int fesetexceptflag(const fexcept_t *flags, int exceptions) __go("cmath.Fesetexceptflag");

int fegetenv(fenv_t *environment) __go("cmath.Fegetenv");
int feholdexcept(fenv_t *environment) __go("cmath.Fegetenv");
int fesetenv(const fenv_t *environment) __go("cmath.Fesetenv");
int feupdateenv(const fenv_t *environment) __go("cmath.Fesetenv");

int feenableexcept(int exceptions) __go("cmath.Feenableexcept") __unavailable("Go has no floating-point traps");
int fedisableexcept(int exceptions) __go("cmath.Feclearexcept");

#endif
