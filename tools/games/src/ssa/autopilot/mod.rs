//! Plays a level unattended (modelled: the original has no such thing).
//!
//! It reads the state and sets only the player's inputs, so those inputs replay without it. It uses only integers.
//!
//! With a foe in sight ([`combat`]) it takes up a weapon ([`weapons`]) and steps ([`footwork`]) clear of [`dangers`].
//! Otherwise the [`navigator`] picks one of the level's [`goals`], and it follows a [`route`] there ([`travel`]).

mod arena;
mod attempts;
mod combat;
mod controls;
mod crew;
mod dangers;
mod footwork;
mod goals;
mod navigator;
mod place;
mod progress;
mod route;
mod sight;
mod stall;
mod steering;
mod terrain;
mod travel;
mod weapons;

use camwheel_runtime::{
    Entity, Program, Ref, World,
    ssa::{
        Ssa,
        bindings::{Fields, Globals},
        math::{Heading, whole},
        movers::MoverFlags,
    },
};

use camwheel_lab::{Result, kit, program::Legend};
use combat::Foe;
use controls::{Controls, Gauges, Keys};
pub(crate) use crew::Crew;
use footwork::{CAUTIOUS, Footwork, Intent};
use goals::{Goal, Triggers};
use navigator::{Navigator, Outlook};
use place::Place;
use progress::Progress;
use sight::Sight;
use stall::Stall;
use steering::{Gait, Spin};
use terrain::{Node, Terrain};
use weapons::Armory;

const SECOND: i32 = 60;
/// With nothing to do for this long, the level has stalled.
const IDLE_LIMIT: i32 = 10 * SECOND;
/// So it has after this long with no progress.
const PATIENCE: i32 = 90 * SECOND;
/// After this long with no hit, the player stops standing its ground.
const FRUSTRATED: i32 = 5 * SECOND;
/// Caution wears away between these times with no progress.
const WARY: i32 = 10 * SECOND;
const RECKLESS: i32 = 26 * SECOND;
/// A foe that is further off than this is fought only from a place that was chosen for it.
const ENGAGING_DISTANCE: i32 = 1100;
/// The harm that the player puts up with before it leaves its route.
const TOLERATED_HARM: i32 = 300;
/// For each tick of a frame: half of the least turn that a key makes. Stepping aside does the finer aiming.
const AIMING_SLACK: i32 = 200;

/// The game as it stands before a frame.
struct View<'v> {
    game: &'v Ssa<'v>,
    world: &'v World<'v>,
    sight: &'v Sight,
    player: Entity<'v>,
    place: Place,
    foothold: Option<Node>,
    spin: Spin,
    gait: Gait,
    gauges: Gauges,
}

impl View<'_> {
    /// The height of the player's feet.
    fn feet(&self) -> i32 {
        whole(self.player.z()).into()
    }

    fn sees(&self, body: Entity<'_>) -> bool {
        self.sight.shows(self.game, (self.place, self.feet()), body)
    }
}

/// The player's stand-in.
#[derive(Debug)]
pub(crate) struct Autopilot<'a> {
    /// Whom it plays, from 0.
    player: usize,
    controls: Controls<'a>,
    sight: Sight,
    gait: Gait,
    tactics: Tactics,
}

/// What the player knows of the level, and what it is about.
#[derive(Debug)]
struct Tactics {
    terrain: Terrain,
    triggers: Triggers,
    progress: Progress,
    navigator: Navigator,
    armory: Armory,
    last_foe: Ref,
}

impl<'a> Autopilot<'a> {
    /// Plays the player of an index, from 0. Refuses a program that lacks that player's controllers.
    pub fn new(
        program: &Program<'_>,
        world: &World<'a>,
        game: &Ssa<'_>,
        player: usize,
    ) -> Result<Self> {
        let map = &game.stage().map;
        Ok(Self {
            player,
            controls: Controls::find(program, world, player)?,
            sight: Sight::new(game),
            gait: Gait::default(),
            tactics: Tactics {
                terrain: Terrain::new(map),
                triggers: Triggers::new(game.stage()),
                progress: Progress::default(),
                navigator: Navigator::new(map.sector_count()),
                armory: Armory::new(),
                last_foe: Ref::NONE,
            },
        })
    }
}

