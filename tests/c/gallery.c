/* The host that the manual shows. */

#include <camwheel.h>
#include <stdio.h>

static const unsigned char IMAGE[] = {
#include "gallery.inc"
};
static unsigned char memory[8192];
static camwheel_item hit_points, trigger, place_target;

static bool damage(camwheel *engine, int32_t values[CAMWHEEL_VALUES], void *user) {
    camwheel_ref target = values[0];
    int32_t left;
    (void)user;
    if (!camwheel_get(engine, hit_points, target, 0, &left)) return false;
    left -= values[1];
    values[0] = left > 0;
    return camwheel_set(engine, hit_points, target, 0, left);
}

static void hear(camwheel *engine, uint16_t event, const int32_t *values, size_t count, void *user) {
    (void)event, (void)count, (void)user;
    printf("destroyed at %d in frame %u\n", (int)(values[0] / CAMWHEEL_FIXED_ONE), (unsigned)camwheel_frame(engine));
}

int main(void) {
    char error[100];
    camwheel *engine = camwheel_load(memory, sizeof memory, IMAGE, sizeof IMAGE, 50, error, sizeof error);
    if (!engine) return fprintf(stderr, "%s\n", error), 1;

    int32_t arguments[CAMWHEEL_VALUES] = {12 * CAMWHEEL_FIXED_ONE};
    camwheel_listen(engine, hear, NULL);
    bool ok = camwheel_register(engine, "damage", "(target: ref, amount: i16) -> bool", damage, NULL) &&
              camwheel_find(engine, CAMWHEEL_FIELD, "hit_points", &hit_points) &&
              camwheel_find(engine, CAMWHEEL_GLOBAL, "trigger", &trigger) &&
              camwheel_find(engine, CAMWHEEL_EXPORT, "place_target", &place_target) &&
              camwheel_start(engine) && camwheel_call(engine, place_target, arguments);
    for (int frame = 1; ok && frame <= 10; frame++) {
        ok = camwheel_set(engine, trigger, CAMWHEEL_NONE, 0, frame % 2 == 0) && camwheel_step(engine);
    }
    if (!ok) fprintf(stderr, "%s\n", camwheel_error(engine));
    return !ok;
}
