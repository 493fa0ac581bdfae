//! Who wrote a word.

use camwheel_runtime::{CodeIndex, Entity, Event, Observer, Ref, SymbolClass, World};
use camwheel_vm::{
    FIRST_GLOBAL, STATE_FIELD,
    instruction::{Instruction, Opcode, Operand, Place},
};

use super::{expression::Home, subject::Subject};
use crate::{
    error::Result,
    run::{Run, Storage},
};

/// Names whatever has run since an instruction began: that instruction, an intrinsic that it called, or the host.
pub fn writer(subject: &Subject<'_>, at: Option<CodeIndex>) -> String {
    match at.map(|at| (at, subject.instruction(at))) {
        Some((at, instruction)) if instruction.opcode() == Some(Opcode::Intrinsic) => {
            let mut symbols = subject.program.image().symbols();
            let called = symbols.find(|symbol| {
                symbol.class == SymbolClass::Intrinsic
                    && i32::from(symbol.index) == instruction.get(Operand::Intrinsic)
            });
            format!(
                "by the intrinsic `{}`, called at {}",
                called.map_or("", |symbol| symbol.name()),
                subject.place(at)
            )
        }
        Some((at, instruction)) if instruction.opcode() != Some(Opcode::End) => {
            format!("at {}", subject.place(at))
        }
        _ => "by the host, outside any controller".to_owned(),
    }
}

/// The word of the state that an instruction is about to write, even with the value that it has.
fn destination(instruction: Instruction, world: &World<'_>) -> Option<Home> {
    let home = |place: Place| match place {
        Place::Field(field) => Some(Home::Field(world.pool().slot_of(world.this())?, field.into())),
        Place::Register(register) => Some(
            register
                .checked_sub(FIRST_GLOBAL)
                .map_or(Home::Register(register.into()), |word| Home::Global(word.into())),
        ),
    };
    let value = |operand: Operand| home(instruction.place(operand)).map(|home| home.read(world));
    let plus = |operand: Operand, index: i32| {
        u16::try_from(instruction.get(operand).checked_add(index)?).ok()
    };
    let field = |index: i32| {
        Some(Home::Field(
            world.pool().slot_of(Ref::from_word(value(Operand::B)?))?,
            plus(Operand::Field, index)?,
        ))
    };
    let global = |index: i32| {
        plus(Operand::Address, index)?.checked_sub(FIRST_GLOBAL.into()).map(Home::Global)
    };
    match instruction.opcode()? {
        Opcode::Set => field(0),
        Opcode::SetElement => field(value(Operand::C)?),
        Opcode::Store => global(0),
        Opcode::StoreElement => global(value(Operand::B)?),
        Opcode::SetState => home(Place::Field(STATE_FIELD)),
        opcode => home(instruction.place(Operand::Out)).filter(|_| opcode.has(Operand::Out)),
    }
}

/// The last thing that happened to a word.
#[derive(Clone, Copy)]
pub struct Write {
    /// `written`, `spawned` or `released`.
    pub verb: &'static str,
    pub frame: u32,
    pub at: Option<CodeIndex>,
    pub before: i32,
}

/// Plays the plan again up to a [moment](super::position::Position::moment).
pub fn last_write(subject: &Subject<'_>, home: Home, moment: u64) -> Result<Option<Write>> {
    let mut storage = Storage::default();
    let mut run = Run::new(subject.plan, &mut storage)?;
    let value = home.read(run.world());
    let mut tracker = Tracker {
        subject,
        home,
        moments_left: moment,
        value,
        at: None,
        is_written: false,
        last: None,
    };
    while tracker.moments_left > 0 && run.ending().is_none() {
        run.advance(&mut tracker);
        // An instruction that faults writes nothing.
        tracker.is_written = false;
        tracker.pass_moment(run.world());
        tracker.at = None;
    }
    Ok(tracker.last)
}

struct Tracker<'a> {
    subject: &'a Subject<'a>,
    home: Home,
    moments_left: u64,
    value: i32,
    at: Option<CodeIndex>,
    /// Whether that instruction names the word as its destination.
    is_written: bool,
    last: Option<Write>,
}

impl Tracker<'_> {
    fn pass_moment(&mut self, world: &World<'_>) {
        let value = self.home.read(world);
        if std::mem::take(&mut self.is_written) || value != self.value {
            self.note("written", world, value);
        }
        self.moments_left = self.moments_left.saturating_sub(1);
    }

    fn note(&mut self, verb: &'static str, world: &World<'_>, value: i32) {
        if self.moments_left > 0 {
            self.last = Some(Write {
                verb,
                frame: world.frame(),
                at: self.at,
                before: std::mem::replace(&mut self.value, value),
            });
        }
    }

    fn is_in(&self, entity: Entity<'_>) -> bool {
        matches!(self.home, Home::Field(slot, _) if slot == entity.slot())
    }
}

impl Observer for Tracker<'_> {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        self.pass_moment(world);
        self.at = Some(at);
        self.is_written = destination(self.subject.instruction(at), world) == Some(self.home);
    }

    fn event(&mut self, world: &World<'_>, _: Event<'_>) {
        let is_written = std::mem::take(&mut self.is_written);
        self.pass_moment(world);
        self.is_written = is_written;
    }

    fn spawned(&mut self, world: &World<'_>, entity: Entity<'_>) {
        if self.is_in(entity) {
            self.note("spawned", world, self.home.read(world));
        }
    }

    fn releasing(&mut self, world: &World<'_>, entity: Entity<'_>) {
        if self.is_in(entity) {
            self.note("released", world, 0);
        }
    }
}
