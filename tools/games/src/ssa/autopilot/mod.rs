//! Plays a level unattended (modelled: the original has no such thing).
//!
//! It reads the state and sets only the player's inputs, so those inputs replay without it. It uses only integers.

mod combat;
mod controls;
mod goals;
mod place;
mod progress;
mod route;
mod stall;
mod steering;
mod terrain;

use camwheel_runtime::{
    Entity, Program, World,
    ssa::{
        Ssa,
        bindings::{Body, Fields, Globals, Weapon},
        is_enemy,
        map::SectorId,
        math::{Heading, whole},
        movers::{Mover, MoverFlags},
    },
};

use camwheel_lab::{Result, kit, program::Legend};
use combat::Foe;
use controls::{Controls, Gauges, Keys};
use goals::{Errand, Goal, LAST, Triggers};
use place::{Place, angle_between};
use progress::Progress;
use route::Route;
use stall::Stall;
use steering::Spin;
use terrain::{Node, RADIUS, Terrain};

const SECOND: i32 = 60;
/// With nothing to do for this long, the level has stalled.
const IDLE_LIMIT: i32 = 10 * SECOND;
/// So it has after this long with no progress.
const PATIENCE: i32 = 90 * SECOND;
/// An errand that gets no nearer for this long is set aside, until nothing else is left.
const ERRAND_PATIENCE: i32 = 8 * SECOND;
/// After this long with no hit the player sidesteps, and after the next it stops keeping its distance.
const RESTLESS: i32 = SECOND;
const FRUSTRATED: i32 = 5 * SECOND;
/// A weapon is kept at least this long, since changing takes time.
const WEAPON_TICKS: i32 = SECOND;
/// The player's top speed, in units for each tick.
const SPEED: i32 = 8;
/// How far the player goes on after letting go.
const BRAKING_DISTANCE: i32 = 32;
const WALKING_SLACK: i32 = 0x500;
/// From this near its place, the player turns to a switch.
const SWITCH_APPROACH: i32 = 48;
/// Between one way of shaking loose and the next: about three eighths of a turn.
const SHAKE_ANGLE: i32 = 0x61C8;

/// The game as it stands before a frame.
struct View<'v> {
    game: &'v Ssa<'v>,
    world: &'v World<'v>,
    player: Entity<'v>,
    place: Place,
    foothold: Option<Node>,
    spin: Spin,
    gauges: Gauges,
}

/// The player's stand-in. Its clocks are in ticks.
#[derive(Debug)]
pub(crate) struct Autopilot<'a> {
    /// Whom it plays, from 0.
    player: usize,
    controls: Controls<'a>,
    terrain: Terrain,
    triggers: Triggers,
    progress: Progress,
    route: Option<Route>,
    set_aside: Vec<Goal>,
    since_planning: i32,
    since_getting_nearer: i32,
    since_changing_weapon: i32,
    idle: i32,
    weapon: u8,
    /// Which way it dodges: a quarter turn to one side.
    side: Heading,
}

impl<'a> Autopilot<'a> {
    /// Plays the player of an index, from 0. Refuses a program that lacks that player's controllers.
    pub fn new(
        program: &Program<'_>,
        world: &World<'a>,
        game: &Ssa<'_>,
        player: usize,
    ) -> Result<Self> {
        Ok(Self {
            player,
            controls: Controls::find(program, world, player)?,
            terrain: Terrain::new(&game.stage().map),
            triggers: Triggers::new(game.stage()),
            progress: Progress::default(),
            route: None,
            set_aside: Vec::new(),
            since_planning: SECOND,
            since_getting_nearer: 0,
            since_changing_weapon: WEAPON_TICKS,
            idle: 0,
            weapon: 0,
            side: Heading::QUARTER,
        })
    }
}

impl<'a> kit::Autopilot<Ssa<'a>> for Autopilot<'a> {
    fn stall(&self, game: &Ssa<'a>, world: &World<'_>, legend: &Legend<'_>) -> kit::Stall {
        let stall = Stall::of(game, world, legend);
        kit::Stall { text: stall.to_string(), details: serde_json::json!(stall) }
    }

    fn has_stalled(&self) -> bool {
        self.idle.min(self.progress.since_anything) > IDLE_LIMIT
            || self.progress.since_anything > PATIENCE
    }

    fn steer(&mut self, game: &Ssa<'a>, world: &World<'_>) {
        let body =
            world.player_bodies().get(self.player).and_then(|body| world.pool().entity(body).ok());
        let ticks = i32::from(world.ticks()).max(1);
        let keys = match body {
            Some(player) if player.health() > 0 => {
                self.terrain.refresh(game);
                let (place, gauges) = (Place::of(player), self.controls.read());
                let foothold =
                    self.terrain.foothold(&game.stage().map, place, whole(player.z()).into());
                let spin =
                    Spin { heading: Heading(player.heading()), speed: gauges.turn_speed, ticks };
                let view = View { game, world, player, place, foothold, spin, gauges };
                let mut keys = self.decide(&view);
                if keys.stride == (0, 0)
                    && lift_underfoot(&view).is_some_and(|lift| {
                        self.progress.is_script_busy || lift.contains(MoverFlags::MOVING)
                    })
                {
                    keys.stride = pace(&view);
                }
                keys
            }
            // A dead player's controller ends the run.
            Some(_) => Keys::default(),
            None => {
                self.progress.since_anything += ticks;
                Keys::default()
            }
        };
        self.controls.press(keys);
    }
}

