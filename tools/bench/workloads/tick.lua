-- Next to nothing, so the time is that of entering and leaving a controller.
-- Without the lines marked "batched", the function updates the one entity `e`.

local TIMER <const> = 6

return function(e, px, py)
  local entities = e -- batched
  for i = 1, #entities do -- batched
    local e = entities[i] -- batched
    e[TIMER] = e[TIMER] + 1
  end -- batched
end
