#ifndef HOST_H
#define HOST_H

#include "game.h"

/* The game's own state. Each run has one, zeroed at first. It is hashed and saved as bytes, so it holds no pointer. */
struct ground {
    camwheel_fixed hardest_landing;
};

extern const camwheel_host HOST;

#endif