impl<'a> kit::Autopilot<Ssa<'a>> for Autopilot<'a> {
    fn stall(&self, game: &Ssa<'a>, world: &World<'_>, legend: &Legend<'_>) -> kit::Stall {
        let stall = Stall::of(game, world, legend);
        kit::Stall { text: stall.to_string(), details: serde_json::json!(stall) }
    }

    fn has_stalled(&self) -> bool {
        let Tactics { navigator, progress, .. } = &self.tactics;
        navigator.idle.min(progress.since_anything) > IDLE_LIMIT
            || progress.since_anything > PATIENCE
    }

    fn steer(&mut self, game: &Ssa<'a>, world: &World<'_>) {
        let body =
            world.player_bodies().get(self.player).and_then(|body| world.pool().entity(body).ok());
        let ticks = i32::from(world.ticks()).max(1);
        let keys = match body {
            Some(player) if player.health() > 0 => {
                let terrain = &mut self.tactics.terrain;
                terrain.refresh(game);
                let (place, gauges) = (Place::of(player), self.controls.read());
                let foothold = terrain.foothold(&game.stage().map, place, whole(player.z()).into());
                let spin =
                    Spin { heading: Heading(player.heading()), speed: gauges.turn_speed, ticks };
                let (sight, gait) = (&self.sight, self.gait);
                self.tactics.decide(&View {
                    game,
                    world,
                    sight,
                    player,
                    place,
                    foothold,
                    spin,
                    gait,
                    gauges,
                })
            }
            // A dead player's controller ends the run, or in a match brings it back.
            Some(_) => Keys::default(),
            None => {
                self.tactics.progress.since_anything += ticks;
                Keys::default()
            }
        };
        self.gait = self.gait.after(keys.stride, ticks);
        self.controls.press(keys);
    }
}

impl Tactics {
    fn decide(&mut self, view: &View<'_>) -> Keys {
        let mut errands = self.triggers.errands(view);
        errands.extend(arena::errands(view));
        self.progress.observe(view, &errands);
        let foe = Foe::choose(view, self.last_foe)
            .or_else(|| arena::foe(view, self.last_foe))
            .or_else(|| self.besieged(view));
        self.last_foe = foe.map_or(Ref::NONE, |foe| foe.body.id());
        let is_fighting = weapons::has_gun(view)
            && self.progress.since_engaging <= FRUSTRATED
            && foe.is_some_and(|foe| foe.is_in_sight && foe.distance <= ENGAGING_DISTANCE);

        let (triggers, progress) = (&self.triggers, &self.progress);
        let outlook = Outlook { errands: &errands, triggers, progress, is_fighting };
        let waypoint = self.navigator.waypoint(view, &mut self.terrain, &outlook);
        if foe.is_some() {
            self.progress.since_engaging += view.spin.ticks;
        }
        let weapon = self.armory.choose(view, foe);
        let mut keys = match (foe, waypoint) {
            (Some(foe), _) if is_fighting => self.fight(view, foe, waypoint, weapon),
            (Some(foe), None) => self.fight(view, foe, None, weapon),
            (Some(foe), Some(_)) if self.is_at_vantage() => self.fight(view, foe, None, weapon),
            (_, Some(waypoint)) => self.walk(view, foe, waypoint, weapon),
            (None, None) => {
                let stride =
                    Footwork::new(view, self.intent(None, None), 0).best(&mut self.terrain);
                Keys { stride, weapon, ..Keys::default() }
            }
        };
        // Turning or walking away would swing the shot into whatever is near.
        if weapons::is_guiding_a_shot(view) {
            keys.turn = 0;
            if !is_fighting {
                keys.stride = (0, 0);
            }
        }
        let may_rise =
            |lift: MoverFlags| self.progress.is_script_busy || lift.contains(MoverFlags::MOVING);
        if keys.stride == (0, 0) && travel::lift_underfoot(view).is_some_and(may_rise) {
            keys.stride = travel::pace(view);
        }
        keys
    }

