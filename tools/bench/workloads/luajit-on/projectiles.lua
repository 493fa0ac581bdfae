-- The corpus's plain shots: see src/shots.rs.
-- A sum inside a `bit` function is compiled as one of integers, and any other as one of doubles.

local band, tobit = bit.band, bit.tobit
local try_move, vertical_step = try_move, vertical_step
local play, blast, show_particle, remove = play, blast, show_particle, remove
local count = ENTITY_COUNT

local NEW, FLYING = 0, 1
local BOLT, HEAVY_BOLT = 0x66, 0x6B
local BOLT_ANIMATION, HEAVY_ANIMATION = 0x44, 0x87
local BLAST, HEAVY_BLAST = 4, 15
local LIFETIME, BLAST_RADIUS_SQUARED, LAUNCH_Z = 480, 0x20000, 0x400000

-- The game's input and options. The JIT would take locals that are never assigned for constants.
local game = require("ffi").new(
  "struct { int32_t ticks, boss_projectile_immunity, gunrilla_launch, ceiling_impacts; }", 2, 0, 0, 0)

local function update(entities, px, py)
  for i = 0, count - 1 do
    local e = entities[i]
    if e.state == NEW then
      play(e.kind == BOLT and BOLT_ANIMATION or HEAVY_ANIMATION, 5)
      e.state = FLYING
    end

    if e.owner ~= 0 then error("no player fires") end
    local ticks = game.ticks
    local timer, z = tobit(e.timer + ticks), 0
    e.timer = timer
    if timer <= LIFETIME then
      if game.boss_projectile_immunity ~= 0 or game.gunrilla_launch ~= 0 then error("no option is set") end
      local x, y = tobit(e.x + e.vx * ticks), tobit(e.y + e.vy * ticks)
      if try_move(x, y) ~= 0 then
        e.x, e.y = x, y
        if game.ceiling_impacts ~= 0 then error("no option is set") end
        z = vertical_step(e.z, e.vz)
        e.z = z
      end
    end

    if z == 0 then
      blast(e.x, e.y, BLAST_RADIUS_SQUARED, 5)
      show_particle(e.kind == BOLT and BLAST or HEAVY_BLAST, e.x, e.y, e.z)
      local roll = remove()
      e.state, e.timer, e.owner = NEW, 0, 0
      e.x, e.y, e.z = 0, 0, LAUNCH_Z
      e.vx = (roll % 251 - 125) * 8192
      e.vy = (roll % 241 - 120) * 8192
      e.vz = (roll % 7 - 5) * 4096
      e.kind = band(roll, 1) == 0 and BOLT or HEAVY_BOLT
    end
  end
end

return update, "struct { int32_t state, x, y, z, vx, vy, vz, timer, kind, owner; } *"
