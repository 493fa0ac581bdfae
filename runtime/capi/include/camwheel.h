/* Camwheel for C. You own all memory; nothing is allocated, and nothing needs freeing.
 *
 * An engine belongs to one thread at a time. Its memory, image and data must stay where they are, unchanged by you, while
 * it is in use. Any pointer may be NULL, which is refused or, for a result, means that you do not want it. Otherwise it
 * must be valid for its size, and a string must end in a zero. A callback must return: do not longjmp out of one.
 */
#ifndef CAMWHEEL_H
#define CAMWHEEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct camwheel camwheel;

/* A slot and a generation. */
typedef int32_t camwheel_ref;
#define CAMWHEEL_NONE 0

/* Every value is a word. A `fixed` is 16.16. */
typedef int32_t camwheel_fixed;
#define CAMWHEEL_FIXED_ONE 65536
/* The most arguments, and results, of an intrinsic, an event or an export. */
#define CAMWHEEL_VALUES 8
#define CAMWHEEL_UNLIMITED UINT32_MAX

/* What can be looked up by name. CAMWHEEL_GLOBAL also finds inputs, options and params. CAMWHEEL_FIELD also finds a
 * controller's own, as "Turret.gun", which only its entities have. A struct's part is named as in "pos.x". */
enum { CAMWHEEL_FIELD = 0, CAMWHEEL_GLOBAL = 1, CAMWHEEL_EVENT = 5, CAMWHEEL_EXPORT = 7, CAMWHEEL_CONTROLLER = 8 };

/* Something that camwheel_find has found. */
typedef struct {
    uint16_t index; /* An event's number, or a controller's kind. */
    uint16_t words; /* A variable's size. */
    uint8_t what;
    uint8_t type;
} camwheel_item;

/* Takes its arguments from `values`, and leaves its results there. Returning false is a fault, and so is a result
 * outside its type, such as a `bool` of 4, or a `ref` that is not CAMWHEEL_NONE and names no slot. */
typedef bool camwheel_intrinsic(camwheel *engine, int32_t values[CAMWHEEL_VALUES], void *user);
/* Hears an event as it is emitted. */
typedef void camwheel_listener(camwheel *engine, uint16_t event, const int32_t *values, size_t count, void *user);

/* What a header from `camwheel bindings --c` was generated from. */
typedef struct camwheel_bindings camwheel_bindings;

/* A game: what `camwheel_attach` and the tools need of it. Any hook may be NULL. */
typedef struct {
    /* The generated function whose name ends in `_bindings`. */
    const camwheel_bindings *(*bindings)(void);
    /* The size of its own state, which `camwheel_state` gives. That is hashed and saved as bytes, so it holds no pointer. */
    size_t state_bytes;
    /* Around the program's `start`. */
    void (*before_start)(camwheel *engine);
    void (*after_start)(camwheel *engine);
    /* Around each frame's updates. The inputs have been set, and the invariants follow. */
    void (*before_frame)(camwheel *engine);
    void (*after_frame)(camwheel *engine);
} camwheel_host;

/* Loading */

/* The memory that an image needs, at any alignment; 0 if the image is refused. */
size_t camwheel_memory_bytes(const void *image, size_t image_bytes);
/* Verifies an image in place, and refuses it if an update could pass `most_instructions`. On failure it gives NULL, and
 * writes why to `error`. */
camwheel *camwheel_load(void *memory, size_t memory_bytes, const void *image, size_t image_bytes,
                        uint32_t most_instructions, char *error, size_t error_bytes);

/* The bytes of one `data Name;`. They are read where they lie, such as in ROM. */
typedef struct {
    const char *name;
    const void *bytes;
    size_t size;
} camwheel_data;

/* As camwheel_load, for a program that has such data. Give each once, in any order. The list itself is not kept. */
camwheel *camwheel_load_with_data(void *memory, size_t memory_bytes, const void *image, size_t image_bytes,
                                  const camwheel_data *data, size_t data_count, uint32_t most_instructions,
                                  char *error, size_t error_bytes);

/* Each function below that returns bool gives false on failure, and then this says why. It is never NULL. For a fault
 * it names the controller, any script and, unless the image is stripped, the state and the source line. */
const char *camwheel_error(const camwheel *engine);

/* Provides every `extern fn` and hook, and finds by name what the generated functions use. It zeroes `state`, which has
 * the host's `state_bytes`. Both must stay where they are. */
bool camwheel_attach(camwheel *engine, const camwheel_host *host, void *state);

/* Without a generated header: provides one `extern fn`. A `signature` is spelt as in the source, such as
 * "(target: ref, amount: i16) -> bool", and must be the program's. The name of an enum or a flag set fits any integer. */