    fn is_at_vantage(&self) -> bool {
        let goal = self.navigator.errand().map(|errand| errand.goal);
        self.navigator.has_arrived() && matches!(goal, Some(Goal::Vantage(..) | Goal::Siege(_)))
    }

    /// The enemy out of sight that the player has come to blast.
    fn besieged<'v>(&self, view: &View<'v>) -> Option<Foe<'v>> {
        let Goal::Siege(enemy) = self.navigator.errand()?.goal else { return None };
        let body = view.world.pool().entity(enemy).ok().filter(|_| self.navigator.has_arrived())?;
        Some(Foe::new(view, body, false))
    }

    fn intent<'v>(&self, foe: Option<Foe<'v>>, waypoint: Option<Place>) -> Intent<'v> {
        let left = (RECKLESS - self.progress.since_anything).clamp(0, RECKLESS - WARY);
        Intent { foe, waypoint, caution: CAUTIOUS * left / (RECKLESS - WARY) }
    }

    /// Faces a foe and shoots, while it steps to safety, and toward a waypoint if there is one.
    fn fight<'v>(
        &mut self,
        view: &View<'v>,
        foe: Foe<'v>,
        waypoint: Option<Place>,
        weapon: u8,
    ) -> Keys {
        let mut keys = Keys { turn: self.aim(view, foe), weapon, ..Keys::default() };
        let footwork = Footwork::new(view, self.intent(Some(foe), waypoint), keys.turn);
        keys.stride = footwork.best(&mut self.terrain);
        keys.fire = weapons::should_fire(view, foe, &keys);
        keys
    }

    /// Follows the route unless that is dangerous, and shoots on the way.
    fn walk<'v>(
        &mut self,
        view: &View<'v>,
        foe: Option<Foe<'v>>,
        waypoint: Place,
        weapon: u8,
    ) -> Keys {
        let mut keys =
            Keys { weapon, ..travel::keys(view, &self.terrain, &self.navigator, waypoint) };
        // Facing an enemy that it cannot hurt would keep the player from doors and switches, so it tries by turns.
        let is_hunting = self.navigator.errand().is_some_and(|errand| errand.goal.is_a_hunt());
        let is_time_to_try = self.progress.since_engaging / FRUSTRATED % 2 == 0;
        let foe =
            foe.filter(|foe| foe.distance <= ENGAGING_DISTANCE && (is_hunting || is_time_to_try));
        if let Some(foe) = foe {
            keys.turn = self.aim(view, foe);
        }
        // With only the chainsaw, there is no fighting from a distance.
        if weapons::has_gun(view) || !is_hunting {
            let intent = self.intent(foe, Some(waypoint));
            let footwork = Footwork::new(view, intent, keys.turn);
            if footwork.harm_of(&mut self.terrain, keys.stride) * intent.caution
                > TOLERATED_HARM * CAUTIOUS
            {
                keys.stride = footwork.best(&mut self.terrain);
            }
        }
        if let Some(foe) = foe {
            keys.fire = weapons::should_fire(view, foe, &keys);
        }
        keys
    }

    /// The `turn` that brings a foe into the line of fire.
    fn aim(&self, view: &View<'_>, foe: Foe<'_>) -> i32 {
        let ticks = view.spin.ticks;
        // There may be no room to step aside, so after a second with no hit it tries turning alone, by turns.
        let is_stepping = self.progress.since_engaging / SECOND % 2 == 0;
        let slack = if is_stepping { AIMING_SLACK * ticks } else { 0 };
        let from = view.place + view.gait.way(view.spin.heading, ticks);
        let bearing = from.bearing(foe.place_after(ticks));
        view.spin.key_toward(bearing, slack.max(foe.half_width() * 3 / 4))
    }
}
