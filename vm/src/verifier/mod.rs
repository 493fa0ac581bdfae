//! Turns untrusted bytes into a [`Program`], without a heap.

mod cost;
mod error;
mod form;
mod operands;
mod pools;

pub use cost::{KnownCosts, MAX_LOOP_DEPTH, measure};
pub use error::{Flaw, LoadError};

use crate::image::{
    Checksum, CostRecord, Entry, Home, Image, Label, Occasion, PoolSize, PoolTable, Routine, Shape,
    Symbol, SymbolClass, position_of, record_at,
};
use crate::instruction::{Encoded, Instruction};
use crate::{CodeIndex, FIRST_FIELD, FIRST_FREE_REGISTER, FIRST_GLOBAL, MessageId, WINDOW_WORDS};
use operands::Extents;

/// The most instructions that a program has, since a [`CodeIndex`] is 16 bits.
pub const MAX_INSTRUCTIONS: usize = u16::MAX as usize;

/// The most that an embedder will let a program take. Time inside intrinsics is not counted.
///
/// It may gain fields, so end a literal with `..Budget::UNLIMITED`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// Instructions in one entity's update.
    pub update_instructions: u32,
    /// Intrinsic calls in one entity's update.
    pub update_intrinsic_calls: u32,
    /// Instructions in `start`, or in one call of an export.
    pub call_instructions: u32,
    /// Instructions in a frame with every slot live, invariants included.
    pub frame_instructions: u64,
}

impl Budget {
    /// Admits every program that verifies.
    pub const UNLIMITED: Self = Self {
        update_instructions: u32::MAX,
        update_intrinsic_calls: u32::MAX,
        call_instructions: u32::MAX,
        frame_instructions: u64::MAX,
    };
}

/// A verified image. Of its code the interpreter may assume that:
///
/// - every opcode is known, and every operand names something that exists;
/// - no instruction writes a control register, but for the calls and loops that own them;
/// - no instruction names an entity's pool word;
/// - a run from any entry ends, within its routine's stated cost.
#[derive(Clone, Copy, Debug)]
pub struct Program<'a> {
    image: Image<'a>,
    fingerprint: Checksum,
    frame_instructions: u64,
    /// `None` unless it [has data](Self::has_data). A flag of its own would bring a bytewise `memcpy` into firmware.
    supplied: Option<&'a [&'a [u8]]>,
}

impl<'a> Program<'a> {
    /// Verifies an image in place, and refuses it if it could exceed `budget`.
    pub fn load(bytes: &'a [u8], budget: &Budget) -> Result<Self, LoadError> {
        let (image, fingerprint) = Image::parse_with_fingerprint(bytes)?;
        if !has_sound_shape(&image) {
            return Err(LoadError::BadShape);
        }
        // Before the image is lent out, while the optimiser can still see that a constant one has no table.
        let table = image.shape.totals.has_table().then(|| image.pool_table());
        let (extents, has_data) = check_symbols(&image)?;
        check_operands(image.code, &extents)?;
        check_routines(&image)?;
        let frame_instructions = check_entries(&image, table, &extents, budget)?;
        Ok(Self { image, fingerprint, frame_instructions, supplied: has_data.then_some(&[]) })
    }

