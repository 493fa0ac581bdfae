-- A pure integer loop.
-- Without the lines marked "batched", the function updates the one entity `e`.
-- For LuaJIT, whose interpreter masks faster with `%` than with `bit.band`.

local arshift, bxor = bit.arshift, bit.bxor

local X <const> = 2
local SEED <const> = 8

return function(e, px, py)
  local entities = e -- batched
  for i = 1, #entities do -- batched
    local e = entities[i] -- batched
    local a, b = e[SEED], e[X]
    for k = 0, 999 do
      a = (a * 75 + k) % 0x10000
      if k % 4 == 0 then
        b = (b + arshift(a, 4)) % 0x100000
      else
        b = bxor(b, a) % 0x100000
      end
    end
    e[SEED] = a
    e[X] = b
  end -- batched
end
