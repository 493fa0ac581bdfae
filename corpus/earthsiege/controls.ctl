// The player's controls. What they do is recovered, but for `drive` and `radar_switch`; how they are laid out is ours.

/// What the player does to the selected weapon's capacitor in a frame.
enum Tuning: u8 { NONE, MORE, LESS, RESET, FAST }

/// The throttle, out of 127.
input drive: i8;
/// The stick, to the right. It turns the HERC, or a rocket that is flown by hand.
input steer: i8;
/// The stick, nose up. Only such a rocket answers it.
input climb: i8;
input trigger: bool;
/// A weapon by its place in mount order, from 1. With 0 the HERC chooses.
input weapon_choice: u8;
input tuning: Tuning;
input ecm_switch: bool;
input radar_switch: bool;