    /// The same program, with the bytes of each `data` that its image does not hold, in the order declared.
    /// They are read where they lie. An engine refuses a program that lacks any.
    #[must_use]
    pub const fn with_data(self, supplied: &'a [&'a [u8]]) -> Self {
        if supplied.is_empty() && !self.has_data() {
            self
        } else {
            Self { supplied: Some(supplied), ..self }
        }
    }

    /// Whether it declares any `data`, or has been given some.
    #[inline]
    #[doc(hidden)]
    pub const fn has_data(&self) -> bool {
        self.supplied.is_some()
    }

    /// The bytes that have been supplied.
    #[inline]
    #[doc(hidden)]
    pub const fn supplied(&self) -> &'a [&'a [u8]] {
        if let Some(supplied) = self.supplied { supplied } else { &[] }
    }

    /// The same program, running a copy of its code that has probes. `None` if the copy differs in anything else. To
    /// an interpreter that does not look for probes, they are faults.
    #[doc(hidden)]
    pub fn with_probes(self, code: &'a [Encoded]) -> Option<Self> {
        let plain = code.iter().map(|&encoded| Instruction(encoded).without_probes().0);
        let is_same = plain.eq(self.image.code.iter().copied());
        is_same.then_some(Self { image: Image { code, ..self.image }, ..self })
    }

    /// For the text that `verified_program` generates, which holds the bytes that it verified and what it found of them.
    /// With any others a run may go wrong or never end, though it does not panic.
    #[doc(hidden)]
    pub const fn assume_verified(
        bytes: &'a [u8],
        fingerprint: u32,
        frame_instructions: u64,
        has_data: bool,
    ) -> Option<Self> {
        match Image::parse_unchecked(bytes) {
            Some(image) if has_sound_shape(&image) => Some(Self {
                image,
                fingerprint: Checksum(fingerprint),
                frame_instructions,
                supplied: if has_data { Some(&[]) } else { None },
            }),
            _ => None,
        }
    }

    /// Its sections.
    #[inline]
    #[doc(hidden)]
    pub const fn image(&self) -> &Image<'a> {
        &self.image
    }

    /// What identifies it: the checksum that its image would have without debug data. It was worked out on loading.
    #[inline]
    pub const fn fingerprint(&self) -> Checksum {
        self.fingerprint
    }

    /// The sizes of its state.
    pub const fn shape(&self) -> Shape {
        self.image.shape
    }

    /// The names of its fields, globals, events, functions and controllers.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'a>> + use<'a> {
        self.image.symbols()
    }

    /// Its pools, in the order of their updates and of their slots. There is at least one.
    pub fn pools(&self) -> impl Iterator<Item = PoolSize> + use<'a> {
        let later = self.image.pool_table().pools.iter().skip(1).map(PoolSize::decode);
        core::iter::once(self.image.shape.first_pool()).chain(later)
    }

    /// The pool in which a kind is spawned, and its controller's `max`.
    pub fn home_of(&self, kind: u16) -> Home {
        self.image.pool_table().home_of(kind)
    }

    /// The most instructions in a frame: in each pool its costliest controllers, as often as each can have a turn;
    /// then the invariants.
    pub const fn frame_instructions(&self) -> u64 {
        self.frame_instructions
    }

    /// The registers that no instruction reads or writes: those between the named ones and the lowest link.
    #[doc(hidden)]
    pub fn idle_registers(&self) -> core::ops::Range<usize> {
        let links = self.image.routines().map(|routine| routine.link);
        self.image.shape.registers.into()..links.fold(FIRST_GLOBAL, u8::min).into()
    }

    /// The entry for one occasion and key.
    #[doc(hidden)]
    pub fn entry(&self, occasion: Occasion, key: u16) -> Option<EntryPoint<'a>> {
        self.entry_points(occasion, key)
            .next()
            .filter(|&(found, _)| found == key)
            .map(|(_, entry)| entry)
    }

    /// The entries of one occasion from `key` on, with their keys.
    #[doc(hidden)]
    pub fn entry_points(
        &self,
        occasion: Occasion,
        key: u16,
    ) -> impl Iterator<Item = (u16, EntryPoint<'a>)> + use<'a> {
        let code = self.image.code;
        let from = move |start: CodeIndex| code.get(start.0.into()..).unwrap_or_default();
        self.image.entries_from(occasion, key).map(move |at| (at.key, EntryPoint(from(at.start))))
    }

    /// The text of an assertion, an outcome or an invariant's name.
    pub fn message(&self, id: MessageId) -> Option<&'a str> {
        self.message_symbol(id).map(|symbol| symbol.name())
    }

    /// If the invariant of this name is a goal, the frames that it allows.
    pub fn goal_frames(&self, name: MessageId) -> Option<u32> {
        self.message_symbol(name)?.goal_frames()
    }

    fn message_symbol(&self, id: MessageId) -> Option<Symbol<'a>> {
        self.symbols().find(|symbol| symbol.class == SymbolClass::Message && symbol.index == id.0)
    }
}

