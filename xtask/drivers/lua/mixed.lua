-- Exercises calls, tables, strings, floats, errors and coroutines, and prints a result of each.

local function fibonacci(n)
  if n < 2 then return n end
  return fibonacci(n - 1) + fibonacci(n - 2)
end
print("calls", fibonacci(32))

local function tree(depth)
  if depth == 0 then return {} end
  return { tree(depth - 1), tree(depth - 1) }
end
local function size(node)
  return node[1] and 1 + size(node[1]) + size(node[2]) or 1
end
local nodes = 0
for _ = 1, 20 do nodes = nodes + size(tree(14)) end
print("tables", nodes)

local state, numbers = 1, {}
for i = 1, 200000 do
  state = (state * 1103515245 + 12345) % 2147483648
  numbers[i] = state
end
table.sort(numbers)
print("sort", numbers[1], numbers[#numbers // 2], numbers[#numbers])

local parts = {}
for i = 1, 100000 do parts[i] = string.format("%x:%5.2f", numbers[i], i / 7) end
local text, replaced = table.concat(parts, " "):gsub("(%x+):", "<%1>")
print("strings", #text, replaced, text:upper():sub(-40))

local sum = 0.0
for i = 1, 3000000 do sum = sum + math.sqrt(i) / (i + 0.5) end
print("floats", sum)

local caught = 0
for i = 1, 50000 do
  local _, value = pcall(error, i)
  caught = caught + value
end
print("errors", caught)

local next_square = coroutine.wrap(function()
  for i = 1, math.huge do coroutine.yield(i * i) end
end)
local squares = 0
for _ = 1, 100000 do squares = squares + next_square() end
print("coroutines", squares)
