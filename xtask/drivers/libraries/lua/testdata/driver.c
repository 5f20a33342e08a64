#include <lauxlib.h>
#include <lualib.h>

#include "../../support/driver.h"

static int report(lua_State *state) {
    for (int index = 1, count = lua_gettop(state); index <= count; index++)
        printf("[%s]", luaL_tolstring(state, index, NULL));
    puts("");
    return 0;
}

static int divide(lua_State *state) {
    lua_Integer dividend = luaL_checkinteger(state, 1), divisor = luaL_checkinteger(state, 2);
    if (divisor == 0) {
        lua_pushstring(state, "division by zero");
        return lua_error(state);
    }
    lua_pushinteger(state, dividend / divisor);
    return 1;
}

static int apply(lua_State *state) {
    lua_call(state, 1, 1);
    return 1;
}

static void run_script(lua_State *state) {
    size_t size;
    lua_register(state, "report", report);
    lua_register(state, "divide", divide);
    lua_register(state, "apply", apply);
    CHECK(luaL_loadstring(state, load("script.lua", &size)) == LUA_OK);
    int status = lua_pcall(state, 0, 1, 0);
    printf("status %d: %s\n", status, lua_tostring(state, -1));
    lua_pop(state, 1);
}

static void push_strings(lua_State *state) {
    char text[1025] = "";
    fill_with_text(text, 1024);
    save("text.txt", text, 1024);
    lua_pushstring(state, text);
    lua_pushlstring(state, "a\0b", 3);
    lua_pushfstring(state, "%s=%d", "count", 7);
    lua_concat(state, 3);
    size_t size;
    const char *joined = lua_tolstring(state, -1, &size);
    printf("%zu bytes: %08x\n", size, checksum(joined, size));
    lua_pop(state, 1);
    printf("%d on the stack\n", lua_gettop(state));
}

static void use_addresses_as_keys(lua_State *state) {
    static int keys[3];
    for (int index = 0; index < 2; index++) {
        lua_pushinteger(state, 100 + index);
        lua_rawsetp(state, LUA_REGISTRYINDEX, &keys[index]);
    }
    for (int index = 0; index < 3; index++) {
        int type = lua_rawgetp(state, LUA_REGISTRYINDEX, &keys[index]);
        printf("%s %lld\n", lua_typename(state, type), lua_tointeger(state, -1));
        lua_pop(state, 1);
    }
}

int main(void) {
    lua_State *state = luaL_newstate();
    luaL_openlibs(state);
    section("script");
    run_script(state);
    section("strings");
    push_strings(state);
    section("addresses");
    use_addresses_as_keys(state);
    lua_close(state);
}
