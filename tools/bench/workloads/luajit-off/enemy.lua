-- A branchy state machine that seldom calls the host.
-- Without the lines marked "batched", the function updates the one entity `e`.
-- For LuaJIT, whose interpreter masks faster with `%` than with `bit.band`.

local arshift = bit.arshift
local damage = damage

local STATE <const> = 1
local X <const> = 2
local Y <const> = 3
local VX <const> = 4
local VY <const> = 5
local TIMER <const> = 6
local HP <const> = 7
local SEED <const> = 8

local IDLE <const> = 0
local PATROL <const> = 1
local CHASE <const> = 2
local ATTACK <const> = 3
local FLEE <const> = 4
local DEAD <const> = 5

return function(e, px, py)
  local entities = e -- batched
  for i = 1, #entities do -- batched
    local e = entities[i] -- batched
    local seed = (e[SEED] * 25173 + 13849) % 0x10000
    e[SEED] = seed
    local x, y = e[X], e[Y]
    local dx, dy = px - x, py - y
    local distance = dx
    if dx < 0 then distance = -dx end
    if dy < 0 then distance = distance - dy else distance = distance + dy end
    local timer = e[TIMER] - 1

    -- The commonest states are tested first.
    local state = e[STATE]
    if state == PATROL then
      e[X] = x + e[VX]
      e[Y] = y + e[VY]
      if distance < 16000 then
        e[STATE], timer = CHASE, 40
      elseif timer <= 0 then
        e[STATE], timer = IDLE, 4 + arshift(seed, 8) % 8
      end
    elseif state == IDLE then
      if distance < 20000 then
        e[STATE], timer = CHASE, 40
      elseif timer <= 0 then
        local roll = arshift(seed, 8)
        e[VX] = roll - 128
        e[VY] = seed % 256 - 128
        e[STATE], timer = PATROL, 8 + roll % 16
      end
    elseif state == CHASE then
      local vx, vy = e[VX], e[VY]
      vx = vx + arshift(arshift(dx, 4) - vx, 2)
      vy = vy + arshift(arshift(dy, 4) - vy, 2)
      if vx > 300 then vx = 300 elseif vx < -300 then vx = -300 end
      if vy > 300 then vy = 300 elseif vy < -300 then vy = -300 end
      e[VX] = vx
      e[VY] = vy
      e[X] = x + vx
      e[Y] = y + vy
      if distance < 6000 then
        e[STATE], timer = ATTACK, 6
      elseif timer <= 0 then
        e[STATE], timer = IDLE, 5
      end
    elseif state == ATTACK then
      if timer <= 0 then
        local roll, hp = arshift(seed, 8), e[HP]
        if roll < 128 then
          damage(0, 1 + roll % 8)
        else
          hp = hp - 3
          e[HP] = hp
        end
        if hp <= 0 then
          e[STATE], timer = DEAD, 20
        elseif hp < 4 then
          e[STATE], timer = FLEE, 12
        else
          e[STATE], timer = CHASE, 40
        end
      end
    elseif state == FLEE then
      e[X] = x - arshift(dx, 5)
      e[Y] = y - arshift(dy, 5)
      if arshift(seed, 8) < 16 then e[HP] = e[HP] + 1 end
      if timer <= 0 then e[STATE], timer = IDLE, 3 end
    elseif timer <= 0 then -- DEAD
      e[X] = seed
      e[Y] = (seed * 7) % 0x10000
      e[HP] = 9
      e[STATE], timer = IDLE, 10
    end
    e[TIMER] = timer
  end -- batched
end
