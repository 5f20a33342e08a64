package libc

// The integer arithmetic of <stdlib.h>.

// Abs returns the magnitude of an int.
func Abs(value int32) int32 { return max(value, -value) }

// Labs returns the magnitude of a long.
func Labs(value int64) int64 { return max(value, -value) }

// Quotient is div_t.
type Quotient struct{ Quot, Rem int32 }

// LongQuotient is ldiv_t, lldiv_t and imaxdiv_t.
type LongQuotient struct{ Quot, Rem int64 }

// Div divides ints.
func Div(a, b int32) Quotient { return Quotient{a / b, a % b} }

// Ldiv divides longs.
func Ldiv(a, b int64) LongQuotient { return LongQuotient{a / b, a % b} }
