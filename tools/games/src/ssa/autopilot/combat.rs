//! Whom to fight.

use camwheel_runtime::{
    Entity, Ref,
    ssa::{
        bindings::{Body, Fields, Type},
        is_enemy,
        math::{Heading, whole},
    },
};

use super::{
    View,
    place::{Place, angle_between},
    weapons,
};

/// From here the player turns to meet a foe with the chainsaw.
pub const CHAINSAW_RANGE: i32 = 256;
/// An enemy that is this near is dealt with before a boss, or it would drive the player into a corner.
const CLOSE_RANGE: i32 = 600;
/// Headings in a radian.
const RADIAN: i32 = 10430;
/// The state in which an enemy walks.
const ACTIVE: u8 = 1;

// In choosing a foe, each of these counts as so many units of distance.
const HEADINGS_FOR_A_UNIT: i32 = 48;
const ALREADY_CHOSEN: i32 = -96;
const CHARGING: i32 = -256;
const CLOSE: i32 = -640;
const FLINCHING: i32 = 320;
const CONVERTED: i32 = 4096;

/// The body to fight.
#[derive(Clone, Copy)]
pub struct Foe<'v> {
    pub body: Entity<'v>,
    pub distance: i32,
    pub bearing: Heading,
    /// If not, only a blast can reach it.
    pub is_in_sight: bool,
}

impl<'v> Foe<'v> {
    pub fn new(view: &View<'_>, body: Entity<'v>, is_in_sight: bool) -> Self {
        let place = Place::of(body);
        let (distance, bearing) = (view.place.distance(place), view.place.bearing(place));
        Self { body, distance, bearing, is_in_sight }
    }

    /// The most pressing enemy that is in sight, and that some weapon can hurt from here.
    pub fn choose(view: &View<'v>, last: Ref) -> Option<Self> {
        let range = weapons::longest_range(view).max(CHAINSAW_RANGE);
        let targets = view.world.pool().live().filter(|&body| is_target(body));
        let mut near: Vec<_> = (targets.map(|body| Self::new(view, body, true)))
            .filter(|foe| foe.distance <= range)
            .collect();
        near.sort_by_cached_key(|foe| foe.remoteness(view, last));
        near.into_iter().find(|&foe| {
            view.sees(foe.body) && (foe.body.health() > 0 || weapons::can_finish_off(view))
        })
    }

    fn remoteness(self, view: &View<'_>, last: Ref) -> i32 {
        let (kind, flags) = (self.body.kind(), self.body.flags());
        let terms = [
            (self.body.id() == last, ALREADY_CHOSEN),
            (is_charger(kind), CHARGING),
            (self.distance < CLOSE_RANGE && !is_boss(self.body), CLOSE),
            (flags.contains(Body::HIT) && !is_boss(self.body), FLINCHING),
            (flags.contains(Body::CONVERTED), CONVERTED),
        ];
        self.distance
            + angle_between(view.spin.heading, self.bearing) / HEADINGS_FOR_A_UNIT
            + terms.iter().filter(|term| term.0).map(|term| term.1).sum::<i32>()
    }

    pub fn feet(self) -> i32 {
        whole(self.body.z()).into()
    }

    pub fn radius(self) -> i32 {
        whole(self.body.radius()).into()
    }

    /// How far off its bearing a shot still hits.
    pub fn half_width(self) -> i32 {
        self.radius() * RADIAN / self.distance.max(1)
    }

    /// Where it will be if it keeps on as it is.
    pub fn place_after(self, ticks: i32) -> Place {
        let body = self.body;
        let way = if body.flags().contains(Body::PLAYER) {
            Place::velocity_of(body, ticks)
        } else if body.state() == ACTIVE {
            // An enemy's `facing` points backwards.
            let heading = Heading(u16::from(body.facing()) << 8) + Heading::HALF;
            Place::along(heading, whole(body.speed().saturating_mul_int(ticks)).into())
        } else {
            Place::new(0, 0)
        };
        Place::of(body) + way
    }
}

/// An enemy that a hazard has left with no health counts, since it lives until its next hit.
pub fn is_target(body: Entity<'_>) -> bool {
    is_enemy(body.kind()) && body.flags().contains(Body::TARGETABLE) && !is_dying(body)
}

/// Whether it has taken its last hit, and has yet to react.
pub fn is_dying(body: Entity<'_>) -> bool {
    body.health() <= 0 && body.flags().contains(Body::HIT)
}

pub fn is_hostile(body: Entity<'_>) -> bool {
    is_target(body) && !body.flags().contains(Body::CONVERTED)
}

pub fn is_boss(body: Entity<'_>) -> bool {
    matches!(body.kind(), Type::SIRIAN_SPHINX | Type::WOLFIATOR)
}

/// Whether a type of enemy does its harm by running at the player.
pub fn is_charger(kind: u16) -> bool {
    matches!(
        kind,
        Type::KAMIKAZE | Type::WEREBULL | Type::METHUG_COMMANDER | Type::HERMIT_CRABULOID
    )
}
