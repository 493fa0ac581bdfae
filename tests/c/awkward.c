/* A host of a program whose names are all awkward. It is compiled as C and as C++. */

#include <errno.h>
#include <stdio.h>

#include "awkward.h"
#include "check.h"

static const unsigned char IMAGE[] = {
#include "awkward.inc"
};

void awkward_get_int(camwheel *engine, uint8_t left, int8_t right, awkward_class bits, int16_t *sum, bool *is_top) {
    (void)engine;
    *sum = (int16_t)(left + right);
    *is_top = bits == AWKWARD_CLASS_TOP;
}

void awkward_listen(camwheel *engine) { CHECK(awkward_emit_user_(engine)); }

awkward_class awkward_hear(camwheel *engine, int8_t first, int8_t second) {
    (void)engine;
    return first < second ? AWKWARD_CLASS_TOP | AWKWARD_CLASS_INT : 0;
}

static void deleted(camwheel *engine, camwheel_ref entity, awkward_class bits, camwheel_fixed half, uint8_t one,
                    uint8_t two, int8_t minus_three, void *user) {
    (void)engine;
    CHECK(!entity && bits == 0x80000001 && half == -32768 && one == 1 && two == 2 && minus_three == -3);
    *(int *)user *= 10;
}

static void emitted_by_the_host(camwheel *engine, void *user) {
    (void)engine;
    *(int *)user += 1;
}

static void constants(void) {
    char text[100];
    sprintf(text, "%d %u %d %d %d %d %d %d %d", AWKWARD_LEAST, AWKWARD_MOST, -AWKWARD_HALF, AWKWARD_STEPS[1][1],
            AWKWARD_BINDINGS_TAG_, AWKWARD_SOUND_LOW, AWKWARD_KIND_STATIC, AWKWARD_KIND_STATIC_2,
            AWKWARD_STATE_STATIC_VOID);
    CHECK(!strcmp(text, "-2147483648 4294967295 32768 -4 7 -128 3 4 5"));
}

static void variables(camwheel *engine) {
    camwheel_ref entity = camwheel_spawn(engine, AWKWARD_KIND_STATIC_2);
    CHECK(awkward_get_kind(engine, entity) == 4 && awkward_get_user(engine) == 3);
    CHECK(awkward_set_errno(engine, entity, -7) && awkward_get_int_(engine, entity) == -7);
    CHECK(awkward_set_t(engine, entity, AWKWARD_MOST) && awkward_set_t_(engine, 8));
    CHECK(awkward_get_t(engine, entity) == AWKWARD_MOST && awkward_get_t_(engine) == 8);
    CHECK(awkward_set_value(engine, entity, 1, 0, 9) && awkward_get_value(engine, entity, 1, 0) == 9);
    REFUSED(awkward_get_value(engine, entity, 0, 3), "`field value: [[u8; 3]; 2]`: an index is out of range");
    REFUSED(awkward_set_bindings(engine, 2, 0), "no element 2");
}

int main(void) {
    static unsigned char memory[16384];
    static const camwheel_host host = {awkward_bindings, 0, NULL, NULL, NULL, NULL};
    camwheel *engine = camwheel_load(memory, sizeof memory, IMAGE, sizeof IMAGE, CAMWHEEL_UNLIMITED, NULL, 0);
    int heard = 0;
    awkward_listener listener = {deleted, emitted_by_the_host, NULL, &heard};
    uint8_t next;
    constants();
    REFUSED(awkward_set_new(engine, true), "camwheel_attach");
    CHECK(camwheel_attach(engine, &host, NULL) && camwheel_start(engine));
    variables(engine);
    awkward_listen_(engine, &listener);
    CHECK(awkward_call_template(engine, 4, true, &next, NULL) && next == 5);
    CHECK(awkward_call_unsigned(engine) && awkward_get_bindings(engine, 1) == -126);
    printf("%d\n", heard);
}
