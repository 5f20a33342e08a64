#include <lua.h>

/* Calls the script's function `score`, which calls the host's `weight`. */
long timed_loop(lua_State *state, int rounds);
