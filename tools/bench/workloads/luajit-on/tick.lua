-- Next to nothing, so the time is that of entering and leaving a controller.

local count = ENTITY_COUNT

local function update(entities, px, py)
  for i = 0, count - 1 do
    local e = entities[i]
    e.timer = e.timer + 1
  end
end

return update, "struct { int32_t state, x, y, vx, vy, timer, hp, seed; } *"
