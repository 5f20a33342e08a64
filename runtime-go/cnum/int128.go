// Package cnum holds the C arithmetic types that Go lacks: 128-bit integers, the x87's 80-bit
// long double and its complex form. Every operation gives the bits that gcc gives on x86-64.
package cnum

import (
	"math"
	"math/bits"
)

// Uint128 is C's unsigned __int128.
type Uint128 struct{ Lo, Hi uint64 }

// Int128 is C's __int128, in two's complement. It converts to and from Uint128.
type Int128 struct{ Lo, Hi uint64 }

// Uint128FromInt converts v modulo 2^128.
func Uint128FromInt(v int64) Uint128 { return Uint128{uint64(v), uint64(v >> 63)} }

// Uint128FromUint widens v.
func Uint128FromUint(v uint64) Uint128 { return Uint128{v, 0} }

// Uint128FromFloat drops v's fraction.
func Uint128FromFloat(v float64) Uint128 { return Float80FromFloat(v).Uint128() }

// Int128FromInt widens v.
func Int128FromInt(v int64) Int128 { return Int128{uint64(v), uint64(v >> 63)} }

// Int128FromUint widens v.
func Int128FromUint(v uint64) Int128 { return Int128{v, 0} }

// Int128FromFloat drops v's fraction.
func Int128FromFloat(v float64) Int128 { return Float80FromFloat(v).Int128() }

// Add returns a + b.
func (a Uint128) Add(b Uint128) Uint128 {
	lo, carry := bits.Add64(a.Lo, b.Lo, 0)
	hi, _ := bits.Add64(a.Hi, b.Hi, carry)
	return Uint128{lo, hi}
}

// Sub returns a - b.
func (a Uint128) Sub(b Uint128) Uint128 {
	lo, borrow := bits.Sub64(a.Lo, b.Lo, 0)
	hi, _ := bits.Sub64(a.Hi, b.Hi, borrow)
	return Uint128{lo, hi}
}

// Mul returns a * b.
func (a Uint128) Mul(b Uint128) Uint128 {
	hi, lo := bits.Mul64(a.Lo, b.Lo)
	return Uint128{lo, hi + a.Lo*b.Hi + a.Hi*b.Lo}
}

// Div returns a / b. Like Go's own division it panics when b is zero.
func (a Uint128) Div(b Uint128) Uint128 {
	if b.Hi == 0 {
		if a.Hi < b.Lo {
			lo, _ := bits.Div64(a.Hi, a.Lo, b.Lo)
			return Uint128{lo, 0}
		}
		lo, _ := bits.Div64(a.Hi%b.Lo, a.Lo, b.Lo)
		return Uint128{lo, a.Hi / b.Lo}
	}
	// Dividing by b's leading 64 bits gives the quotient or one more.
	shift := b.leadingZeros()
	half := a.Shr(1)
	estimate, _ := bits.Div64(half.Hi, half.Lo, b.Shl(shift).Hi)
	quotient := Uint128{max(estimate>>(63-shift), 1) - 1, 0}
	if b.LessEq(a.Sub(quotient.Mul(b))) {
		quotient.Lo++
	}
	return quotient
}

// Rem returns a % b.
func (a Uint128) Rem(b Uint128) Uint128 { return a.Sub(a.Div(b).Mul(b)) }

// And returns a & b.
func (a Uint128) And(b Uint128) Uint128 { return Uint128{a.Lo & b.Lo, a.Hi & b.Hi} }

// Or returns a | b.
func (a Uint128) Or(b Uint128) Uint128 { return Uint128{a.Lo | b.Lo, a.Hi | b.Hi} }

// Xor returns a ^ b.
func (a Uint128) Xor(b Uint128) Uint128 { return Uint128{a.Lo ^ b.Lo, a.Hi ^ b.Hi} }

// Not returns ~a.
func (a Uint128) Not() Uint128 { return Uint128{^a.Lo, ^a.Hi} }

// Neg returns -a.
func (a Uint128) Neg() Uint128 { return Uint128{}.Sub(a) }

// Shl returns a << n. The count is taken modulo 128, as by gcc's code.
func (a Uint128) Shl(n int32) Uint128 {
	count := uint(n) & 63
	if n&64 != 0 {
		return Uint128{0, a.Lo << count}
	}
	return Uint128{a.Lo << count, a.Hi<<count | a.Lo>>(64-count)}
}

// Shr returns a >> n. The count is taken modulo 128.
func (a Uint128) Shr(n int32) Uint128 {
	count := uint(n) & 63
	if n&64 != 0 {
		return Uint128{a.Hi >> count, 0}
	}
	return Uint128{a.Lo>>count | a.Hi<<(64-count), a.Hi >> count}
}

// Less reports a < b.
func (a Uint128) Less(b Uint128) bool { return a.Hi < b.Hi || a.Hi == b.Hi && a.Lo < b.Lo }

