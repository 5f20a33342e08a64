package cnum

// Compares each operation with gcc's, on random operands that favour edge cases.

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"cxgo-rs/runtime-go/internal/oracle"
)

type sampler struct{ *rand.Rand }

func newSampler() sampler { return sampler{rand.New(rand.NewPCG(1, 2))} }

func pick[T any](s sampler, choices ...T) T { return choices[s.IntN(len(choices))] }

// word favours long runs of equal bits, which cause carries and ties.
func (s sampler) word() uint64 {
	run := uint64(1)<<s.IntN(65) - 1
	return pick(s, s.Uint64(), s.Uint64()&run, s.Uint64()&^run, run, ^run, run+1, (run+1)|1<<s.IntN(64), 0)
}

func (s sampler) float80() Float80 {
	near := uint16(s.IntN(140))
	exponent := pick(s, bias+near-70, bias+near%3, bias+near%3, near%3, near, maxExponent-near%3, bias/2+near-70,
		bias-1100+near, bias-200+near, bias+1023-near%2, uint16(s.IntN(maxExponent)))
	mantissa := s.word() &^ integerBit
	if exponent != 0 {
		mantissa |= integerBit
	}
	return Float80{mantissa, exponent | pick[uint16](s, 0, signBit)}
}

func (s sampler) float64() float64 {
	size := pick(s, 0, 1, math.Inf(1), math.NaN(), s.Float64(), s.Float64(), s.Float64(), math.MaxFloat64*s.Float64(),
		0x1p-1040*s.Float64(), math.Float64frombits(s.Uint64()), float64(math.Float32frombits(s.Uint32())))
	return size * pick(s, 1.0, -1.0)
}

func (s sampler) value(of reflect.Type) any {
	switch of.Name() {
	case "Float80":
		return s.float80()
	case "Complex80":
		part := func() Float80 { return pick(s, s.float80(), Float80FromFloat(s.float64())) }
		return Complex80{part(), part()}
	case "Int128", "Uint128":
		return reflect.ValueOf(Uint128{s.word(), s.word()}).Convert(of).Interface()
	case "float64":
		return s.float64()
	case "complex64", "complex128":
		return reflect.ValueOf(complex(s.float64(), s.float64())).Convert(of).Interface()
	}
	return reflect.ValueOf(s.word()).Convert(of).Interface()
}

// text shows every bit of a value, except those of a NaN in Go's own types or in a complex number.
func text(value any) string {
	if z, ok := value.(Complex80); ok {
		for _, part := range []*Float80{&z.Re, &z.Im} {
			if part.IsNaN() {
				*part = invalid
			}
		}
		value = z
	}
	return fmt.Sprint(value)
}

// checkAgainstGcc takes Go functions by their C expression. A comment in it keeps the keys distinct.
func checkAgainstGcc(t *testing.T, operations map[string]any) {
	var functions []oracle.Function
	for expression, operation := range operations {
		s, function := newSampler(), oracle.Function{Go: operation, C: expression}
		for range 4000 {
			var arguments []any
			for _, parameter := range oracle.Parameters(operation) {
				arguments = append(arguments, s.value(parameter))
			}
			function.Inputs = append(function.Inputs, arguments)
		}
		functions = append(functions, function)
	}
	for i, calls := range oracle.Compare(t, functions, new(int32)) {
		for _, call := range calls {
			got, want := call.Got.Results, call.Want.Results
			if last := len(got) - 1; text(got[0]) != text(want[0]) || text(got[last]) != text(want[last]) {
				t.Errorf("%s on %x: got %x, want %x", functions[i].C, call.Arguments, got, want)
				break
			}
		}
	}
}

func unlessZero[T comparable](divide func(a, b T) T) func(a, b T) T {
	return func(a, b T) (zero T) {
		if b == zero {
			return zero
		}
		return divide(a, b)
	}
}

