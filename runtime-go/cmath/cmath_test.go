package cmath

// Compares the functions with glibc's, on special values and on random ones, and the fast paths with
// the wide definitions. With -v, the tests log the figures in docs/math.md.

import (
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"cxgo-rs/runtime-go/cnum"
	"cxgo-rs/runtime-go/internal/oracle"
	"cxgo-rs/runtime-go/libc"
)

var samples = flag.Int("samples", 600, "random arguments for each function")

var roundedFunctions = map[string]any{
	"acos": Acos, "acosf": Acosf, "acosl": Acosl,
	"asin": Asin, "asinf": Asinf, "asinl": Asinl,
	"atan": Atan, "atanf": Atanf, "atanl": Atanl,
	"cos": Cos, "cosf": Cosf, "cosl": Cosl,
	"sin": Sin, "sinf": Sinf, "sinl": Sinl,
	"tan": Tan, "tanf": Tanf, "tanl": Tanl,
	"acosh": Acosh, "acoshf": Acoshf, "acoshl": Acoshl,
	"asinh": Asinh, "asinhf": Asinhf, "asinhl": Asinhl,
	"atanh": Atanh, "atanhf": Atanhf, "atanhl": Atanhl,
	"cosh": Cosh, "coshf": Coshf, "coshl": Coshl,
	"sinh": Sinh, "sinhf": Sinhf, "sinhl": Sinhl,
	"tanh": Tanh, "tanhf": Tanhf, "tanhl": Tanhl,
	"exp": Exp, "expf": Expf, "expl": Expl,
	"exp2": Exp2, "exp2f": Exp2f, "exp2l": Exp2l,
	"exp10": Exp10, "exp10f": Exp10f, "exp10l": Exp10l,
	"expm1": Expm1, "expm1f": Expm1f, "expm1l": Expm1l,
	"log": Log, "logf": Logf, "logl": Logl,
	"log10": Log10, "log10f": Log10f, "log10l": Log10l,
	"log1p": Log1p, "log1pf": Log1pf, "log1pl": Log1pl,
	"log2": Log2, "log2f": Log2f, "log2l": Log2l,
	"cbrt": Cbrt, "cbrtf": Cbrtf, "cbrtl": Cbrtl,
	"erf": Erf, "erff": Erff, "erfl": Erfl,
	"erfc": Erfc, "erfcf": Erfcf, "erfcl": Erfcl,
	"tgamma": Tgamma, "tgammaf": Tgammaf, "tgammal": Tgammal,
	"lgamma": Lgamma, "lgammaf": Lgammaf, "lgammal": Lgammal,
	"atan2": Atan2, "atan2f": Atan2f, "atan2l": Atan2l,
	"hypot": Hypot, "hypotf": Hypotf, "hypotl": Hypotl,
	"pow": Pow, "powf": Powf, "powl": Powl,
	"lgamma_r": LgammaR, "lgammaf_r": LgammafR, "lgammal_r": LgammalR,
}

