-- Calls the host's functions `report`, `divide` and `apply`.
report("quotient", divide(84, 2))
report(pcall(divide, 1, 0))
report(pcall(divide, "one", 1))
report(apply(function(text) return text:upper() .. divide(9, 3) end, "nested "))
report(pcall(apply, function() error("from Lua, through the host") end, 0))

local halves = coroutine.wrap(function()
  for number = 10, 30, 10 do coroutine.yield(divide(number, 2)) end
end)
report(halves(), halves(), halves())

collectgarbage()
return divide(1, 0)
