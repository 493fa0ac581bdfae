/* What makes libgame.so a host for Camwheel's tools. */

#include <camwheel_library.h>

#include "host.h"

static void draw(camwheel *engine) { camwheel_wall(engine, 0, 0, GAME_WIDTH, 0); }

static void report(camwheel *engine) {
    const struct ground *ground = camwheel_state(engine);
    camwheel_row(engine, "ground");
    camwheel_number(engine, "hardest_landing", (double)ground->hardest_landing / CAMWHEEL_FIXED_ONE);
}

const camwheel_tools camwheel_game = {.host = &HOST, .draw = draw, .report = report};
