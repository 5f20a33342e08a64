package cmath

// Derives tables.go with math/big, and checks that the file is current. To rewrite it, run
// go test -run Tables -update.

import (
	"bytes"
	"flag"
	"fmt"
	"go/format"
	"math"
	"math/big"
	"os"
	"testing"
)

var update = flag.Bool("update", false, "rewrite tables.go")

const precision = 400

func number(x float64) *big.Float       { return big.NewFloat(x).SetPrec(precision) }
func bigAdd(a, b *big.Float) *big.Float { return new(big.Float).Add(a, b) }
func bigSub(a, b *big.Float) *big.Float { return new(big.Float).Sub(a, b) }
func bigMul(a, b *big.Float) *big.Float { return new(big.Float).Mul(a, b) }
func bigDiv(a, b *big.Float) *big.Float { return new(big.Float).Quo(a, b) }
func bigSqrt(a *big.Float) *big.Float   { return new(big.Float).Sqrt(a) }

// hypergeometric sums the series that starts at first and whose term n is x × p/q times the one before.
func hypergeometric(first, x *big.Float, ratio func(n float64) (p, q float64)) *big.Float {
	sum, term := first, first
	for n := 1.0; term.Sign() != 0 && term.MantExp(nil) > -int(first.Prec()); n++ {
		p, q := ratio(n)
		term = bigDiv(bigMul(bigMul(term, x), number(p)), number(q))
		sum = bigAdd(sum, term)
	}
	return sum
}

func bigExp(x *big.Float) *big.Float {
	return hypergeometric(number(1), x, func(n float64) (float64, float64) { return 1, n })
}

func bigSin(x *big.Float) *big.Float {
	return hypergeometric(x, bigMul(x, x), func(n float64) (float64, float64) { return -1, 2 * n * (2*n + 1) })
}

func bigLog(x *big.Float) *big.Float {
	z := bigDiv(bigSub(x, number(1)), bigAdd(x, number(1)))
	return hypergeometric(bigAdd(z, z), bigMul(z, z), func(n float64) (float64, float64) { return 2*n - 1, 2*n + 1 })
}

// bigAtan uses Euler's series, which converges at 1 too.
func bigAtan(x *big.Float) *big.Float {
	first := bigDiv(x, bigAdd(number(1), bigMul(x, x)))
	return hypergeometric(first, bigMul(first, x), func(n float64) (float64, float64) { return 2 * n, 2*n + 1 })
}

// bigPi uses π = 6 asin(1/2).
func bigPi(bits uint) *big.Float {
	return hypergeometric(number(3).SetPrec(bits), number(0.25), func(n float64) (float64, float64) {
		return (2*n - 1) * (2*n - 1), 2 * n * (2*n + 1)
	})
}

// bernoulli returns the Bernoulli numbers up to the nth.
func bernoulli(n int64) []*big.Float {
	numbers := []*big.Float{number(1)}
	for m := int64(1); m <= n; m++ {
		sum := number(0)
		for k, b := range numbers {
			sum = bigSub(sum, bigMul(b, new(big.Float).SetInt(new(big.Int).Binomial(m+1, int64(k)))))
		}
		numbers = append(numbers, bigDiv(sum, number(float64(m+1))))
	}
	return numbers
}

// eulerConstant corrects the 64th harmonic number by Euler and Maclaurin's formula.
func eulerConstant(b []*big.Float) *big.Float {
	sum := bigSub(number(-1.0/128), bigMul(number(6), bigLog(number(2))))
	for n := 1.0; n <= 64; n++ {
		sum = bigAdd(sum, bigDiv(number(1), number(n)))
	}
	for k := 2; k < len(b); k += 2 {
		sum = bigAdd(sum, bigDiv(b[k], number(math.Ldexp(float64(k), 6*k))))
	}
	return sum
}

func nearest(x *big.Float) float64 {
	if x.MantExp(nil) < -precision/2 {
		return 0
	}
	result, _ := x.Float64()
	return result
}

// cut splits x into a multiple of 2^-places and the rest.
func cut(x *big.Float, places int) (float64, *big.Float) {
	head := math.Ldexp(math.Round(math.Ldexp(nearest(x), places)), -places)
	return head, bigSub(x, number(head))
}

func pairText(x *big.Float) string {
	return fmt.Sprintf("{%x, %x}", nearest(x), nearest(bigSub(x, number(nearest(x)))))
}

// word returns the lowest 64 bits of |x| × 2^shift's integer part.
func word(x *big.Float, shift int) uint64 {
	integer, _ := new(big.Float).SetMantExp(x, shift).Int(nil)
	return integer.And(integer.Abs(integer), new(big.Int).SetUint64(math.MaxUint64)).Uint64()
}

func wideText(x *big.Float) string {
	if x.Sign() == 0 {
		return "{exponent: zeroExponent}"
	}
	exponent := x.MantExp(nil)
	return fmt.Sprintf("{%#x, %#x, %d, %t}", word(x, 64-exponent), word(x, 128-exponent), exponent-1, x.Sign() < 0)
}

func fixedText(x *big.Float) string {
	return fmt.Sprintf("{Hi: %#016x, Lo: %#016x}", word(x, 63), word(x, 127))
}

type source struct{ bytes.Buffer }

func (s *source) line(format string, arguments ...any) { fmt.Fprintf(s, format+"\n", arguments...) }

func (s *source) table(name, element, comment string, length, perLine int, entry func(i float64) string) {
	s.line("\n// %s holds %s.\nvar %[1]s = [%[3]d]%s{", name, comment, length, element)
	for i := range length {
		s.WriteString(entry(float64(i)) + ", ")
		if (i+1)%perLine == 0 {
			s.line("")
		}
	}
	s.line("}")
}

