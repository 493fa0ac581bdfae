std = "lua54"
read_globals = { "rand", "ground", "probe", "damage" }
-- Every controller has one signature, and its batched form rebinds the entity argument in a loop.
unused_args = false
ignore = { "42./e" }
