/* Walks the miner down and drops a bomb, with a listener that hears the events, and then draws the cavern. */

#include <stdio.h>

#include "host.h"

static const unsigned char IMAGE[] = {
#include "image.inc"
};

static void count_rubble(camwheel *engine, game_tile tile, void *rubble) {
    (void)engine, (void)tile;
    *(int *)rubble += 1;
}

static void draw(camwheel *engine, const struct cavern *cavern) {
    char screen[ROWS * COLUMNS];
    camwheel_ref entity;
    for (int at = 0; at < ROWS * COLUMNS; at++) screen[at] = " #:*"[cavern->tiles[at]];
    for (size_t position = 0; (entity = camwheel_live(engine, position)); position++) {
        int column = game_get_x(engine, entity) / GAME_TILE, row = game_get_y(engine, entity) / GAME_TILE;
        uint16_t kind = game_get_kind(engine, entity);
        screen[row * COLUMNS + column] = kind == GAME_KIND_MINER ? '@' : kind == GAME_KIND_BOMB ? 'o' : 'v';
    }
    for (int row = 0; row < ROWS; row++) printf("%.*s\n", COLUMNS, &screen[row * COLUMNS]);
}

int main(void) {
    static unsigned char memory[8192];
    static struct cavern cavern;
    static int rubble;
    static game_listener listener = {.cleared = count_rubble, .user = &rubble};
    char error[200];
    camwheel *engine = camwheel_load(memory, sizeof memory, IMAGE, sizeof IMAGE, CAMWHEEL_UNLIMITED, error, sizeof error);
    if (!engine) return fprintf(stderr, "%s\n", error), 1;

    game_listen(engine, &listener);
    bool is_fine = camwheel_attach(engine, &HOST, &cavern) && camwheel_start(engine);
    for (int frame = 1; is_fine && frame <= 60; frame++) {
        is_fine = game_set_keys(engine, frame == 20 ? GAME_KEYS_BOMB : GAME_KEYS_DOWN) && camwheel_step(engine);
    }
    if (!is_fine) return fprintf(stderr, "%s\n", camwheel_error(engine)), 1;
    draw(engine, &cavern);
    printf("%d tiles cleared\n", rubble);
}