/// Where the interpreter may begin, in the program that gave it: the code from there to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EntryPoint<'a>(pub(crate) &'a [Encoded]);

impl EntryPoint<'_> {
    /// Runs nothing.
    pub const NOWHERE: Self = Self(&[]);

    /// Whether the two are one place.
    #[inline]
    pub const fn is(self, other: Self) -> bool {
        self.0.len() == other.0.len()
    }

    /// The first instruction of its routine.
    pub const fn start(self, program: &Program<'_>) -> CodeIndex {
        CodeIndex(program.image.code.len().wrapping_sub(self.0.len()) as u16)
    }
}

const fn has_sound_shape(image: &Image<'_>) -> bool {
    let shape = image.shape;
    shape.capacity > 0
        && (FIRST_FIELD as u16 <= shape.slot_words && shape.slot_words as usize <= WINDOW_WORDS)
        && (FIRST_FREE_REGISTER <= shape.registers && shape.registers < FIRST_GLOBAL)
        && shape.lists < FIRST_GLOBAL - shape.registers
        && image.initial_globals.len() <= shape.global_words as usize
        && image.code.len() <= MAX_INSTRUCTIONS
}

/// It also says whether there is a `data`, whose class comes last.
fn check_symbols(image: &Image<'_>) -> Result<(Extents, bool), LoadError> {
    let mut extents = Extents {
        shape: image.shape,
        table_words: image.tables.len(),
        events: 0,
        intrinsics: 0,
        messages: 0,
    };
    let mut symbols = image.symbols();
    // The least class and bit that the next symbol may have.
    let mut least = (SymbolClass::Field, 0);
    for symbol in &mut symbols {
        let (index, words) = (u32::from(symbol.index), symbol.words_spanned());
        let numbered = |count: &mut u32| core::mem::replace(count, index + 1) == index;
        let in_range = match symbol.class {
            SymbolClass::Field | SymbolClass::OwnField => {
                index >= FIRST_FIELD.into() && extents.has_fields(index, words)
            }
            SymbolClass::Event => numbered(&mut extents.events),
            SymbolClass::Intrinsic => numbered(&mut extents.intrinsics),
            SymbolClass::Message => numbered(&mut extents.messages),
            class => !class.is_global() || index + words <= image.shape.global_words.into(),
        };
        let is_variable = symbol.class.is_field() || symbol.class.is_global();
        let (skipped, width) = match symbol.first_bit {
            Some(bit) => (u32::from(bit), u32::from(symbol.value_type.bits())),
            None => (0, u32::BITS),
        };
        let is_aligned = skipped & !(u32::BITS - width) == 0
            && (symbol.first_bit.is_none() || symbol.class.is_field());
        let first = index * u32::BITS + skipped;
        if !in_range
            || !is_aligned
            || is_variable != (symbol.words > 0)
            || (symbol.class, first) < least
        {
            return Err(LoadError::BadSymbol);
        }
        // The fields of different controllers share words.
        let values = if symbol.class == SymbolClass::OwnField { 0 } else { symbol.words.max(1) };
        least = (symbol.class, first + u32::from(values) * width);
    }
    const _: () = assert!(matches!(SymbolClass::ALL.last(), Some(SymbolClass::Data)));
    let has_data = least.0 == SymbolClass::Data;
    if symbols.unread.is_empty() { Ok((extents, has_data)) } else { Err(LoadError::BadSymbol) }
}

// Kept apart from `load`, so that its loop has the machine's registers to itself.
#[cfg_attr(ample_flash, inline(never))]
fn check_operands(code: &[Encoded], extents: &Extents) -> Result<(), LoadError> {
    code.iter().enumerate().try_for_each(|(at, encoded)| {
        let checked = extents.check(encoded);
        checked.map_err(|flaw| LoadError::BadCode(CodeIndex(at as u16), flaw))
    })
}

/// The image's own labels, each of which must be just what the pass finds.
struct Claims<'a> {
    image: &'a Image<'a>,
    unchecked: &'a [CostRecord],
}

