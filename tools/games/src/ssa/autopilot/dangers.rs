//! A rough forecast of the enemies and shots around the player, and of the harm that they would do.
//!
//! Harm is in hundredths of a point of health, before difficulty and armour.

use camwheel_runtime::{
    Entity, Ref,
    ssa::{
        bindings::{Body, Fields, Globals, Type},
        is_enemy,
        math::whole,
    },
};

use super::{
    View,
    goals::{self, TOUCHING_DISTANCE},
    place::Place,
    stall,
    terrain::RADIUS,
    travel,
};

/// That of a rocket, a bolt, a cannonball or a kamikaze.
pub const BLAST_RADIUS: i32 = 362;
/// Only the nearest few of each sort count, which bounds the work of a frame.
const MAX_CHASERS: usize = 6;
const MAX_SHOTS: usize = 8;
/// What is further off than this cannot arrive within a forecast.
const NOTICED: i32 = 1100;
/// How near an enemy may come before the player would rather give ground.
const KEPT_DISTANCE: i32 = 560;
/// Added to every radius, since the forecast is rough.
const MARGIN: i32 = 24;
/// The radius of an enemy that has yet to wake, and so has none.
const USUAL_RADIUS: i32 = 48;

// The harm of one step of a forecast.
const CONTACT: i32 = 1000;
const KAMIKAZE_BLAST: i32 = 1200;
const NEW_FIGHT: i32 = 600;

/// An enemy, taken to run straight at the player, or what the Timestrike drops.
#[derive(Clone, Copy)]
struct Chaser {
    place: Place,
    /// For each tick, in sixteenths of a unit.
    speed: i32,
    radius: i32,
    explodes: bool,
}

/// A shot, taken to fly straight until it meets the map.
#[derive(Clone, Copy)]
struct Shot {
    start: Place,
    end: Place,
    /// The ticks that it takes from one to the other.
    flight: i32,
    explodes_at_end: bool,
    /// It passes through its owner, so for the player's own this is none.
    radius: Option<i32>,
    harm: i32,
}

/// What there is to keep clear of.
pub struct Dangers {
    chasers: Vec<Chaser>,
    shots: Vec<Shot>,
    /// Pickups that would start a script, and the edges of lifts that would leave without the player.
    traps: Vec<Place>,
}

/// How far a forecast has got.
#[derive(Clone, Copy)]
pub struct Forecast {
    ticks: i32,
    chasers: [Place; MAX_CHASERS],
    is_spent: [bool; MAX_SHOTS],
}

impl Dangers {
    /// Looks `horizon` ticks ahead. `prey` is an enemy that the player means to close with.
    pub fn around(view: &View<'_>, horizon: i32, prey: Ref) -> Self {
        let mut near: Vec<_> = (view.world.pool().live())
            .filter(|&body| Place::of(body).is_near(view.place, NOTICED) && body.id() != prey)
            .collect();
        near.sort_by_cached_key(|&body| view.place.distance(Place::of(body)));
        let bodies = || near.iter().copied();
        Self {
            chasers: bodies().filter_map(|body| Chaser::of(view, body)).take(MAX_CHASERS).collect(),
            shots: bodies()
                .filter_map(|body| Shot::of(view, body, horizon))
                .take(MAX_SHOTS)
                .collect(),
            traps: goals::traps(view)
                .chain(travel::lift_edges(view))
                .filter(|trap| trap.is_near(view.place, NOTICED))
                .collect(),
        }
    }

    pub fn is_calm(&self) -> bool {
        self.chasers.is_empty() && self.shots.is_empty()
    }

    pub fn forecast(&self) -> Forecast {
        let place =
            |index| self.chasers.get(index).map_or(Place::new(0, 0), |it: &Chaser| it.place);
        Forecast { ticks: 0, chasers: std::array::from_fn(place), is_spent: [false; MAX_SHOTS] }
    }

    /// Whether an enemy would stand in the way of a player who stepped from one place to another.
    pub fn blocks(&self, forecast: &Forecast, from: Place, to: Place) -> bool {
        self.chasers.iter().zip(forecast.chasers).any(|(chaser, place)| {
            place.is_near(to, chaser.radius + RADIUS) && (to - from).dot(place - from) > 0
        })
    }

    /// Moves a forecast on, with the player going to a place, and gives the harm done meanwhile.
    pub fn advance(&self, forecast: &mut Forecast, player: Place, ticks: i32) -> i32 {
        forecast.ticks += ticks;
        let mut harm = 0;
        for (chaser, place) in self.chasers.iter().zip(&mut forecast.chasers) {
            let distance = place.distance(player);
            let run = (chaser.speed * ticks / 16).min(distance);
            *place = *place + (player - *place).scaled(run, distance.max(1));
            harm += chaser.harm_at(distance - run);
        }
        for (shot, is_spent) in self.shots.iter().zip(&mut forecast.is_spent) {
            if !*is_spent && let Some(blast) = shot.explosion(player, forecast.ticks, ticks) {
                *is_spent = true;
                harm += falloff(shot.harm, blast.distance(player), BLAST_RADIUS);
            }
        }
        let is_trapped = self.traps.iter().any(|trap| trap.is_near(player, TOUCHING_DISTANCE));
        harm + if is_trapped { NEW_FIGHT } else { 0 }
    }
}

