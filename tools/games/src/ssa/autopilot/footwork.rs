//! Where to step in a fight: it tries each stride, followed by each other, against a forecast of the dangers.

use camwheel_runtime::{
    Ref,
    ssa::{bindings::Weapon, math::Heading},
};

use super::{
    View,
    combat::Foe,
    dangers::{Dangers, Forecast},
    place::Place,
    steering::{Gait, STRIDES, Stride},
    terrain::{Node, Terrain},
    weapons,
};

/// A step of a plan is as many whole frames as fit in this many ticks, or one.
const STEP_TICKS: i32 = 7;
const STEPS: usize = 8;
/// After how many steps a plan may change its stride: at once to aim, or later to run round something.
const FIRST_LEGS: [usize; 2] = [1, 4];
/// The steps in which aim and the way to a waypoint count.
const NEAR_STEPS: usize = 3;
/// From here the player hits often, and has time to dodge.
const FIGHTING_DISTANCE: i32 = 720;
/// A foe that is further above or below than this may pass out of sight if the player comes nearer.
const LEVEL: i32 = 64;
/// The furthest to one side of the line of fire that stepping makes up for. Turning does the rest.
const SIDESTEP: i32 = 224;
/// The nerve that takes danger at its full weight.
pub const CAUTIOUS: i32 = 16;

/// The harm of ending a plan with a wall on one side, where blasts land and from which there is no retreat.
const HEMMED_IN: i32 = 50;

// Costs for one step, as harm.
const OFF_TARGET: i32 = 60;
const MOVING: i32 = 2;
const BLOCKED: i32 = 40;
const RISKY_GROUND: i32 = 900;
const FOR_EACH_UNIT_TO_GO: i32 = 2;

/// What the player is after, besides its safety.
#[derive(Clone, Copy)]
pub struct Intent<'v> {
    pub foe: Option<Foe<'v>>,
    pub waypoint: Option<Place>,
    /// How much danger weighs, from 0 to [`CAUTIOUS`].
    pub caution: i32,
}

/// The choice of one frame's stride.
pub struct Footwork<'f, 'v> {
    view: &'f View<'v>,
    intent: Intent<'v>,
    dangers: Dangers,
    /// Where the player will face in each step.
    facings: [Heading; STEPS],
    step_ticks: i32,
    /// How near the foe should be, if that matters.
    range: Option<i32>,
}

/// The player, some steps into a plan.
#[derive(Clone, Copy)]
struct Walker {
    place: Place,
    node: Node,
    gait: Gait,
    forecast: Forecast,
    steps: usize,
    harm: i32,
    /// Everything else that counts against the plan.
    cost: i32,
}

impl<'f, 'v> Footwork<'f, 'v> {
    /// `turn` is this frame's key.
    pub fn new(view: &'f View<'v>, intent: Intent<'v>, turn: i32) -> Self {
        let frames = (STEP_TICKS / view.spin.ticks).max(1);
        let step_ticks = frames * view.spin.ticks;
        let mut spin = view.spin.after(turn);
        let facings = std::array::from_fn(|_| {
            let facing = spin.heading;
            spin = (0..frames).fold(spin, |spin, _| spin.after(0));
            facing
        });
        let in_hand = view.gauges.weapon_in_hand;
        let is_unarmed = !weapons::has_gun(view);
        let prey = intent.foe.filter(|_| is_unarmed).map_or(Ref::NONE, |foe| foe.body.id());
        let is_level = |foe: &Foe<'_>| (foe.feet() - view.feet()).abs() <= LEVEL;
        let range = intent.foe.filter(|foe| intent.waypoint.is_none() && is_level(foe)).map(|_| {
            let reach = weapons::range(view, in_hand) * 3 / 4;
            if in_hand == Weapon::CHAINSAW && !is_unarmed {
                FIGHTING_DISTANCE
            } else {
                reach.min(FIGHTING_DISTANCE)
            }
        });
        let dangers = Dangers::around(view, step_ticks * STEPS as i32, prey);
        Self { view, intent, dangers, facings, step_ticks, range }
    }

    /// The harm from enemies and shots of keeping to one stride.
    pub fn harm_of(&self, terrain: &mut Terrain, stride: Stride) -> i32 {
        let start = self.start().filter(|_| !self.dangers.is_calm());
        start.map_or(0, |start| self.walk(terrain, start, stride, STEPS / 2).harm)
    }

