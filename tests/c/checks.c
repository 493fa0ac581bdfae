/* Every function of the interface, and its refusals. It prints the hash of `fountain-full` for `run` to compare. */

#include <camwheel.h>
#include <inttypes.h>

#include "check.h"

static const unsigned char GALLERY[] = {
#include "gallery.inc"
};
static const unsigned char FOUNTAIN[] = {
#include "fountain-full.inc"
};
static const unsigned char ENDING[] = {
#include "ending.inc"
};
static const unsigned char TYPED[] = {
#include "typed.inc"
};
static const unsigned char SAVED[] = {
#include "saved.inc"
};
static const unsigned char PATCHED[] = {
#include "patched.inc"
};

/* Uninitialised, misaligned and no larger than it asks, so that valgrind sees any stray access. */
static unsigned char *block;
static camwheel *load(const void *image, size_t image_bytes) {
    size_t bytes = camwheel_memory_bytes(image, image_bytes);
    free(block);
    block = malloc(1 + bytes);
    CHECK(block && !camwheel_load(block + 1, bytes - 1, image, image_bytes, CAMWHEEL_UNLIMITED, NULL, 0));
    return camwheel_load(block + 1, bytes, image, image_bytes, CAMWHEEL_UNLIMITED, NULL, 0);
}

static void refusals_at_load(void) {
    char error[100], cut[4];
    CHECK(camwheel_memory_bytes(NULL, 9) == 0);
    CHECK(!camwheel_load(NULL, 0, GALLERY, sizeof GALLERY - 1, 50, error, sizeof error) && strstr(error, "truncated"));
    CHECK(!camwheel_load(NULL, 0, GALLERY, sizeof GALLERY, 1, error, sizeof error) && strstr(error, "budget"));
    CHECK(!camwheel_load(NULL, 1 << 20, GALLERY, sizeof GALLERY, 50, cut, sizeof cut) && !strcmp(cut, "the"));
    CHECK(!camwheel_step(NULL) && strstr(camwheel_error(NULL), "NULL"));
}

static bool meddle(camwheel *engine, int32_t values[CAMWHEEL_VALUES], void *user) {
    REFUSED(camwheel_step(engine), "inside a callback");
    REFUSED(camwheel_restore(engine, NULL, 0), "inside a callback");
    CHECK(camwheel_self(engine) == values[0] && values[1] == 10);
    values[0] = *(camwheel_ref *)user = camwheel_spawn(engine, 9);
    return false;
}

static void signatures(void) {
    camwheel *engine = load(GALLERY, sizeof GALLERY);
    const char *const right[] = {"(target: ref, amount: i16) -> (bool)", "(target: ref, amount: i16) -> bool",
                                 " ( target:ref,\n\tamount : Harm, )->bool;",
                                 "extern fn damage(target: ref, amount: i16) -> bool;"};
    const char *const wrong[] = {"(target: ref, amount: i16)", "(target: ref, amount: u16) -> bool",
                                 "(target: Enemy, amount: i16) -> bool", "(target: ref, harm: i16) -> bool",
                                 "(target: ref, amount: i16) -> (bool, bool)", "(target: ref, amount: i16) -> Harm", ""};
    for (size_t at = 0; at < sizeof right / sizeof *right; at++) {
        CHECK(camwheel_register(engine, "damage", right[at], meddle, NULL));
    }
    for (size_t at = 0; at < sizeof wrong / sizeof *wrong; at++) {
        REFUSED(camwheel_register(engine, "damage", wrong[at], meddle, NULL), "amount: i16");
    }
}

