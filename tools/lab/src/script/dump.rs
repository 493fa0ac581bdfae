//! A listing as text, which assembles to the same bytes.

use std::collections::HashMap;
use std::fmt::Write;

use super::assembler::PINNED;
use super::encoder::{ENTRIES, EXTRA, Encoder, TABLE};
use super::listing::{Listing, Owner, Piece};
use super::map::mark;
use super::spelling::{Spelling, quoted};
use super::syntax::{Line, Reader};
use crate::error::Result;

const COMMENT_COLUMN: usize = 48;
const BYTES_A_LINE: usize = 8;
/// How much text is gathered before it is handed on.
const CHUNK_BYTES: usize = 1 << 16;

struct Dump<'d, 'a> {
    listing: &'d Listing<'a>,
    encoder: Encoder<'a>,
    ids: HashMap<u32, u32>,
    addresses: HashMap<u32, u32>,
    text: String,
}

impl Listing<'_> {
    /// Hands its text to `print`, piece by piece. `scripts` are ids and addresses, which name those labels.
    pub fn dump(
        &self,
        part: Option<&str>,
        scripts: &[(u32, u32)],
        print: &mut dyn FnMut(&str) -> Result,
    ) -> Result {
        let addresses: HashMap<u32, u32> = scripts.iter().copied().collect();
        let named = scripts.iter().rev().filter(|(id, address)| addresses[id] == *address);
        let ids = named.map(|&(id, address)| (address, id)).collect();
        let encoder = Encoder::new(self.decoder);
        let mut dump = Dump { listing: self, encoder, ids, addresses, text: String::new() };
        let (name, size) = (&self.decoder.format().name, self.pieces.len());
        let part =
            part.map(|part| format!(" part={}", quoted(part.as_bytes()))).unwrap_or_default();
        _ = write!(dump.text, ".format {name}{part}");
        dump.comment(0, format_args!("{size} bytes at {:#06x}", self.decoder.start()));
        let mut offset = 0;
        while offset < size {
            offset += dump.piece(offset);
            if dump.text.len() >= CHUNK_BYTES {
                print(&dump.text)?;
                dump.text.clear();
            }
        }
        dump.label(size);
        print(&dump.text)
    }
}

impl Dump<'_, '_> {
    /// Writes what begins at an offset, and gives how many bytes that is.
    fn piece(&mut self, offset: usize) -> usize {
        let Listing { pieces, labels, decoder, map, .. } = self.listing;
        let address = decoder.address(offset);
        self.label(offset);
        if matches!(pieces[offset], Piece::Free | Piece::Inside) {
            return self.bytes(offset);
        }
        let length = 1 + pieces[offset + 1..].iter().take_while(|&&it| it == Piece::Inside).count();
        let spelt = self.spell(offset).filter(|line| self.gives(line, offset, length));
        let Some(line) = spelt else { return self.bytes(offset) };
        for inside in (1..length).filter(|inside| labels[offset + inside] != 0) {
            let name = self.name(decoder.address(offset + inside));
            _ = writeln!(self.text, "{name} = here + {inside}");
        }
        let is_dead = pieces[offset] == Piece::Instruction && !map.is_reachable(address);
        let start = self.text.len() + line.rfind('\n').map_or(0, |end| end + 5);
        _ = write!(self.text, "    {line}");
        self.comment(
            start,
            format_args!("{address:#06x}{}", if is_dead { " unreachable" } else { "" }),
        );
        length
    }

    fn spell(&self, offset: usize) -> Option<String> {
        let decoder = self.listing.decoder;
        let name = |text: &mut String, address: u32| text.push_str(&self.name(address));
        let (spelling, mut line) = (Spelling { address: &name, is_brief: false }, String::new());
        let address = decoder.address(offset);
        match self.listing.pieces[offset] {
            Piece::Instruction => {
                let instruction = decoder.decode(address).ok()?;
                spelling.instruction(&mut line, &instruction);
                let used = instruction.record.used;
                let extra = decoder.slice(address.wrapping_add(used), instruction.length - used)?;
                if !extra.is_empty() {
                    _ = write!(line, " {EXTRA}=[{}]", hexadecimal(extra));
                }
            }
            Piece::Entries => {
                line.push_str(ENTRIES);
                spelling.operands(&mut line, &decoder.entry_table_at(address)?, None);
            }
            _ => {
                let &Owner { address, is_instruction, operand, .. } =
                    self.listing.tables.get(&offset)?;
                let (sort, record) = if is_instruction {
                    decoder.decode(address).map(|it| (&*it.op.name, it.record)).ok()?
                } else {
                    (ENTRIES, decoder.entry_table_at(address)?)
                };
                let list = &record.operand(operand)?.name;
                _ = write!(line, "{TABLE} {sort} {} {list}=", self.name(address));
                spelling.list(&mut line, &record, operand);
            }
        }
        Some(line)
    }

