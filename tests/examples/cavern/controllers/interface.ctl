// Cavern: what its controllers and its native code share. A tile is 8 units wide, and y grows downward.

enum Tile: u8 { AIR, ROCK, DIRT, GEM }
flags Keys: u8 { LEFT = 1, RIGHT, UP, DOWN, BOMB }

entity { x: fixed, y: fixed }

input keys: Keys;

/// A tile has been dug or blown away.
event cleared(tile: Tile);

/// The tile at a place. Outside the map it is rock.
extern fn tile_at(x: fixed, y: fixed) -> Tile;
/// Moves a body unless it would end in anything but air, and says whether it moved.
extern fn walk(body: ref, dx: fixed, dy: fixed) -> bool;
/// Turns the tile at a place to air, unless it is rock.
extern fn dig(x: fixed, y: fixed);
/// How many gems are still in the map.
extern fn gems_left() -> u8;