var exactFunctions = map[string]any{
	"fdim": Fdim, "fdimf": Fdimf, "fdiml": Fdiml,
	"fmod": Fmod, "fmodf": Fmodf, "fmodl": Fmodl,
	"remainder": Remainder, "remainderf": Remainderf, "remainderl": Remainderl,
	"remquo": Remquo, "remquof": Remquof, "remquol": Remquol,
	"fmax": Fmax, "fmaxf": Fmaxf, "fmaxl": Fmaxl,
	"fmin": Fmin, "fminf": Fminf, "fminl": Fminl,
	"nextafter": Nextafter, "nextafterf": Nextafterf, "nextafterl": Nextafterl,
	"frexp": Frexp, "frexpf": Frexpf, "frexpl": Frexpl,
	"modf": Modf, "modff": Modff, "modfl": Modfl,
	"ldexp": Ldexp, "ldexpf": Ldexpf, "ldexpl": Ldexpl,
	"scalbln": Scalbln, "scalblnf": Scalblnf, "scalblnl": Scalblnl,
	"ilogb": Ilogb, "ilogbf": Ilogbf, "ilogbl": Ilogbl,
	"logb": Logb, "logbf": Logbf, "logbl": Logbl,
	"significand": Significand, "significandf": Significandf, "significandl": Significandl,
	"lrint": Lrint, "lrintf": Lrintf, "lrintl": Lrintl,
	"lround": Lround, "lroundf": Lroundf, "lroundl": Lroundl,
	"finite": Finite, "finitef": Finitef, "finitel": Finitel,
	"sqrt": math.Sqrt, "sqrtf": Sqrtf, "sqrtl": Sqrtl,
	"fabs": math.Abs, "fabsf": Fabsf, "fabsl": Fabsl,
	"floor": math.Floor, "floorf": Floorf, "floorl": Floorl,
	"ceil": math.Ceil, "ceilf": Ceilf, "ceill": Ceill,
	"trunc": math.Trunc, "truncf": Truncf, "truncl": Truncl,
	"round": math.Round, "roundf": Roundf, "roundl": Roundl,
	"rint": math.RoundToEven, "rintf": Rintf, "rintl": Rintl,
	"copysign": math.Copysign, "copysignf": Copysignf, "copysignl": Copysignl,
	"fma": math.FMA, "fmaf": Fmaf, "fmal": Fmal,
	"nexttoward": Nexttoward, "nexttowardf": Nexttowardf,
}

var complexFunctions = map[string]any{
	"cacos": Cacos, "cacosf": Cacosf, "cacosl": Cacosl,
	"casin": Casin, "casinf": Casinf, "casinl": Casinl,
	"catan": Catan, "catanf": Catanf, "catanl": Catanl,
	"ccos": Ccos, "ccosf": Ccosf, "ccosl": Ccosl,
	"csin": Csin, "csinf": Csinf, "csinl": Csinl,
	"ctan": Ctan, "ctanf": Ctanf, "ctanl": Ctanl,
	"cacosh": Cacosh, "cacoshf": Cacoshf, "cacoshl": Cacoshl,
	"casinh": Casinh, "casinhf": Casinhf, "casinhl": Casinhl,
	"catanh": Catanh, "catanhf": Catanhf, "catanhl": Catanhl,
	"ccosh": Ccosh, "ccoshf": Ccoshf, "ccoshl": Ccoshl,
	"csinh": Csinh, "csinhf": Csinhf, "csinhl": Csinhl,
	"ctanh": Ctanh, "ctanhf": Ctanhf, "ctanhl": Ctanhl,
	"cexp": Cexp, "cexpf": Cexpf, "cexpl": Cexpl,
	"clog": Clog, "clogf": Clogf, "clogl": Clogl,
	"csqrt": Csqrt, "csqrtf": Csqrtf, "csqrtl": Csqrtl,
	"cproj": Cproj, "cprojf": Cprojf, "cprojl": Cprojl,
	"conj": Conj, "conjf": Conjf, "conjl": Conjl,
	"cabs": Cabs, "cabsf": Cabsf, "cabsl": Cabsl,
	"carg": Carg, "cargf": Cargf, "cargl": Cargl,
	"creal": Creal, "crealf": Crealf, "creall": Creall,
	"cimag": Cimag, "cimagf": Cimagf, "cimagl": Cimagl,
}

var besselFunctions = map[string]any{"j0": J0, "j1": J1, "y0": Y0, "y1": Y1, "j0f": J0f, "j1f": J1f, "y0f": Y0f, "y1f": Y1f}

var (
	fewSpecials = []float64{0, 0.5, 1, 2, 3, math.Inf(1), math.NaN()}
	specials    = append([]float64{5e-324, 1e-300, 1e-45, 1e-9, 0.25, 1.5, 2.5, 8, 23, 27, 100, 171, 709.5, 720, 1000, 12000,
		0x1p53, 1e19, 1e15, 1e22, 3e38, math.MaxFloat64, math.Pi, math.Pi / 2}, fewSpecials...)
)

