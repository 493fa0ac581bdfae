/* A script that the host supplies. */

#include "check.h"
#include "scripted.h"

static const unsigned char IMAGE[] = {
#include "scripted.inc"
};

static char error[100];

static camwheel *load(const camwheel_data *data, size_t count) {
    static void *memory;
    size_t size = camwheel_memory_bytes(IMAGE, sizeof IMAGE);
    /* Exactly as much as it asks for, and badly aligned, so that valgrind sees any more being used. */
    if (!memory) memory = malloc(size + 1);
    return camwheel_load_with_data((char *)memory + 1, size, IMAGE, sizeof IMAGE, data, count, CAMWHEEL_UNLIMITED, error,
                                   sizeof error);
}

int main(void) {
    static const unsigned char ROM[] = {0x01, 0x03, 0x04, 0x02, 0x02, 0x02, 0x03, 0x80, 0x00};
    static const camwheel_host host = {scripted_bindings, 0, NULL, NULL, NULL, NULL};
    const camwheel_data data[] = {{"Rom", ROM, sizeof ROM}, {"Rom", ROM, 3}, {"Strides", ROM, 1},
                                  {"rom", ROM, 1},          {"Rom", NULL, 1}};
    camwheel *engine;
    int frame;

    CHECK(!load(NULL, 0) && strstr(error, "`Rom` has not been supplied"));
    CHECK(!load(data, 2) && strstr(error, "`Rom` is given twice"));
    CHECK(!load(data + 2, 1) && strstr(error, "`Strides` is held by the image"));
    CHECK(!load(data + 3, 1) && strstr(error, "`rom` is not one of the program's"));
    CHECK(!load(data + 4, 1) && strstr(error, "`Rom` is a null pointer"));

    engine = load(data + 1, 1);
    CHECK(camwheel_start(engine));
    REFUSED(camwheel_step(engine), "in the script `Walk` at 0x8002");

    engine = load(data, 1);
    CHECK(camwheel_attach(engine, &host, NULL) && camwheel_start(engine));
    for (frame = 1; frame <= 5; frame++) CHECK(camwheel_step(engine));
    printf("%d\n", (int)scripted_get_total(engine));
    return 0;
}
