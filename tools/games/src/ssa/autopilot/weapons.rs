//! Which weapon to hold, and when to fire it.

use camwheel_runtime::ssa::{
    bindings::{Body, Fields, Globals, Hand, Item, Type, Weapon},
    math::{Heading, whole},
};

use super::{
    Keys, SECOND, View,
    combat::{self, Foe},
    dangers::{BLAST_RADIUS, is_solid_enemy},
    place::{Place, angle_between},
};

/// From the pistol on: the item that is each weapon, and its box of rounds.
const ITEMS: [[u16; 2]; 9] = [
    [Item::PISTOL, Item::PISTOL_ROUNDS],
    [Item::SHOTGUN, Item::SHELLS],
    [Item::TOMMYGUN, Item::TOMMYGUN_ROUNDS],
    [Item::MINIGUN, Item::MINIGUN_ROUNDS],
    [Item::ROCKET_LAUNCHER, Item::ROCKETS],
    [Item::PRION_GUN, Item::PRION_CELL],
    [Item::UMT, Item::UMT_CHARGE],
    [Item::TIMESTRIKE, Item::TIMESTRIKE_CHARGES],
    [Item::CANNON, Item::CANNON_BALLS],
];

/// Further than this, the keys cannot aim well enough.
const LONGEST_SHOT: i32 = 1536;
/// Changing leaves the player unarmed for over half a second, so a weapon that still works is kept this long.
const KEPT_TICKS: i32 = 2 * SECOND;
/// An enemy with no more health than this is not worth a heavy round.
const WEAK: i16 = 50;
/// A charger that is nearer than this would be on the player before a slow weapon had stopped it.
const CHARGING_DISTANCE: i32 = 640;
/// So many enemies in range are a crowd, and so many a horde.
const CROWD: usize = 3;
const HORDE: usize = 7;
const WOUNDED: i16 = 40;
/// A new shot moves with the player, so it needs this much room to each side.
const SWAY: i32 = 128;
/// A blast's radius, and a frame's walk.
const SAFE_DISTANCE: i32 = BLAST_RADIUS + 80;
const MUZZLE_HEIGHT: i32 = 80;
/// The radius of the Timestrike's blast, and a frame's walk.
const STRIKE_DISTANCE: i32 = 256;

/// The choice of weapon.
#[derive(Debug)]
pub struct Armory {
    since_changing: i32,
    /// The weapon that has been asked for and is not yet in hand.
    wanted: Option<u8>,
}

/// What bears on the choice.
struct Fight<'v> {
    foe: Foe<'v>,
    hostiles: usize,
    is_charged: bool,
    has_room_for_a_blast: bool,
}

impl Armory {
    pub fn new() -> Self {
        Self { since_changing: KEPT_TICKS, wanted: None }
    }

    /// The `weapon` key for this frame. With no foe, it gets ready for one that comes suddenly.
    pub fn choose(&mut self, view: &View<'_>, foe: Option<Foe<'_>>) -> u8 {
        self.since_changing = (self.since_changing + view.spin.ticks).min(KEPT_TICKS);
        let in_hand = view.gauges.weapon_in_hand;
        let is_settled = self.since_changing == KEPT_TICKS;
        self.wanted = self.wanted.filter(|&weapon| weapon != in_hand && !is_settled);
        if self.wanted.is_none() {
            let fight = foe.map(|foe| Fight::new(view, foe));
            let worth = |weapon| match &fight {
                _ if !is_loaded(view, weapon) => 0,
                Some(fight) => fight.worth(view, weapon),
                None => worth_at_close_quarters(weapon),
            };
            let best = (Weapon::CHAINSAW..=Weapon::CANNON).max_by_key(|&weapon| worth(weapon));
            let (best, held) = (best.unwrap_or(in_hand), worth(in_hand));
            let may_change = is_settled || held == 0 && self.since_changing > KEPT_TICKS / 2;
            if may_change && worth(best) * 3 > held * 4 {
                (self.wanted, self.since_changing) = (Some(best), 0);
            }
        }
        self.wanted.unwrap_or(0)
    }
}

impl<'v> Fight<'v> {
    fn new(view: &View<'_>, foe: Foe<'v>) -> Self {
        let hostiles = || view.world.pool().live().filter(|&body| combat::is_hostile(body));
        let is_within = |body, reach| Place::of(body).is_near(view.place, reach);
        Self {
            foe,
            hostiles: hostiles()
                .filter(|&body| is_within(body, LONGEST_SHOT) && view.sees(body))
                .take(HORDE)
                .count(),
            is_charged: hostiles()
                .any(|body| combat::is_charger(body.kind()) && is_within(body, CHARGING_DISTANCE)),
            has_room_for_a_blast: has_room_for_a_blast(view, foe, foe.bearing),
        }
    }

