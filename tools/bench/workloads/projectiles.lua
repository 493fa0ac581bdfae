-- The corpus's plain shots, for Lua 5.4 and LuaJIT alike: see src/shots.rs.
-- Without the lines marked "batched", the function updates the one entity `e`.

local try_move, vertical_step = try_move, vertical_step
local play, blast, show_particle, remove = play, blast, show_particle, remove

local STATE <const> = 1
local X <const> = 2
local Y <const> = 3
local Z <const> = 4
local VX <const> = 5
local VY <const> = 6
local VZ <const> = 7
local TIMER <const> = 8
local KIND <const> = 9
local OWNER <const> = 10

local NEW <const> = 0
local FLYING <const> = 1
local BOLT <const> = 0x66
local HEAVY_BOLT <const> = 0x6B
local BOLT_ANIMATION <const> = 0x44
local HEAVY_ANIMATION <const> = 0x87
local BLAST <const> = 4
local HEAVY_BLAST <const> = 15
local LIFETIME <const> = 480
local BLAST_RADIUS_SQUARED <const> = 0x20000
local LAUNCH_Z <const> = 0x400000

-- The game's input and options, which are not known when compiling.
local ticks = 2
local boss_projectile_immunity, gunrilla_launch, ceiling_impacts = false, false, false

return function(e, px, py)
  local entities = e -- batched
  for i = 1, #entities do -- batched
    local e = entities[i] -- batched
    if e[STATE] == NEW then
      play(e[KIND] == BOLT and BOLT_ANIMATION or HEAVY_ANIMATION, 5)
      e[STATE] = FLYING
    end

    if e[OWNER] ~= 0 then error("no player fires") end
    local timer = e[TIMER] + ticks
    e[TIMER] = timer
    local z = 0
    if timer <= LIFETIME then
      if boss_projectile_immunity or gunrilla_launch then error("no option is set") end
      local x, y = e[X] + e[VX] * ticks, e[Y] + e[VY] * ticks
      if try_move(x, y) ~= 0 then
        e[X] = x
        e[Y] = y
        if ceiling_impacts then error("no option is set") end
        z = vertical_step(e[Z], e[VZ])
        e[Z] = z
      end
    end

    if z == 0 then
      local x, y = e[X], e[Y]
      blast(x, y, BLAST_RADIUS_SQUARED, 5)
      show_particle(e[KIND] == BOLT and BLAST or HEAVY_BLAST, x, y, e[Z])
      local roll = remove()
      e[STATE], e[TIMER], e[OWNER] = NEW, 0, 0
      e[X], e[Y], e[Z] = 0, 0, LAUNCH_Z
      e[VX] = (roll % 251 - 125) * 8192
      e[VY] = (roll % 241 - 120) * 8192
      e[VZ] = (roll % 7 - 5) * 4096
      e[KIND] = roll % 2 == 0 and BOLT or HEAVY_BOLT
    end
  end -- batched
end
