-- Bouncing projectiles that call the host about twice an update.
-- Without the lines marked "batched", the function updates the one entity `e`.
-- For LuaJIT, whose interpreter masks faster with `%` than with `bit.band`.

local arshift = bit.arshift
local rand, ground, probe, damage = rand, ground, probe, damage

local STATE <const> = 1
local X <const> = 2
local Y <const> = 3
local VX <const> = 4
local VY <const> = 5
local TIMER <const> = 6
local HP <const> = 7

return function(e, px, py)
  local entities = e -- batched
  for i = 1, #entities do -- batched
    local e = entities[i] -- batched
    local vx = arshift(e[VX] * 250, 8)
    local vy = e[VY] + 24
    local x = e[X] + vx
    local y = e[Y] + vy

    local floor = ground(x)
    if y > floor then
      y = floor
      vy = -arshift(vy * 3, 2)
      e[STATE] = e[STATE] + 1
    end

    local timer = e[TIMER] - 1
    local target = probe(x, y)
    if target >= 0 then
      damage(target, e[HP])
      timer = 0
    end
    if timer <= 0 then
      x = rand()
      y = 8192
      vx = rand() % 1024 - 512
      vy = -(rand() % 512)
      timer = 30 + rand() % 64
      e[STATE] = 0
    end

    e[X] = x
    e[Y] = y
    e[VX] = vx
    e[VY] = vy
    e[TIMER] = timer
  end -- batched
end
