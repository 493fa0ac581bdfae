//! Which bytes of the data are instructions, found by following scripts from where they begin.

use std::collections::HashSet;

use camwheel_compiler::script_format::Target;

use super::record::Record;
use super::{Decoder, flow};

/// Overlapping instructions and shared tables can make a little data name a great many targets. So that the time stays
/// linear, following stops after this much work for each byte, and this much more.
const WORK_A_BYTE: u64 = 8;
const WORK_BESIDES: u64 = 1 << 22;

/// What is known of a byte.
pub(super) mod mark {
    use super::Target;

    /// A script can come here.
    pub const REACHED: u8 = 1;
    /// And finds an instruction.
    pub const DECODED: u8 = 1 << 1;
    /// A script begins here.
    pub const ENTRY: u8 = 1 << 2;
    /// A subroutine begins here.
    pub const CALLED: u8 = 1 << 3;
    /// A jump leads here.
    pub const JUMPED_TO: u8 = 1 << 4;
    /// Something that is not code begins here.
    pub const TABLE: u8 = 1 << 5;
    /// Any of those four.
    pub const LABELS: u8 = ENTRY | CALLED | JUMPED_TO | TABLE;

    pub fn of(sort: Target) -> u8 {
        match sort {
            Target::Jump => JUMPED_TO,
            Target::Call => CALLED,
            Target::Entry => ENTRY,
            Target::Table => TABLE,
        }
    }
}

/// Where a format's scripts and their instructions lie. Every test may go both ways, and every call returns.
#[derive(Clone, Debug)]
pub struct Map<'a> {
    pub(super) decoder: Decoder<'a>,
    /// One for each byte, and one for the end.
    pub(super) marks: Vec<u8>,
    /// The scripts whose addresses are written elsewhere than in the data, and so cannot move with it.
    pub(super) pinned: HashSet<u32>,
}

/// How much more work may be done.
#[derive(Debug)]
pub(super) struct Allowance(u64);

impl Allowance {
    pub fn of(decoder: &Decoder<'_>) -> Self {
        Self(decoder.bytes().len() as u64 * WORK_A_BYTE + WORK_BESIDES)
    }

    /// False once it is used up.
    pub fn spend(&mut self, work: u64) -> bool {
        self.0 = self.0.saturating_sub(work);
        self.0 > 0
    }
}

impl<'a> Map<'a> {
    /// From the declared entries, and `more`.
    pub fn new(decoder: Decoder<'a>, more: &[u32]) -> Self {
        let marks = vec![0; decoder.bytes().len() + 1];
        let entries = [&decoder.entries(), more].concat();
        let (mut map, mut waiting) = (Self { decoder, marks, pinned: HashSet::new() }, Vec::new());
        for table in decoder.entry_tables().filter_map(|(_, table)| table.ok()) {
            map.note_targets(&table, &mut waiting);
        }
        let untabled = more.iter().copied().filter(|&address| !map.has(address, mark::ENTRY));
        map.pinned =
            decoder.fixed_entries().chain(untabled).filter(|&it| it != decoder.start()).collect();
        for entry in entries {
            map.note(entry, Target::Entry, &mut waiting);
        }
        let unknown = vec![None; decoder.format().stacks.len()];
        let mut allowance = Allowance::of(&decoder);
        while let Some(address) = waiting.pop() {
            let Some(offset) = decoder.offset(address) else { continue };
            let decoded = decoder.decode(address);
            if !allowance.spend(decoder.cost(&decoded)) {
                break;
            }
            let (record, body) = match decoded {
                Ok(instruction) => (instruction.record, Some(&instruction.op.effects[..])),
                Err(_) => match decoder.header(address) {
                    Ok(header) => (header, None),
                    Err(_) => continue,
                },
            };
            map.marks[offset] |= if body.is_some() { mark::DECODED } else { 0 };
            map.note_targets(&record, &mut waiting);
            if let Some(length) = record.length
                && flow::passages(&record, body, unknown.clone()).goes_on()
            {
                map.reach(address.wrapping_add(length), &mut waiting);
            }
        }
        map
    }

    /// The addresses of the instructions that a script can come to, ascending.
    pub fn reachable(&self) -> impl Iterator<Item = u32> {
        self.marked(mark::DECODED)
    }

    /// Whether a script can come to an instruction at this address.
    pub fn is_reachable(&self, address: u32) -> bool {
        self.has(address, mark::DECODED)
    }

    /// Where scripts begin, ascending: those declared or given, and those that other scripts start.
    pub fn scripts(&self) -> impl Iterator<Item = u32> {
        self.marked(mark::ENTRY)
    }

    pub(super) fn has(&self, address: u32, wanted: u8) -> bool {
        self.decoder.offset(address).is_some_and(|offset| self.marks[offset] & wanted != 0)
    }

    fn marked(&self, wanted: u8) -> impl Iterator<Item = u32> {
        let marks = self.marks[..self.marks.len() - 1].iter().enumerate();
        marks.filter(move |&(_, marks)| marks & wanted != 0).map(|(at, _)| self.decoder.address(at))
    }

    fn note_targets(&mut self, record: &Record<'_>, waiting: &mut Vec<u32>) {
        for reference in record.references() {
            self.note(reference.address, reference.sort, waiting);
        }
        for (address, _) in record.tables().filter_map(|(_, place)| place) {
            self.note(address, Target::Table, waiting);
        }
    }

    fn note(&mut self, address: u32, sort: Target, waiting: &mut Vec<u32>) {
        // A target may be the data's end.
        let offset = address.wrapping_sub(self.decoder.start()) as usize;
        if let Some(marks) = self.marks.get_mut(offset) {
            *marks |= mark::of(sort);
        }
        if sort != Target::Table {
            self.reach(address, waiting);
        }
    }

    fn reach(&mut self, address: u32, waiting: &mut Vec<u32>) {
        if let Some(offset) = self.decoder.offset(address)
            && self.marks[offset] & mark::REACHED == 0
        {
            self.marks[offset] |= mark::REACHED;
            waiting.push(address);
        }
    }
}
