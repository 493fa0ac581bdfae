//! Where a program has each thing that its host knows, when the two were built from different interfaces.
//!
//! A program that has everything in the host's places needs no table. Any other keeps its own layout, and so its hashes,
//! and the host reaches it through a table that is filled once, by name. The table is scratch, not state. It lies in
//! registers that the program never uses or, if those are too few, after the state.
//!
//! After a [`Header`] come entries of 16 bits, each a position plus one, or 0 for nothing:
//!
//! - one for each of the host's symbols, in order, with the program's position. An array has a second, for its length.
//!   A field's position is its word and, above that byte, its first bit plus one if it is packed. A controller's is a kind.
//! - one for each of the program's events, then each of its intrinsics, with the host's number.

use crate::{Interface, World};
use camwheel_vm::image::{Symbol, SymbolClass};
use camwheel_vm::{EventId, ExportId, IntrinsicId, Program, WINDOW_WORDS};
use core::cell::Cell;
use core::ops::Range;

/// A field, global, event or export of a host's interface. Generated bindings have them all, in `Declared`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link(u32);

impl Link {
    /// The one whose entry in the table has this number.
    #[doc(hidden)]
    pub const fn at(entry: u32) -> Self {
        Self(entry)
    }

    /// Whether the running program has it too.
    #[inline]
    pub fn is_in(self, world: &World<'_>) -> bool {
        LinkTable::of(world).is_none_or(|table| table.position(self).is_some())
    }
}

/// Each symbol with its link. The generator of bindings counts in the same way.
pub(crate) fn numbered<'a>(
    symbols: &'a [Symbol<'a>],
) -> impl Iterator<Item = (Link, &'a Symbol<'a>)> {
    symbols.iter().scan(0, |next, symbol| {
        Some((Link(core::mem::replace(next, *next + entries_of(symbol))), symbol))
    })
}

fn entries_of(symbol: &Symbol<'_>) -> u32 {
    1 + u32::from(symbol.words > 1)
}

/// Marks the path of a program that has a table, so that the other path is the straight one. The path is still inlined:
/// a call there, even one never made, costs Serious Sam's intrinsics 8% on the GBA.
#[cold]
#[inline(always)]
pub(crate) fn rarely() {}

/// The first words of a table.
#[derive(Clone, Copy)]
enum Header {
    /// Where the table is, counted from the first register.
    Start,
    /// The first entry of the host's exports.
    Exports,
    /// The first entry of the program's events, and so the end of the host's symbols.
    Events,
    /// The first entry of the program's intrinsics.
    Intrinsics,
}

const HEADER_WORDS: usize = Header::Intrinsics as usize + 1;
/// The fields of every entity come first. The generator of bindings allows them as many entries as an entity has words.
const HEAD_WORDS: usize = HEADER_WORDS + WINDOW_WORDS / 2;

/// The most words that a table takes: two entries for a symbol, or one and another for the program's namesake. Events
/// that a program declares ahead of its interface's take an entry each too, for which the head's words leave room.
pub(crate) const fn most_words(symbols: usize) -> usize {
    HEAD_WORDS + symbols
}

/// The start of a table, as far as any field's entry can be. It may run over what follows a shorter table.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Head<'a>(&'a [Cell<i32>; HEAD_WORDS]);

impl Head<'_> {
    /// The program's word for a field.
    #[inline(always)]
    pub fn field(self, link: Link) -> Option<u8> {
        LinkTable(self.0).position(link).map(|word| word as u8)
    }

    /// The program's words for an array field of which the host has `length`.
    #[inline]
    pub fn words(self, link: Link, length: u16) -> Range<usize> {
        LinkTable(self.0).words(link, length)
    }
}

/// A whole table, and whatever follows it.
#[derive(Clone, Copy)]
pub(crate) struct LinkTable<'a>(&'a [Cell<i32>]);

impl<'a> From<Head<'a>> for LinkTable<'a> {
    #[inline(always)]
    fn from(head: Head<'a>) -> Self {
        Self(head.0)
    }
}

impl<'a> LinkTable<'a> {
    /// A world's table, if it needs one.
    #[inline(always)]
    pub fn of(world: &World<'a>) -> Option<Self> {
        let start = LinkTable(world.pool().links?.0).header(Header::Start);
        rarely();
        Some(Self(world.addresses.get(start..).unwrap_or_default()))
    }

    /// The program's words for a variable of which the host has `length`. Empty if it has none.
    #[inline]
    pub fn words(self, link: Link, length: u16) -> Range<usize> {
        let Some(first) = self.position(link).map(usize::from) else { return 0..0 };
        let length = if length > 1 { self.entry(link.0 as usize + 1).unwrap_or(0) } else { length };
        first..first + usize::from(length)
    }