// LessEq reports a <= b.
func (a Uint128) LessEq(b Uint128) bool { return a.Hi < b.Hi || a.Hi == b.Hi && a.Lo <= b.Lo }

// Greater reports whether a > b.
func (a Uint128) Greater(b Uint128) bool { return b.Less(a) }

// GreaterEq reports whether a >= b.
func (a Uint128) GreaterEq(b Uint128) bool { return b.LessEq(a) }

// Float32 returns the float nearest to a.
func (a Uint128) Float32() float32 { return math.Float32frombits(uint32(a.rounded(binary32))) }

// Float64 returns the double nearest to a.
func (a Uint128) Float64() float64 { return math.Float64frombits(a.rounded(binary64)) }

// Float80 returns the long double nearest to a.
func (a Uint128) Float80() Float80 { return normalize(0, 127, a) }

func (a Uint128) rounded(to format) uint64 {
	if a == (Uint128{}) {
		return 0
	}
	shift := a.leadingZeros()
	return to.round(127-shift, a.Shl(shift).shrSticky(64).Lo)
}

func (a Uint128) leadingZeros() int32 {
	if a.Hi == 0 {
		return 64 + int32(bits.LeadingZeros64(a.Lo))
	}
	return int32(bits.LeadingZeros64(a.Hi))
}

// shrSticky shifts right by any n >= 0, and sets the lowest bit if a set bit fell off.
func (a Uint128) shrSticky(n int32) Uint128 {
	var kept Uint128
	if n < 128 {
		kept = a.Shr(n)
	}
	if kept.Shl(n) != a {
		kept.Lo |= 1
	}
	return kept
}

// Add returns a + b.
func (a Int128) Add(b Int128) Int128 { return Int128(Uint128(a).Add(Uint128(b))) }

// Sub returns a - b.
func (a Int128) Sub(b Int128) Int128 { return Int128(Uint128(a).Sub(Uint128(b))) }

// Mul returns a * b.
func (a Int128) Mul(b Int128) Int128 { return Int128(Uint128(a).Mul(Uint128(b))) }

// Div returns a / b, rounded toward zero.
func (a Int128) Div(b Int128) Int128 {
	return withSign(a.magnitude().Div(b.magnitude()), a.negative() != b.negative())
}

// Rem returns a % b, which has a's sign.
func (a Int128) Rem(b Int128) Int128 { return withSign(a.magnitude().Rem(b.magnitude()), a.negative()) }

// And returns a & b.
func (a Int128) And(b Int128) Int128 { return Int128(Uint128(a).And(Uint128(b))) }

// Or returns a | b.
func (a Int128) Or(b Int128) Int128 { return Int128(Uint128(a).Or(Uint128(b))) }

// Xor returns a ^ b.
func (a Int128) Xor(b Int128) Int128 { return Int128(Uint128(a).Xor(Uint128(b))) }

// Not returns ~a.
func (a Int128) Not() Int128 { return Int128(Uint128(a).Not()) }

// Neg returns -a.
func (a Int128) Neg() Int128 { return Int128(Uint128(a).Neg()) }

// Shl returns a << n. The count is taken modulo 128.
func (a Int128) Shl(n int32) Int128 { return Int128(Uint128(a).Shl(n)) }

// Shr returns a >> n, copying the sign. The count is taken modulo 128.
func (a Int128) Shr(n int32) Int128 {
	count, hi := uint(n)&63, int64(a.Hi)
	if n&64 != 0 {
		return Int128{uint64(hi >> count), uint64(hi >> 63)}
	}
	return Int128{a.Lo>>count | a.Hi<<(64-count), uint64(hi >> count)}
}

// Less reports a < b.
func (a Int128) Less(b Int128) bool { return int64(a.Hi) < int64(b.Hi) || a.Hi == b.Hi && a.Lo < b.Lo }

// LessEq reports a <= b.
func (a Int128) LessEq(b Int128) bool { return !b.Less(a) }

// Greater reports whether a > b.
func (a Int128) Greater(b Int128) bool { return b.Less(a) }

// GreaterEq reports whether a >= b.
func (a Int128) GreaterEq(b Int128) bool { return b.LessEq(a) }

// Float32 returns the float nearest to a.
func (a Int128) Float32() float32 {
	return math.Float32frombits(uint32(a.magnitude().rounded(binary32) | a.Hi>>63<<31))
}

// Float64 returns the double nearest to a.
func (a Int128) Float64() float64 {
	return math.Float64frombits(a.magnitude().rounded(binary64) | a.Hi>>63<<63)
}

// Float80 returns the long double nearest to a.
func (a Int128) Float80() Float80 { return normalize(uint16(a.Hi>>48)&signBit, 127, a.magnitude()) }

func (a Int128) negative() bool { return int64(a.Hi) < 0 }

func (a Int128) magnitude() Uint128 { return Uint128(withSign(Uint128(a), a.negative())) }

func withSign(magnitude Uint128, negative bool) Int128 {
	if negative {
		return Int128(magnitude.Neg())
	}
	return Int128(magnitude)
}
