-- A pure integer loop.
-- The JIT multiplies in doubles, so 75 times `a` is made of shifts and sums.
-- A branch would leave the trace on every fourth turn, so a mask chooses between its two sides.

local arshift, band, bnot, bxor, lshift = bit.arshift, bit.band, bit.bnot, bit.bxor, bit.lshift
local count = ENTITY_COUNT

local function update(entities, px, py)
  for i = 0, count - 1 do
    local e = entities[i]
    local a, b = e.seed, e.x
    for k = 0, 999 do
      a = band(lshift(a, 6) + lshift(a, 3) + lshift(a, 1) + a + k, 0xFFFF)
      local is_fourth = arshift(band(k, 3) - 1, 31)
      b = band(bxor(b, band(a, bnot(is_fourth))) + band(arshift(a, 4), is_fourth), 0xFFFFF)
    end
    e.seed, e.x = a, b
  end
end

return update, "struct { int32_t state, x, y, vx, vy, timer, hp, seed; } *"
