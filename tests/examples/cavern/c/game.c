/* Cavern's map, and the intrinsics that work on it. */

#include "host.h"

static const char *const MAP[ROWS] = {
    "############",
    "#          #",
    "#::#::*::# #",
    "#*:#:::::: #",
    "#:::::##:*:#",
    "############",
};

static game_tile tile_for(char letter) {
    switch (letter) {
    case '#': return GAME_TILE_ROCK;
    case ':': return GAME_TILE_DIRT;
    case '*': return GAME_TILE_GEM;
    default: return GAME_TILE_AIR;
    }
}

static void lay_out(camwheel *engine) {
    struct cavern *cavern = camwheel_state(engine);
    for (int at = 0; at < ROWS * COLUMNS; at++) cavern->tiles[at] = tile_for(MAP[at / COLUMNS][at % COLUMNS]);
}

/* NULL outside the map. The place is wide, so that a caller can add two `fixed`s. */
static game_tile *find_tile(const camwheel *engine, int64_t x, int64_t y) {
    struct cavern *cavern = camwheel_state(engine);
    if (x < 0 || y < 0 || x / GAME_TILE >= COLUMNS || y / GAME_TILE >= ROWS) return NULL;
    return &cavern->tiles[y / GAME_TILE * COLUMNS + x / GAME_TILE];
}

game_tile game_tile_at(camwheel *engine, camwheel_fixed x, camwheel_fixed y) {
    const game_tile *tile = find_tile(engine, x, y);
    return tile ? *tile : GAME_TILE_ROCK;
}

bool game_walk(camwheel *engine, camwheel_ref body, camwheel_fixed dx, camwheel_fixed dy) {
    int64_t x = (int64_t)game_get_x(engine, body) + dx, y = (int64_t)game_get_y(engine, body) + dy;
    const game_tile *tile = find_tile(engine, x, y);
    if (!tile || *tile != GAME_TILE_AIR) return false;
    return game_set_x(engine, body, (camwheel_fixed)x) && game_set_y(engine, body, (camwheel_fixed)y);
}

void game_dig(camwheel *engine, camwheel_fixed x, camwheel_fixed y) {
    struct cavern *cavern = camwheel_state(engine);
    game_tile *tile = find_tile(engine, x, y);
    if (!tile) {
        camwheel_fail(engine, "there is no tile there");
    } else if (*tile == GAME_TILE_DIRT || *tile == GAME_TILE_GEM) {
        *tile = GAME_TILE_AIR;
        cavern->dug++;
    }
}

uint8_t game_gems_left(camwheel *engine) {
    const struct cavern *cavern = camwheel_state(engine);
    uint8_t gems = 0;
    for (int at = 0; at < ROWS * COLUMNS; at++) gems += cavern->tiles[at] == GAME_TILE_GEM;
    return gems;
}

const camwheel_host HOST = {.bindings = game_bindings, .state_bytes = sizeof(struct cavern), .before_start = lay_out};
