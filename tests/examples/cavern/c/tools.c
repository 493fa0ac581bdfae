/* Cavern as a library, with its map in the viewer and a table in the summary. */

#include <camwheel_library.h>

#include "host.h"

static void draw(camwheel *engine) {
    const struct cavern *cavern = camwheel_state(engine);
    camwheel_y_points_down(engine);
    camwheel_tiles(engine, cavern->tiles, COLUMNS, ROWS, (float)GAME_TILE / CAMWHEEL_FIXED_ONE);
}

static void report(camwheel *engine) {
    const struct cavern *cavern = camwheel_state(engine);
    camwheel_row(engine, "mine");
    camwheel_number(engine, "dug", cavern->dug);
    camwheel_number(engine, "gems_left", game_gems_left(engine));
}

const camwheel_tools camwheel_game = {.host = &HOST, .draw = draw, .report = report};
