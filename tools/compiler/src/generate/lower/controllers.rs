//! A controller: `before`, the choice of a state, the states' bodies, then `after`.

use super::Lowering;
use crate::generate::code::{Code, Kind, Label, Operation, Value};
use crate::tree::Controller;
use camwheel_vm::STATE_FIELD;
use camwheel_vm::instruction::Opcode;

/// Above this many bits, the state word says at which of its controller's waits an entity is, counted from 1.
pub const RESUME_SHIFT: i32 = 8;
/// The bits of the state word that hold the state.
pub const STATE_BITS: i32 = (1 << RESUME_SHIFT) - 1;

impl<'p> Lowering<'_, 'p> {
    /// A waiting entity's state word matches no state, so waits cost the others nothing. It reaches the `Resume` marker.
    pub fn controller(mut self, controller: &'p Controller) -> Code {
        self.states =
            controller.states.iter().map(|state| (self.code.label(), state.number)).collect();
        if let Some(before) = &controller.before {
            self.body(before);
        }
        self.code.origin.location = controller.location;
        self.choose_state(controller.states.iter().any(|state| self.waits(&state.body.block)));
        for (index, state) in controller.states.iter().enumerate() {
            self.code.origin.state = Some(index);
            self.code.mark(self.states[index].0);
            self.body(&state.body);
            self.code.jump(self.exit);
        }
        self.code.origin.state = None;
        self.code.origin.location = controller.location;
        self.code.mark(self.exit);
        self.exit = self.code.label();
        if let Some(after) = &controller.after {
            self.body(after);
        }
        self.finish(Opcode::End)
    }

    fn choose_state(&mut self, can_wait: bool) {
        let (word, unlisted) = (Value::Field(STATE_FIELD), self.code.label());
        let numbered = |&(label, number): &(Label, Option<u8>)| {
            number.map(|number| (number.into(), number.into(), label))
        };
        self.code.route(word, self.states.iter().filter_map(numbered).collect(), unlisted);
        self.code.mark(unlisted);
        let catch_all = self
            .states
            .iter()
            .find(|(_, number)| number.is_none())
            .map_or(self.exit, |&(label, _)| label);
        if can_wait {
            self.code
                .add(Opcode::IfLess, &[word, Value::Constant(1 << RESUME_SHIFT)])
                .to(catch_all);
            self.code.push(Operation::of(Kind::Resume, self.code.origin)).to(self.exit);
        } else {
            self.code.jump(catch_all);
        }
    }
}