bool camwheel_register(camwheel *engine, const char *name, const char *signature, camwheel_intrinsic *function,
                       void *user);
void camwheel_listen(camwheel *engine, camwheel_listener *listener, void *user);
bool camwheel_find(camwheel *engine, int what, const char *name, camwheel_item *item);
void camwheel_set_seed(camwheel *engine, uint32_t seed);

/* Playing. These are refused inside a callback, except that a hook may call an export. The first three are refused
 * until every intrinsic has been provided. */

bool camwheel_start(camwheel *engine);
/* Plays a frame. False after a fault or a broken invariant; the state can still be read. */
bool camwheel_step(camwheel *engine);
/* Calls an `export fn`, with arguments and results in `values`. An argument outside its type is refused. */
bool camwheel_call(camwheel *engine, camwheel_item function, int32_t values[CAMWHEEL_VALUES]);
/* Always stores the size that it needs in `bytes`, so a first call may have no buffer.
 * It is refused after a start, step or call that failed, until a step finishes or a snapshot is restored.
 * A refusal leaves the buffer as it was. */
bool camwheel_snapshot(camwheel *engine, void *buffer, size_t buffer_bytes, size_t *bytes);
/* In place of camwheel_start, or later. Set the options and params first. A refused snapshot changes nothing.
 * If the program has been edited since, the snapshot is taken by name. */
bool camwheel_restore(camwheel *engine, const void *snapshot, size_t bytes);
/* The same, but only from the same image. Firmware that calls no other links far less code. */
bool camwheel_restore_exact(camwheel *engine, const void *snapshot, size_t bytes);

/* Hears of one thing that an edit has dropped or restarted: a word such as "dropped_field", and a sentence. */
typedef void camwheel_reporter(const char *what, const char *sentence, void *user);
typedef struct camwheel_moves camwheel_moves;
/* Replaces each ref that the game holds with camwheel_moved(moves, ref). The host's state has been restored, but the
 * entities are not ready to be read. It need not be called if no ref changes. */
typedef void camwheel_follower(const camwheel_moves *moves, void *user);
camwheel_ref camwheel_moved(const camwheel_moves *moves, camwheel_ref entity);
/* As camwheel_restore, with callbacks, which are called only if it succeeds. An edit such as a smaller pool may give
 * entities other refs. With no follower, that is refused if the host has state of its own. */
bool camwheel_restore_reporting(camwheel *engine, const void *snapshot, size_t bytes, camwheel_reporter *reporter,
                                camwheel_follower *follower, void *user);

/* Rollback. A checkpoint is a plain copy of the state, the host's included. It is far quicker than a snapshot, but has no
 * checksum and may differ between releases, so do not store or send one. Sizes are in words. A refusal changes nothing. */

/* The size of a checkpoint, which stays the same once the host is attached; 0 inside a callback. */
size_t camwheel_checkpoint_words(const camwheel *engine);
/* It is refused when a snapshot would be, and if the buffer is too small. */
bool camwheel_checkpoint(camwheel *engine, int32_t *buffer, size_t buffer_words);
/* Options, params and inputs go back too. It refuses a buffer that holds no whole checkpoint of this program. */
bool camwheel_roll_back(camwheel *engine, const int32_t *buffer, size_t buffer_words);

/* Recording a run, for `camwheel replay`, `view` and `debug`. It takes down the seed, the exports called and each global,
 * input, option and param that is set. Whatever else the game does to a run belongs in a hook. */

/* Stores the next bytes of a recording. Returning false ends it. */
typedef bool camwheel_sink(const void *bytes, size_t count, void *user);
/* The memory that the recorder itself needs, at any alignment. */
size_t camwheel_recorder_bytes(const camwheel *engine);
/* Call it before camwheel_start. With no sink, the recording fills what the recorder leaves of `memory`. A hash reads the
 * whole state, so a slow machine may want more than 1 frame for each. */
bool camwheel_record(camwheel *engine, void *memory, size_t memory_bytes, uint32_t frames_per_hash,
                     camwheel_sink *sink, void *user);
/* Whether the recording has the whole run so far. If not, the run goes on, and what was written can be replayed. */
bool camwheel_is_recording(const camwheel *engine);
/* The recording so far and its size; NULL and 0 if it goes to a sink. */
const void *camwheel_recording(const camwheel *engine, size_t *bytes);

/* The state, which callbacks may read and write too. */

/* An element of a field of `entity`, or of a global, for which `entity` is ignored. Anything but an array has only
 * element 0. The fields `kind` and `state` are always there. A value outside its type is refused. */
