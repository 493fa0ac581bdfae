//! A stored run as a case again. It goes by names, so the program may have been edited since.

use std::{
    collections::{BTreeSet, HashMap},
    path::Path,
};

use camwheel_runtime::{Program, SymbolClass, ValueType};

use super::{
    case::{Case, Change, Knob},
    rig::Rig,
    values::Dial,
};
use crate::{
    error::{Error, Result},
    replay::Replay,
    run::{Action, Deed, Pick, Plan},
};

/// A case that turns only what this campaign may turn, and no further.
pub struct Recalled {
    pub case: Case,
    /// What it had to leave out.
    pub lost_names: BTreeSet<String>,
}

/// Reads a corpus's entry, unless it is damaged or has nothing to do with this program.
pub fn recall(rig: &Rig<'_>, path: &Path) -> Result<Recalled> {
    let stored = Replay::read(path)?.plan;
    if stored.game.tag() != rig.plan.game.tag() {
        let game = stored.game.tag().escape_debug();
        return Err(Error::file(path, format_args!("it is a replay of another game, `{game}`")));
    }
    let theirs = names(&stored.program().map_err(|error| Error::file(path, error))?);
    if !theirs.is_empty() && theirs.is_disjoint(&names(&rig.legend.program)) {
        let cause =
            "it is a replay of another program, with no input, export or controller in common";
        return Err(Error::file(path, cause));
    }
    let mut reader = Reader::new(rig.dials);
    reader.settings(&stored);
    reader.inputs(&stored);
    reader.spawns(&stored);
    stored.deeds.iter().for_each(|deed| reader.call(deed));
    let Reader { mut changes, lost_names, .. } = reader;
    let frames = rig.plan.frames;
    changes.retain(|change| change.frame <= frames);
    changes.sort_by_key(|change| change.frame);
    Ok(Recalled { case: Case { seed: stored.seed, frames, changes }, lost_names })
}

fn names(program: &Program<'_>) -> BTreeSet<String> {
    use SymbolClass::{Controller, Export, Input};
    let symbols =
        program.symbols().filter(|symbol| matches!(symbol.class, Input | Export | Controller));
    symbols.map(|symbol| symbol.name().to_owned()).collect()
}

struct Reader<'a> {
    dials: &'a [Dial],
    /// Each word of an input, and each export as if it had one word.
    named: HashMap<(&'a str, u16), &'a Dial>,
    changes: Vec<Change>,
    lost_names: BTreeSet<String>,
}

impl<'a> Reader<'a> {
    fn new(dials: &'a [Dial]) -> Self {
        let named = dials.iter().filter(|dial| matches!(dial.knob, Knob::Input(_) | Knob::Call(_)));
        let named = named.map(|dial| ((dial.name.as_str(), dial.element), dial)).collect();
        Self { dials, named, changes: Vec::new(), lost_names: BTreeSet::new() }
    }

    /// A type may have been narrowed, and a value that it cannot hold would give a false finding.
    fn turn(&mut self, dial: &Dial, frame: u32, value: i32) {
        self.changes.push(Change { frame, knob: dial.knob, value: dial.fit(value) });
    }

    fn find(
        &mut self,
        name: &str,
        element: u16,
        suits: impl Fn(&Dial) -> bool,
    ) -> Option<&'a Dial> {
        let found = self.named.get(&(name, element)).map(|dial| dial.knob);
        let dial = found.and_then(|knob| Dial::of(self.dials, knob)).filter(|dial| suits(dial));
        if dial.is_none() && element == 0 {
            self.lost_names.insert(name.to_owned());
        }
        dial
    }

    /// An option or a param that is not varied stays as the target has it.
    fn settings(&mut self, stored: &Plan) {
        for dial in self.dials.iter().filter(|dial| matches!(dial.knob, Knob::Setting(_))) {
            let param = || stored.params.get(&dial.name)?.get(usize::from(dial.element)).copied();
            let value = if dial.is_option {
                Some(stored.options.contains(&dial.name).into())
            } else {
                param()
            };
            if let Some(value) = value.filter(|&value| value != dial.usual) {
                self.turn(dial, 0, value);
            }
        }
    }

    /// What `start` sees is the target's to say.
    fn inputs(&mut self, stored: &Plan) {
        let is_input = |dial: &Dial| matches!(dial.knob, Knob::Input(_));
        let mut inputs = Vec::from_iter(stored.inputs.iter().filter(|input| input.frame > 0));
        inputs.sort_by_key(|input| input.frame);
        // A replay repeats a whole array when one of its words changes.
        let mut latest = HashMap::new();
        for input in inputs {
            for (element, &word) in (0..=u16::MAX).zip(&input.words) {
                if let Some(dial) = self.find(&input.name, element, is_input)
                    && latest.insert((&input.name, element), word) != Some(word)
                {
                    self.turn(dial, input.frame, word);
                }
            }
        }
        for input in &stored.ref_inputs {
            if let Some(dial) =
                self.find(&input.name, input.element, |dial| is_input(dial) && is_ref(dial))
            {
                self.turn(dial, input.frame.max(1), value_of(input.pick.as_ref()));
            }
        }
    }

    fn spawns(&mut self, stored: &Plan) {
        let quotas =
            stored.quotas.iter().map(|quota| (Knob::Quota, quota.frame.max(1), quota.most_alive));
        let failures =
            stored.failed_spawns.iter().map(|spawn| (Knob::FailedSpawn, spawn.frame, spawn.nth));
        for (knob, frame, value) in quotas.chain(failures) {
            if let Some(dial) = Dial::of(self.dials, knob) {
                self.turn(dial, frame, value.into());
            }
        }
    }

    fn call(&mut self, deed: &Deed) {
        let Deed { after: Some(frame), action: Action::Call { name, arguments, picks } } = deed
        else {
            return;
        };
        let call = self.find(name, 0, |dial| matches!(dial.knob, Knob::Call(_)));
        let Some(call @ &Dial { knob: Knob::Call(export), .. }) = call else { return };
        for (at, dial) in (0..).zip(Dial::arguments(self.dials, export)) {
            let value = if is_ref(dial) {
                value_of(picks.iter().find(|&&(position, _)| position == at).map(|(_, pick)| pick))
            } else {
                arguments.get(usize::from(at)).copied().unwrap_or(dial.usual)
            };
            self.turn(dial, *frame, value);
        }
        self.turn(call, *frame, 1);
    }
}

fn is_ref(dial: &Dial) -> bool {
    dial.limit.value_type == ValueType::Ref
}

/// As a [`Knob`] holds a ref.
fn value_of(pick: Option<&Pick>) -> i32 {
    pick.map_or(0, |pick| i32::from(pick.slot) + 1)
}
