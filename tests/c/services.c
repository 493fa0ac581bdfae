/* Every hook, and every function that a library can call. With AS_LIBRARY it is a library, and otherwise a program. */

#include <inttypes.h>

#include "check.h"
#include "services.h"

/* Not a whole number of words. */
struct tally {
    uint8_t frames, draws[2];
};

int32_t services_meddle(camwheel *engine, int32_t amount) {
    camwheel_ref self = camwheel_self(engine), other = camwheel_spawn(engine, 9);
    CHECK(camwheel_live(engine, 0) == self && camwheel_slot(engine, other) == 1 && camwheel_is_alive(engine, other));
    CHECK(camwheel_release(engine, other) && !camwheel_is_alive(engine, other));
    REFUSED(camwheel_release(engine, other), "already free");
    CHECK(services_set_x(engine, self, services_get_x(engine, self) + CAMWHEEL_FIXED_ONE));
    return amount + (int32_t)camwheel_frame(engine);
}

static void before_start(camwheel *engine) { services_set_total(engine, 1); }

static void after_start(camwheel *engine) { CHECK(camwheel_spawn(engine, SERVICES_KIND_MEDDLER)); }

static void before_frame(camwheel *engine) {
    struct tally *tally = (struct tally *)camwheel_state(engine);
    tally->draws[1] = (uint8_t)camwheel_random(engine, 200);
    CHECK(++tally->frames == camwheel_frame(engine) && camwheel_self(engine) == CAMWHEEL_NONE);
}

static void after_frame(camwheel *engine) {
    camwheel_item total;
    int32_t value = 0, twice = 0;
    CHECK(camwheel_find(engine, CAMWHEEL_GLOBAL, "total", &total) && camwheel_get(engine, total, 0, 0, &value));
    CHECK(services_call_double(engine, value, &twice) && twice == 2 * value && value > 2);
    CHECK(services_emit_noted(engine, 0, twice));
}

static const camwheel_host HOST = {services_bindings, sizeof(struct tally), before_start,
                                   after_start,       before_frame,         after_frame};

#ifdef AS_LIBRARY

#include <camwheel_library.h>

static void draw(camwheel *engine) {
    CHECK(camwheel_wall(engine, 0, 0, 4, 4) && camwheel_block(engine, 1, 1, 2, 2, 0xFF8000));
}

static void backdrop(camwheel *engine) {
    static const uint8_t TILES[] = {1, 0, 2, 1};
    CHECK(camwheel_y_points_down(engine) && camwheel_tiles(engine, TILES, 2, 2, 8));
}

static void report(camwheel *engine) {
    const struct tally *tally = (const struct tally *)camwheel_state(engine);
    CHECK(camwheel_row(engine, "calls") && camwheel_text(engine, "hook", "before_frame"));
    CHECK(camwheel_number(engine, "times", tally->frames));
    CHECK(camwheel_row(engine, "calls") && camwheel_number(engine, "share", 0.5));
}

const camwheel_tools camwheel_game = {&HOST, draw, report, backdrop};

#else

static const unsigned char IMAGE[] = {
#include "services.inc"
};

int main(void) {
    static unsigned char memory[8192];
    struct tally tally;
    camwheel *engine = camwheel_load(memory, sizeof memory, IMAGE, sizeof IMAGE, CAMWHEEL_UNLIMITED, NULL, 0);
    REFUSED(camwheel_attach(engine, &HOST, NULL), "its memory is NULL");
    CHECK(camwheel_attach(engine, &HOST, &tally) && camwheel_start(engine));
    REFUSED(services_emit_noted(engine, 0, 0), "only an intrinsic or a hook");
    while (camwheel_frame(engine) < 5) CHECK(camwheel_step(engine));
    printf("%016" PRIx64 "\n", camwheel_hash(engine));
}

#endif
