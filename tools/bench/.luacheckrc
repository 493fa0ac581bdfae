std = "lua54"
read_globals = { "rand", "ground", "probe", "damage" }
files["workloads/projectiles.lua"].read_globals = {
  "try_move", "vertical_step", "play", "blast", "show_particle", "remove",
}
files["workloads/luajit-off"].read_globals = { "bit" }
files["workloads/luajit-on"].std = "luajit"
files["workloads/luajit-on"].read_globals = {
  "try_move", "vertical_step", "play", "blast", "show_particle", "remove", "ENTITY_COUNT",
}
-- Every controller has one signature, and its batched form rebinds the entity argument in a loop.
unused_args = false
ignore = { "42./e" }