impl Chaser {
    fn of(view: &View<'_>, body: Entity<'_>) -> Option<Self> {
        if body.kind() == Type::FALLING_OBJECT {
            return Some(Self { place: Place::of(body), speed: 0, radius: 0, explodes: true });
        }
        if !is_enemy(body.kind()) || !stall::is_undefeated(body) {
            return None;
        }
        let is_awake = !stall::is_dormant(body);
        let factor = view.world.speed_factor().get(usize::from(body.kind() - Type::KAMIKAZE))?;
        let is_free = !body.flags().intersects(Body::HIT | Body::HELD | Body::CONVERTED);
        (!is_awake || view.sees(body)).then(|| Self {
            place: Place::of(body),
            // Its top speed is four times its factor.
            speed: whole(factor.saturating_mul_int(if is_free && is_awake { 64 } else { 24 }))
                .into(),
            radius: if is_awake { whole(body.radius()).into() } else { USUAL_RADIUS },
            explodes: body.kind() == Type::KAMIKAZE,
        })
    }

    fn harm_at(self, distance: i32) -> i32 {
        let unease = (KEPT_DISTANCE - distance).max(0) / 2;
        unease
            + if self.explodes {
                falloff(KAMIKAZE_BLAST, distance, BLAST_RADIUS + MARGIN)
            } else {
                // Bodies are squares, which touch from further off at their corners.
                falloff(CONTACT, distance, (self.radius + RADIUS) * 3 / 2 + 3 * MARGIN)
            }
    }
}

impl Shot {
    /// `None` for one that will do the player no harm, wherever it goes.
    fn of(view: &View<'_>, body: Entity<'_>, horizon: i32) -> Option<Self> {
        let harm = match body.kind() {
            Type::ROCKET | Type::BURSTER => 10_000,
            Type::CANNONBALL => 2_500,
            Type::BOLT | Type::HEAVY_BOLT | Type::SPLITTER => 500,
            _ => return None,
        };
        let (start, way) = (Place::of(body), Place::velocity_of(body, horizon));
        let (z, length) = (i32::from(whole(body.z())), start.distance(start + way).max(1));
        let rise = i32::from(whole(body.vz().saturating_mul_int(horizon)));
        let is_own = usize::from(body.owner()) == usize::from(view.player.player_index()) + 1;
        let wall = view.sight.impact(view.game, (start, z), (start + way, z + rise));
        let enemies = view.world.pool().live().filter(|&other| is_own && is_solid_enemy(other));
        let victim = enemies.filter_map(|enemy| {
            let offset = Place::of(enemy) - start;
            let (ahead, aside) = (way.dot(offset), way.cross(offset).abs());
            let width = i64::from(whole(enemy.radius() + body.radius()));
            let distance = (ahead / i64::from(length) - width).max(0) as i32;
            (ahead > 0 && aside < width * i64::from(length) && distance < length)
                .then_some(distance)
        });
        let impact = victim.chain(wall).min();
        let flown = impact.unwrap_or(length);
        let shot = Self {
            start,
            end: start + way.scaled(flown, length),
            flight: (horizon * flown / length).max(1),
            explodes_at_end: impact.is_some(),
            radius: (!is_own).then(|| whole(body.radius()).into()),
            harm,
        };
        let is_leaving =
            way.dot(view.place - start) < 0 && !start.is_near(view.place, BLAST_RADIUS);
        (!is_leaving).then_some(shot)
    }

    /// Where it explodes, if it does in the `ticks` that end at `time`.
    fn explosion(self, player: Place, time: i32, ticks: i32) -> Option<Place> {
        let at = |time: i32| {
            self.start + (self.end - self.start).scaled(time.min(self.flight), self.flight)
        };
        let strikes = |place: &Place| {
            self.radius.is_some_and(|radius| place.is_near(player, radius + RADIUS + MARGIN))
        };
        let has_landed = self.explodes_at_end && time >= self.flight;
        [at(time - ticks / 2), at(time)]
            .into_iter()
            .find(strikes)
            .or(has_landed.then_some(self.end))
    }
}

pub fn is_solid_enemy(body: Entity<'_>) -> bool {
    is_enemy(body.kind()) && !body.flags().contains(Body::GONE)
}

/// As the game's blasts fall off: with the square of distance.
fn falloff(harm: i32, distance: i32, radius: i32) -> i32 {
    let distance = distance.min(radius);
    harm - harm * distance / radius * distance / radius
}
