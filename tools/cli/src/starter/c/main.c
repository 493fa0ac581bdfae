/* The game's own loop. Given a file's name, it records the run there. */

#include <stdio.h>
#include <stdlib.h>

#include "host.h"

static const unsigned char IMAGE[] = {
#include "image.inc"
};

static void rested(camwheel *engine, uint32_t after, void *user) {
    (void)engine, (void)user;
    printf("a ball rested after %lu frames\n", (unsigned long)after);
}

static bool save(const void *bytes, size_t count, void *file) { return fwrite(bytes, 1, count, file) == count; }

static bool play(camwheel *engine, FILE *recording, void *recorder) {
    static struct ground ground;
    static game_listener listener = {.rested = rested};
    game_listen(engine, &listener);
    if (!camwheel_attach(engine, &HOST, &ground)) return false;
    if (recording && !camwheel_record(engine, recorder, camwheel_recorder_bytes(engine), 1, save, recording)) return false;
    if (!camwheel_start(engine)) return false;
    for (int frame = 1; frame <= 300; frame++) {
        if (!game_set_drop(engine, frame % 60 == 1) || !camwheel_step(engine)) return false;
    }
    printf("%lu bounces\n", (unsigned long)game_get_bounces(engine));
    return true;
}

int main(int count, char **arguments) {
    FILE *recording = count > 1 ? fopen(arguments[1], "wb") : NULL;
    if (count > 1 && !recording) return perror(arguments[1]), 1;

    /* Camwheel allocates nothing, so static arrays would do as well. */
    char error[200];
    size_t bytes = camwheel_memory_bytes(IMAGE, sizeof IMAGE);
    void *memory = malloc(bytes);
    camwheel *engine = camwheel_load(memory, bytes, IMAGE, sizeof IMAGE, CAMWHEEL_UNLIMITED, error, sizeof error);
    void *recorder = malloc(camwheel_recorder_bytes(engine));

    bool is_fine = engine && play(engine, recording, recorder);
    if (!is_fine) fprintf(stderr, "error: %s\n", engine ? camwheel_error(engine) : error);
    if (recording && fclose(recording)) is_fine = (perror(arguments[1]), false);
    free(recorder);
    free(memory);
    return !is_fine;
}
