// All of BattleTech. A program that uses it builds its mechs in `start`, with `build_mech`, and works their controls.
use battletech_roster;
use battletech_mech;
use battletech_emitter;
use battletech_instruments;
