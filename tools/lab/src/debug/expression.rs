//! The values that can be printed, watched and compared.

use camwheel_runtime::{
    CodeIndex, Entity, Event, Field, Fixed, Global, Ref, Slot, SymbolClass, ValueType, World,
};
use camwheel_vm::{KIND_FIELD, STATE_FIELD};

use super::subject::Subject;
use crate::{
    error::{Error, Result},
    program::{Scalar, Variable},
    suggestion,
};

/// Where a word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    Field(Slot, u16),
    Global(u16),
    Register(u16),
    /// Nowhere that can change.
    Known(i32),
}

impl Home {
    pub fn read(self, world: &World<'_>) -> i32 {
        match self {
            Self::Field(slot, field) => {
                world.pool().entity(Ref::new(slot, 0)).map_or(0, |entity| match field as u8 {
                    // The rest of that word says where the entity waits.
                    STATE_FIELD => entity.state().into(),
                    field => entity.get(Field::at(field)),
                })
            }
            Self::Global(word) => world.get(Global::at(word)),
            Self::Register(register) => world.register(register as u8),
            Self::Known(word) => word,
        }
    }

    fn plus(self, words: usize) -> Self {
        match self {
            Self::Field(slot, field) => Self::Field(slot, field + words as u16),
            Self::Global(word) => Self::Global(word + words as u16),
            Self::Register(register) => Self::Register(register + words as u16),
            Self::Known(_) => self,
        }
    }
}

/// A word or an array, with its type.
#[derive(Clone, Debug)]
pub struct Located {
    pub home: Home,
    pub value_type: ValueType,
    pub dimensions: Vec<usize>,
}

impl Located {
    fn word(home: Home, value_type: ValueType) -> Self {
        Self { home, value_type, dimensions: Vec::new() }
    }

    fn of(variable: &Variable<'_>, home: Home) -> Self {
        Self {
            home,
            value_type: variable.symbol.value_type,
            dimensions: variable.dimensions().to_vec(),
        }
    }

    fn element(&self, index: usize) -> Option<Self> {
        let (&length, inner) = self.dimensions.split_first()?;
        (index < length).then(|| Self {
            home: self.home.plus(index * inner.iter().product::<usize>()),
            dimensions: inner.to_vec(),
            ..*self
        })
    }

    pub fn show(&self, world: &World<'_>) -> String {
        let word = self.home.read(world);
        let is_stale = |entity: Ref| !entity.is_none() && !world.pool().is_alive(entity);
        match (self.dimensions.as_slice(), Scalar::within(world, self.value_type, word)) {
            ([], scalar) if self.value_type == ValueType::Ref && is_stale(Ref::from_word(word)) => {
                format!("{scalar} (released)")
            }
            ([], scalar) => scalar.to_string(),
            _ => format!(
                "[{}]",
                Vec::from_iter((0..).map_while(|index| Some(self.element(index)?.show(world))))
                    .join(", ")
            ),
        }
    }

    /// In 65536ths, so that any two can be compared. A ref is its slot.
    fn magnitude(&self, world: &World<'_>) -> i64 {
        let word = self.home.read(world);
        match self.value_type {
            ValueType::Fixed => word.into(),
            ValueType::U32 => i64::from(word.cast_unsigned()) << Fixed::FRAC_NBITS,
            ValueType::Ref => {
                world.pool().slot_of(Ref::from_word(word)).map_or(-1, |slot| i64::from(slot.0))
                    << Fixed::FRAC_NBITS
            }
            _ => i64::from(word) << Fixed::FRAC_NBITS,
        }
    }
}

/// What names mean at a moment.
#[derive(Clone, Copy)]
pub struct Scope<'s> {
    pub subject: &'s Subject<'s>,
    pub world: &'s World<'s>,
    /// The instruction, if bytecode is running.
    pub at: Option<CodeIndex>,
    pub event: Option<Event<'s>>,
}

