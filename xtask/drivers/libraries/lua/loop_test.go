//go:build loops

package lua_test

import (
	"testing"

	"example.com/lua"
	. "user/support"
)

func BenchmarkCalls(b *testing.B) {
	const rounds = 100_000
	state := newState(b)
	Expect(b, state.LDostring("function score(name, count) return #name * weight(count) end"), false)
	CompareLoops(b, rounds, func() (sum int64) {
		state.Register("weight", func(state *lua.State) int32 {
			state.Pushinteger(state.LCheckinteger(1) % 7)
			return 1
		})
		for round := range int64(rounds) {
			state.Getglobal("score")
			state.Pushstring("lantern")
			state.Pushinteger(round)
			state.Pcall(2, 1, 0)
			sum += state.Tointeger(-1)
			state.Pop(1)
		}
		return sum
	}, func() int64 { return state.TimedLoop(rounds) })
}
