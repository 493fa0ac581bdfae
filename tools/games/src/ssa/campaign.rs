//! What passes from one level to the next, and from one life to the next.

use camwheel_lab::{
    Result,
    kit::{CampaignRules, Verdict},
    program::Variable,
    run::{Ending, Plan, Run, TimedInput},
};
use camwheel_runtime::SymbolClass;

/// The rest are the multiplayer arenas.
pub(super) const LAST_LEVEL: u8 = 12;

/// Each param that a level is entered with, and the global that the last one left it in. Recovered from ROM
/// 0x1231C and 0x123C4.
const CARRIED: [(&str, &str); 5] = [
    ("carried_weapon", "weapon_in_hand"),
    ("carried_weapons_owned", "weapons_owned"),
    ("carried_ammunition", "ammunition"),
    ("carried_score", "score"),
    CARRIED_LIVES,
];
const CARRIED_LIVES: (&str, &str) = ("carried_lives", "lives");
/// The lengths that a restart's first frame takes in turn are 1 to this.
const RESTART_TICKS: i32 = 6;

type Params = Vec<(&'static str, Vec<i32>)>;

/// How far a campaign has come.
#[derive(Default)]
pub(super) struct Progress {
    /// Whether a level is over. Until then, the user's own `carried_` params hold.
    is_under_way: bool,
    /// What the last level left, if it was won.
    carried: Params,
    /// What the last death in this level left.
    after_death: Params,
    deaths: i32,
}

impl CampaignRules for Progress {
    fn enter(&mut self, _: u32, plan: &mut Plan) -> Result {
        if self.is_under_way {
            plan.params.retain(|name, _| CARRIED.iter().all(|(carried, _)| name != carried));
        }
        let params = self.carried.iter().chain(&self.after_death);
        plan.params.extend(params.map(|(name, words)| ((*name).to_owned(), words.clone())));
        if self.deaths > 0 {
            set_first_frame(plan, (self.deaths - 1) % RESTART_TICKS + 1);
        }
        Ok(())
    }

    fn leave(&mut self, run: &Run<'_>) -> Result<Verdict> {
        let number = |name| words(run, SymbolClass::Global, name).map(|words| words[0]);
        let has_ended_as = |outcome| run.ending() == Some(Ending::Stopped(outcome));
        if has_ended_as("dead") {
            self.deaths += 1;
            if number("lives")? > 0 {
                self.after_death = vec![carry(run, CARRIED_LIVES)?];
                return Ok(Verdict::Again);
            }
        }
        let is_carried = words(run, SymbolClass::Param, "carried_weapon")? != [0];
        let cells = vec![
            ("weapons", if is_carried { "carried" } else { "loadout" }.into()),
            ("deaths", self.deaths.into()),
            ("lives", number("lives")?.into()),
            ("score", number("score")?.cast_unsigned().into()),
            ("time_bonus", number("time_bonus")?.into()),
            ("ammunition_bonus", number("ammunition_bonus")?.into()),
        ];
        // With nothing carried, the next level is entered as a new game can enter it.
        let is_won = has_ended_as("exit");
        let carried = CARRIED.into_iter().filter(|_| is_won).map(|names| carry(run, names));
        *self = Self {
            is_under_way: true,
            carried: carried.collect::<Result<_>>()?,
            ..Self::default()
        };
        Ok(Verdict::Next { is_won, cells })
    }
}

/// The first player's part of a global, as its param's value.
fn carry(run: &Run<'_>, (param, global): (&'static str, &str)) -> Result<(&'static str, Vec<i32>)> {
    let mut value = words(run, SymbolClass::Global, global)?;
    value.truncate(words(run, SymbolClass::Param, param)?.len());
    Ok((param, value))
}

fn words(run: &Run<'_>, class: SymbolClass, name: &str) -> Result<Vec<i32>> {
    Ok(Variable::find(run.program(), class, name)?.words(run.world()).iter().collect())
}

/// Modelled. Nothing in the game is random, so a restart with the same frames would die the same death.
fn set_first_frame(plan: &mut Plan, ticks: i32) {
    let name = plan.kit.profile().clock_input();
    let earlier = plan.inputs.iter().filter(|input| input.name == name && input.frame <= 2);
    let Some(usual) = earlier.max_by_key(|input| input.frame).cloned() else { return };
    let first = TimedInput { frame: 1, words: vec![ticks], ..usual.clone() };
    plan.inputs.extend([first, TimedInput { frame: 2, ..usual }]);
}