func TestUint128(t *testing.T) {
	checkAgainstGcc(t, map[string]any{
		"a + b": Uint128.Add, "a - b": Uint128.Sub, "a * b": Uint128.Mul,
		"b ? a / b : 0": unlessZero(Uint128.Div), "b ? a % b : 0": unlessZero(Uint128.Rem),
		"a & b": Uint128.And, "a | b": Uint128.Or, "a ^ b": Uint128.Xor, "~a": Uint128.Not, "-a": Uint128.Neg,
		"a << b": Uint128.Shl, "a >> b": Uint128.Shr, "a < b": Uint128.Less, "a <= b": Uint128.LessEq,
		"(float)a": Uint128.Float32, "(double)a": Uint128.Float64, "(long double)a": Uint128.Float80,
		"(long)a": Uint128FromInt, "(unsigned long)a": Uint128FromUint,
		"(double)(a >> 1)": func(a Uint128) Uint128 { return Uint128FromFloat(a.Shr(1).Float64()) },
	})
}

func TestInt128(t *testing.T) {
	checkAgainstGcc(t, map[string]any{
		"a + b": Int128.Add, "a - b": Int128.Sub, "a * b": Int128.Mul,
		"b ? a / b : 0": unlessZero(Int128.Div), "b ? a % b : 0": unlessZero(Int128.Rem),
		"a & b": Int128.And, "a | b": Int128.Or, "a ^ b": Int128.Xor, "~a": Int128.Not, "-a": Int128.Neg,
		"a << b": Int128.Shl, "a >> b": Int128.Shr, "a < b": Int128.Less, "a <= b": Int128.LessEq,
		"(float)a": Int128.Float32, "(double)a": Int128.Float64, "(long double)a": Int128.Float80,
		"(long)a": Int128FromInt, "(unsigned long)a": Int128FromUint,
		"(double)(a >> 1) / 3": func(a Int128) Int128 { return Int128FromFloat(a.Shr(1).Float64() / 3) },
	})
}

func TestFloat80(t *testing.T) {
	checkAgainstGcc(t, map[string]any{
		"a + b": Float80.Add, "a - b": Float80.Sub, "a * b": Float80.Mul, "a / b": Float80.Div, "-a": Float80.Neg,
		"a == b": Float80.Eq, "a < b": Float80.Less, "a <= b": Float80.LessEq, "!a": Float80.IsZero,
		"(float)a": Float80.Float32, "(double)a": Float80.Float64, "(long)a": Float80.Int64, "(unsigned long)a": Float80.Uint64,
		"a /* double */": Float80FromFloat, "a /* long */": Float80FromInt, "a /* unsigned */": Float80FromUint,
		"isnan(a)": Float80.IsNaN, "isinf(a)": Float80.IsInf, "isnormal(a)": Float80.IsNormal,
	})
}

func TestComplex(t *testing.T) {
	checkAgainstGcc(t, map[string]any{
		"a * b /* float */": ComplexMul[complex64], "a * b /* double */": ComplexMul[complex128], "a * b": Complex80.Mul,
		"a / b /* float */": ComplexDiv[complex64], "a / b /* double */": ComplexDiv[complex128], "a / b": Complex80.Div,
		"a + b": Complex80.Add, "a - b": Complex80.Sub, "-a": Complex80.Neg, "~a": Complex80.Conj, "a == b": Complex80.Eq,
	})
	narrow, wide := complex64(1+2i), 1+2i
	*RealPart64(&narrow), *ImagPart64(&narrow), *RealPart128(&wide), *ImagPart128(&wide) = 3, 4, 5, 6
	if narrow != 3+4i || wide != 5+6i {
		t.Errorf("stores to the parts gave %v and %v", narrow, wide)
	}
}

func addOverflows[A, B, R Integer](operations map[string]any) {
	call := fmt.Sprintf("_overflow(a, b, c) /* %T */", AddOverflow[A, B, R])
	call = strings.ReplaceAll(call, ", *", ", ")
	operations["__builtin_add"+call] = AddOverflow[A, B, R]
	operations["__builtin_sub"+call] = SubOverflow[A, B, R]
	operations["__builtin_mul"+call] = MulOverflow[A, B, R]
}