    /// Whether a line assembles to these bytes. One that does not is never printed.
    fn gives(&self, line: &str, offset: usize, length: usize) -> bool {
        let decoder = self.listing.decoder;
        let Some((_, Ok(Line::Statement(statement)))) = Reader::new(line, 1).next() else {
            return false;
        };
        let labels = |name: &str| match name.split_once('_')? {
            ("script", id) => self.addresses.get(&id.parse().ok()?).copied(),
            (_, address) => u32::from_str_radix(address, 16).ok(),
        };
        let mut bytes = Vec::new();
        let address = decoder.address(offset);
        self.encoder.encode(&statement, address, Some(&labels), Some(decoder), &mut bytes).is_ok()
            && bytes == decoder.bytes()[offset..offset + length]
    }

    /// Writes a line of plain bytes, which ends before any label or anything else that has a line of its own.
    fn bytes(&mut self, offset: usize) -> usize {
        let Listing { pieces, labels, decoder, map, .. } = self.listing;
        let (address, start) = (decoder.address(offset), self.text.len());
        let is_reached = |at: usize| map.marks[at] & mark::REACHED != 0;
        let mut length = self.listing.padding(offset);
        if length > 0 {
            _ = write!(self.text, "    .fill {length}, {:#04x}", decoder.bytes()[offset]);
        } else {
            let is_plain = |&at: &usize| {
                matches!(pieces[at], Piece::Free | Piece::Inside)
                    && labels[at] == 0
                    && !is_reached(at)
                    && self.listing.padding(at) == 0
            };
            length =
                1 + (offset + 1..pieces.len()).take(BYTES_A_LINE - 1).take_while(is_plain).count();
            _ = write!(
                self.text,
                "    .bytes {}",
                hexadecimal(&decoder.bytes()[offset..][..length])
            );
        }
        let reached = is_reached(offset).then(|| format!(" {}", decoder.describe(address)));
        self.comment(start, format_args!("{address:#06x}{}", reached.unwrap_or_default()));
        length
    }

    fn label(&mut self, offset: usize) {
        let label = self.listing.labels[offset];
        if label != 0 {
            let gap = if label == mark::JUMPED_TO { "" } else { "\n" };
            let address = self.listing.decoder.address(offset);
            let name = self.name(address);
            _ = writeln!(self.text, "{gap}{name}:");
            if self.listing.map.pinned.contains(&address) && !name.starts_with(PINNED) {
                _ = writeln!(self.text, "{PINNED}_{address:04x}:");
            }
        }
    }

    /// An address's label, or its number if it has none.
    fn name(&self, address: u32) -> String {
        let offset = address.wrapping_sub(self.listing.decoder.start()) as usize;
        let sort = match self.listing.labels.get(offset).copied().unwrap_or(0) {
            0 => return format!("{address:#06x}"),
            _ if self.ids.contains_key(&address) => {
                return format!("script_{}", self.ids[&address]);
            }
            _ if self.listing.map.pinned.contains(&address) => PINNED,
            label if label & mark::ENTRY != 0 => "start",
            label if label & mark::CALLED != 0 => "routine",
            label if label & mark::JUMPED_TO != 0 => "at",
            _ => "table",
        };
        format!("{sort}_{address:04x}")
    }

    /// Ends the line that began at `start`.
    fn comment(&mut self, start: usize, comment: std::fmt::Arguments<'_>) {
        let gap = COMMENT_COLUMN.saturating_sub(self.text.len() - start).max(2);
        self.text.extend(std::iter::repeat_n(' ', gap));
        _ = writeln!(self.text, "// {comment}");
    }
}

fn hexadecimal(bytes: &[u8]) -> String {
    let mut text = String::new();
    for byte in bytes {
        _ = write!(text, "{}{byte:#04x}", if text.is_empty() { "" } else { ", " });
    }
    text
}