    /// Roughly how much good a weapon does. At 0 it does none.
    fn worth(&self, view: &View<'_>, weapon: u8) -> i32 {
        let Foe { body, distance, is_in_sight, .. } = self.foe;
        let is_boss = combat::is_boss(body);
        // Bullets pass over a body that has no health.
        let needs_a_blast = !is_in_sight || body.health() == 0;
        let is_worth_a_round = needs_a_blast || body.health() > WEAK && !self.is_charged;
        let heavy = |worth| if is_worth_a_round { worth } else { 12 };
        match weapon {
            Weapon::UMT if is_boss => 0,
            Weapon::UMT if needs_a_blast => 10,
            Weapon::UMT if self.hostiles >= HORDE => 200,
            Weapon::UMT if self.hostiles >= CROWD && view.player.health() < WOUNDED => 200,
            Weapon::ROCKET_LAUNCHER | Weapon::CANNON if !self.has_room_for_a_blast => 0,
            Weapon::ROCKET_LAUNCHER if view.player.health() < WOUNDED && !needs_a_blast => 12,
            Weapon::ROCKET_LAUNCHER if is_boss => heavy(100),
            // It is the one weapon that can kill its user, so any automatic one is better.
            Weapon::ROCKET_LAUNCHER => heavy(45),
            Weapon::CANNON => heavy(90),
            Weapon::CHAINSAW => i32::from(!needs_a_blast),
            _ if distance > range(view, weapon) + self.foe.radius() => 0,
            Weapon::TIMESTRIKE if is_in_sight && distance > STRIKE_DISTANCE => heavy(70),
            // Its drain ends a body that has no health.
            Weapon::PRION_GUN if is_in_sight && body.health() == 0 && !is_boss => 8,
            _ if needs_a_blast => 0,
            Weapon::PRION_GUN if is_boss || !combat::is_hostile(body) => 0,
            // A convert fights the others, which is better than a kill.
            Weapon::PRION_GUN
                if self.hostiles > 1 && distance > STRIKE_DISTANCE && is_worth_a_round =>
            {
                140
            }
            Weapon::SHOTGUN if body.kind() == Type::KAMIKAZE => 40,
            _ => worth_at_close_quarters(weapon),
        }
    }
}

fn worth_at_close_quarters(weapon: u8) -> i32 {
    match weapon {
        Weapon::MINIGUN => 70,
        Weapon::TOMMYGUN => 60,
        Weapon::SHOTGUN => 50,
        Weapon::PISTOL => 20,
        Weapon::CHAINSAW => 1,
        _ => 0,
    }
}

/// Whether to hold Fire, given the other keys.
pub fn should_fire(view: &View<'_>, foe: Foe<'_>, keys: &Keys) -> bool {
    let (spin, ticks) = (view.spin.after(keys.turn), view.spin.ticks);
    // In this frame and the next, since a shot leaves a frame after the press.
    let headings = [spin.heading, spin.after(0).heading];
    let way = view.gait.after(keys.stride, ticks).way(spin.heading, ticks);
    let places = [view.place + way, view.place + way.scaled(3, 2)];
    let is_on_target = |frame: usize, slack: i32| {
        let target = foe.place_after(ticks * (frame as i32 + 1));
        let miss = angle_between(headings[frame], places[frame].bearing(target));
        miss <= foe.half_width() * slack / 4
    };
    let is_open = !foe.body.flags().contains(Body::HIT) || combat::is_boss(foe.body);
    let weapon = view.gauges.weapon_in_hand;
    if keys.weapon != 0 || Fight::new(view, foe).worth(view, weapon) == 0 {
        return false;
    }
    match weapon {
        Weapon::CHAINSAW | Weapon::UMT => true,
        Weapon::PISTOL => is_on_target(1, 7),
        Weapon::TOMMYGUN | Weapon::MINIGUN => is_open && (is_on_target(0, 6) || is_on_target(1, 7)),
        Weapon::ROCKET_LAUNCHER | Weapon::CANNON => {
            let is_steady = keys.turn == 0 && spin.speed == 0;
            is_steady
                && is_on_target(1, 8)
                && has_room_for_a_blast(view, foe, headings[1])
                && !would_meet_a_shot(view, headings[1])
        }
        _ => is_open && is_on_target(1, 6),
    }
}

/// Whether a shot along a heading would get clear of the player before it struck a wall or a body.
fn has_room_for_a_blast(view: &View<'_>, foe: Foe<'_>, heading: Heading) -> bool {
    let muzzle = view.feet() + MUZZLE_HEIGHT;
    let middle = i32::from(whole(foe.body.z() + foe.body.height() / 2));
    let rise =
        if foe.is_in_sight { (middle - muzzle) * SAFE_DISTANCE / foe.distance.max(1) } else { 0 };
    // If the game's aim misses the foe, the shot flies level.
    let aside = Place::along(heading + Heading::QUARTER, SWAY);
    let meets_a_wall =
        [view.place - aside, view.place, view.place + aside].into_iter().any(|start| {
            [muzzle, muzzle + rise].into_iter().any(|height| {
                let from = (start + view.place).scaled(1, 2);
                let end = (start + Place::along(heading, SAFE_DISTANCE), height);
                view.sight.impact(view.game, (from, muzzle), end).is_some()
            })
        });
    let meets_a_body = view.world.pool().live().any(|body| {
        let (place, radius) = (Place::of(body), i32::from(whole(body.radius())));
        is_solid_enemy(body)
            && view.place.distance(place) < SAFE_DISTANCE + radius
            && angle_between(heading, view.place.bearing(place)) < i32::from(Heading::QUARTER.0)
    });
    !meets_a_wall && !meets_a_body
}

