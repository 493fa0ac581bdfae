#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check(bool holds, const char *file, int line) {
    if (holds) return;
    fprintf(stderr, "%s:%d failed\n", file, line);
    exit(1);
}
#define CHECK(condition) check(condition, __FILE__, __LINE__)
#define REFUSED(call, phrase) CHECK(!(call) && strstr(camwheel_error(engine), phrase))
