// The bundled controllers, with no pilots.
use red_planet_game;

export fn add(team: u8, role: Role) -> ref { enter(team, role) }
export fn press(vehicle: ref, buttons: u8) { vehicle.buttons = buttons as Button; }
export fn rivets(vehicle: ref) -> u8 { vehicle.rivets }
export fn hit_wall(vehicle: ref) { vehicle.hit_world(Cause.WALL); }
export fn hit_other(rammer: ref, victim: ref) { rammer.hit_vehicle(victim); }