bool camwheel_get(camwheel *engine, camwheel_item variable, camwheel_ref entity, size_t element, int32_t *value);
bool camwheel_set(camwheel *engine, camwheel_item variable, camwheel_ref entity, size_t element, int32_t value);
/* The entity at a position of the live list; CAMWHEEL_NONE past its end. */
camwheel_ref camwheel_live(const camwheel *engine, size_t position);
/* In a callback, the entity that is `self` to its caller. */
camwheel_ref camwheel_self(const camwheel *engine);
bool camwheel_is_alive(const camwheel *engine, camwheel_ref entity);
/* The slot that a ref names, from 0, or -1 for CAMWHEEL_NONE. Refs with one slot are equal to the language's `==`. */
int32_t camwheel_slot(const camwheel *engine, camwheel_ref entity);
/* CAMWHEEL_NONE if the pool is full. */
camwheel_ref camwheel_spawn(camwheel *engine, uint16_t kind);
bool camwheel_release(camwheel *engine, camwheel_ref entity);
uint32_t camwheel_frame(const camwheel *engine);
/* The language's `random(count)`. */
int32_t camwheel_random(camwheel *engine, int32_t count);
/* The attached host's own state for this run, or NULL if it has none. */
void *camwheel_state(const camwheel *engine);
/* The hash that `camwheel run` prints; 0 inside a callback. */
uint64_t camwheel_hash(const camwheel *engine);
/* Whether the program has stopped, and if so with what text, cut to fit. */
bool camwheel_outcome(const camwheel *engine, char *text, size_t text_bytes);

/* In an intrinsic or a hook */

/* Makes its return a fault, and gives false. The reason is copied; NULL means the last error. The first failure stands. */
bool camwheel_fail(camwheel *engine, const char *reason);
/* The same, with the number that is at fault. */
bool camwheel_fail_with(camwheel *engine, const char *reason, int32_t value);
/* Emits an event, as the program would. */
bool camwheel_emit(camwheel *engine, camwheel_item event, const int32_t values[CAMWHEEL_VALUES]);

/* The rest is for generated headers. */

/* A constant array, which a file need not use. */
#ifdef __GNUC__
#define CAMWHEEL_TABLE __attribute__((unused)) static const
#else
#define CAMWHEEL_TABLE static const
#endif

enum { CAMWHEEL_EXTERN = 6, CAMWHEEL_STATE = 64, CAMWHEEL_MEMBER = 65, CAMWHEEL_CONSTANT = 66 };

typedef struct {
    int32_t what;
    const char *name;
    const char *signature;
    int32_t value;
    camwheel_intrinsic *function;
} camwheel_name;

struct camwheel_bindings {
    uint32_t tag; /* Tells one generated header from another. */
    const camwheel_name *names;
    size_t count;
    const char *file; /* The name of the .ctl file, without its folder. */
};

/* Where the program has the attached host's name with this number. */
bool camwheel_bound(camwheel *engine, uint32_t tag, uint32_t number, camwheel_item *item);

static inline int32_t camwheel_get_bound(camwheel *engine, uint32_t tag, uint32_t number, camwheel_ref entity,
                                         size_t element) {
    camwheel_item item;
    int32_t value = 0;
    if (!camwheel_bound(engine, tag, number, &item) || !camwheel_get(engine, item, entity, element, &value)) {
        camwheel_fail(engine, NULL);
    }
    return value;
}

static inline bool camwheel_set_bound(camwheel *engine, uint32_t tag, uint32_t number, camwheel_ref entity,
                                      size_t element, int32_t value) {
    camwheel_item item;
    return (camwheel_bound(engine, tag, number, &item) && camwheel_set(engine, item, entity, element, value)) ||
           camwheel_fail(engine, NULL);
}

static inline bool camwheel_call_bound(camwheel *engine, uint32_t tag, uint32_t number, int32_t *values) {
    camwheel_item item;
    return (camwheel_bound(engine, tag, number, &item) && camwheel_call(engine, item, values)) ||
           camwheel_fail(engine, NULL);
}

static inline bool camwheel_emit_bound(camwheel *engine, uint32_t tag, uint32_t number, const int32_t *values) {
    camwheel_item item;
    return (camwheel_bound(engine, tag, number, &item) && camwheel_emit(engine, item, values)) ||
           camwheel_fail(engine, NULL);
}

static inline bool camwheel_is_bound_event(camwheel *engine, uint32_t tag, uint32_t number, uint16_t event) {
    camwheel_item item;
    return camwheel_bound(engine, tag, number, &item) && item.index == event;
}

#ifdef __cplusplus
}
#endif

#endif
