package cnum

// gcc's checked arithmetic works as if in infinite precision and then narrows the result. Operands
// of up to 64 bits are combined in an Int128; wider ones as a sign and a magnitude. Go compiles a
// copy for each operand size, in which the tests of size are constant.

import (
	"math/bits"
	"reflect"
	"unsafe"
)

// Integer is any type that stands for a C integer.
type Integer interface{ goInteger | Int128 | Uint128 }

type goInteger interface {
	~int8 | ~int16 | ~int32 | ~int64 | ~int | ~uint8 | ~uint16 | ~uint32 | ~uint64 | ~uint | ~uintptr
}

// SumOverflows is AddOverflow for one type, which is the usual case and takes a few instructions.
func SumOverflows[T goInteger](a, b T, result *T) bool {
	sum := a + b
	*result = sum
	return (sum < a) != (b < 0)
}

// DifferenceOverflows is SubOverflow for one type.
func DifferenceOverflows[T goInteger](a, b T, result *T) bool {
	difference := a - b
	*result = difference
	return (difference > a) != (b < 0)
}

// ProductOverflows is MulOverflow for one type.
func ProductOverflows[T goInteger](a, b T, result *T) bool {
	product := a * b
	*result = product
	if unsafe.Sizeof(a) < 8 {
		return uint64(a)*uint64(b) != uint64(product)
	}
	sign := func(v T) uint64 { return uint64(int64(min(v, 0)) >> 63) }
	high, _ := bits.Mul64(uint64(a), uint64(b))
	return high-sign(a)&uint64(b)-sign(b)&uint64(a) != sign(product)
}

// AddOverflow is __builtin_add_overflow: it stores a + b, wrapped, and reports whether it wrapped.
func AddOverflow[A, B, R Integer](a A, b B, result *R) bool {
	if unsafe.Sizeof(a)|unsafe.Sizeof(b)|unsafe.Sizeof(*result) >= 16 {
		return storeExact(result, exactOf(a).add(exactOf(b)))
	}
	sum := extend(LowBits(a), unsafe.Sizeof(a), signed[A]()).Add(extend(LowBits(b), unsafe.Sizeof(b), signed[B]()))
	*result = *(*R)(unsafe.Pointer(&sum))
	return extend(sum.Lo, unsafe.Sizeof(*result), signed[R]()) != sum
}

// SubOverflow is __builtin_sub_overflow.
func SubOverflow[A, B, R Integer](a A, b B, result *R) bool {
	if unsafe.Sizeof(a)|unsafe.Sizeof(b)|unsafe.Sizeof(*result) >= 16 {
		return storeExact(result, exactOf(a).add(exactOf(b).negated()))
	}
	difference := extend(LowBits(a), unsafe.Sizeof(a), signed[A]()).Sub(extend(LowBits(b), unsafe.Sizeof(b), signed[B]()))
	*result = *(*R)(unsafe.Pointer(&difference))
	return extend(difference.Lo, unsafe.Sizeof(*result), signed[R]()) != difference
}

// MulOverflow is __builtin_mul_overflow.
func MulOverflow[A, B, R Integer](a A, b B, result *R) bool {
	if unsafe.Sizeof(a)|unsafe.Sizeof(b)|unsafe.Sizeof(*result) >= 16 {
		return storeExact(result, exactOf(a).mul(exactOf(b)))
	}
	// A product above 2^127 reads as a number below -2^64, which fits no result either.
	product := extend(LowBits(a), unsafe.Sizeof(a), signed[A]()).Mul(extend(LowBits(b), unsafe.Sizeof(b), signed[B]()))
	*result = *(*R)(unsafe.Pointer(&product))
	return extend(product.Lo, unsafe.Sizeof(*result), signed[R]()) != product
}

// signed tells the sign of a built-in integer type. A type set with structs allows no arithmetic
// that would show it.
func signed[T Integer]() bool { return reflect.TypeFor[T]().Kind() <= reflect.Int64 }

// LowBits returns v's lowest 64 bits, or all of them if it has fewer.
func LowBits[T any](v T) uint64 {
	switch p := unsafe.Pointer(&v); unsafe.Sizeof(v) {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	default:
		return *(*uint64)(p)
	}
}

// extend widens the integer in the lowest size bytes of v.
func extend(v uint64, size uintptr, signed bool) Int128 {
	unused := 64 - 8*size
	if signed {
		return Int128FromInt(int64(v<<unused) >> unused)
	}
	return Int128{v << unused >> unused, 0}
}

// exact is an integer whose magnitude is kept modulo 2^128.
type exact struct {
	magnitude         Uint128
	negative, wrapped bool
}

func exactOf[T Integer](v T) exact {
	var wide Int128
	switch typed := any(v).(type) {
	case Uint128:
		return exact{magnitude: typed}
	case Int128:
		wide = typed
	default:
		wide = extend(LowBits(v), unsafe.Sizeof(v), signed[T]())
	}
	return exact{magnitude: wide.magnitude(), negative: wide.negative()}
}

func storeExact[R Integer](result *R, v exact) bool {
	truncated := withSign(v.magnitude, v.negative)
	*result = *(*R)(unsafe.Pointer(&truncated))
	stored := exactOf(*result)
	sameSign := stored.negative == v.negative || v.magnitude == Uint128{}
	return v.wrapped || stored.magnitude != v.magnitude || !sameSign
}

func (a exact) negated() exact { return exact{magnitude: a.magnitude, negative: !a.negative} }

func (a exact) add(b exact) exact {
	if a.negative == b.negative {
		sum := a.magnitude.Add(b.magnitude)
		return exact{sum, a.negative, sum.Less(a.magnitude)}
	}
	if a.magnitude.Less(b.magnitude) {
		a, b = b, a
	}
	return exact{magnitude: a.magnitude.Sub(b.magnitude), negative: a.negative}
}

func (a exact) mul(b exact) exact {
	large, small := a.magnitude, b.magnitude
	if large.Less(small) {
		large, small = small, large
	}
	carry, _ := bits.Mul64(large.Lo, small.Lo)
	beyond, middle := bits.Mul64(large.Hi, small.Lo)
	wrapped := small.Hi != 0 || beyond != 0 || middle+carry < carry
	return exact{large.Mul(small), a.negative != b.negative, wrapped}
}
