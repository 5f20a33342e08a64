#include <lauxlib.h>

#include "loop.h"

static int weight(lua_State *state) {
    lua_pushinteger(state, luaL_checkinteger(state, 1) % 7);
    return 1;
}

long timed_loop(lua_State *state, int rounds) {
    long sum = 0;
    lua_register(state, "weight", weight);
    for (int round = 0; round < rounds; round++) {
        lua_getglobal(state, "score");
        lua_pushstring(state, "lantern");
        lua_pushinteger(state, round);
        lua_pcall(state, 2, 1, 0);
        sum += lua_tointeger(state, -1);
        lua_pop(state, 1);
    }
    return sum;
}
