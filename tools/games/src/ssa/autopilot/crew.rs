//! An autopilot for each player who has no inputs.

use camwheel_lab::{Result, kit, program::Legend};
use camwheel_runtime::{
    Program, World,
    ssa::{Ssa, bindings::Globals},
};
use serde_json::json;

use super::{Autopilot, SECOND};

/// The first player's inputs. The second's are `move_2` and so on.
const INPUTS: [&str; 8] = ["move", "strafe", "turn", "fire", "select", "weapon", "jump", "look"];
/// A match has stalled after this many minutes with no kill.
const PATIENCE_MINUTES: i32 = 10;

/// The players' stand-ins.
#[derive(Debug)]
pub(crate) struct Crew<'a> {
    pilots: Vec<Autopilot<'a>>,
    is_match: bool,
    kills: Vec<u8>,
    ticks_since_a_kill: i32,
}

impl<'a> Crew<'a> {
    /// Plays every player. Refuses a program that lacks their controllers.
    pub fn new(program: &Program<'_>, world: &World<'a>, game: &Ssa<'_>) -> Result<Self> {
        let players = 0..usize::from(world.players());
        let pilots = players.map(|player| Autopilot::new(program, world, game, player));
        Ok(Self {
            pilots: pilots.collect::<Result<_>>()?,
            is_match: world.players() > 1,
            kills: Vec::new(),
            ticks_since_a_kill: 0,
        })
    }
}

/// The index of the player whose input this is.
fn player_of(input: &str) -> Option<usize> {
    let mut suffixes = ["", "_2", "_3", "_4"].into_iter();
    suffixes.position(|suffix| input.strip_suffix(suffix).is_some_and(|key| INPUTS.contains(&key)))
}

impl<'a> kit::Autopilot<Ssa<'a>> for Crew<'a> {
    fn give_way(&mut self, input: &str) -> bool {
        self.pilots.retain(|pilot| Some(pilot.player) != player_of(input));
        !self.pilots.is_empty()
    }

    fn steer(&mut self, game: &Ssa<'a>, world: &World<'_>) {
        self.pilots.iter_mut().for_each(|pilot| pilot.steer(game, world));
        if !world.kills().iter().eq(self.kills.iter().copied()) {
            (self.kills, self.ticks_since_a_kill) = (world.kills().iter().collect(), 0);
        }
        self.ticks_since_a_kill = self.ticks_since_a_kill.saturating_add(world.ticks().into());
    }

    fn has_stalled(&self) -> bool {
        if self.is_match {
            self.ticks_since_a_kill > PATIENCE_MINUTES * 60 * SECOND
        } else {
            self.pilots.iter().any(|pilot| pilot.has_stalled())
        }
    }

    fn stall(&self, game: &Ssa<'a>, world: &World<'_>, legend: &Legend<'_>) -> kit::Stall {
        match self.pilots.first() {
            Some(pilot) if !self.is_match => pilot.stall(game, world, legend),
            _ => kit::Stall {
                text: format!("  nobody has made a kill for {PATIENCE_MINUTES} minutes\n"),
                details: json!({ "ticks_since_a_kill": self.ticks_since_a_kill }),
            },
        }
    }
}
