/* Packed fields, a controller's own fields, structs and enums. It is compiled as C and as C++. */

#include "check.h"
#include "towers.h"

static const unsigned char IMAGE[] = {
#include "towers.inc"
};

void towers_next(camwheel *engine, towers_mode mode, int16_t from_x, int16_t from_y, towers_mode *next, int16_t *x,
                 int16_t *y) {
    (void)engine;
    switch (mode) {
    case TOWERS_MODE_IDLE: *next = TOWERS_MODE_TAKING_AIM; break;
    case TOWERS_MODE_TAKING_AIM: *next = TOWERS_USUAL; break;
    case TOWERS_MODE_FIRING:
    case TOWERS_MODE_NONE: *next = TOWERS_CYCLE[1]; break;
    }
    *x = from_y;
    *y = from_x;
}

static void moved(camwheel *engine, int16_t x, int16_t y, towers_mode mode, void *user) {
    (void)engine, (void)user;
    printf("%d %d %d\n", x, y, (int)mode);
}

int main(void) {
    static unsigned char memory[16384];
    static const camwheel_host host = {towers_bindings, 0, NULL, NULL, NULL, NULL};
    camwheel *engine = camwheel_load(memory, sizeof memory, IMAGE, sizeof IMAGE, CAMWHEEL_UNLIMITED, NULL, 0);
    towers_listener listener = {moved, NULL};
    camwheel_ref turret, shot;
    camwheel_item gun;
    int32_t value = 0;
    CHECK(camwheel_attach(engine, &host, NULL) && camwheel_start(engine));
    CHECK(TOWERS_PRIVATE_MODE_DOWN == 1);
    towers_listen(engine, &listener);
    turret = camwheel_spawn(engine, TOWERS_KIND_TURRET);
    shot = camwheel_spawn(engine, TOWERS_KIND_SHOT_2);

    CHECK(towers_set_is_lit(engine, turret, true) && towers_set_warmth(engine, turret, -100));
    CHECK(towers_set_seen(engine, turret, 299, true) && towers_set_marks(engine, turret, 1, 2, -6));
    CHECK(towers_set_at_x_(engine, turret, -7) && towers_set_at_y(engine, turret, 8));
    CHECK(towers_set_at_x(engine, turret, 200) && towers_set_mode(engine, turret, TOWERS_MODE_TAKING_AIM));
    CHECK(towers_set_turret_gun(engine, turret, 41) && towers_set_turret_ammo(engine, turret, 2, -300));
    CHECK(towers_set_turret_target_y(engine, turret, TOWERS_HOME_Y) && towers_set_shot_of(engine, shot, 9));
    CHECK(camwheel_step(engine));

    CHECK(towers_get_aim_x(engine) == -106 && towers_get_aim_y(engine) == -304);
    CHECK(towers_get_heat(engine, turret) == -100 && !towers_get_seen(engine, turret, 298));
    CHECK(towers_get_turret_is_jammed(engine, turret) && towers_get_shot_trail(engine, shot, 1) == 9);
    CHECK(camwheel_find(engine, CAMWHEEL_FIELD, "Turret.gun", &gun));
    CHECK(camwheel_get(engine, gun, turret, 0, &value) && value == 42);
    REFUSED(camwheel_set(engine, gun, turret, 0, 256), "`own_field Turret.gun: u8`: 256 is outside its type");
    REFUSED(towers_set_turret_gun(engine, shot, 1), "has no such field");
    REFUSED(towers_set_seen(engine, turret, 300, true), "`field seen: [bool; 300]`: it has no element 300");
}