func (s *source) constants(pi *big.Float, b []*big.Float) {
	ln2, ln10, logSqrtTwoPi := bigLog(number(2)), bigLog(number(10)), bigLog(bigSqrt(bigAdd(pi, pi)))
	head, tail := cut(ln2, 35)
	step1, rest := cut(bigDiv(pi, number(circleSteps/2)), 35)
	step2, rest := cut(rest, 65)
	s.line("// Constants in parts so short that small multiples of all but the last are exact.\nconst (")
	s.line("ln2Head, ln2Tail = %x, %x", head, nearest(tail))
	s.line("circleStep1, circleStep2, circleStep3 = %x, %x, %x\n)\n\nvar (", step1, step2, nearest(rest))
	type named struct {
		name  string
		value *big.Float
	}
	shared := []named{{"Pi", pi}, {"Log2E", bigDiv(number(1), ln2)}, {"Log10E", bigDiv(number(1), ln10)}, {"LogSqrtTwoPi", logSqrtTwoPi}}
	for _, c := range append(shared, named{"Ln10", ln10}) {
		s.line("pair%s = pair%s", c.name, pairText(c.value))
	}
	for _, c := range append(shared, named{"Ln2", ln2}, named{"Euler", eulerConstant(b)}, named{"InverseSqrtPi", bigDiv(number(1), bigSqrt(pi))}) {
		s.line("wide%s = wide%s", c.name, wideText(c.value))
	}
	s.line(")")
}

func (s *source) wideTables(stirling func(float64) *big.Float) {
	s.table("inverseFactorials", "cnum.Uint128", "1/n! with 127 bits of fraction", 32, 2, func(n float64) string {
		return fixedText(bigDiv(number(1), new(big.Float).SetInt(new(big.Int).MulRange(1, int64(n)))))
	})
	s.table("inverseOdds", "cnum.Uint128", "1/(2n+1) with 127 bits of fraction", 24, 2, func(n float64) string {
		return fixedText(bigDiv(number(1), number(2*n+1)))
	})
	s.table("wideAtanEighths", "wide", "atan(n/8)", 9, 2, func(n float64) string { return wideText(bigAtan(number(n / 8))) })
	s.table("wideStirling", "wide", "the coefficients of Stirling's series", 14, 2, func(n float64) string { return wideText(stirling(n)) })
	const integerBits, words = 128, 262
	inverse := bigDiv(number(0.5), bigPi(64*words+64))
	s.line("\nconst inverseTwoPiIntegerBits = %d", integerBits)
	s.table("inverseTwoPi", "uint64", "the bits of 1/2π, enough for the largest long double", words, 6, func(n float64) string {
		return fmt.Sprintf("%#016x", word(inverse, 64*int(n+1)-integerBits))
	})
}

func (s *source) pairTables(pi *big.Float, stirling func(float64) *big.Float) {
	s.table("expTable", "pair", "2^(n/expSteps)", expSteps, 3, func(n float64) string {
		return pairText(bigExp(bigMul(bigLog(number(2)), number(n/expSteps))))
	})
	s.table("logTable", "logStep", "an entry for each range of mantissas", logSteps, 2, func(n float64) string {
		centre, places := math.Float64frombits(logStart+uint64(n)<<44), 9
		if centre < 1 {
			places = 8
		}
		inverse, _ := cut(number(1/centre), places)
		head, tail := cut(bigLog(bigDiv(number(1), number(inverse))), 42)
		return fmt.Sprintf("{%x, pair{%x, %x}}", inverse, head, nearest(tail))
	})
	s.table("sineTable", "pair", "sin(2πn/circleSteps)", circleSteps, 3, func(n float64) string {
		return pairText(bigSin(bigMul(pi, number(2*n/circleSteps))))
	})
	s.table("atanTable", "pair", "atan(n/atanSteps)", atanSteps+1, 3, func(n float64) string {
		return pairText(bigAtan(number(n / atanSteps)))
	})
	s.table("erfcTable", "erfcStep", "erfc and its derivative at n/erfSteps", erfSteps*erfLimit+1, 1, func(n float64) string {
		x := n / erfSteps
		slope := bigDiv(number(-2), bigMul(bigSqrt(pi), bigExp(number(x*x))))
		sum := hypergeometric(number(x), number(2*x*x), func(n float64) (float64, float64) { return 1, 2*n + 1 })
		return fmt.Sprintf("{pair%s, pair%s}", pairText(bigAdd(number(1), bigMul(slope, sum))), pairText(slope))
	})
	s.table("reciprocals", "float64", "1/n, from n = 1", erfTerms+1, 14, func(n float64) string { return fmt.Sprintf("1.0 / %g", max(n, 1)) })
	s.table("stirlingCoefficients", "float64", "the start of wideStirling", 10, 5, func(n float64) string {
		return fmt.Sprintf("%x", nearest(stirling(n)))
	})
}

func TestTablesAreCurrent(t *testing.T) {
	pi, b := bigPi(precision), bernoulli(30)
	stirling := func(n float64) *big.Float { return bigDiv(b[2*int(n)+2], number((2*n+2)*(2*n+1))) }
	var s source
	s.line("// Code generated by go test -run Tables -update. DO NOT EDIT.\n\npackage cmath\n\nimport %q\n", "cxgo-rs/runtime-go/cnum")
	s.constants(pi, b)
	s.wideTables(stirling)
	s.pairTables(pi, stirling)
	derived, err := format.Source(s.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if *update {
		if err := os.WriteFile("tables.go", derived, 0o644); err != nil {
			t.Fatal(err)
		}
	}
	if current, _ := os.ReadFile("tables.go"); !bytes.Equal(current, derived) {
		t.Error("tables.go is out of date: run go test -run Tables -update")
	}
}