impl Autopilot<'_> {
    fn decide(&mut self, view: &View<'_>) -> Keys {
        let errands = self.triggers.errands(view);
        self.progress.observe(view, &errands);
        self.since_planning = (self.since_planning + view.spin.ticks).min(SECOND);
        self.since_changing_weapon =
            (self.since_changing_weapon + view.spin.ticks).min(WEAPON_TICKS);

        let is_frustrated = self.progress.since_a_hit > FRUSTRATED;
        let foe = Foe::choose(view, &self.terrain);
        let mut keys = Keys::default();
        if let Some(foe) = foe.filter(|_| combat::has_gun(view) && !is_frustrated) {
            (self.route, self.idle) = (None, 0);
            keys.stride = self.evade(view, foe);
            self.attack(view, foe, &mut keys);
            return keys;
        }
        let waypoint = self.waypoint(view, &errands);
        let goal = self.route.as_ref().map(|route| route.errand.goal);
        self.idle = if waypoint.is_some() { 0 } else { self.idle.saturating_add(view.spin.ticks) };
        if let Some(waypoint) = waypoint {
            self.travel(view, waypoint, &mut keys);
        }
        // Facing an enemy that it cannot hurt would keep the player from doors and switches, so it tries by turns.
        let is_hunting = matches!(goal, None | Some(Goal::Enemy(_) | Goal::Vantage(_)));
        let is_time_to_try = self.progress.since_a_hit / FRUSTRATED % 2 == 0;
        if let Some(foe) = foe.filter(|_| is_hunting || is_time_to_try) {
            self.attack(view, foe, &mut keys);
        }
        keys
    }

    /// The point to make for, planning again if need be.
    fn waypoint(&mut self, view: &View<'_>, errands: &[Errand]) -> Option<Place> {
        let is_due = self.since_planning >= SECOND;
        if let Some(mut route) = self.route.take() {
            let (Errand { goal, place, .. }, length) = (route.errand, route.length());
            let current = errands.iter().find(|errand| errand.goal == goal);
            let has_moved = matches!(goal, Goal::Enemy(_) | Goal::Vantage(_))
                && current.is_some_and(|errand| is_due && errand.place != place);
            let is_overtaken = is_due && self.progress.since_a_hit == 0;
            let waypoint = route.follow(view, &mut self.terrain);
            let is_nearer = route.length() < length || self.progress.since_anything == 0;
            self.since_getting_nearer =
                if is_nearer { 0 } else { self.since_getting_nearer + view.spin.ticks };
            if self.since_getting_nearer > ERRAND_PATIENCE {
                self.set_aside.push(goal);
                self.since_getting_nearer = 0;
            } else if current.is_some()
                && waypoint.is_some()
                && !(has_moved || is_overtaken || self.progress.movers_changed)
            {
                self.route = Some(route);
                return waypoint;
            }
        } else if self.idle > 0 && !is_due && !self.progress.movers_changed {
            return None;
        }
        self.plan(view, errands);
        self.route.as_mut()?.follow(view, &mut self.terrain)
    }

    fn plan(&mut self, view: &View<'_>, errands: &[Errand]) {
        self.since_planning = 0;
        let is_busy = self.progress.is_script_busy;
        // A script may be about to raise it.
        if is_busy && lift_underfoot(view).is_some_and(|lift| !lift.contains(MoverFlags::OPENING)) {
            return;
        }
        let open = errands.iter().filter(|errand| !self.set_aside.contains(&errand.goal));
        let route = Route::find(view, &mut self.terrain, &open.copied().collect::<Vec<_>>());
        if route.is_none() {
            self.set_aside.clear();
        }
        // A script that is still running may have more in store.
        self.route = route.filter(|route| !is_busy || route.errand.delay != LAST);
    }

    fn travel(&mut self, view: &View<'_>, waypoint: Place, keys: &mut Keys) {
        let mut facing = view.place.bearing(waypoint);
        let mut way = facing;
        if let Some(Errand { goal: Goal::Switch(line), place, .. }) =
            self.route.as_ref().map(|route| route.errand)
            && place.is_near(view.place, SWITCH_APPROACH)
            && let Some(line) = view.game.stage().map.line(line)
        {
            let (middle, inward) = goals::face_of(&line);
            (facing, way) = (inward, view.place.bearing(middle));
            keys.fire = view.gauges.can_throw;
        }
        // Held up for long, it spends a quarter of each second going some other way.
        let held_up = self.since_getting_nearer;
        if held_up > 2 * SECOND && held_up % SECOND < SECOND / 4 {
            way = way + Heading((held_up / SECOND * SHAKE_ANGLE) as u16);
        }
        keys.turn = view.spin.key_toward(facing, WALKING_SLACK);
        let strides = steering::strides(view.spin.after(0).heading, way);
        let mut forward = strides.into_iter().take(5);
        let chosen = forward.find(|&(heading, _)| self.is_safe(view, heading, waypoint));
        keys.stride = chosen.map_or((0, 0), |(_, stride)| stride);
    }

    /// Whether a frame's walk along a heading meets no hazard, and no body but the one at the waypoint.
    fn is_safe(&self, view: &View<'_>, heading: Heading, waypoint: Place) -> bool {
        let reach = SPEED * view.spin.ticks + BRAKING_DISTANCE;
        let ahead = |length| view.place + Place::along(heading, length);
        let is_deadly =
            |length| self.terrain.is_deadly(ahead(length).sector(&view.game.stage().map));
        let next = ahead(BRAKING_DISTANCE);
        let is_in_the_way = |body: Entity<'_>| {
            let (place, width) = (Place::of(body), RADIUS + i32::from(whole(body.radius())));
            is_enemy(body.kind())
                && !body.flags().contains(Body::GONE)
                && place.is_near(next, width - 1)
                && !place.is_near(waypoint, width)
        };
        !is_deadly(reach) && !is_deadly(reach / 2) && !view.world.pool().live().any(is_in_the_way)
    }

    /// The stride that keeps clear of a foe, on ground from which there is a way back.
    fn evade(&mut self, view: &View<'_>, foe: Foe<'_>) -> (i32, i32) {
        let (facing, map) = (view.spin.after(0).heading, &view.game.stage().map);
        let reach = SPEED * view.spin.ticks + 2 * BRAKING_DISTANCE;
        for way in foe.evasions(view, self.side, self.progress.since_a_hit > RESTLESS) {
            let [(heading, stride), ..] = steering::strides(facing, way);
            let to = view.place + Place::along(heading, reach);
            if view.foothold.is_some_and(|from| self.terrain.is_level_walk(map, from, to)) {
                if way == foe.bearing - self.side {
                    self.side = self.side + Heading::HALF;
                }
                return stride;
            }
        }
        (0, 0)
    }

    fn attack(&mut self, view: &View<'_>, foe: Foe<'_>, keys: &mut Keys) {
        let best = foe.best_weapon(view);
        if best != self.weapon && self.since_changing_weapon >= WEAPON_TICKS {
            (self.weapon, self.since_changing_weapon) = (best, 0);
        }
        keys.weapon = self.weapon;
        keys.turn = view.spin.key_toward(foe.bearing, foe.half_width() * 3 / 4);
        // The shot leaves a frame after the press.
        let miss = angle_between(view.spin.after(keys.turn).after(0).heading, foe.bearing);
        keys.fire = match view.gauges.weapon_in_hand {
            Weapon::CHAINSAW => true,
            Weapon::PISTOL => miss <= 2 * foe.half_width(),
            Weapon::ROCKET_LAUNCHER if foe.is_point_blank() => false,
            weapon => weapon == best && miss <= 2 * foe.half_width(),
        };
    }
}

/// The flags of the lift that the player stands on.
fn lift_underfoot(view: &View<'_>) -> Option<MoverFlags> {
    let movers = view.game.stage().movers.iter().map(Mover::from_bytes);
    let mut flagged = movers.zip(view.game.state().movers.flags().iter().copied());
    let found = flagged.find(|(mover, flags)| {
        mover.sector.0 == view.player.sector() && flags.contains(MoverFlags::LIFT)
    });
    found.map(|(_, flags)| flags)
}

/// A body learns its floor only by moving, so a lift would rise around one that stood still. This paces about the middle.
fn pace(view: &View<'_>) -> (i32, i32) {
    let edges = view.game.stage().map.boundary(SectorId(view.player.sector()));
    let (sum, count) = edges.fold((Place::new(0, 0), 0), |(sum, count), (line, _)| {
        (sum + line.v1.into() + line.v2.into(), count + 2)
    });
    let way = view.place.bearing(sum.scaled(1, count.max(1)));
    let [(_, stride), ..] = steering::strides(view.spin.after(0).heading, way);
    stride
}