// as converts real numbers to a parameter's type. Only a complex type uses the second.
func as(parameter reflect.Type, x, y wide) any {
	switch parameter.Name() {
	case "float32":
		return x.odd().Float32()
	case "float64":
		return x.double()
	case "Float80":
		return x.long()
	case "complex64":
		return complex(x.odd().Float32(), y.odd().Float32())
	case "complex128":
		return complex(x.double(), y.double())
	case "Complex80":
		return cnum.Complex80{Re: x.long(), Im: y.long()}
	}
	return reflect.ValueOf(x.long().Int64()).Convert(parameter).Interface()
}

// specialInputs returns every combination of special values.
func specialInputs(parameters []reflect.Type) [][]any {
	sizes := specials
	isComplex := strings.Contains(parameters[0].Name(), "omplex")
	if isComplex || len(parameters) > 2 {
		sizes = fewSpecials
	}
	var values []wide
	for _, size := range sizes {
		if values = append(values, fromDouble(size)); size == size {
			values = append(values, fromDouble(-size))
		}
	}
	seconds := values[:1]
	if isComplex {
		seconds = values
	}
	inputs := [][]any{nil}
	for _, parameter := range parameters {
		var longer [][]any
		for _, input := range inputs {
			for _, x := range values {
				for _, y := range seconds {
					longer = append(longer, append(slices.Clone(input), as(parameter, x, y)))
				}
			}
		}
		inputs = longer
	}
	return inputs
}

// random is mostly of everyday size, sometimes beside 1, and sometimes anywhere in the type's range.
func random(source *rand.Rand, maxExponent int32) wide {
	x := wide{source.Uint64() | 1<<63, 0, source.Int32N(14) - 8, source.IntN(3) == 0}
	switch source.IntN(8) {
	case 0:
		x.exponent = source.Int32N(2*maxExponent) - maxExponent
	case 1:
		return one.add(x.scale(-source.Int32N(50)))
	case 2:
		x.exponent = source.Int32N(60) - 35
	}
	return x
}

func randomInputs(parameters []reflect.Type) (inputs [][]any) {
	source := rand.New(rand.NewPCG(3, 4))
	maxExponent := map[string]int32{"float32": 150, "complex64": 60, "float64": 1075, "complex128": 500}[parameters[0].Name()]
	if maxExponent == 0 {
		maxExponent = 16440
	}
	for range *samples {
		var arguments []any
		for _, parameter := range parameters {
			arguments = append(arguments, as(parameter, random(source, maxExponent), random(source, maxExponent)))
		}
		inputs = append(inputs, arguments)
	}
	return inputs
}

// distance returns how many units in the last place lie between two results. It is infinite if they
// differ in kind or sign. The sign of a NaN counts only if nanSigns is set.
func distance(got, want any, nanSigns bool) float64 {
	measure := func(got, want cnum.Float80, digits, minExponent int32) float64 {
		a, b := fromLong(got), fromLong(want)
		switch {
		case a == b || a.isNaN() && b.isNaN() && !nanSigns:
			return 0
		case !a.isFinite() || !b.isFinite() || a.negative != b.negative:
			return math.Inf(1)
		}
		return a.sub(b).abs().scale(digits - 1 - max(a.exponent, b.exponent, minExponent)).double()
	}
	switch want := want.(type) {
	case float32:
		return measure(long(float64(got.(float32))), long(float64(want)), 24, -126)
	case float64:
		return measure(long(got.(float64)), long(want), 53, -1022)
	case cnum.Float80:
		return measure(got.(cnum.Float80), want, 64, -16382)
	case complex64:
		return max(distance(real(got.(complex64)), real(want), false), distance(imag(got.(complex64)), imag(want), false))
	case complex128:
		return max(distance(real(got.(complex128)), real(want), false), distance(imag(got.(complex128)), imag(want), false))
	case cnum.Complex80:
		return max(distance(got.(cnum.Complex80).Re, want.Re, false), distance(got.(cnum.Complex80).Im, want.Im, false))
	}
	if got == want {
		return 0
	}
	return math.Inf(1)
}

