package cmath

// Go has one floating-point environment: round to nearest, no traps, and no flags to read. Asking
// for anything else fails.

// Environment is fenv_t.
type Environment struct{ _ [8]uint32 }

// Fegetround returns FE_TONEAREST.
func Fegetround() int32 { return 0 }

// Fesetround fails unless mode is FE_TONEAREST.
func Fesetround(mode int32) int32 { return truth(mode != 0) }

// Feclearexcept succeeds, since no flag is ever set.
func Feclearexcept(exceptions int32) int32 { return 0 }

// Fetestexcept finds no flag set.
func Fetestexcept(exceptions int32) int32 { return 0 }

// Feraiseexcept fails unless it is asked to raise nothing.
func Feraiseexcept(exceptions int32) int32 { return truth(exceptions != 0) }

// Fegetexceptflag saves the flags, all clear.
func Fegetexceptflag(flags *uint16, exceptions int32) int32 {
	*flags = 0
	return 0
}

// Fesetexceptflag fails if it would set a flag.
func Fesetexceptflag(flags *uint16, exceptions int32) int32 {
	return Feraiseexcept(int32(*flags) & exceptions)
}

// Fegetenv saves the only environment.
func Fegetenv(environment *Environment) int32 {
	*environment = Environment{}
	return 0
}

// Fesetenv restores the only environment.
func Fesetenv(environment *Environment) int32 { return 0 }

// Feenableexcept fails unless it is asked for no traps.
func Feenableexcept(exceptions int32) int32 { return -truth(exceptions != 0) }
