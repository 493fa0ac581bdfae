//! Every byte of the data, given to one instruction or table, or to none.

use std::collections::HashMap;

use camwheel_compiler::script_format::Target;

use super::map::{Allowance, mark};
use super::record::Record;
use super::{Decoder, Instruction, Map, flow};

/// This many equal bytes that no script reaches are padding, whatever they would decode as.
pub(super) const PADDING_BYTES: usize = 32;

/// What a byte is part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Piece {
    /// Nothing that is known.
    Free,
    /// The first byte of an instruction.
    Instruction,
    /// The first of a table of entries.
    Entries,
    /// The first of a list that lies apart from its instruction.
    Table,
    /// A later byte of one of those.
    Inside,
}

/// Whose list a table is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Owner {
    pub address: u32,
    pub is_instruction: bool,
    pub operand: usize,
    pub bytes: u32,
}

/// The data as instructions and tables. Of two that overlap, the lower is kept.
///
/// What no script reaches is taken for instructions where it reads as whole runs of them with likely targets.
#[derive(Clone, Debug)]
pub struct Listing<'a> {
    pub(super) map: Map<'a>,
    pub(super) decoder: Decoder<'a>,
    pub(super) pieces: Vec<Piece>,
    /// The sorts of target that point to each byte and to the end, from unreachable code too.
    pub(super) labels: Vec<u8>,
    pub(super) tables: HashMap<usize, Owner>,
}

impl<'a> Listing<'a> {
    /// From the declared entries, and `more`.
    pub fn new(decoder: Decoder<'a>, more: &[u32]) -> Self {
        Self::of_reachable(Map::new(decoder, more)).swept()
    }

    /// With instructions made of what no script reaches.
    pub(super) fn swept(mut self) -> Self {
        self.sweep(&mut Allowance::of(&self.decoder));
        self
    }

    /// With nothing made of what no script reaches.
    pub(super) fn of_reachable(map: Map<'a>) -> Self {
        let decoder = map.decoder;
        let labels = map.marks.iter().map(|marks| marks & mark::LABELS).collect();
        let pieces = vec![Piece::Free; decoder.bytes().len()];
        let mut listing = Self { map, decoder, pieces, labels, tables: HashMap::new() };
        let allowance = &mut Allowance::of(&decoder);
        let entries = Vec::from_iter(decoder.entry_tables().filter_map(|(_, table)| table.ok()));
        for table in &entries {
            listing.claim(table.address, table.used, Piece::Entries, allowance);
        }
        let mut owners = Vec::new();
        for offset in 0..listing.pieces.len() {
            if listing.map.marks[offset] & mark::DECODED != 0
                && listing.pieces[offset] == Piece::Free
                && let Ok(Instruction { address, record, length, .. }) =
                    decoder.decode(decoder.address(offset))
                && record.used <= length
                && listing.claim(address, length, Piece::Instruction, allowance)
            {
                owners.extend(Owner::all(&record, true));
            }
        }
        for owner in entries.iter().flat_map(|table| Owner::all(table, false)).chain(owners) {
            listing.claim_table(owner, allowance);
        }
        listing
    }

