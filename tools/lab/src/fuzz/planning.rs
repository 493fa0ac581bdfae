//! A case as a plan, so that the fuzzer and a replay play it by the same code.

use std::{borrow::Cow, collections::BTreeMap};

use camwheel_runtime::{Ref, ValueType};

use super::{
    case::{Case, Change, Knob},
    rig::Rig,
    values::Dial,
};
use crate::run::{Action, Deed, FailedSpawn, Pick, Plan, RefInput};

impl Rig<'_> {
    /// All of a case but its plain inputs and its quotas, which a [`Recorder`](crate::replay::Recorder) takes down.
    /// What the dials do not allow is brought within their limits, or else left out.
    pub fn plan_of(&self, case: &Case) -> Plan {
        let mut plan = Plan { seed: case.seed, frames: case.frames, ..self.plan.clone() };
        let mut arguments: BTreeMap<Knob, i32> = BTreeMap::new();
        for &Change { frame, knob, value } in &case.changes {
            let Some(dial) = Dial::of(self.dials, knob) else { continue };
            match knob {
                Knob::Input(_) if !self.is_set_directly(knob) => plan.ref_inputs.push(RefInput {
                    frame: frame.max(1),
                    name: dial.name.clone(),
                    element: dial.element,
                    pick: self.pick(dial, value),
                }),
                Knob::Argument(..) => _ = arguments.insert(knob, dial.fit(value)),
                Knob::Call(export) => {
                    let action = self.call(dial, export, &arguments);
                    plan.deeds.push(Deed { after: Some(frame), action });
                }
                Knob::FailedSpawn if frame > 0 || plan.variety.start_spawns => {
                    plan.failed_spawns.pop_if(|earlier| earlier.frame == frame);
                    plan.failed_spawns.push(FailedSpawn { frame, nth: dial.fit(value) as u16 });
                }
                Knob::Setting(_) if frame == 0 => self.set(&mut plan, dial, dial.fit(value)),
                Knob::Input(_) | Knob::Quota | Knob::FailedSpawn | Knob::Setting(_) => {}
            }
        }
        plan.deeds.sort_by_key(|deed| deed.after);
        plan
    }

    /// The same but for its seed and length, and with no copy where the rig's own will do.
    pub(super) fn plan_to_play(&self, case: &Case) -> Cow<'_, Plan> {
        if case.changes.iter().all(|change| self.is_set_directly(change.knob)) {
            Cow::Borrowed(self.plan)
        } else {
            Cow::Owned(self.plan_of(case))
        }
    }

    /// Whether the rig writes a knob's values to the world, and so no plan need have them.
    pub(super) fn is_set_directly(&self, knob: Knob) -> bool {
        matches!(knob, Knob::Input(_) | Knob::Quota)
            && Dial::of(self.dials, knob)
                .is_some_and(|dial| dial.limit.value_type != ValueType::Ref)
    }

    /// A whole ref, as an autopilot gives, picks its own slot.
    fn pick(&self, dial: &Dial, value: i32) -> Option<Pick> {
        let slot = self.legend.program.shape().slot_mask().slot(Ref::from_word(value))?;
        Some(Pick { slot: slot.0, controller: dial.limit.controller.clone() })
    }

    fn call(&self, dial: &Dial, export: u16, given: &BTreeMap<Knob, i32>) -> Action {
        let (mut arguments, mut picks) = (Vec::new(), Vec::new());
        for (at, argument) in (0..).zip(Dial::arguments(self.dials, export)) {
            let value = given.get(&argument.knob).copied().unwrap_or(argument.usual);
            if argument.limit.value_type == ValueType::Ref {
                picks.extend(self.pick(argument, value).map(|pick| (at, pick)));
                arguments.push(Ref::NONE.to_word());
            } else {
                arguments.push(value);
            }
        }
        Action::Call { name: dial.name.clone(), arguments, picks }
    }

    fn set(&self, plan: &mut Plan, dial: &Dial, value: i32) {
        let name = dial.name.clone();
        match (dial.is_option, value) {
            (true, 0) => _ = plan.options.remove(&name),
            (true, _) => _ = plan.options.insert(name),
            (false, _) => {
                let words = self
                    .dials
                    .iter()
                    .filter(|word| matches!(word.knob, Knob::Setting(_)) && word.name == dial.name);
                let usual = || words.map(|word| word.usual).collect();
                plan.params.entry(name).or_insert_with(usual)[usize::from(dial.element)] = value;
            }
        }
    }
}
