// The ways into the bundled controllers that the flight, damage, explosion and spawn timer vectors need.

use ssa_projectiles;

export fn fire(player: ref, weapon: u8, probe: u8, range: i32, slope: fixed, is_stopped: bool, fraction: fixed) -> ref {
    player.launch(weapon, probe, range as fixed, slope, is_stopped, fraction)
}

export fn create(source: ref, kind: u16, heading: u16, forward: fixed, side: fixed, up: fixed) -> ref {
    source.shoot(kind, heading, forward, side, up)
}

export fn tilt(source: ref, shot: ref, target: ref) {
    source.pitch(shot, target);
}

export fn discard(body: ref) {
    body.destroy();
}

export fn run_spawn_timer(body: ref) -> bool {
    body.has_arrived()
}

export fn deal_damage(target: ref, amount: u32, attacker: ref) {
    damage(target, amount, attacker, Credit.STANDING);
}

export fn set_off(origin: ref, radius_squared: u32, amount: u32, hurts_players: bool) {
    blast(origin, radius_squared, amount, hurts_players, Credit.STANDING);
}
