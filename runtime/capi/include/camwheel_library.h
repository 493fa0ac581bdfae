/* Makes a game into a shared library for `camwheel run|fuzz|replay|view|debug --host`.
 *
 * Include this in one file of the library, and define `camwheel_game` there. Leave that file out of the game's own
 * executable, and do not link libcamwheel.a into the library: this header defines each function that a callback may call,
 * as a call to the tool that has loaded it.
 *
 * The tools play many runs at once, on several threads. Whatever a run changes belongs in `camwheel_state`, never in a
 * `static`.
 */
#ifndef CAMWHEEL_LIBRARY_H
#define CAMWHEEL_LIBRARY_H

#include "camwheel.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A game, as the tools host it. Any hook may be NULL, and none may change the run. */
typedef struct {
    const camwheel_host *host;
    /* Tells the viewer what lies around the entities, after every frame. */
    void (*draw)(camwheel *engine);
    /* Adds tables to a run's summary and to the viewer, once the run is over. */
    void (*report)(camwheel *engine);
    /* As `draw`, but only once, which saves time on a large map that never changes. */
    void (*backdrop)(camwheel *engine);
} camwheel_tools;

extern const camwheel_tools camwheel_game;

/* In `draw` and `backdrop`. Lengths are in the units of the entities' `x` and `y`, and everything is copied. */

/* Has y grow down the page, as it does on a screen. Otherwise it grows upward. */
bool camwheel_y_points_down(camwheel *engine);
/* A grid of square tiles from the origin, a row after a row. Tile 0 is empty, and each other has its own colour. */
bool camwheel_tiles(camwheel *engine, const uint8_t *tiles, uint16_t columns, uint16_t rows, float tile_size);
bool camwheel_wall(camwheel *engine, float from_x, float from_y, float to_x, float to_y);
/* A filled rectangle, by two opposite corners. Its colour is 0xRRGGBB. */
bool camwheel_block(camwheel *engine, float from_x, float from_y, float to_x, float to_y, uint32_t colour);

/* In `report`. */

/* Begins a row of the table with this title. */
bool camwheel_row(camwheel *engine, const char *title);
/* Each fills one cell of that row. */
bool camwheel_number(camwheel *engine, const char *column, double value);
bool camwheel_text(camwheel *engine, const char *column, const char *text);

/* The rest joins the library to the tool. Any change to it, or to a struct in these headers, needs a new version. */

#define CAMWHEEL_LIBRARY_VERSION 1

/* What the tool provides, in the order of its table: each result, name, parameters, arguments and result for NULL. */
#define CAMWHEEL_SERVICES(S)                                                                                           \
    S(const char *, error, (const camwheel *e), (e), "the engine is NULL")                                             \
    S(bool, find, (camwheel *e, int w, const char *n, camwheel_item *i), (e, w, n, i), false)                          \
    S(bool, bound, (camwheel *e, uint32_t t, uint32_t n, camwheel_item *i), (e, t, n, i), false)                       \
    S(bool, call, (camwheel *e, camwheel_item i, int32_t v[CAMWHEEL_VALUES]), (e, i, v), false)                        \
    S(bool, emit, (camwheel *e, camwheel_item i, const int32_t v[CAMWHEEL_VALUES]), (e, i, v), false)                  \
    S(bool, get, (camwheel *e, camwheel_item i, camwheel_ref r, size_t n, int32_t *v), (e, i, r, n, v), false)         \
    S(bool, set, (camwheel *e, camwheel_item i, camwheel_ref r, size_t n, int32_t v), (e, i, r, n, v), false)          \
    S(camwheel_ref, live, (const camwheel *e, size_t n), (e, n), CAMWHEEL_NONE)                                        \
    S(camwheel_ref, self, (const camwheel *e), (e), CAMWHEEL_NONE)                                                     \
    S(bool, is_alive, (const camwheel *e, camwheel_ref r), (e, r), false)                                              \
    S(int32_t, slot, (const camwheel *e, camwheel_ref r), (e, r), -1)                                                  \
    S(camwheel_ref, spawn, (camwheel *e, uint16_t k), (e, k), CAMWHEEL_NONE)                                           \
    S(bool, release, (camwheel *e, camwheel_ref r), (e, r), false)                                                     \
    S(uint32_t, frame, (const camwheel *e), (e), 0)                                                                    \
    S(int32_t, random, (camwheel *e, int32_t n), (e, n), 0)                                                            \
    S(void *, state, (const camwheel *e), (e), NULL)                                                                   \
    S(bool, fail, (camwheel *e, const char *r), (e, r), false)                                                         \
    S(bool, fail_with, (camwheel *e, const char *r, int32_t v), (e, r, v), false)                                      \
    S(bool, y_points_down, (camwheel *e), (e), false)                                                                  \
    S(bool, tiles, (camwheel *e, const uint8_t *t, uint16_t c, uint16_t r, float s), (e, t, c, r, s), false)           \
    S(bool, wall, (camwheel *e, float a, float b, float c, float d), (e, a, b, c, d), false)                           \
    S(bool, block, (camwheel *e, float a, float b, float c, float d, uint32_t n), (e, a, b, c, d, n), false)           \
    S(bool, row, (camwheel *e, const char *t), (e, t), false)                                                          \
    S(bool, number, (camwheel *e, const char *c, double v), (e, c, v), false)                                          \
    S(bool, text, (camwheel *e, const char *c, const char *t), (e, c, t), false)

#define CAMWHEEL_MEMBER_FOR(result, name, parameters, arguments, refused) result(*do_##name) parameters;
/* A tool's engine begins with a pointer to the table. */
#define CAMWHEEL_CALL_OF(result, name, parameters, arguments, refused)                                                 \
    result camwheel_##name parameters {                                                                                \
        return e ? (*(const camwheel_services *const *)(const void *)e)->do_##name arguments : refused;                \
    }

typedef struct {
    CAMWHEEL_SERVICES(CAMWHEEL_MEMBER_FOR)
} camwheel_services;

CAMWHEEL_SERVICES(CAMWHEEL_CALL_OF)

#ifdef _WIN32
__declspec(dllexport)
#else
__attribute__((visibility("default")))
#endif
const camwheel_tools *camwheel_library(uint32_t *version);

const camwheel_tools *camwheel_library(uint32_t *version) {
    *version = CAMWHEEL_LIBRARY_VERSION;
    return &camwheel_game;
}

#ifdef __cplusplus
}
#endif

#endif
