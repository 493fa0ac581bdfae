-- Bouncing projectiles that call the host about twice an update.
-- A sum inside a `bit` function is compiled as one of integers, and any other as one of doubles.

local arshift, band, tobit = bit.arshift, bit.band, bit.tobit
local rand, ground, probe, damage = rand, ground, probe, damage
local count = ENTITY_COUNT

local function update(entities, px, py)
  for i = 0, count - 1 do
    local e = entities[i]
    local vx, vy = arshift(e.vx * 250, 8), tobit(e.vy + 24)
    local x, y = tobit(e.x + vx), tobit(e.y + vy)

    local floor = ground(x)
    if y > floor then
      y = floor
      vy = tobit(0 - arshift(vy + vy + vy, 2))
      e.state = e.state + 1
    end

    local timer = tobit(e.timer - 1)
    local target = probe(x, y)
    if target >= 0 then
      damage(target, e.hp)
      timer = 0
    end
    if timer <= 0 then
      x = rand()
      y = 8192
      vx = band(rand(), 1023) - 512
      vy = 0 - band(rand(), 511)
      timer = 30 + band(rand(), 63)
      e.state = 0
    end

    e.x, e.y, e.vx, e.vy, e.timer = x, y, vx, vy, timer
  end
end

return update, "struct { int32_t state, x, y, vx, vy, timer, hp, seed; } *"