// checkAgainstGlibc allows tolerance units in the last place, which is glibc's own error.
func checkAgainstGlibc(t *testing.T, byName map[string]any, tolerance float64, inputs func([]reflect.Type) [][]any) {
	names := slices.Sorted(maps.Keys(byName))
	var functions []oracle.Function
	for _, name := range names {
		arguments := "a, b, c"[:3*reflect.TypeOf(byName[name]).NumIn()-2]
		functions = append(functions, oracle.Function{Go: byName[name], C: name + "(" + arguments + ")", Inputs: inputs(oracle.Parameters(byName[name]))})
	}
	for i, calls := range oracle.Compare(t, functions, libc.Errno()) {
		name := names[i]
		// docs/math.md lists where errno differs.
		checksErrno := name != "sqrt" && name != "sqrtf" && name[0] != 'j' && complexFunctions[name] == nil
		numbers, different, failures, worst := 0, 0, 0, 0.0
		for _, call := range calls {
			apart := 0.0
			for j, got := range call.Got.Results {
				apart = max(apart, distance(got, call.Want.Results[j], checksNaNSign(name, call)))
			}
			barelyNonZero := call.Want.Results[0] == float32(0x1p-149) || call.Want.Results[0] == float32(-0x1p-149)
			if apart > tolerance || checksErrno && apart == 0 && !barelyNonZero && call.Got.Errno != call.Want.Errno {
				if failures++; failures <= 3 {
					t.Errorf("%s%v: got %v, want %v", name, call.Arguments, call.Got, call.Want)
				}
			}
			if call.Want.Errno == 0 {
				numbers++
			}
			if worst = max(worst, apart); apart > 0 {
				different++
			}
		}
		t.Logf("%-12s %6.2f%% differ, by at most %g", name, 100*float64(different)/float64(numbers), worst)
	}
}

// checksNaNSign is false where a NaN came in, and where the processor makes the NaN.
func checksNaNSign(name string, call oracle.Call) bool {
	for _, argument := range call.Arguments {
		if long, isLong := argument.(cnum.Float80); argument != argument || isLong && long.IsNaN() {
			return false
		}
	}
	return !slices.Contains([]string{"sqrt", "sqrtf", "fma", "fmaf"}, name)
}

func TestSpecialValues(t *testing.T) {
	checkAgainstGlibc(t, exactFunctions, 0, specialInputs)
	checkAgainstGlibc(t, roundedFunctions, 8, specialInputs)
	checkAgainstGlibc(t, complexFunctions, 8, specialInputs)
	checkAgainstGlibc(t, besselFunctions, 64, specialInputs)
}

func TestRandomValues(t *testing.T) {
	checkAgainstGlibc(t, exactFunctions, 0, randomInputs)
	checkAgainstGlibc(t, roundedFunctions, 8, randomInputs)
	checkAgainstGlibc(t, complexFunctions, 8, randomInputs)
}

func TestFastPathsRoundNearlyAlwaysCorrectly(t *testing.T) {
	for name, definition := range map[string]any{
		"acos": acos, "asin": asin, "atan": atan, "cos": cos, "sin": sin, "tan": tan, "acosh": acosh,
		"asinh": asinh, "atanh": atanh, "cosh": cosh, "sinh": sinh, "tanh": tanh, "exp": exp, "exp2": exp2,
		"exp10": exp10, "expm1": expm1, "log": log, "log10": log10, "log1p": log1p, "log2": log2, "cbrt": cbrt,
		"erf": erf, "erfc": erfc, "tgamma": tgamma, "atan2": atan2, "hypot": hypot, "pow": pow, "lgamma": lgammaInto(new(int32)),
	} {
		fast := roundedFunctions[name]
		wrong, worst := 0, 0.0
		for _, input := range randomInputs(oracle.Parameters(fast)) {
			x, y := input[0].(float64), input[len(input)-1].(float64)
			var got float64
			var exact wide
			if unary, ok := definition.(func(wide) wide); ok {
				got, exact = fast.(func(float64) float64)(x), unary(fromDouble(x))
			} else {
				got, exact = fast.(func(x, y float64) float64)(x, y), definition.(func(x, y wide) wide)(fromDouble(x), fromDouble(y))
			}
			if distance(got, exact.double(), true) == 0 {
				continue
			}
			miss := fromDouble(got).sub(exact).abs().scale(52 - exact.exponent).double()
			if wrong, worst = wrong+1, max(worst, miss); !(miss < 0.6) {
				t.Errorf("%s%v is off by %g units in the last place", name, input, miss)
			}
		}
		t.Logf("%-8s %.3f%% not correctly rounded, worst error %.3f", name, 100*float64(wrong)/float64(*samples), max(worst, 0.5))
	}
}

