//! The keys that walk to a waypoint, throw a switch or ride a lift.

use camwheel_runtime::{
    Entity,
    ssa::{
        bindings::Fields,
        map::{Line, SectorId},
        math::{Heading, whole},
        movers::{Mover, MoverFlags},
    },
};

use super::{
    Keys, SECOND, View, dangers,
    goals::{self, Errand, Goal},
    navigator::Navigator,
    place::Place,
    steering::{self, SPEED, Stride},
    terrain::{RADIUS, Terrain},
};

/// How far the player goes on after letting go.
const BRAKING_DISTANCE: i32 = 32;
const WALKING_SLACK: i32 = 0x500;
/// From this near its place, the player turns to a switch.
const SWITCH_APPROACH: i32 = 48;
/// Between one way of shaking loose and the next: about three eighths of a turn.
const SHAKE_ANGLE: i32 = 0x61C8;

/// The keys that make for a waypoint of the navigator's errand.
pub fn keys(view: &View<'_>, terrain: &Terrain, navigator: &Navigator, waypoint: Place) -> Keys {
    let mut keys = Keys::default();
    let mut facing = view.place.bearing(waypoint);
    let mut way = facing;
    if let Some(Errand { goal: Goal::Switch(line), place, .. }) = navigator.errand()
        && place.is_near(view.place, SWITCH_APPROACH)
        && let Some(line) = view.game.stage().map.line(line)
    {
        let (middle, inward) = goals::face_of(&line);
        (facing, way) = (inward, view.place.bearing(middle));
        keys.fire = view.gauges.can_throw;
    }
    // Held up for long, it spends a quarter of each second going some other way.
    let held_up = navigator.held_up();
    if held_up > 2 * SECOND && held_up % SECOND < SECOND / 4 {
        way = way + Heading((held_up / SECOND * SHAKE_ANGLE) as u16);
    }
    keys.turn = view.spin.key_toward(facing, WALKING_SLACK);
    let mut forward = steering::strides(view.spin.after(0).heading, way).into_iter().take(5);
    let chosen = forward.find(|&(heading, _)| is_safe(view, terrain, heading, waypoint));
    keys.stride = chosen.map_or((0, 0), |(_, stride)| stride);
    keys
}

/// Whether a frame's walk along a heading meets no hazard, and no body but the one at the waypoint.
fn is_safe(view: &View<'_>, terrain: &Terrain, heading: Heading, waypoint: Place) -> bool {
    let reach = SPEED * view.spin.ticks + BRAKING_DISTANCE;
    let ahead = |length| view.place + Place::along(heading, length);
    let is_deadly = |length| terrain.is_deadly(ahead(length).sector(&view.game.stage().map));
    let next = ahead(BRAKING_DISTANCE);
    let is_in_the_way = |body: Entity<'_>| {
        let (place, width) = (Place::of(body), RADIUS + i32::from(whole(body.radius())));
        dangers::is_solid_enemy(body)
            && place.is_near(next, width - 1)
            && !place.is_near(waypoint, width)
    };
    !is_deadly(reach) && !is_deadly(reach / 2) && !view.world.pool().live().any(is_in_the_way)
}

/// Each lift's sector and flags.
fn lifts(view: &View<'_>) -> impl Iterator<Item = (SectorId, MoverFlags)> {
    let sectors = view.game.stage().movers.iter().map(|record| Mover::from_bytes(record).sector);
    let flagged = sectors.zip(view.game.state().movers.flags().iter().copied());
    flagged.filter(|(_, flags)| flags.contains(MoverFlags::LIFT))
}

/// The flags of the lift that the player stands on.
pub fn lift_underfoot(view: &View<'_>) -> Option<MoverFlags> {
    lifts(view).find(|(sector, _)| sector.0 == view.player.sector()).map(|(_, flags)| flags)
}

/// Whether a lift is on its way down. One who came up to it now would send it back, and nothing might lower it again.
pub fn is_a_lift_coming(view: &View<'_>) -> bool {
    lifts(view).any(|(_, flags)| {
        flags.contains(MoverFlags::MOVING) && !flags.contains(MoverFlags::OPENING)
    })
}

/// The ends and middles of the lines at which the player would raise a lift.
pub fn lift_edges(view: &View<'_>) -> impl Iterator<Item = Place> {
    let lines = lifts(view).filter(|(sector, _)| sector.0 != view.player.sector()).flat_map(
        |(sector, _)| {
            view.sight.lines().iter().filter(move |line| {
                line.special == Line::DOOR && (line.front == sector || line.back == Some(sector))
            })
        },
    );
    lines.flat_map(|line| [line.v1.into(), goals::face_of(line).0, line.v2.into()])
}

/// A body learns its floor only by moving, so a lift would rise around one that stood still. This paces about the middle.
pub fn pace(view: &View<'_>) -> Stride {
    let edges = view.game.stage().map.boundary(SectorId(view.player.sector()));
    let (sum, count) = edges.fold((Place::new(0, 0), 0), |(sum, count), (line, _)| {
        (sum + line.v1.into() + line.v2.into(), count + 2)
    });
    let way = view.place.bearing(sum.scaled(1, count.max(1)));
    let [(_, stride), ..] = steering::strides(view.spin.after(0).heading, way);
    stride
}