type Comparison = (&'static str, fn(&i64, &i64) -> bool);
const COMPARISONS: [Comparison; 6] = [
    ("==", i64::eq),
    ("!=", i64::ne),
    ("<=", i64::le),
    (">=", i64::ge),
    ("<", i64::lt),
    (">", i64::gt),
];

fn sides(test: &str) -> (&str, Comparison, &str) {
    let split = COMPARISONS.into_iter().find_map(|comparison| {
        test.split_once(comparison.0).map(|(left, right)| (left, comparison, right))
    });
    split.unwrap_or_else(|| {
        test.trim()
            .strip_prefix('!')
            .map_or((test, COMPARISONS[1], "0"), |negated| (negated, COMPARISONS[0], "0"))
    })
}

fn literal(text: &str) -> Option<Located> {
    let types = [ValueType::I32, ValueType::U32, ValueType::Fixed, ValueType::Bool, ValueType::Ref];
    let scalar = types.into_iter().find_map(|value_type| Scalar::parse(value_type, text).ok())?;
    Some(Located::word(Home::Known(scalar.word), scalar.value_type))
}

impl<'s> Scope<'s> {
    pub fn holds(&self, condition: &str) -> Result<bool> {
        let mut holds = false;
        for alternative in condition.split("||") {
            let mut all_hold = !holds;
            for (left, (_, compare), right) in alternative.split("&&").map(sides) {
                all_hold = all_hold
                    && compare(
                        &self.locate(left)?.magnitude(self.world),
                        &self.locate(right)?.magnitude(self.world),
                    );
            }
            holds |= all_hold;
        }
        Ok(holds)
    }

    /// Refuses a condition with a name that means nothing anywhere in the program.
    pub fn vet(&self, condition: &str) -> Result {
        let operands = condition
            .split("||")
            .flat_map(|all| all.split("&&"))
            .map(sides)
            .flat_map(|(left, _, right)| [left, right]);
        let names = operands
            .filter(|operand| self.locate(operand).is_err())
            .flat_map(|operand| operand.split('.'));
        for name in names.map(|name| name.split('[').next().unwrap_or_default().trim()) {
            if literal(name).is_none()
                && self.subject.field(name).is_none()
                && !self.names().any(|known| known == name)
            {
                return Err(self.unknown(name));
            }
        }
        Ok(())
    }

    pub fn locate(&self, text: &str) -> Result<Located> {
        let text = text.trim();
        if let Some(constant) = literal(text).or_else(|| self.constant(text)) {
            return Ok(constant);
        }
        let mut located: Option<Located> = None;
        for step in text.split('.') {
            let mut parts = step.split('[');
            let name = parts.next().unwrap_or_default().trim();
            let mut found = match &located {
                None => self.first(name)?,
                Some(owner) => self.field(self.entity(owner)?, name)?,
            };
            for index in parts {
                let index = self
                    .locate(
                        index
                            .strip_suffix(']')
                            .ok_or_else(|| Error::unable("an index needs its `]`"))?,
                    )?
                    .home
                    .read(self.world);
                found = found.element(index as usize).ok_or_else(|| {
                    Error::unable(format_args!("`{name}` has no element {index}"))
                })?;
            }
            located = Some(found);
        }
        located.ok_or_else(|| self.unknown(text))
    }

    /// The slot that a ref or a plain number stands for.
    pub fn entity(&self, owner: &Located) -> Result<Entity<'s>> {
        let entity = match (owner.value_type, owner.home) {
            (ValueType::Ref, home) if owner.dimensions.is_empty() => {
                Ref::from_word(home.read(self.world))
            }
            (ValueType::I32, Home::Known(slot)) => {
                let slots = self.world.pool().capacity();
                let slot = u16::try_from(slot).ok().filter(|&slot| slot < slots);
                Ref::new(
                    Slot(slot.ok_or_else(|| {
                        Error::unable(format_args!("the slots are 0 to {}", slots - 1))
                    })?),
                    0,
                )
            }
            _ => return Err(Error::unable("only a slot's number or a ref has fields")),
        };
        self.world.pool().entity(entity).map_err(Error::unable)
    }

    pub fn field(&self, entity: Entity<'_>, name: &str) -> Result<Located> {
        let built_in = |field: u8, value_type| {
            Located::word(Home::Field(entity.slot(), field.into()), value_type)
        };
        match (name, self.subject.field(name)) {
            ("kind", _) => Ok(built_in(KIND_FIELD, ValueType::U16)),
            ("state", _) => Ok(built_in(STATE_FIELD, ValueType::U8)),
            (_, Some(field)) => {
                Ok(Located::of(field, Home::Field(entity.slot(), field.symbol.index)))
            }
            ("slot", None) => {
                Ok(Located::word(Home::Known(entity.slot().0.into()), ValueType::U16))
            }
            _ => Err(self.unknown(name)),
        }
    }

    fn first(&self, name: &str) -> Result<Located> {
        if let Some(local) =
            self.at.and_then(|at| self.subject.locals_at(at).find(|local| local.name == name))
        {
            let dimensions = local.dimensions.iter().map(|&length| length as usize).collect();
            return Ok(Located {
                home: Home::Register(local.register.into()),
                value_type: local.value_type,
                dimensions,
            });
        }
        let global = self.subject.globals.iter().find(|global| global.symbol.name() == name);
        let global = global.map(|global| Located::of(global, Home::Global(global.symbol.index)));
        if let Some(found) = self.parameter(name).or(global).or_else(|| literal(name)) {
            return Ok(found);
        }
        let this = Some(self.world.this()).filter(|this| self.at.is_some() && !this.is_none());
        let is_field =
            ["self", "slot", "kind", "state"].contains(&name) || self.subject.field(name).is_some();
        match (name, this) {
            ("frame", _) => {
                Ok(Located::word(Home::Known(self.world.frame().cast_signed()), ValueType::U32))
            }
            ("self", Some(this)) => Ok(Located::word(Home::Known(this.to_word()), ValueType::Ref)),
            (_, Some(this)) if is_field => {
                self.field(self.world.pool().entity(this).map_err(Error::unable)?, name)
            }
            _ if is_field => {
                Err(Error::unable("there is no `self` here; name a slot, as in `3.state`"))
            }
            _ if self.names().any(|known| known == name) => {
                Err(Error::unable(format_args!("`{name}` is not in scope here")))
            }
            _ => Err(self.unknown(name)),
        }
    }

    fn parameter(&self, name: &str) -> Option<Located> {
        let event = self.event?;
        let mut parameters = self
            .subject
            .legend
            .events
            .get(usize::from(event.id.0))?
            .parameters
            .iter()
            .zip(event.arguments);
        parameters
            .find(|((known, _), _)| *known == name)
            .map(|(&(_, value_type), &word)| Located::word(Home::Known(word), value_type))
    }

    /// A controller's kind, or a state's number.
    fn constant(&self, name: &str) -> Option<Located> {
        let mut symbols = self.subject.program.image().symbols();
        let kind = symbols
            .find(|symbol| symbol.class == SymbolClass::Controller && symbol.name() == name)
            .map(|symbol| symbol.index);
        let number =
            kind.or_else(|| self.subject.states_named(name).next()?.number.map(u16::from))?;
        Some(Located::word(Home::Known(number.into()), ValueType::U16))
    }

    fn names(&self) -> impl Iterator<Item = &str> + Clone {
        let Subject { legend, globals, locals, .. } = self.subject;
        let variables = legend.fields.iter().chain(globals).map(|variable| variable.symbol.name());
        let parameters =
            legend.events.iter().flat_map(|event| &event.parameters).map(|(name, _)| *name);
        variables
            .chain(locals.iter().map(|local| local.name.as_str()))
            .chain(parameters)
            .chain(["self", "slot", "kind", "state", "frame"])
    }

    fn unknown(&self, name: &str) -> Error {
        let hint = suggestion::hint(name, self.names())
            .map(|hint| format!("; {hint}"))
            .unwrap_or_default();
        Error::unable(format_args!("nothing is called `{name}`{hint}"))
    }
}