static void variables_and_callbacks(void) {
    camwheel *engine = load(GALLERY, sizeof GALLERY);
    camwheel_item target, trigger, hit_points, kind, state;
    camwheel_ref spawned = CAMWHEEL_NONE;
    int32_t value;
    REFUSED(camwheel_start(engine), "damage");
    REFUSED(camwheel_register(engine, "hurt", NULL, meddle, NULL), "no extern `hurt`");
    REFUSED(camwheel_register(engine, "damage", "()", meddle, NULL), "amount: i16");
    REFUSED(camwheel_find(engine, CAMWHEEL_FIELD, "trigger", &trigger), "no `trigger`");
    CHECK(camwheel_register(engine, "damage", NULL, meddle, &spawned) && camwheel_start(engine));
    CHECK(camwheel_find(engine, CAMWHEEL_CONTROLLER, "Target", &target));
    CHECK(camwheel_find(engine, CAMWHEEL_GLOBAL, "trigger", &trigger));
    CHECK(camwheel_find(engine, CAMWHEEL_FIELD, "hit_points", &hit_points));
    CHECK(camwheel_find(engine, CAMWHEEL_FIELD, "kind", &kind) && camwheel_find(engine, CAMWHEEL_FIELD, "state", &state));

    camwheel_ref entity = camwheel_spawn(engine, target.index);
    CHECK(camwheel_step(engine) && camwheel_get(engine, state, entity, 0, &value) && value == 0);
    REFUSED(camwheel_set(engine, hit_points, entity, 0, 40000), "outside");
    REFUSED(camwheel_set(engine, hit_points, entity, 1, 0), "no element 1");
    REFUSED(camwheel_get(engine, hit_points, CAMWHEEL_NONE, 0, &value), "none");
    REFUSED(camwheel_set(engine, (camwheel_item){.words = 1}, entity, 0, 0), "not a variable");
    REFUSED(camwheel_call(engine, target, NULL), "not an export");
    CHECK(camwheel_set(engine, trigger, CAMWHEEL_NONE, 0, 1));
    REFUSED(camwheel_step(engine), "returned false");
    CHECK(strstr(camwheel_error(engine), "intrinsic `damage`") && strstr(camwheel_error(engine), "controller Target"));
    CHECK(camwheel_slot(engine, spawned) == 1 && camwheel_slot(engine, CAMWHEEL_NONE) == -1);
    CHECK(camwheel_live(engine, 1) == spawned && camwheel_get(engine, kind, spawned, 0, &value) && value == 9);
    CHECK(camwheel_release(engine, spawned) && !camwheel_is_alive(engine, spawned) && !camwheel_live(engine, 1));
    REFUSED(camwheel_release(engine, spawned), "already free");
    camwheel_ref successor = camwheel_spawn(engine, 9);
    CHECK(successor != spawned && camwheel_slot(engine, successor) == 1);
}

static bool answer(camwheel *engine, int32_t values[CAMWHEEL_VALUES], void *user) {
    (void)engine;
    values[0] = *(int32_t *)user;
    return true;
}

static void values_outside_their_types(void) {
    camwheel *engine = load(TYPED, sizeof TYPED);
    camwheel_item put;
    int32_t result = 1, widest[CAMWHEEL_VALUES] = {255, -128, 9999}, high[CAMWHEEL_VALUES] = {256, 0},
            low[CAMWHEEL_VALUES] = {0, -129};
    camwheel_ref nobody = CAMWHEEL_NONE;
    CHECK(camwheel_register(engine, "nearest", NULL, answer, &nobody));
    CHECK(camwheel_register(engine, "ask", NULL, answer, &result) && camwheel_find(engine, CAMWHEEL_EXPORT, "put", &put));
    REFUSED(camwheel_call(engine, put, high), "256 is outside its type");
    REFUSED(camwheel_call(engine, put, low), "`export put(count: u8, step: i8)`: -129 is outside its type");
    CHECK(camwheel_call(engine, put, widest) && camwheel_start(engine));
    result = 2;
    REFUSED(camwheel_start(engine), "a value outside its type: 2");
}

static void refs_that_name_no_slot(void) {
    camwheel *engine = load(TYPED, sizeof TYPED);
    camwheel_item hunt, prey;
    int32_t is_sure = 1;
    camwheel_ref found = camwheel_spawn(engine, 9);
    CHECK(camwheel_register(engine, "ask", NULL, answer, &is_sure) && camwheel_register(engine, "nearest", NULL, answer, &found));
    CHECK(camwheel_find(engine, CAMWHEEL_EXPORT, "hunt", &hunt) && camwheel_find(engine, CAMWHEEL_GLOBAL, "prey", &prey));
    /* A stale ref still names its slot. */
    int32_t stale[CAMWHEEL_VALUES] = {found};
    CHECK(camwheel_release(engine, found) && camwheel_start(engine) && camwheel_call(engine, hunt, stale));
    /* Past the pool, and a generation with no slot. */
    const camwheel_ref wrong[] = {-1, 0x10000};
    for (size_t index = 0; index < sizeof wrong / sizeof *wrong; index++) {
        int32_t values[CAMWHEEL_VALUES] = {wrong[index]};
        found = wrong[index];
        REFUSED(camwheel_call(engine, hunt, values), "is outside its type");
        REFUSED(camwheel_set(engine, prey, CAMWHEEL_NONE, 0, found), "is outside its type");
        REFUSED(camwheel_start(engine), "a value outside its type");
    }
}

