package libc

// gcc's builtins that need no help from the translator. The bit counts are defined at zero as the
// lzcnt and tzcnt instructions define them.

import (
	"math"
	"math/bits"
	"unsafe"

	"cxgo-rs/runtime-go/cnum"
)

// Clz32 counts leading zeros.
func Clz32(x uint32) int32 { return int32(bits.LeadingZeros32(x)) }

// Clz64 counts leading zeros.
func Clz64(x uint64) int32 { return int32(bits.LeadingZeros64(x)) }

// Ctz32 counts trailing zeros.
func Ctz32(x uint32) int32 { return int32(bits.TrailingZeros32(x)) }

// Ctz64 counts trailing zeros.
func Ctz64(x uint64) int32 { return int32(bits.TrailingZeros64(x)) }

// Clrsb32 counts the copies of the sign bit that follow it.
func Clrsb32(x int32) int32 { return int32(bits.LeadingZeros32(uint32(x^x>>31))) - 1 }

// Clrsb64 counts the copies of the sign bit that follow it.
func Clrsb64(x int64) int32 { return int32(bits.LeadingZeros64(uint64(x^x>>63))) - 1 }

// Ffs32 returns the place of the lowest set bit, counted from 1, or 0.
func Ffs32(x int32) int32 { return int32(bits.TrailingZeros32(uint32(x))+1) % 33 }

// Ffs64 returns the place of the lowest set bit, counted from 1, or 0.
func Ffs64(x int64) int32 { return int32(bits.TrailingZeros64(uint64(x))+1) % 65 }

// Popcount32 counts set bits.
func Popcount32(x uint32) int32 { return int32(bits.OnesCount32(x)) }

// Popcount64 counts set bits.
func Popcount64(x uint64) int32 { return int32(bits.OnesCount64(x)) }

// Parity32 is 1 for an odd number of set bits.
func Parity32(x uint32) int32 { return int32(bits.OnesCount32(x) & 1) }

// Parity64 is 1 for an odd number of set bits.
func Parity64(x uint64) int32 { return int32(bits.OnesCount64(x) & 1) }

// Bswap128 reverses x's bytes.
func Bswap128(x cnum.Uint128) cnum.Uint128 {
	return cnum.Uint128{Lo: bits.ReverseBytes64(x.Hi), Hi: bits.ReverseBytes64(x.Lo)}
}

// Signbit is 1 if x's sign is set.
func Signbit(x float64) int32 { return int32(math.Float64bits(x) >> 63) }

// Signbitf is Signbit for a float.
func Signbitf(x float32) int32 { return int32(math.Float32bits(x) >> 31) }

// Signbitl is Signbit for a long double.
func Signbitl(x cnum.Float80) int32 { return int32(x.SignExponent >> 15) }

// Powi raises x to the power n by repeated squaring, which rounds at each step.
func Powi(x float64, n int32) float64 { return nativePower(x, n) }

// Powif is Powi for a float.
func Powif(x float32, n int32) float32 { return nativePower(x, n) }

// Powil is Powi for a long double.
func Powil(x cnum.Float80, n int32) cnum.Float80 {
	return integerPower(x, n, cnum.Float80FromInt(1), cnum.Float80.Mul, cnum.Float80.Div)
}

func nativePower[F float32 | float64](x F, n int32) F {
	return integerPower(x, n, 1, func(a, b F) F { return F(a * b) }, func(a, b F) F { return a / b })
}

func integerPower[F any](x F, n int32, one F, mul, div func(F, F) F) F {
	result := one
	for left := max(int64(n), -int64(n)); left != 0; left >>= 1 {
		if left&1 != 0 {
			result = mul(result, x)
		}
		x = mul(x, x)
	}
	if n < 0 {
		return div(one, result)
	}
	return result
}

// Trap ends the program as an illegal instruction does.
func Trap() {
	const sigill = 4
	DieBySignal(sigill)
}

// Unreachable ends the program, where gcc's behaviour is undefined.
func Unreachable() { panic("__builtin_unreachable was reached") }

// ClearCache has nothing to do: translated programs run no code that they wrote.
func ClearCache(begin, end unsafe.Pointer) {}
