package lua_test

import (
	"fmt"
	"io"
	"runtime"
	"strconv"
	"testing"
	"unsafe"

	"example.com/lua"
	. "user/support"
)

func newState(t testing.TB) *lua.State {
	state := lua.LNewstate()
	t.Cleanup(state.Close)
	state.LOpenlibs()
	return state
}

func divide(state *lua.State) int32 {
	dividend, divisor := state.LCheckinteger(1), state.LCheckinteger(2)
	if divisor == 0 {
		state.Pushstring("division by zero")
		return state.Error()
	}
	state.Pushinteger(dividend / divisor)
	return 1
}

func TestScript(t *testing.T) {
	AsInC(t, "script", func(t *testing.T, out io.Writer) {
		state := newState(t)
		state.Register("report", func(state *lua.State) int32 {
			for index := range state.Gettop() {
				fmt.Fprintf(out, "[%s]", unsafe.Slice(state.LTolstring(index+1)))
			}
			fmt.Fprintln(out)
			return 0
		})
		state.Register("divide", divide)
		state.Register("apply", func(state *lua.State) int32 {
			state.Call(1, 1)
			return 1
		})
		// Only Lua knows of these closures now.
		runtime.GC()
		Expect(t, state.LLoadstring(string(Load(t, "script.lua"))), lua.OK)
		status := state.Pcall(0, 1, 0)
		fmt.Fprintf(out, "status %d: %s\n", status, state.Tostring(-1))
	})
}

func TestStrings(t *testing.T) {
	AsInC(t, "strings", func(t *testing.T, out io.Writer) {
		state := newState(t)
		state.Pushstring(string(Load(t, "text.txt")))
		state.Pushlstring("a\x00b")
		state.Pushfstring("%s=%d", "count", 7)
		state.Concat(3)
		joined, size := state.Tolstring(-1)
		fmt.Fprintf(out, "%d bytes: %08x\n", size, Checksum(unsafe.Slice(joined, size)))
		state.Pop(1)
		fmt.Fprintf(out, "%d on the stack\n", state.Gettop())
	})
}

func TestAddressesAsKeys(t *testing.T) {
	AsInC(t, "addresses", func(t *testing.T, out io.Writer) {
		state := newState(t)
		var keys [3]byte
		for index := range 2 {
			state.Pushinteger(int64(100 + index))
			state.Rawsetp(lua.Registryindex, keys[index:])
		}
		runtime.GC()
		for index := range keys {
			kind := state.Rawgetp(lua.Registryindex, keys[index:])
			fmt.Fprintf(out, "%s %d\n", state.Typename(kind), state.Tointeger(-1))
			state.Pop(1)
		}
	})
}

func TestMemoryOfStrings(t *testing.T) {
	state, text := newState(t), string(Load(t, "text.txt"))
	StaysFlat(t, func(round int) {
		state.Pushstring(text + strconv.Itoa(round))
		state.Pop(1)
	})
}

func TestMemoryOfClosuresThatFail(t *testing.T) {
	state := newState(t)
	StaysFlat(t, func(round int) {
		message := fmt.Sprintf("%200d", round)
		state.Pushcfunction(func(state *lua.State) int32 {
			state.Pushstring(message)
			return state.Error()
		})
		Expect(t, state.Pcall(0, 0, 0), lua.Errrun)
		Expect(t, state.Tostring(-1), message)
		state.Pop(1)
	})
}
