//! A game for any image, and an observer that writes down all that it hears.

use camwheel_runtime::{
    Context, Entity, Event, Fault, Field, Game, Interface, IntrinsicId, Observer, Program, Quirk,
    Ref, Symbol, SymbolClass, World,
};
use camwheel_vm::FIRST_FIELD;

/// Provides whatever intrinsics a program asks for. By turns they do everything that an intrinsic can.
pub struct Meddler {
    symbols: &'static [Symbol<'static>],
    has_fields: bool,
}

impl Meddler {
    pub fn of(program: &Program<'static>) -> Self {
        let symbols = || program.image().symbols();
        let intrinsics = symbols().filter(|symbol| symbol.class == SymbolClass::Intrinsic);
        Self {
            symbols: Vec::from_iter(intrinsics).leak(),
            has_fields: program.shape().slot_words > u16::from(FIRST_FIELD),
        }
    }
}

impl Game for Meddler {
    fn interface(&self) -> Interface<'static> {
        Interface(self.symbols)
    }

    fn call(&mut self, id: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        let intrinsic = self.symbols.iter().find(|it| it.index == id.0).unwrap();
        let parameters = intrinsic.parameters().count();
        let arguments = (0..parameters).map(|index| context.argument::<i32>(index));
        let digest = arguments.fold(context.world().random(1 << 20)?, |digest, word| {
            digest.wrapping_mul(31).wrapping_add(word)
        });
        match (context.world().random(60)?, context.this()) {
            (0, _) => return Err(Fault::host("the host refuses")),
            (1..4, Ok(this)) => _ = context.release(this.id()),
            (4..8, Ok(this)) => this.set_state(digest as u8 & 1),
            (8..20, Ok(this)) if self.has_fields => this.set(Field::at(FIRST_FIELD), digest & 1),
            (20..24, _) => _ = context.spawn(digest as u16 & 3),
            _ => {}
        }
        (0..4).for_each(|index| context.set_result(index, digest >> index & 1));
        Ok(())
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Heard {
    Event(u16, Vec<i32>, Ref),
    Spawned(Ref, Ref),
    Releasing(Ref, Ref),
    Updating(Ref),
    Updated(Ref, u16),
    Quirk(Quirk),
}

#[derive(Default)]
pub struct Log(pub Vec<Heard>);

impl Observer for Log {
    fn event(&mut self, world: &World<'_>, event: Event<'_>) {
        self.0.push(Heard::Event(event.id.0, event.arguments.to_vec(), world.this()));
    }

    fn spawned(&mut self, world: &World<'_>, entity: Entity<'_>) {
        self.0.push(Heard::Spawned(entity.id(), world.this()));
    }

    fn releasing(&mut self, world: &World<'_>, entity: Entity<'_>) {
        self.0.push(Heard::Releasing(entity.id(), world.this()));
    }

    fn updating(&mut self, _: &World<'_>, entity: Entity<'_>) {
        self.0.push(Heard::Updating(entity.id()));
    }

    fn updated(&mut self, _: &World<'_>, entity: Entity<'_>, position: u16) {
        self.0.push(Heard::Updated(entity.id(), position));
    }

    fn quirk(&mut self, _: &World<'_>, quirk: Quirk) {
        self.0.push(Heard::Quirk(quirk));
    }
}
