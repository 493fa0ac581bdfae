//! Shots on a real map.

use camwheel_runtime::ssa::bindings::{Event, Fields, Globals, Type};
use camwheel_runtime::ssa::{Stage, map::Map};
use camwheel_runtime::{Events, Fixed, Ref};
use camwheel_tests::{Result, maps, original_data, ssa};

const SHOOTER: &str = "
use ssa_projectiles;

export fn fire(x: i16, y: i16, heading: u16, weapon: u8) -> ref {
    let player = player_bodies[0];
    if player == none {
        player = spawn(Type.PLAYER_1) else { return none; };
        player_bodies[0] = player;
    }
    (player.x, player.y, player.heading) = (x as fixed, y as fixed, heading);
    player.flags = Body.PLAYER | Body.GONE;
    insert(player);
    player.z = player.floor as fixed;
    player.launch(weapon, Probe.AHEAD, 2048.0, 0, false, 0)
}";
const ROCKET_LAUNCHER: i32 = 6;
const CANNON: i32 = 10;
const LIFETIME: u32 = 480;

/// From each player start, in sixteen headings. No shot may leave the map, and each ends in one blast.
pub fn fly_and_bounce_in_the_egyptian_arena() -> Result {
    let path = original_data::folder().ok_or("no data")?.join("ssa/map-level-14.json");
    let map = Map::new(maps::decoded(&path)?)?;
    let mut stage = Stage::new(map);
    stage.passive = &[Type::PLAYER_1];
    let mut engine = ssa::engine(ssa::program(SHOOTER)?, stage)?;
    let mut blasts = 0;
    let mut observer = Events(|event: camwheel_runtime::Event<'_>| {
        blasts +=
            u32::from(matches!(Event::decode(event), Some(Event::Particle { number: 4, .. })));
    });
    let world = *engine.world();
    world.set_ticks(1);
    world.set_ballistic_player_cannon(true);
    engine.start(&mut observer)?;

    let corners: Vec<(i16, i16)> = map
        .lines()
        .map(|line| (line.left, line.bottom))
        .chain(map.lines().map(|line| (line.right, line.top)))
        .collect();
    let spans = |of: fn(&(i16, i16)) -> i16| {
        Some(
            Fixed::from(corners.iter().map(of).min()?)..=Fixed::from(corners.iter().map(of).max()?),
        )
    };
    let (across, up) = spans(|corner| corner.0).zip(spans(|corner| corner.1)).ok_or("no lines")?;
    let (mut shots, mut bounces, mut rockets_stopped_by_walls) = (0, 0, 0);
    for start in map.things().filter(|thing| (1..=4).contains(&thing.kind)) {
        for (heading, weapon) in
            (0..16).flat_map(|turn| [(turn * 0x1000, ROCKET_LAUNCHER), (turn * 0x1000, CANNON)])
        {
            let id = Ref::from_word(ssa::call(
                &mut engine,
                &mut observer,
                "fire",
                &[start.x.into(), start.y.into(), heading, weapon],
            )?);
            let (shot, mut frames) = (world.pool().entity(id)?, 0);
            while world.pool().is_alive(id) {
                let velocity = (shot.vx(), shot.vy());
                engine.step(&mut observer)?;
                frames += 1;
                if world.pool().is_alive(id) {
                    assert!(
                        across.contains(&shot.x()) && up.contains(&shot.y()) && frames <= LIFETIME,
                        "{shot:?} after {frames} frames"
                    );
                    let has_turned = velocity != (shot.vx(), shot.vy());
                    assert!(!has_turned || weapon == CANNON);
                    bounces += u32::from(has_turned);
                }
            }
            shots += 1;
            rockets_stopped_by_walls += u32::from(weapon == ROCKET_LAUNCHER && frames <= LIFETIME);
        }
    }
    assert_eq!((shots, blasts, rockets_stopped_by_walls), (128, 128, 64));
    assert!(bounces > 64, "{bounces} bounces");
    Ok(())
}