func addOverflowsOfOneType[T goInteger](operations map[string]any) {
	call := fmt.Sprintf("_overflow(a, b, c) /* only %T */", T(0))
	operations["__builtin_add"+call] = SumOverflows[T]
	operations["__builtin_sub"+call] = DifferenceOverflows[T]
	operations["__builtin_mul"+call] = ProductOverflows[T]
}

func TestOverflow(t *testing.T) {
	operations := map[string]any{}
	for _, add := range []func(map[string]any){
		addOverflows[int32, int32, int32], addOverflows[int64, int64, int64], addOverflows[uint64, uint64, uint64],
		addOverflows[uint64, uint64, int64], addOverflows[int64, uint64, uint64], addOverflows[int8, uint16, uint8],
		addOverflows[uint32, int64, int16], addOverflows[Int128, Int128, Int128], addOverflows[Uint128, Uint128, Uint128],
		addOverflows[Int128, Uint128, Int128], addOverflows[int64, uint64, Uint128], addOverflows[Uint128, int8, int32],
		addOverflowsOfOneType[int8], addOverflowsOfOneType[int32], addOverflowsOfOneType[uint32],
		addOverflowsOfOneType[int64], addOverflowsOfOneType[uint64],
	} {
		add(operations)
	}
	checkAgainstGcc(t, operations)

	type offset int16
	var sum offset
	if AddOverflow(offset(-1), uint8(1), &sum) || sum != 0 {
		t.Errorf("a named type lost its sign: the sum is %d", sum)
	}
}

func TestFormatting(t *testing.T) {
	s := newSampler()
	var got []string
	var input []byte
	for len(got) < 3000 {
		value := pick(s, s.float80(), Float80FromFloat(float64(s.IntN(4000))/16), Float80FromUint(PowerOfTen(s.IntN(20))))
		verb, precision := pick[byte](s, 'e', 'f', 'a'), pick(s, -1, 0, 1, s.IntN(25), s.IntN(200))
		if value.IsFinite() {
			input = fmt.Appendf(input, "%%.*L%c %d %x %x\n", verb, precision, value.Mantissa, value.SignExponent)
			got = append(got, string(AppendFloat80(nil, value, verb, precision)))
		}
	}
	want := strings.Fields(string(oracle.Run(t, `#include <stdio.h>
		int main(void) {
			char format[9]; int precision; union { unsigned long w[2]; long double f; } u;
			while (scanf("%s %d %lx %lx", format, &precision, u.w, u.w + 1) == 4) printf(format, precision, u.f), puts("");
		}`, input)))
	for i := range got {
		if got[i] != want[i] {
			t.Fatalf("case %d: got %s, want %s", i, got[i], want[i])
		}
	}
}

func TestParsing(t *testing.T) {
	s := newSampler()
	const tie = "18446744073709551617."
	texts := []string{"0", "-0.0e99", ".5", "5.", "1e99999999999999999999", "1e-99999999999999999999", "1.2e4932", "0x1p-16446",
		"0x1.8p-16446", "0xf.fffffffffffffffp-16386", "0xf.fffffffffffffff8p-16386", "0X1.Fp+3", "1.8e-4951", "1.9e-4951",
		tie, tie + strings.Repeat("0", 20000) + "1", "0." + strings.Repeat("0", 20000) + "1e20001", strings.Repeat("9", 15000) + "e-19000"}
	for len(texts) < 1500 {
		if value := s.float80(); value.IsFinite() {
			texts = append(texts, string(AppendFloat80(nil, value, pick[byte](s, 'e', 'a'), s.IntN(30))))
		}
	}
	want := strings.Split(string(oracle.Run(t, `#include <errno.h>
		#include <stdio.h>
		#include <stdlib.h>
		int main(void) {
			static char text[30000]; union { unsigned long w[2]; long double f; } u;
			while (scanf("%s", text) == 1) {
				errno = 0, u.f = strtold(text, 0);
				printf("{%lu %hu} %s\n", u.w[0], u.w[1], errno ? "true" : "false");
			}
		}`, []byte(strings.Join(texts, "\n")))), "\n")
	for i, text := range texts {
		if got := fmt.Sprint(ParseFloat80(text)); got != want[i] {
			t.Errorf("%.60s: got %s, want %s", text, got, want[i])
		}
	}
}
