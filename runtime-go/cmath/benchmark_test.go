package cmath

import (
	"math/rand/v2"
	"testing"

	"cxgo-rs/runtime-go/cnum"
)

var sink float64

// BenchmarkFunctions calls each function on independent arguments between 0 and 10.
func BenchmarkFunctions(b *testing.B) {
	var arguments [1024]float64
	source := rand.New(rand.NewPCG(5, 6))
	for i := range arguments {
		arguments[i] = 10 * source.Float64()
	}
	inLong := func(f func(cnum.Float80) cnum.Float80) func(float64) float64 {
		return func(x float64) float64 { return f(long(x)).Float64() }
	}
	for name, f := range map[string]func(float64) float64{
		"exp": Exp, "log": Log, "log10": Log10, "sin": Sin, "cos": Cos, "tan": Tan, "atan": Atan,
		"tanh": Tanh, "cbrt": Cbrt, "erf": Erf, "lgamma": Lgamma,
		"pow":   func(x float64) float64 { return Pow(x, 1.7) },
		"fmod":  func(x float64) float64 { return Fmod(x, 1.7) },
		"hypot": func(x float64) float64 { return Hypot(x, 1.7) },
		"asin":  func(x float64) float64 { return Asin(x / 10) },
		"expl":  inLong(Expl), "logl": inLong(Logl), "sinl": inLong(Sinl), "sqrtl": inLong(Sqrtl),
	} {
		b.Run(name, func(b *testing.B) {
			for i := range b.N {
				sink = f(arguments[i%len(arguments)])
			}
		})
	}
}