    /// The first stride of the best plan.
    pub fn best(&self, terrain: &mut Terrain) -> Stride {
        let Some(start) = self.start() else { return (0, 0) };
        let strides = || std::iter::once((0, 0)).chain(STRIDES);
        let legs = if self.dangers.is_calm() { &FIRST_LEGS[..1] } else { &FIRST_LEGS };
        let total = |walker: Walker| walker.cost + walker.harm * self.intent.caution / CAUTIOUS;
        let mut best = (i32::MAX, (0, 0));
        for (&leg, first) in legs.iter().flat_map(|leg| strides().map(move |first| (leg, first))) {
            let midway = self.walk(terrain, start, first, leg);
            for second in strides() {
                // No step lowers the total.
                let mut walker = midway;
                while walker.steps < STEPS && total(walker) < best.0 {
                    walker = self.step(terrain, walker, second);
                }
                if total(walker) < best.0 && !self.dangers.is_calm() {
                    walker.harm +=
                        HEMMED_IN * terrain.walls_around(&self.view.game.stage().map, walker.node);
                }
                if total(walker) < best.0 {
                    best = (total(walker), first);
                }
            }
        }
        best.1
    }

    fn start(&self) -> Option<Walker> {
        let View { place, foothold, gait, .. } = *self.view;
        let forecast = self.dangers.forecast();
        Some(Walker { place, node: foothold?, gait, forecast, steps: 0, harm: 0, cost: 0 })
    }

    fn walk(&self, terrain: &mut Terrain, start: Walker, stride: Stride, steps: usize) -> Walker {
        (0..steps).fold(start, |walker, _| self.step(terrain, walker, stride))
    }

    fn step(&self, terrain: &mut Terrain, mut walker: Walker, stride: Stride) -> Walker {
        let (map, facing) = (&self.view.game.stage().map, self.facings[walker.steps]);
        walker.gait = walker.gait.after(stride, self.step_ticks);
        let way = walker.gait.way(facing, self.step_ticks);
        let mut cost = if stride == (0, 0) { 0 } else { MOVING };
        if way != Place::new(0, 0) {
            let reached = terrain.reach(map, walker.node, walker.place, way);
            // A wall stops the player or lets it slide, but a brink or a deadly floor does neither.
            let slid = reached.or_else(|| {
                cost += if terrain.is_pitfall(map, walker.node, walker.place + way) {
                    RISKY_GROUND * 8
                } else {
                    BLOCKED
                };
                let slides = [Place::new(way.x, 0), Place::new(0, way.y)];
                let slide = slides[usize::from(way.y.abs() > way.x.abs())];
                terrain.reach(map, walker.node, walker.place, slide)
            });
            let open =
                slid.filter(|&(to, _)| !self.dangers.blocks(&walker.forecast, walker.place, to));
            (walker.place, walker.node) = open.unwrap_or((walker.place, walker.node));
        }
        if terrain.is_risky(map, walker.node) && self.intent.waypoint.is_none() {
            cost += RISKY_GROUND;
        }
        if walker.steps < NEAR_STEPS {
            cost += self.near_cost(walker, facing);
        }
        let harm = self.dangers.advance(&mut walker.forecast, walker.place, self.step_ticks);
        // The further ahead, the less sure.
        let weight = (STEPS + 2 - walker.steps) as i32;
        walker.harm += harm * weight / (STEPS + 2) as i32;
        walker.cost += cost * weight / (STEPS + 2) as i32;
        walker.steps += 1;
        walker
    }

    /// For being off the line of fire, out of range, or short of the waypoint.
    fn near_cost(&self, walker: Walker, facing: Heading) -> i32 {
        let to_go = self.intent.waypoint.map_or(0, |waypoint| walker.place.distance(waypoint));
        let aim = self.intent.foe.map_or(0, |foe| {
            let target = foe.place_after(self.step_ticks * (walker.steps as i32 + 1));
            let (offset, ahead) = (target - walker.place, Place::along(facing, 1024));
            let aside = (ahead.cross(offset).abs() / 1024) as i32;
            let miss = if ahead.dot(offset) > 0 { aside - foe.radius() * 3 / 4 } else { SIDESTEP };
            let too_far = self.range.map_or(0, |range| walker.place.distance(target) - range);
            too_far.max(0) / 2 + if miss > 0 { OFF_TARGET + miss.min(SIDESTEP) } else { 0 }
        });
        aim + to_go * FOR_EACH_UNIT_TO_GO
    }
}