func TestRepresentableResultsAreExact(t *testing.T) {
	factorial := 1.0
	for n := 1.0; n <= 22; n++ {
		power := math.Pow10(int(n))
		for i, pair := range [][2]float64{
			{Pow(10, n), power}, {Exp10(n), power}, {Log10(power), n}, {Log2(Exp2(-40 * n)), -40 * n},
			{Cbrt(-n * n * n), -n}, {Pow(n*n, 1.5), n * n * n}, {Hypot(3*n, 4*n), 5 * n}, {Tgamma(n), factorial},
			{Powl(long(-n), long(3)).Sub(long(-n * n * n)).Float64(), 0}, {Log10l(long(power)).Sub(long(n)).Float64(), 0},
		} {
			if pair[0] != pair[1] {
				t.Errorf("case %d at %g: got %v, want %v", i, n, pair[0], pair[1])
			}
		}
		factorial *= n
	}
	if z := Cpow(1i, 2); z != complex(-1, Sin(math.Pi)) {
		t.Errorf("cpow(i, 2) is %v", z)
	}
	if bits := math.Float64bits(Nan("0x12")); bits != 0x7ff8000000000012 {
		t.Errorf("nan's payload gave %#x", bits)
	}
}

func TestEnvironmentCannotChange(t *testing.T) {
	const upward, inexact = 0x800, 0x20
	if Fesetround(upward) == 0 || Fesetround(Fegetround()) != 0 || Feraiseexcept(inexact) == 0 || Fetestexcept(inexact) != 0 {
		t.Error("a change of the environment did not fail")
	}
}

func TestFloatFastPathsRoundAsTheDoubleDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(9, 10))
	const samples = 100_000
	differing := 0
	check := func(name string, x, got float32, double float64) {
		if want := float32(double); got != want && want == want {
			if differing++; math.Nextafter32(want, got) != got {
				t.Errorf("%s(%v) = %v, want %v", name, x, got, want)
			}
		}
	}
	for range samples {
		x, y := float32(math.Ldexp(random.NormFloat64(), random.IntN(40)-22)), float32(8*random.NormFloat64())
		check("Expf", x, Expf(x), Exp(float64(x)))
		check("Logf", 1+x, Logf(1+x), Log(float64(1+x)))
		check("Powf", x, Powf(x, y), Pow(float64(x), float64(y)))
		check("Sinf", x, Sinf(x), Sin(float64(x)))
		nearZero := float32(math.Round(float64(x)) * math.Pi / 2)
		check("Cosf", nearZero, Cosf(nearZero), Cos(float64(nearZero)))
	}
	if differing > samples/10_000 {
		t.Errorf("%d results are not correctly rounded", differing)
	}
}

func TestRemaindersOfWholeNumbers(t *testing.T) {
	operands := []float64{0, 0.5, 1, 2, 7, 14, 1<<31 - 1, 1 << 31, 1<<32 - 1, 1<<32 - 0.5, 1 << 32, 1<<32 + 7, 1 << 63, 1 << 64}
	for _, operand := range operands {
		operands = append(operands, -operand)
	}
	for _, x := range operands {
		for _, y := range operands {
			if got, want := Fmod(x, y), math.Mod(x, y); y != 0 && math.Float64bits(got) != math.Float64bits(want) {
				t.Errorf("fmod(%v, %v) = %v, want %v", x, y, got, want)
			}
		}
	}
}