    /// What scripts can reach.
    pub fn map(&self) -> &Map<'a> {
        &self.map
    }

    /// Every instruction, reachable or not, in order of address.
    pub fn instructions(&self) -> impl Iterator<Item = Instruction<'a>> {
        self.addresses().filter_map(|address| self.decoder.decode(address).ok())
    }

    /// The addresses of those.
    pub fn addresses(&self) -> impl Iterator<Item = u32> {
        let starts = self.pieces.iter().enumerate().filter(|(_, it)| **it == Piece::Instruction);
        starts.map(|(offset, _)| self.decoder.address(offset))
    }

    /// Whether one of those is at an address.
    pub fn is_instruction(&self, address: u32) -> bool {
        self.piece(address) == Some(Piece::Instruction)
    }

    pub(super) fn piece(&self, address: u32) -> Option<Piece> {
        Some(self.pieces[self.decoder.offset(address)?])
    }

    fn claim(&mut self, address: u32, bytes: u32, piece: Piece, allowance: &mut Allowance) -> bool {
        let Some(offset) = self.decoder.offset(address) else { return false };
        let Some(wanted) = self.pieces[offset..].get_mut(..bytes as usize) else { return false };
        if bytes == 0 || !allowance.spend(1) {
            return false;
        }
        if let Some(free) = wanted.iter().position(|&piece| piece != Piece::Free) {
            allowance.spend(free as u64);
            return false;
        }
        wanted.fill(Piece::Inside);
        wanted[0] = piece;
        true
    }

    fn claim_table(&mut self, (address, owner): (u32, Owner), allowance: &mut Allowance) {
        if self.claim(address, owner.bytes, Piece::Table, allowance) {
            self.tables.extend(self.decoder.offset(address).map(|offset| (offset, owner)));
            self.label(
                owner.address,
                if owner.is_instruction { Target::Jump } else { Target::Table },
            );
        }
    }

    fn label(&mut self, address: u32, sort: Target) {
        let offset = address.wrapping_sub(self.decoder.start()) as usize;
        if let Some(label) = self.labels.get_mut(offset) {
            *label |= mark::of(sort);
        }
    }

    /// Reads through the gaps. A run of instructions is kept once it ends as code does, or fills its gap.
    fn sweep(&mut self, allowance: &mut Allowance) {
        let (decoder, mut run, mut offset) = (self.decoder, Vec::new(), 0);
        let unknown = vec![None; decoder.format().stacks.len()];
        let mut is_in_table = false;
        while offset < self.pieces.len() {
            let label = self.labels[offset];
            is_in_table = label & !mark::TABLE == 0 && (is_in_table || label != 0);
            let padding = self.padding(offset);
            if self.pieces[offset] != Piece::Free || is_in_table || padding > 0 {
                if self.pieces[offset] == Piece::Instruction {
                    self.keep(&run, allowance);
                }
                run.clear();
                is_in_table &= self.pieces[offset] == Piece::Free;
                offset += padding.max(1);
                continue;
            }
            let address = decoder.address(offset);
            let decoded = decoder.decode(address);
            if !allowance.spend(decoder.cost(&decoded)) {
                return;
            }
            match decoded.ok().filter(|instruction| self.is_likely(instruction, offset, allowance))
            {
                Some(Instruction { record, op, length, .. }) => {
                    run.push(address);
                    offset += length as usize;
                    if !flow::passages(&record, Some(&op.effects), unknown.clone()).goes_on() {
                        self.keep(&std::mem::take(&mut run), allowance);
                    }
                }
                None => {
                    run.clear();
                    let header = decoder.header(address).map_or(1, |header| header.extent());
                    let gap = self.pieces[offset..].iter().take(header as usize);
                    offset += gap.take_while(|&&piece| piece == Piece::Free).count().max(1);
                }
            }
        }
        self.keep(&run, allowance);
    }

    /// How many equal bytes with no label among them begin here, if they are padding.
    pub(super) fn padding(&self, offset: usize) -> usize {
        let bytes = self.decoder.bytes();
        let is_more = |&at: &usize| {
            bytes[at] == bytes[offset]
                && self.pieces[at] == Piece::Free
                && (at == offset || self.labels[at] == 0)
        };
        let count = (offset..bytes.len()).take_while(is_more).count();
        if count < PADDING_BYTES { 0 } else { count }
    }

    fn is_likely(&self, found: &Instruction<'_>, offset: usize, allowance: &mut Allowance) -> bool {
        let bytes = &self.pieces[offset..offset + found.length as usize];
        let free = bytes.iter().take_while(|&&piece| piece == Piece::Free).count();
        allowance.spend(free as u64);
        free == bytes.len()
            && (1..=found.length).contains(&found.record.used)
            && found.targets().all(|target| {
                target.sort == Target::Table
                    || matches!(self.piece(target.address), Some(Piece::Free | Piece::Instruction))
            })
    }

    fn keep(&mut self, run: &[u32], allowance: &mut Allowance) {
        let mut owners = Vec::new();
        for &address in run {
            if let Ok(instruction) = self.decoder.decode(address)
                && self.claim(address, instruction.length, Piece::Instruction, allowance)
            {
                instruction.targets().for_each(|target| self.label(target.address, target.sort));
                owners.extend(Owner::all(&instruction.record, true));
            }
        }
        owners.into_iter().for_each(|owner| self.claim_table(owner, allowance));
    }
}

impl Owner {
    /// The address and owner of each list that lies apart from a record.
    fn all(record: &Record<'_>, is_instruction: bool) -> impl Iterator<Item = (u32, Self)> {
        record.tables().filter_map(move |(operand, place)| {
            let (at, bytes) = place?;
            Some((at, Self { address: record.address, is_instruction, operand, bytes }))
        })
    }
}