/// Whether a rocket or ball of the player's is about to leave, or still follows its aim, and is near enough to hurt it.
pub fn is_guiding_a_shot(view: &View<'_>) -> bool {
    let state = view.world.weapon_state().get(view.player.player_index().into());
    let is_launching =
        matches!(view.gauges.weapon_in_hand, Weapon::ROCKET_LAUNCHER | Weapon::CANNON)
            && state
                .is_some_and(|state| state.contains(Hand::FIRING) && !state.contains(Hand::SPENT));
    is_launching
        || view.world.pool().live().any(|body| {
            matches!(body.kind(), Type::ROCKET | Type::CANNONBALL)
                && body.flags().contains(Body::ATTACHED)
                && body.source() == view.player.id()
                && view.place.distance(Place::of(body)) < BLAST_RADIUS
        })
}

/// Shots stop one another, and one that comes from twice the safe distance is met inside it.
fn would_meet_a_shot(view: &View<'_>, heading: Heading) -> bool {
    let ahead = Place::along(heading, 1024);
    view.world.pool().live().any(|body| {
        let offset = Place::of(body) - view.place;
        let (forward, aside) = (ahead.dot(offset) / 1024, ahead.cross(offset).abs() / 1024);
        matches!(body.kind(), Type::ROCKET..=Type::HEAVY_BOLT)
            && body.owner() == 0
            && !body.flags().contains(Body::GONE)
            && (0..i64::from(SAFE_DISTANCE) * 5 / 2).contains(&forward)
            && aside < i64::from(SAFE_DISTANCE)
    })
}

/// The weapon that an item is, with true, or that it is a box of rounds for, with false.
pub fn served_by(item: u16) -> Option<(u8, bool)> {
    let mut weapons = (Weapon::PISTOL..).zip(ITEMS);
    weapons
        .find(|(_, items)| items.contains(&item))
        .map(|(weapon, items)| (weapon, item == items[0]))
}

/// In whole units.
pub fn range(view: &View<'_>, weapon: u8) -> i32 {
    let stored = view.world.weapon_range().get(usize::from(weapon).wrapping_sub(1));
    i32::from(stored.unwrap_or(0)).min(LONGEST_SHOT)
}

/// That of the weapons that are loaded and can be fired at anything.
pub fn longest_range(view: &View<'_>) -> i32 {
    let guns = (Weapon::CHAINSAW..=Weapon::CANNON).filter(|&weapon| {
        !matches!(weapon, Weapon::UMT | Weapon::PRION_GUN) && is_loaded(view, weapon)
    });
    guns.map(|weapon| range(view, weapon)).max().unwrap_or(0)
}

pub fn has_gun(view: &View<'_>) -> bool {
    longest_range(view) > range(view, Weapon::CHAINSAW)
}

/// The prion gun and the U.M.T do not count, since they are of no use against a boss.
pub fn is_down_to_the_pistol(view: &View<'_>) -> bool {
    (Weapon::SHOTGUN..=Weapon::CANNON)
        .all(|weapon| matches!(weapon, Weapon::PRION_GUN | Weapon::UMT) || !is_loaded(view, weapon))
}

pub fn has_explosives(view: &View<'_>) -> bool {
    [Weapon::ROCKET_LAUNCHER, Weapon::CANNON, Weapon::UMT]
        .into_iter()
        .any(|weapon| is_loaded(view, weapon))
}

/// Whether anything loaded could end a body that has no health.
pub fn can_finish_off(view: &View<'_>) -> bool {
    has_explosives(view)
        || [Weapon::PRION_GUN, Weapon::TIMESTRIKE].into_iter().any(|weapon| is_loaded(view, weapon))
}

pub fn owns(view: &View<'_>, weapon: u8) -> bool {
    let owned = view.world.weapons_owned().get(view.player.player_index().into()).unwrap_or(0);
    weapon == Weapon::CHAINSAW || owned >> weapon & 1 != 0
}

/// Whether a weapon is owned, and at most three quarters full.
pub fn needs_rounds(view: &View<'_>, weapon: u8) -> bool {
    let capacity = view.world.weapon_capacity().get(usize::from(weapon - 1)).unwrap_or(0);
    weapon > Weapon::PISTOL
        && owns(view, weapon)
        && rounds(view, weapon) * 4 <= i32::from(capacity) * 3
}

fn rounds(view: &View<'_>, weapon: u8) -> i32 {
    let index = usize::from(view.player.player_index()) * usize::from(Weapon::CANNON)
        + usize::from(weapon - 1);
    view.world.ammunition().get(index).unwrap_or(0).into()
}

fn is_loaded(view: &View<'_>, weapon: u8) -> bool {
    owns(view, weapon) && weapon != 0 && (weapon == Weapon::CHAINSAW || rounds(view, weapon) > 0)
}
