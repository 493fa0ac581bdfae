-- A branchy state machine that seldom calls the host.
-- A sum inside a `bit` function is compiled as one of integers, and any other as one of doubles.
-- Each branch may cost a side trace, so `abs`, `min` and `max` stand in for them.

local arshift, band, tobit = bit.arshift, bit.band, bit.tobit
local abs, min, max = math.abs, math.min, math.max
local damage = damage
local count = ENTITY_COUNT

local IDLE, PATROL, CHASE, ATTACK, FLEE, DEAD = 0, 1, 2, 3, 4, 5

local function update(entities, px, py)
  for i = 0, count - 1 do
    local e = entities[i]
    local seed = band(e.seed * 25173 + 13849, 0xFFFF)
    e.seed = seed
    local x, y = e.x, e.y
    local dx, dy = px - x, py - y
    local distance = abs(dx) + abs(dy)
    local roll, timer = arshift(seed, 8), tobit(e.timer - 1)
    e.timer = timer

    -- The commonest states are tested first.
    local state = e.state
    if state == PATROL then
      e.x, e.y = x + e.vx, y + e.vy
      if distance < 16000 then
        e.state, e.timer = CHASE, 40
      elseif timer <= 0 then
        e.state, e.timer = IDLE, 4 + band(roll, 7)
      end
    elseif state == IDLE then
      if distance < 20000 then
        e.state, e.timer = CHASE, 40
      elseif timer <= 0 then
        e.vx, e.vy = roll - 128, band(seed, 255) - 128
        e.state, e.timer = PATROL, 8 + band(roll, 15)
      end
    elseif state == CHASE then
      local vx, vy = e.vx, e.vy
      vx = min(max(tobit(vx + arshift(arshift(dx, 4) - vx, 2)), -300), 300)
      vy = min(max(tobit(vy + arshift(arshift(dy, 4) - vy, 2)), -300), 300)
      e.vx, e.vy, e.x, e.y = vx, vy, x + vx, y + vy
      if distance < 6000 then
        e.state, e.timer = ATTACK, 6
      elseif timer <= 0 then
        e.state, e.timer = IDLE, 5
      end
    elseif state == ATTACK then
      if timer <= 0 then
        if roll < 128 then
          damage(0, 1 + band(roll, 7))
        else
          e.hp = e.hp - 3
        end
        if e.hp <= 0 then
          e.state, e.timer = DEAD, 20
        elseif e.hp < 4 then
          e.state, e.timer = FLEE, 12
        else
          e.state, e.timer = CHASE, 40
        end
      end
    elseif state == FLEE then
      e.x, e.y = x - arshift(dx, 5), y - arshift(dy, 5)
      if roll < 16 then e.hp = e.hp + 1 end
      if timer <= 0 then e.state, e.timer = IDLE, 3 end
    elseif state == DEAD and timer <= 0 then
      e.x, e.y, e.hp = seed, band(seed * 7, 0xFFFF), 9
      e.state, e.timer = IDLE, 10
    end
  end
end

return update, "struct { int32_t state, x, y, vx, vy, timer, hp, seed; } *"
