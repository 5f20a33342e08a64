-- Objects with metatables, closures and hash tables, which keep the interpreter's loop busy.

local Vector = {}
Vector.__index = Vector
local function vector(x, y) return setmetatable({ x = x, y = y }, Vector) end
function Vector.__add(a, b) return vector(a.x + b.x, a.y + b.y) end
function Vector:scaled(factor) return vector(self.x * factor, self.y * factor) end

local position, velocity = vector(1, 0), vector(0, 1)
for _ = 1, 400000 do
  local distance = math.sqrt(position.x * position.x + position.y * position.y)
  velocity = velocity + position:scaled(-0.001 / (distance * distance * distance))
  position = position + velocity:scaled(0.001)
end
print(string.format("orbit %.6f %.6f", position.x, position.y))

local side, cells = 64, {}
for i = 0, side * side - 1 do cells[i] = (i * i // 7) % 3 == 0 and 1 or 0 end
for _ = 1, 100 do
  local following = {}
  for y = 0, side - 1 do
    for x = 0, side - 1 do
      local around = 0
      for dy = -1, 1 do
        for dx = -1, 1 do around = around + cells[(y + dy) % side * side + (x + dx) % side] end
      end
      following[y * side + x] = (around == 3 or around == 4 and cells[y * side + x] == 1) and 1 or 0
    end
  end
  cells = following
end
local alive = 0
for i = 0, side * side - 1 do alive = alive + cells[i] end
print("life", alive)

local counts, state = {}, 7
for _ = 1, 600000 do
  state = (state * 48271) % 2147483647
  local word = "w" .. state % 5000
  counts[word] = (counts[word] or 0) + 1
end
local most = 0
for _, count in pairs(counts) do most = math.max(most, count) end
print("words", most)

local function adder(step) return function(n) return (n + step) ~ (n >> 3) end end
local total = 0
for i = 1, 1000000 do total = adder(i)(total) & 0xffffff end
print("closures", total)
