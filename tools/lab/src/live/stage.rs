//! A run that owns its plan, so that a session can replace one with another.

use std::collections::BTreeSet;

use camwheel_runtime::{SymbolClass, ValueType};
use self_cell::{MutBorrow, self_cell};

use crate::{
    error::{Error, Result},
    program::{Legend, Variable},
    run::{Checker, Plan, Run, Storage},
};

self_cell!(
    struct Named {
        owner: Plan,
        #[covariant]
        dependent: Legend,
    }
);

self_cell!(
    pub struct Stage {
        owner: MutBorrow<(Named, Storage)>,
        #[not_covariant]
        dependent: Playing,
    }
);

/// What a [`Stage`] lends.
pub struct Playing<'a> {
    pub legend: &'a Legend<'a>,
    pub run: Run<'a>,
    pub checker: Checker<'a>,
}

impl Stage {
    /// Nothing has been played yet.
    pub fn open(plan: Plan) -> Result<Self> {
        let named = Named::try_new(plan, |plan| Legend::of(&plan.program()?))?;
        Self::try_new(MutBorrow::new((named, Storage::default())), |owner| {
            let (named, storage) = owner.borrow_mut();
            let (run, legend) =
                (Run::new(named.borrow_owner(), storage)?, named.borrow_dependent());
            Ok(Playing { legend, checker: Checker::new(legend, *run.program()), run })
        })
    }

    pub fn look<T>(&self, look: impl FnOnce(&Playing<'_>) -> T) -> T {
        self.with_dependent(|_, playing| look(playing))
    }

    pub fn act<T>(&mut self, act: impl FnOnce(&mut Playing<'_>) -> T) -> T {
        self.with_dependent_mut(|_, playing| act(playing))
    }
}

/// The input that a control is for, and which of its words: `keys[2]` is the third of `keys`.
pub fn input_and_element(control: &str) -> (&str, usize) {
    let indexed = control.strip_suffix(']').and_then(|rest| rest.rsplit_once('['));
    indexed.and_then(|(name, index)| Some((name, index.parse().ok()?))).unwrap_or((control, 0))
}

impl Playing<'_> {
    /// Whether the program has this input.
    pub fn has_input(&self, name: &str) -> bool {
        Variable::find(self.run.program(), SymbolClass::Input, name).is_ok()
    }

    /// Sets one word of an input.
    pub fn set(&self, control: &str, word: i32) -> Result {
        let (name, element) = input_and_element(control);
        let input = Variable::find(self.run.program(), SymbolClass::Input, name)?;
        let place = input.words(self.run.world());
        let mut words = Vec::from_iter(place.iter());
        match words.get_mut(element) {
            Some(old) if input.symbol.value_type != ValueType::Ref => *old = word,
            _ => return Err(Error::unable(format_args!("no control can set `{control}`"))),
        }
        input.check(&words)?;
        place.fill_from(words);
        Ok(())
    }

    /// Lets go of the keys that an autopilot may be holding: every input that is neither the target's nor `taken`.
    pub fn release_inputs(&self, target: &Plan, taken: &BTreeSet<String>) {
        let inputs = Variable::all(self.run.program(), SymbolClass::Input);
        for input in inputs.filter(|it| it.symbol.value_type != ValueType::Ref) {
            let name = input.symbol.name();
            if !taken.contains(name) && target.inputs.iter().all(|planned| planned.name != name) {
                input.words(self.run.world()).fill_from(std::iter::repeat(0));
            }
        }
    }
}