static void endings(void) {
    camwheel *engine = load(ENDING, sizeof ENDING);
    char outcome[9];
    static unsigned char save[4096];
    size_t bytes;
    CHECK(!camwheel_outcome(engine, outcome, sizeof outcome) && camwheel_start(engine));
    CHECK(camwheel_outcome(engine, outcome, sizeof outcome) && !strcmp(outcome, "won"));
    memset(save, '?', sizeof save);
    CHECK(camwheel_snapshot(engine, save, sizeof save, &bytes) && save[bytes] == '?');
    REFUSED(camwheel_snapshot(engine, save, bytes - 1, NULL), "needs a buffer");
    REFUSED(camwheel_step(engine), "time stands still");
    REFUSED(camwheel_snapshot(engine, save, sizeof save, NULL), "has failed");
    CHECK(camwheel_restore(engine, save, bytes));
}

static uint64_t resumed_fountain(void) {
    static unsigned char snapshot[8192];
    camwheel *engine = load(FOUNTAIN, sizeof FOUNTAIN);
    size_t bytes;
    camwheel_set_seed(engine, 7);
    CHECK(camwheel_start(engine));
    while (camwheel_frame(engine) < 50) CHECK(camwheel_step(engine));
    REFUSED(camwheel_snapshot(engine, NULL, 0, &bytes), "needs a buffer");
    CHECK(bytes <= sizeof snapshot && camwheel_snapshot(engine, snapshot, bytes, NULL));

    engine = load(FOUNTAIN, sizeof FOUNTAIN);
    REFUSED(camwheel_restore(engine, snapshot, bytes - 4), "truncated");
    CHECK(camwheel_restore(engine, snapshot, bytes) && camwheel_restore_exact(engine, snapshot, bytes));
    while (camwheel_frame(engine) < 100) CHECK(camwheel_step(engine));
    return camwheel_hash(engine);
}

struct party {
    camwheel_ref hero;
    char report[200];
};

static void list_change(const char *what, const char *sentence, void *user) {
    CHECK(strcmp(what, "dropped_field") || !strcmp(sentence, "dropped the field `old`"));
    strcat(strcat(((struct party *)user)->report, what), " ");
}

static void follow_hero(const camwheel_moves *moves, void *user) {
    struct party *party = user;
    party->hero = camwheel_moved(moves, party->hero);
}

static int32_t global(camwheel *engine, const char *name) {
    camwheel_item item;
    int32_t value = 0;
    CHECK(camwheel_find(engine, CAMWHEEL_GLOBAL, name, &item) && camwheel_get(engine, item, CAMWHEEL_NONE, 0, &value));
    return value;
}

static void patches(void) {
    static const camwheel_host host = {.state_bytes = sizeof(camwheel_ref)};
    static unsigned char snapshot[2048];
    struct party party = {0};
    size_t bytes;
    camwheel *engine = load(SAVED, sizeof SAVED);
    CHECK(camwheel_attach(engine, &host, &party.hero) && camwheel_start(engine) && camwheel_step(engine));
    camwheel_ref before = party.hero = global(engine, "hero");
    CHECK(camwheel_snapshot(engine, snapshot, sizeof snapshot, &bytes));

    engine = load(PATCHED, sizeof PATCHED);
    CHECK(camwheel_attach(engine, &host, &party.hero));
    uint64_t hash = camwheel_hash(engine);
    REFUSED(camwheel_restore_exact(engine, snapshot, bytes), "another program");
    REFUSED(camwheel_restore(engine, snapshot, bytes), "other refs");
    REFUSED(camwheel_restore_reporting(engine, snapshot, bytes, list_change, NULL, &party), "other refs");
    CHECK(camwheel_hash(engine) == hash && !party.report[0]);

    CHECK(camwheel_restore_reporting(engine, snapshot, bytes, list_change, follow_hero, &party));
    CHECK(!strcmp(party.report, "dropped_field renumbered moved_entities "));
    CHECK(party.hero != before && party.hero == global(engine, "hero"));
    while (camwheel_frame(engine) < 4) CHECK(camwheel_step(engine));
    CHECK(global(engine, "score") == 600);
}

