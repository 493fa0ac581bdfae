-- A pure integer loop.
-- Without the lines marked "batched", the function updates the one entity `e`.

local X <const> = 2
local SEED <const> = 8

return function(e, px, py)
  local entities = e -- batched
  for i = 1, #entities do -- batched
    local e = entities[i] -- batched
    local a, b = e[SEED], e[X]
    for k = 0, 999 do
      a = (a * 75 + k) & 0xFFFF
      if k & 3 == 0 then
        b = (b + (a >> 4)) & 0xFFFFF
      else
        b = (b ~ a) & 0xFFFFF
      end
    end
    e[SEED] = a
    e[X] = b
  end -- batched
end
