package libc

import (
	"fmt"
	"math"
	"reflect"
	"testing"

	"cxgo-rs/runtime-go/cnum"
	"cxgo-rs/runtime-go/internal/oracle"
)

func TestBuiltinsMatchGcc(t *testing.T) {
	var functions []oracle.Function
	for expression, builtin := range map[string]any{
		"a ? __builtin_clz(a) : 32": Clz32, "a ? __builtin_clzl(a) : 64": Clz64,
		"a ? __builtin_ctz(a) : 32": Ctz32, "a ? __builtin_ctzl(a) : 64": Ctz64,
		"__builtin_clrsb(a)": Clrsb32, "__builtin_clrsbl(a)": Clrsb64, "__builtin_ffs(a)": Ffs32, "__builtin_ffsl(a)": Ffs64,
		"__builtin_popcount(a)": Popcount32, "__builtin_popcountl(a)": Popcount64,
		"__builtin_parity(a)": Parity32, "__builtin_parityl(a)": Parity64,
	} {
		function := oracle.Function{Go: builtin, C: expression}
		for shift := range 65 {
			for _, v := range []int64{1 << shift, -1 << shift, 0x1234567 << shift, 1<<shift - 1} {
				function.Inputs = append(function.Inputs, []any{reflect.ValueOf(v).Convert(oracle.Parameters(builtin)[0]).Interface()})
			}
		}
		functions = append(functions, function)
	}
	for _, n := range []int32{0, 1, 7, -13, 300, math.MinInt32} {
		functions = append(functions,
			oracle.Function{Go: Powi, C: "__builtin_powi(a, b)", Inputs: [][]any{{-1.1, n}}},
			oracle.Function{Go: Powif, C: "__builtin_powif(a, b)", Inputs: [][]any{{float32(1.1), n}}},
			oracle.Function{Go: Powil, C: "__builtin_powil(a, b)", Inputs: [][]any{{cnum.Float80FromFloat(1.1), n}}})
	}
	functions = append(functions, oracle.Function{Go: Bswap128, C: "__builtin_bswap128(a)", Inputs: [][]any{{cnum.Uint128{Lo: 0x123, Hi: 0x45678}}}})
	for i, calls := range oracle.Compare(t, functions, new(int32)) {
		for _, call := range calls {
			if fmt.Sprint(call.Got) != fmt.Sprint(call.Want) {
				t.Errorf("%s on %v: got %v, want %v", functions[i].C, call.Arguments, call.Got, call.Want)
			}
		}
	}
}

// descend records the frame address at each depth, on the way down and on the way back.
//
//go:noinline
func descend(down, up []uintptr) {
	if down[0] = FrameAddress(0); len(down) > 1 {
		descend(down[1:], up[1:])
	}
	up[0] = FrameAddress(0)
}

func TestFrameAddressFallsEvenlyWhileTheStackMoves(t *testing.T) {
	down, up := make([]uintptr, 20000), make([]uintptr, 20000)
	descend(down, up)
	frameSize := down[0] - down[1]
	for i := range down {
		if frameSize < 16 || frameSize > 1024 || down[i] != down[0]-uintptr(i)*frameSize || up[i] != down[i] {
			t.Fatalf("depth %d is at %#x and then %#x, after %#x and %#x", i, down[i], up[i], down[0], down[1])
		}
	}
}
