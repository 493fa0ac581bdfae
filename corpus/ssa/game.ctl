// The whole game: what a level from a cartridge runs.

use ssa_projectiles;
use ssa_enemies;
use ssa_player;
