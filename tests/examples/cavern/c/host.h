#ifndef HOST_H
#define HOST_H

#include "game.h"

enum { COLUMNS = 12, ROWS = 6 };

/* The map as it is now, and how much has been dug. */
struct cavern {
    int32_t dug;
    game_tile tiles[ROWS * COLUMNS];
};

extern const camwheel_host HOST;

#endif
