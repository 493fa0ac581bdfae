/* gba FIRMWARE PICTURE.ppm [KEYS FRAMES]...: runs it in mGBA with no window, and says how many pixels differ from the
   corner's. It runs until the firmware exits, or else holds each set of keys, in KEYINPUT's bits, for its frames. */

/* First, because the layouts of the library's structures depend on it. */
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <mgba/core/log.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 240, HEIGHT = 160, MOST_FRAMES = 100000, RUNNING = -1, SUCCEEDED = 0x06, FAILED = 0x15 };

static int status = RUNNING;
static color_t screen[WIDTH * HEIGHT];

static void on_log(struct mLogger *logger, int category, enum mLogLevel level, const char *format, va_list arguments) {
    char line[256];
    const char *id = mLogCategoryId(category);
    (void)logger;
    vsnprintf(line, sizeof line, format, arguments);
    if (level == mLOG_FATAL) {
        fprintf(stderr, "%s\n", line);
        status = 1;
    } else if (!id || strcmp(id, "gba.debug") != 0) {
        if (level & (mLOG_ERROR | mLOG_GAME_ERROR)) fprintf(stderr, "%s\n", line);
    } else if (line[0] == SUCCEEDED || line[0] == FAILED) {
        status = line[0] == FAILED;
    } else {
        fputs(line, stdout);
    }
}

static int save_picture(const char *path) {
    FILE *picture = fopen(path, "wb");
    unsigned lit = 0;
    if (!picture) return EOF;
    fprintf(picture, "P6 %d %d 255\n", WIDTH, HEIGHT);
    for (int pixel = 0; pixel < WIDTH * HEIGHT; pixel++) {
        for (int shift = 0; shift < 24; shift += 8) fputc(screen[pixel] >> shift, picture);
        lit += ((screen[pixel] ^ screen[0]) & 0xFFFFFF) != 0;
    }
    printf("lit %x\n", lit);
    return fclose(picture);
}

static void hold(struct mCore *core, long keys, long frames) {
    core->setKeys(core, keys);
    for (long frame = 0; frame < frames && status == RUNNING; frame++) core->runFrame(core);
}

int main(int count, char **arguments) {
    static struct mLogger logger = {.log = on_log};
    mLogSetDefaultLogger(&logger);
    struct mCore *core = count >= 3 && count % 2 == 1 ? mCoreFind(arguments[1]) : NULL;
    if (!core || !core->init(core)) return 2;
    mCoreInitConfig(core, NULL);
    core->setVideoBuffer(core, screen, WIDTH);
    if (!mCoreLoadFile(core, arguments[1])) return 2;
    core->reset(core);
    if (count == 3) hold(core, 0, MOST_FRAMES);
    for (int at = 3; at < count; at += 2) hold(core, atol(arguments[at]), atol(arguments[at + 1]));
    core->runFrame(core);
    return save_picture(arguments[2]) != 0 || status != (count == 3 ? 0 : RUNNING);
}
