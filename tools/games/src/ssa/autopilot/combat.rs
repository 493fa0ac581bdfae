//! Whom to fight, with what, and where to stand.

use camwheel_runtime::{
    Entity,
    ssa::{
        bindings::{Body, Fields, Globals, Type, Weapon},
        is_enemy,
        math::{Heading, whole},
    },
};

use super::{View, place::Place, terrain::Terrain};

const EYE: i32 = 96;
const GUN_RANGE: i32 = 1100;
/// From here the player turns to meet an enemy with the chainsaw.
const CHAINSAW_RANGE: i32 = 256;
/// Nearer than this, a rocket would hurt the player too.
const POINT_BLANK: i32 = 320;
const KEPT_DISTANCE: i32 = 448;
/// A shot that is this near is dodged.
const DODGE_DISTANCE: i32 = 448;
/// An enemy with no more health than this is not worth ammunition.
const WEAK: i16 = 30;
/// Headings in a radian.
const RADIAN: i32 = 10430;

/// The enemy to fight.
#[derive(Clone, Copy)]
pub struct Foe<'v> {
    pub body: Entity<'v>,
    pub distance: i32,
    pub bearing: Heading,
    has_company: bool,
}

impl<'v> Foe<'v> {
    /// The nearest in sight and range. A converted enemy is left for last.
    pub fn choose(view: &View<'v>, terrain: &Terrain) -> Option<Self> {
        let range = if has_gun(view) { GUN_RANGE } else { CHAINSAW_RANGE };
        let mut near: Vec<_> = (view.world.pool().live())
            .filter(|&body| is_target(body))
            .map(|body| (body, view.place.distance(Place::of(body))))
            .filter(|&(_, distance)| distance <= range)
            .collect();
        near.sort_by_key(|&(body, distance)| (!is_hostile(body), distance));
        let has_company = near.len() > 1 && near.iter().all(|&(body, _)| is_hostile(body));
        let feet = (view.place, whole(view.player.z()).into());
        let (body, distance) =
            near.into_iter().find(|&(body, _)| can_see(view, terrain, feet, body))?;
        Some(Self { body, distance, bearing: view.place.bearing(Place::of(body)), has_company })
    }

    /// How far off its bearing a shot still hits.
    pub fn half_width(self) -> i32 {
        i32::from(whole(self.body.radius())) * RADIAN / self.distance.max(1)
    }

    pub fn best_weapon(self, view: &View<'_>) -> u8 {
        let is_worth_a_round = self.body.health() > WEAK;
        let choices = [
            (Weapon::PRION_GUN, self.has_company && is_worth_a_round && !is_boss(self.body)),
            (Weapon::CANNON, is_worth_a_round),
            (Weapon::ROCKET_LAUNCHER, is_worth_a_round && !self.is_point_blank()),
            (Weapon::PISTOL, true),
        ];
        let chosen = choices.into_iter().find(|&(weapon, suits)| suits && is_loaded(view, weapon));
        chosen.map_or(Weapon::CHAINSAW, |(weapon, _)| weapon)
    }

    pub fn is_point_blank(self) -> bool {
        self.distance < POINT_BLANK
    }

    /// The ways to move while shooting, the best first. Standing still aims best, so it needs a reason.
    pub fn evasions(self, view: &View<'_>, side: Heading, is_restless: bool) -> Vec<Heading> {
        let is_shot_at = view.world.pool().live().any(|body| {
            matches!(body.kind(), Type::DRIFTER..=Type::HEAVY_BOLT)
                && body.owner() == 0
                && Place::of(body).is_near(view.place, DODGE_DISTANCE)
        });
        let (back, aside, other) =
            (self.bearing + Heading::HALF, self.bearing + side, self.bearing - side);
        match (is_shot_at || is_restless, self.distance < KEPT_DISTANCE) {
            (true, _) => vec![aside, other, back],
            (false, true) => vec![back, aside, other],
            (false, false) => Vec::new(),
        }
    }
}

/// Whether a player with its feet at a place and height could shoot a body.
pub fn can_see(view: &View<'_>, terrain: &Terrain, feet: (Place, i32), body: Entity<'_>) -> bool {
    let chest = i32::from(whole(body.z())) + i32::from(whole(body.height())) * 3 / 4;
    terrain.is_in_sight(view.game, (feet.0, feet.1 + EYE), (Place::of(body), chest))
}

pub fn is_target(body: Entity<'_>) -> bool {
    is_enemy(body.kind()) && body.health() > 0 && body.flags().contains(Body::TARGETABLE)
}

pub fn is_hostile(body: Entity<'_>) -> bool {
    is_target(body) && !body.flags().contains(Body::CONVERTED)
}

pub fn is_boss(body: Entity<'_>) -> bool {
    matches!(body.kind(), Type::SIRIAN_SPHINX | Type::WOLFIATOR)
}

pub fn owns(view: &View<'_>, weapon: u8) -> bool {
    view.world.weapons_owned().get(0).unwrap_or(0) >> weapon & 1 != 0
}

pub fn rounds(view: &View<'_>, weapon: u8) -> u16 {
    view.world.ammunition().get(usize::from(weapon - 1)).unwrap_or(0)
}

pub fn has_gun(view: &View<'_>) -> bool {
    [Weapon::PISTOL, Weapon::ROCKET_LAUNCHER, Weapon::CANNON]
        .into_iter()
        .any(|weapon| is_loaded(view, weapon))
}

fn is_loaded(view: &View<'_>, weapon: u8) -> bool {
    owns(view, weapon) && (weapon == Weapon::PISTOL || rounds(view, weapon) > 0)
}
