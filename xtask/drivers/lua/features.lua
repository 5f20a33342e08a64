-- Errors, coroutines, the collector, patterns and the libraries. Nothing here prints an address.

local function show(label, ...) print(label, select("#", ...), ...) end

-- Errors unwind through longjmp, also across C functions and past the limits of both stacks.
show("string", pcall(error, "plain"))
show("object", select(2, pcall(error, { code = 7 })).code)
show("index", pcall(function() local t; return t.field end))
show("arithmetic", pcall(function() return 1 // 0 end))
show("argument", pcall(string.rep))
show("handler", xpcall(function() error("inner") end, function(message) return message:upper() end))
show("handler fails", (xpcall(error, function() error("again") end)))
show("through sort", pcall(table.sort, { 3, 2, 1 }, function() error("compare", 0) end))
show("through gsub", pcall(string.gsub, "abc", ".", function(c) error(c, 0) end))
show("syntax", load("return 1 +"))
show("deep syntax", load(("("):rep(1000) .. "1"))
local function endless(n) return 1 + endless(n + 1) end
show("Lua stack", pcall(endless, 1))
local function nested() return string.gsub("x", ".", nested) end
show("C stack", pcall(nested))
show("memory", pcall(string.rep, "x", 1 << 62))
show("close", pcall(function()
  local _ <close> = setmetatable({}, { __close = function(_, cause) print("closing", cause) end })
  error("cause", 0)
end))
print(debug.traceback("trace"))

-- Coroutines yield across pcall and metamethods.
local routine = coroutine.create(function(a)
  show("yield in pcall", pcall(function() error(coroutine.yield(a + 1), 0) end))
  local lazy = setmetatable({}, { __index = function(_, key) return coroutine.yield(key) end })
  return lazy.answer * 2
end)
for _, value in ipairs { 1, "thrown", 21, 0 } do
  show("resume", coroutine.resume(routine, value))
  print(coroutine.status(routine))
end
local function naturals() return coroutine.wrap(function() for n = 2, 400 do coroutine.yield(n) end end) end
local function without(source, prime)
  return coroutine.wrap(function()
    for n in source do if n % prime ~= 0 then coroutine.yield(n) end end
  end)
end
local source, primes = naturals(), {}
for prime in function() return source() end do
  primes[#primes + 1], source = prime, without(source, prime)
end
print(table.concat(primes, " "))
show("yield across C", coroutine.resume(coroutine.create(function() table.sort({ 1, 2 }, coroutine.yield) end)))
local suspended = coroutine.create(function()
  local _ <close> = setmetatable({}, { __close = function() print("closed while suspended") end })
  coroutine.yield()
end)
coroutine.resume(suspended)
show("close", coroutine.close(suspended))

-- Both collectors: weak tables, ephemerons and finalisers.
for _, mode in ipairs { "generational", "incremental" } do
  collectgarbage(mode)
  local finalised, kept = 0, {}
  local values, keys = setmetatable({}, { __mode = "v" }), setmetatable({}, { __mode = "k" })
  for i = 1, 20000 do
    local object = setmetatable({ ("x"):rep(i % 100) }, { __gc = function() finalised = finalised + 1 end })
    values[i], keys[object] = object, { object }
    if i % 100 == 0 then kept[#kept + 1] = object end
  end
  collectgarbage()
  collectgarbage()
  local function count(t)
    local n = 0
    for _ in pairs(t) do n = n + 1 end
    return n
  end
  show(mode, finalised, count(values), count(keys), #kept)
end

-- Patterns.
local text = "The (quick (brown)) fox, 12.5e3; key_1=[[v]]\0 tail\t"
for _, pattern in ipairs { "%b()", "%f[%w]%w+", "(%d+)%.?(%d*)e(%d)", "([%a_]+)(%d)=(.-)%z", "()o()",
  "^%u%l+", "%s+$", "(%[)%1", "[^%w%s]+", "[a-f]-x", "(", "%", "[a" } do
  show(pattern, pcall(string.find, text, pattern))
  show("gsub", pcall(string.gsub, text, pattern, "<%0>"))
end
for key, value in ("a=1, bb=22, ccc=333"):gmatch("(%w+)=(%w+)") do io.write(key, ":", value, " ") end
print((("$name is $age"):gsub("%$(%w+)", { name = "Ada", age = 36 })))

-- Numbers, packing, dumped code, hooks and files.
print(string.format("%5d|%-8s|%#x|%e|%.14g|%a|%q|%q", 42, "left", 255, 1e-300, 0.1, 0.75, 1 / 3, "a\n\0"))
show("integers", math.maxinteger + 1, math.mininteger // -1, -7 % 3, -7 // 2, 1 << 64, 2 ^ 53 | 0)
show("floats", 1 / 0, -7.5 % 2, 2 ^ 0.5, math.fmod(-7, 3), math.tointeger(2 ^ 63), tonumber("0x1p-2"), tonumber("z", 36))
show("unpack", string.unpack("<i2>I3zs1d", string.pack("<i2>I3zs1d", -2, 70000, "z", "sized", 2.5)))
show("utf8", utf8.char(233, 0x20ac, 0x1f600), utf8.len("h\u{e9}llo"), utf8.len("\xff"))
show("dump", load(string.dump(function(a, ...) return a .. select("#", ...), 2.5 end), "dumped", "b")("n", 1, 2))
local ticks = 0
debug.sethook(function() ticks = ticks + 1 end, "", 100)
for _ = 1, 10000 do end
debug.sethook()
show("hook", ticks)
math.randomseed(5)
show("random", math.random(1000), math.random())
show("date", os.date("!%Y-%m-%d %H:%M:%S %a %j", 1e9))
local file = assert(io.open("scratch.txt", "w+"))
file:write("first line\n", 0x10, " ", -2.5, "\nrest"):seek("set")
show("read", file:read("l", "n", "n", "L", 2, "a"))
file:close()
show("remove", os.remove("scratch.txt"))
show("missing", io.open("scratch.txt"))
setmetatable({}, { __gc = function() print("finalised on exit") end })