impl KnownCosts for Claims<'_> {
    fn label(&self, at: CodeIndex) -> Option<Label> {
        // Most jumps go to the next label. Labels are at different instructions, so a short jump passes few.
        let checked = self.image.labels.get(self.unchecked.len()..)?;
        let next = checked.first()?;
        Some(Label::decode(match at.0.checked_sub(position_of(next).0)? {
            0 => next,
            distance => record_at(checked.get(..=distance.into()).unwrap_or(checked), at)?,
        }))
    }

    fn routine(&self, start: CodeIndex) -> Option<Routine> {
        self.image.routine(start)
    }

    fn settle(&mut self, found: Label) -> bool {
        match self.unchecked.split_last() {
            Some((claim, earlier)) if position_of(claim) == found.at => {
                self.unchecked = earlier;
                Label::decode(claim) == found
            }
            _ => true,
        }
    }
}

/// Goes backward, so that using up every label also proves that they are in order.
fn check_routines(image: &Image<'_>) -> Result<(), LoadError> {
    let mut claims = Claims { image, unchecked: image.labels };
    let mut code = image.code;
    for record in image.routines.iter().rev() {
        let routine = Routine::decode(record);
        let before = code.get(..routine.start.0.into()).filter(|before| before.len() < code.len());
        let before = before
            .filter(|_| (image.shape.registers..FIRST_GLOBAL).contains(&routine.link))
            .filter(|_| Routine::is_canonical(record))
            .ok_or(LoadError::BadRoutines)?;
        let cost = measure(code, image.tables, routine, image.shape, &mut claims)
            .map_err(|(at, flaw)| LoadError::BadCode(at, flaw))?;
        if cost != routine.cost {
            return Err(LoadError::BadCode(routine.start, Flaw::WrongClaim));
        }
        code = before;
    }
    if code.is_empty() && claims.unchecked.is_empty() {
        Ok(())
    } else {
        Err(LoadError::BadRoutines)
    }
}

/// Gives the most instructions in a frame.
fn check_entries(
    image: &Image<'_>,
    table: Option<PoolTable<'_>>,
    extents: &Extents,
    budget: &Budget,
) -> Result<u64, LoadError> {
    let (mut costliest_update, mut invariants, mut previous) = (0, 0, None);
    let mut kinds = table.map_or(&[][..], |table| table.kinds).iter();
    for record in image.entries {
        let entry = Entry::decode(record)
            .filter(|entry| previous < Some((entry.occasion, entry.key)))
            .filter(|entry| match entry.occasion {
                Occasion::Start => entry.key == 0,
                Occasion::Invariant | Occasion::Quirk => u32::from(entry.key) < extents.messages,
                Occasion::Controller | Occasion::Export => true,
            })
            .ok_or(LoadError::BadEntry)?;
        let cost = image
            .routine(entry.start)
            .filter(|routine| !routine.is_function)
            .ok_or(LoadError::BadEntry)?
            .cost;
        previous = Some((entry.occasion, entry.key));
        let affordable = match entry.occasion {
            Occasion::Controller => {
                if let Some(table) = &table {
                    pools::check_kind(table, kinds.next(), entry.key, cost)?;
                }
                costliest_update = cost.instructions.max(costliest_update);
                cost.instructions <= budget.update_instructions
                    && cost.intrinsic_calls <= budget.update_intrinsic_calls
            }
            Occasion::Invariant | Occasion::Quirk => {
                invariants += u64::from(cost.instructions);
                true
            }
            Occasion::Start | Occasion::Export => cost.instructions <= budget.call_instructions,
        };
        if !affordable {
            return Err(LoadError::OverBudget(entry));
        }
    }
    let pass = match table {
        Some(_) if kinds.next().is_some() => return Err(LoadError::BadPools),
        Some(table) if !table.pools.is_empty() => {
            pools::pass_instructions(&table, image.shape.schedule)?
        }
        _ => u64::from(costliest_update) * u64::from(image.shape.most_turns()),
    };
    let frame = pass + invariants;
    if frame <= budget.frame_instructions {
        Ok(frame)
    } else {
        Err(LoadError::FrameOverBudget(frame))
    }
}
