//! Looking names up in one program's symbols. Those of a snapshot may say anything, so every search is paid for.

use super::notes::{Group, Notes};
use super::values::Variable;
use camwheel_vm::image::{Symbol, SymbolClass, Symbols};
use core::cell::Cell;

/// The steps that checking a snapshot may take. One reads a symbol, a few slots or a few bytes of notes.
const MOST_STEPS: usize = 1 << 27;

/// What is left of those. When it runs out, every search finds nothing.
pub struct Work(Cell<Option<usize>>);

impl Work {
    pub fn new() -> Self {
        Self(Cell::new(Some(MOST_STEPS)))
    }

    /// False once there is none left.
    pub fn spend(&self, steps: usize) -> bool {
        self.0.update(|left| left?.checked_sub(steps));
        !self.is_exhausted()
    }

    pub fn is_exhausted(&self) -> bool {
        self.0.get().is_none()
    }

    /// Writing and reporting each repeat the check's searches, so they must never run out.
    pub fn renew(&self) {
        self.0.set(Some(usize::MAX));
    }
}

pub struct Layout<'a> {
    pub work: &'a Work,
    pub all: Symbols<'a>,
    by_class: [&'a [u8]; SymbolClass::ALL.len()],
}

pub const GLOBAL_CLASSES: [SymbolClass; 4] =
    [SymbolClass::Global, SymbolClass::Input, SymbolClass::Option, SymbolClass::Param];

/// A field of the entities of one controller, or of all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Field<'a> {
    pub symbol: Symbol<'a>,
    /// Without its controller's.
    pub name: &'a [u8],
}

impl<'a> Layout<'a> {
    /// `None` unless the bytes are whole symbols, in order of class, that an image could have.
    pub fn new(bytes: &'a [u8], work: &'a Work) -> Option<Self> {
        let (mut by_class, mut unread) = ([&[][..]; _], Symbols::new(bytes));
        for (class, part) in SymbolClass::ALL.iter().zip(&mut by_class) {
            let start = unread.as_bytes();
            let mut count = 0;
            while unread.clone().next().is_some_and(|symbol| symbol.class == *class) {
                (_, count) = (unread.next(), count + 1);
            }
            // No image has more, and each could be a line of the report.
            (count <= 1 << u16::BITS || *class == SymbolClass::OwnField).then_some(())?;
            *part = start.get(..start.len() - unread.as_bytes().len())?;
        }
        unread.as_bytes().is_empty().then_some(Self { work, all: Symbols::new(bytes), by_class })
    }

    pub fn symbols(
        &self,
        class: SymbolClass,
    ) -> impl Iterator<Item = Symbol<'a>> + Clone + use<'a> {
        let (bytes, work) = (self.by_class.get(class as usize).copied(), self.work);
        Symbols::new(bytes.unwrap_or_default())
            .take_while(move |symbol| work.spend(1 + symbol.name.len() / 64))
    }

    pub fn named(&self, class: SymbolClass, name: &[u8]) -> Option<Symbol<'a>> {
        self.symbols(class).find(|symbol| symbol.name == name)
    }

    pub fn name_at(&self, class: SymbolClass, index: u16) -> Option<&'a [u8]> {
        self.symbols(class).find(|symbol| symbol.index == index).map(|symbol| symbol.name)
    }

    pub fn globals(&self) -> impl Iterator<Item = Symbol<'a>> + Clone {
        GLOBAL_CLASSES.into_iter().flat_map(|class| self.symbols(class))
    }

    /// The kinds of a controller, rising.
    pub fn kinds(&self, controller: &[u8]) -> impl Iterator<Item = u16> {
        self.symbols(SymbolClass::Controller)
            .filter(move |symbol| symbol.name == controller)
            .map(|symbol| symbol.index)
    }

    pub fn notes(&self) -> Notes<'a> {
        let symbols = self.by_class.get(SymbolClass::Layout as usize).copied();
        Notes::new(Symbols::new(symbols.unwrap_or_default()), self.work)
    }

    pub fn common_fields(&self) -> impl Iterator<Item = Field<'a>> + use<'a> {
        self.symbols(SymbolClass::Field).map(|symbol| Field { symbol, name: symbol.name })
    }

    pub fn own_fields(&self, controller: Option<&[u8]>) -> impl Iterator<Item = Field<'a>> {
        controller.into_iter().flat_map(|controller| {
            let symbols = self.symbols(SymbolClass::OwnField);
            symbols.filter_map(move |symbol| {
                Some(Field { symbol, name: within(symbol.name, controller)? })
            })
        })
    }

    /// The field of a controller's entities that has this name, or this alias.
    fn field(&self, controller: Option<&[u8]>, name: &[u8]) -> Option<Field<'a>> {
        let declared = |name: &[u8]| {
            self.common_fields().chain(self.own_fields(controller)).find(|field| field.name == name)
        };
        declared(name).or_else(|| {
            self.aliases(controller)
                .filter(|&(alias, _)| alias == name)
                .find_map(|(_, field)| declared(field))
        })
    }

    /// What in `other` is a field of this program: the field with its name, or else with one of its aliases.
    pub fn counterpart(
        &self,
        (controller, field): (Option<&[u8]>, Field<'_>),
        other: &Layout<'a>,
        other_controller: Option<&[u8]>,
    ) -> Option<Field<'a>> {
        let aliases = self
            .aliases(controller)
            .filter(|&(_, meant)| meant == field.name)
            .map(|(alias, _)| alias);
        let mut names = [field.name].into_iter().chain(aliases.map(|alias| -> &[u8] { alias }));
        names.find_map(|name| other.field(other_controller, name))
    }

    /// Each alias with its field. One that is written `Controller.alias` holds only for that controller.
    fn aliases(&self, controller: Option<&[u8]>) -> impl Iterator<Item = (&'a [u8], &'a [u8])> {
        self.notes().before_controllers().filter(|line| line.tag == b'a').filter_map(
            move |mut line| {
                let (alias, field) = (line.next()?, line.next()?);
                Some((
                    controller.and_then(|controller| within(alias, controller)).unwrap_or(alias),
                    field,
                ))
            },
        )
    }

    /// A field or a global, with its enum or flag set.
    pub fn variable(&self, symbol: Symbol<'a>) -> Variable<'a> {
        let is_named = |word: &[u8]| match word.strip_prefix(b".") {
            Some(field) => symbol.class.is_field() && field == symbol.name,
            None => symbol.class.is_global() && word == symbol.name,
        };
        let group = self.notes().groups().find(|group: &Group<'a>| group.users().any(is_named));
        Variable::new(
            symbol.value_type,
            symbol.index.into(),
            symbol.first_bit,
            symbol.words,
            symbol.lengths(),
            group,
        )
    }
}

/// What follows `Controller.` in a name.
fn within<'n>(name: &'n [u8], controller: &[u8]) -> Option<&'n [u8]> {
    name.strip_prefix(controller)?.strip_prefix(b".")
}