    /// The program's first word, first bit and number of values, for a field that it may have packed.
    #[inline]
    pub fn field(self, link: Link, length: u16) -> (u8, Option<u8>, u16) {
        let Range { start, end } = self.words(link, length);
        let [word, packing] = (start as u16).to_le_bytes();
        (word, packing.checked_sub(1), (end - start) as u16)
    }

    /// The program's first word for a variable, or its number for anything else.
    #[inline(always)]
    pub fn position(self, link: Link) -> Option<u16> {
        self.entry(link.0 as usize)
    }

    /// The program's number for one of the host's exports.
    pub fn program_export(self, host_number: u16) -> Option<ExportId> {
        let entry = self.header(Header::Exports) + usize::from(host_number);
        self.entry(entry).filter(|_| entry < self.header(Header::Events)).map(ExportId)
    }

    /// The host's number for one of the program's events.
    #[inline]
    pub fn host_event(self, event: EventId) -> Option<EventId> {
        let entry = self.header(Header::Events) + usize::from(event.0);
        self.entry(entry).filter(|_| entry < self.header(Header::Intrinsics)).map(EventId)
    }

    /// The host's number for one of the program's intrinsics.
    #[inline]
    pub fn host_intrinsic(self, intrinsic: IntrinsicId) -> Option<IntrinsicId> {
        self.entry(self.header(Header::Intrinsics) + usize::from(intrinsic.0)).map(IntrinsicId)
    }

    #[inline(always)]
    fn header(self, word: Header) -> usize {
        self.0.get(word as usize).map_or(0, Cell::get) as usize
    }

    #[inline(always)]
    fn entry(self, entry: usize) -> Option<u16> {
        let word = self.0.get(HEADER_WORDS + entry / 2)?.get();
        ((word >> (entry % 2 * 16)) as u16).checked_sub(1)
    }

    fn set_entry(self, entry: usize, value: u16) {
        if let Some(word) = self.0.get(HEADER_WORDS + entry / 2) {
            let shift = entry % 2 * 16;
            word.update(|old| old & !(0xFFFF << shift) | i32::from(value.wrapping_add(1)) << shift);
        }
    }
}

/// Where a table will be and how it is divided, before there is a world to put it in.
pub(crate) struct Layout {
    header: [usize; HEADER_WORDS],
    /// Zero if it lies among the registers.
    pub words_after_state: usize,
}

impl Layout {
    pub fn new(interface: Interface<'_>, program: &Program<'_>) -> Self {
        let entries_before = |class| {
            let earlier = interface.symbols().iter().filter(|host| host.class < class);
            earlier.map(entries_of).sum::<u32>() as usize
        };
        // The program's own, after the last that the host knows, need no entry.
        let shared = |class| {
            let of_class = program.symbols().filter(|found| found.class == class);
            let known = of_class.filter(|found| interface.namesake(found).is_some());
            known.last().map_or(0, |last| usize::from(last.index) + 1)
        };
        let events = interface.symbols().iter().map(entries_of).sum::<u32>() as usize;
        let intrinsics = events + shared(SymbolClass::Event);
        let words = HEADER_WORDS + (intrinsics + shared(SymbolClass::Intrinsic)).div_ceil(2);

        let (shape, idle) = (program.shape(), program.idle_registers());
        let from_registers = crate::world::address_span(shape);
        let (start, words_after_state) =
            if words <= idle.len() && idle.start + HEAD_WORDS <= from_registers {
                (idle.start, 0)
            } else {
                (from_registers, words.max(HEAD_WORDS))
            };
        Self {
            header: [start, entries_before(SymbolClass::Export), events, intrinsics],
            words_after_state,
        }
    }

    /// Writes the table into a cleared world, for a program that the interface has checked.
    pub fn fill<'a>(
        &self,
        interface: Interface<'_>,
        program: &Program<'_>,
        addresses: &'a [Cell<i32>],
    ) -> Option<Head<'a>> {
        let [start, _, events, intrinsics] = self.header;
        let table = LinkTable(addresses.get(start..)?);
        table.0.iter().zip(self.header).for_each(|(word, value)| word.set(value as i32));
        for found in program.symbols() {
            // A controller has a symbol for each kind, and those are paired in order.
            let free =
                interface.namesakes(&found).find(|&(link, _)| table.position(link).is_none());
            let Some((Link(entry), host)) = free else { continue };
            let (entry, number) = (entry as usize, usize::from(found.index));
            let packing = found.first_bit.map_or(0, |bit| u16::from(bit) + 1);
            table.set_entry(entry, found.index | packing << u8::BITS);
            match found.class {
                SymbolClass::Event => table.set_entry(events + number, host.index),
                SymbolClass::Intrinsic => table.set_entry(intrinsics + number, host.index),
                _ if host.words > 1 => table.set_entry(entry + 1, found.words),
                _ => {}
            }
        }
        table.0.first_chunk().map(Head)
    }
}