static void rollback(void) {
    static const camwheel_host host = {.state_bytes = 7};
    static int32_t checkpoint[1024], empty[1024];
    char state[] = ".......!";
    camwheel *engine = load(FOUNTAIN, sizeof FOUNTAIN);
    CHECK(camwheel_attach(engine, &host, state) && camwheel_start(engine) && camwheel_step(engine));
    memcpy(state, "earlier", 7);
    size_t words = camwheel_checkpoint_words(engine);
    REFUSED(camwheel_checkpoint(engine, NULL, words), "needs a buffer");
    REFUSED(camwheel_checkpoint(engine, checkpoint, words - 1), "needs a buffer");
    REFUSED(camwheel_checkpoint(engine, (int32_t *)((uintptr_t)checkpoint + 1), words), "not aligned");
    CHECK(words <= 1024 && camwheel_checkpoint(engine, checkpoint, words) && camwheel_step(engine));
    uint64_t hash = camwheel_hash(engine);

    memcpy(state, "changed", 7);
    REFUSED(camwheel_roll_back(engine, NULL, words), "holds no checkpoint");
    REFUSED(camwheel_roll_back(engine, empty, 1024), "holds no checkpoint");
    REFUSED(camwheel_roll_back(engine, checkpoint, words - 1), "needs a buffer");
    CHECK(camwheel_frame(engine) == 2 && !strcmp(state, "changed!"));
    CHECK(camwheel_roll_back(engine, checkpoint, 1024) && !strcmp(state, "earlier!"));
    CHECK(camwheel_step(engine) && camwheel_hash(engine) == hash);

    engine = load(FOUNTAIN, sizeof FOUNTAIN);
    REFUSED(camwheel_roll_back(engine, checkpoint, words), "the game refuses");
    engine = load(ENDING, sizeof ENDING);
    REFUSED(camwheel_roll_back(engine, checkpoint, words), "another program");
}

static bool compare(const void *bytes, size_t count, void *user) {
    const unsigned char **expected = user;
    CHECK(!memcmp(bytes, *expected, count));
    *expected += count;
    return true;
}

static void recordings(void) {
    camwheel *engine = load(FOUNTAIN, sizeof FOUNTAIN);
    size_t own = camwheel_recorder_bytes(engine), bytes;
    unsigned char *buffer = malloc(1 + own + 100), *memory = malloc(own);
    REFUSED(camwheel_is_recording(engine), "has not been called");
    REFUSED(camwheel_record(engine, memory, own - 1, 1, NULL, NULL), "the recorder needs");
    REFUSED(camwheel_record(engine, memory, own, 1, NULL, NULL), "no more room");
    CHECK(camwheel_record(engine, buffer + 1, own + 100, 1, NULL, NULL) && camwheel_start(engine));
    REFUSED(camwheel_record(engine, memory, own, 1, NULL, NULL), "before the run");
    CHECK(camwheel_step(engine) && camwheel_is_recording(engine));
    const unsigned char *recording = camwheel_recording(engine, &bytes), *expected = recording;
    while (camwheel_frame(engine) < 100) CHECK(camwheel_step(engine));
    REFUSED(camwheel_is_recording(engine), "no more room");

    engine = load(FOUNTAIN, sizeof FOUNTAIN);
    CHECK(camwheel_record(engine, memory, own, 1, compare, &expected) && camwheel_start(engine));
    CHECK(camwheel_step(engine) && expected == recording + bytes && !memcmp(recording, "CAMR", 4));
    CHECK(!camwheel_recording(engine, &bytes) && bytes == 0);
    free(buffer);
    free(memory);
}

int main(void) {
    refusals_at_load();
    variables_and_callbacks();
    signatures();
    patches();
    rollback();
    recordings();
    values_outside_their_types();
    refs_that_name_no_slot();
    endings();
    printf("%016" PRIx64 "\n", resumed_fountain());
    free(block);
}
