/* Camwheel for C. You own all memory; nothing is allocated, and nothing needs freeing.
 *
 * An engine belongs to one thread at a time. Its memory and its image must stay where they are, unchanged by you, while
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
#define CAMWHEEL_FIXED_ONE 65536
/* The most arguments, and results, of an intrinsic, an event or an export. */
#define CAMWHEEL_VALUES 8
#define CAMWHEEL_UNLIMITED UINT32_MAX

/* What can be looked up by name. CAMWHEEL_GLOBAL also finds inputs, options and params. */
enum { CAMWHEEL_FIELD = 0, CAMWHEEL_GLOBAL = 1, CAMWHEEL_EVENT = 5, CAMWHEEL_EXPORT = 7, CAMWHEEL_CONTROLLER = 8 };

/* Something that camwheel_find has found. */
typedef struct {
    uint16_t index; /* An event's number, or a controller's kind. */
    uint16_t words; /* A variable's size. */
    uint8_t what;
    uint8_t type;
} camwheel_item;

/* Takes its arguments from `values`, and leaves its results there. Returning false is a fault. */
typedef bool camwheel_intrinsic(camwheel *engine, int32_t values[CAMWHEEL_VALUES], void *user);
/* Hears an event as it is emitted. */
typedef void camwheel_listener(camwheel *engine, uint16_t event, const int32_t *values, size_t count, void *user);

/* Loading */

/* The memory that an image needs, at any alignment; 0 if the image is refused. */
size_t camwheel_memory_bytes(const void *image, size_t image_bytes);
/* Verifies an image in place, and refuses it if an update could pass `most_instructions`. On failure it gives NULL, and
 * writes why to `error`. */
camwheel *camwheel_load(void *memory, size_t memory_bytes, const void *image, size_t image_bytes,
                        uint32_t most_instructions, char *error, size_t error_bytes);

/* Each function below that returns bool gives false on failure, and then this says why. It is never NULL. */
const char *camwheel_error(const camwheel *engine);

/* Provides an `extern fn`. A `signature`, such as "(target: ref, amount: i16) -> (bool)", must be the program's. */
bool camwheel_register(camwheel *engine, const char *name, const char *signature, camwheel_intrinsic *function,
                       void *user);
void camwheel_listen(camwheel *engine, camwheel_listener *listener, void *user);
bool camwheel_find(camwheel *engine, int what, const char *name, camwheel_item *item);
void camwheel_set_seed(camwheel *engine, uint32_t seed);

/* Playing. These five are refused inside a callback; the first three, until every intrinsic has been provided. */

bool camwheel_start(camwheel *engine);
/* Plays a frame. False after a fault or a broken invariant; the state can still be read. */
bool camwheel_step(camwheel *engine);
/* Calls an `export fn`, with arguments and results in `values`. */
bool camwheel_call(camwheel *engine, camwheel_item function, int32_t values[CAMWHEEL_VALUES]);
/* Always stores the size that it needs in `bytes`, so a first call may have no buffer.
 * It is refused after a start, step or call that failed, until a step finishes or a snapshot is restored. */
bool camwheel_snapshot(camwheel *engine, void *buffer, size_t buffer_bytes, size_t *bytes);
/* In place of camwheel_start, or later. Set the options and params first. A refused snapshot changes nothing. */
bool camwheel_restore(camwheel *engine, const void *snapshot, size_t bytes);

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
/* CAMWHEEL_NONE if the pool is full. */
camwheel_ref camwheel_spawn(camwheel *engine, uint16_t kind);
bool camwheel_release(camwheel *engine, camwheel_ref entity);
uint32_t camwheel_frame(const camwheel *engine);
/* The hash that `camwheel run` prints; 0 inside a callback. */
uint64_t camwheel_hash(const camwheel *engine);
/* Whether the program has stopped, and if so with what text, cut to fit. */
bool camwheel_outcome(const camwheel *engine, char *text, size_t text_bytes);

#ifdef __cplusplus
}
#endif

#endif
