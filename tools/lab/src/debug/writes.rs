//! Who wrote a word.

use camwheel_runtime::{CodeIndex, Entity, Event, Observer, Ref, SymbolClass, World};
use camwheel_vm::{
    FIRST_GLOBAL,
    instruction::{Destination, Effect, Instruction, Opcode, Operand, Place},
};

use super::{Change, Value, Write, Writer, home::Home, subject::Subject};
use crate::{
    error::Result,
    run::{Run, Storage},
};

/// Whatever has run since an instruction began: that instruction, an intrinsic that it called, or the host.
pub fn writer(subject: &Subject<'_>, at: Option<CodeIndex>) -> Writer {
    let Some(at) = at else { return Writer::Host };
    let instruction = subject.instruction(at);
    match instruction.opcode() {
        Some(opcode) if opcode.may(Effect::CallsHost) => {
            let called = subject.program.image().symbols().find(|symbol| {
                symbol.class == SymbolClass::Intrinsic
                    && i32::from(symbol.index) == instruction.get(Operand::Intrinsic)
            });
            Writer::Intrinsic(
                called.map_or("", |symbol| symbol.name()).to_owned(),
                subject.site(at),
            )
        }
        Some(Opcode::End) => Writer::Host,
        _ => Writer::Code(subject.site(at)),
    }
}

/// The word that an instruction is about to write, even with the value that it has. It is never a packed value, since
/// nothing tells which of its word's values is meant.
fn destination(instruction: Instruction, world: &World<'_>) -> Option<Home> {
    let addressed = |address: u16| {
        address.checked_sub(FIRST_GLOBAL.into()).map_or(Home::Register(address), Home::Global)
    };
    let home = |place: Place| match place {
        Place::Field(field) => Some(Home::Field(world.pool().slot_of(world.this())?, field.into())),
        Place::Register(register) => Some(addressed(register.into())),
    };
    let value = |place: Place| home(place).map(|home| home.read(world));
    let element = |first: u16, index: Option<Place>| {
        first.checked_add(index.map_or(Some(0), value)?.try_into().ok()?)
    };
    match instruction.destination()? {
        Destination::Place(place) => home(place),
        Destination::Address { address, index } => element(address, index).map(addressed),
        Destination::Field { entity, field, index } => {
            let slot = world.pool().slot_of(Ref::from_word(value(entity)?))?;
            Some(Home::Field(slot, element(field, index)?))
        }
    }
}

#[derive(Clone, Copy)]
enum Happening {
    /// Over this word.
    Written(i32),
    Spawned,
    Released,
}

/// Plays the plan again up to a [moment](super::position::Position::moment). `typed` gives a word the home's type.
pub fn last_write(
    subject: &Subject<'_>,
    home: Home,
    moment: u64,
    typed: impl Fn(i32) -> Value,
) -> Result<Option<Write>> {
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
    Ok(tracker.last.map(|(happening, frame, at)| {
        let change = match happening {
            Happening::Written(before) => Change::Overwritten(typed(before)),
            Happening::Spawned => Change::Spawned,
            Happening::Released => Change::Released,
        };
        Write { change, frame, by: writer(subject, at) }
    }))
}

struct Tracker<'a> {
    subject: &'a Subject<'a>,
    home: Home,
    moments_left: u64,
    value: i32,
    at: Option<CodeIndex>,
    /// Whether that instruction names the word as its destination.
    is_written: bool,
    /// What last happened to it, in which frame, and at which instruction.
    last: Option<(Happening, u32, Option<CodeIndex>)>,
}

impl Tracker<'_> {
    fn pass_moment(&mut self, world: &World<'_>) {
        let value = self.home.read(world);
        if std::mem::take(&mut self.is_written) || value != self.value {
            self.note(Happening::Written(self.value), world, value);
        }
        self.moments_left = self.moments_left.saturating_sub(1);
    }

    fn note(&mut self, happening: Happening, world: &World<'_>, value: i32) {
        if self.moments_left > 0 {
            self.last = Some((happening, world.frame(), self.at));
            self.value = value;
        }
    }

    fn is_in(&self, entity: Entity<'_>) -> bool {
        self.home.slot() == Some(entity.slot())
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
            self.note(Happening::Spawned, world, self.home.read(world));
        }
    }

    fn releasing(&mut self, world: &World<'_>, entity: Entity<'_>) {
        if self.is_in(entity) {
            self.note(Happening::Released, world, 0);
        }
    }
}
