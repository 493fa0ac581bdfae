// All twelve enemies.

use ssa_chargers;
use ssa_shooters;
use ssa_bosses;
