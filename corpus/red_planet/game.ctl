// Red Planet's players, and what always holds of them.
use red_planet_weapons;

/// Puts a new player in its team's drop zone. None if the pool has no room for its vehicle.
fn enter(team: u8, role: Role) -> ref {
    let vehicle = spawn(Vehicle) else { return none; };
    (vehicle.team, vehicle.role, vehicle.multiplier) = (team, role, 1);
    vehicle.mass = if role == Role.CRUSHER { crusher_mass_kg } else { mass_kg };
    vehicle.elasticity = elasticity;
    vehicle.radius = HULL_RADIUS;
    let _ = spawn(Laser { owner: vehicle, trigger: Button.FRONT_LASER });
    let _ = spawn(Laser { owner: vehicle, trigger: Button.REAR_LASER });
    let _ = spawn(Launcher { owner: vehicle });
    vehicle.rearm();
    vehicle.drop_in();
    vehicle
}

invariant "a level is within 0..1" for vehicle in Vehicle { 0 <= vehicle.level && vehicle.level <= 1 }

invariant "one death message a life" for vehicle in Vehicle {
    vehicle.deaths == (vehicle.respawns + vehicle.is_burning() as i32) as u16
}

invariant "every score change is an event" for vehicle in Vehicle { vehicle.score == vehicle.posted }

invariant "a tumble is within 20" for vehicle in Vehicle {
    max(abs(vehicle.tumble[0]), max(abs(vehicle.tumble[1]), abs(vehicle.tumble[2]))) <= 20
}

invariant "a laser never overdraws its charge" for laser in Laser { laser.drained <= 1 }
