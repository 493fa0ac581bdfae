/* What the controllers call. The game and the tools both run this. */

#include "host.h"

camwheel_fixed game_rebound(camwheel *engine, camwheel_fixed speed) {
    struct ground *ground = camwheel_state(engine);
    if (speed > 0) camwheel_fail_with(engine, "a ball cannot land while it rises", speed);
    if (-speed > ground->hardest_landing) ground->hardest_landing = -speed;
    return -speed / 2;
}

const camwheel_host HOST = {.bindings = game_bindings, .state_bytes = sizeof(struct ground)};
