//! A listing's text as bytes.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use camwheel_vm::MAX_DATA_BYTES;

use super::Decoder;
use super::encoder::{Encoder, Labels, Refusal};
use super::syntax::{Line, Reader, Statement, Value, excerpt};

/// The longest text, which has room for a line of 64 characters for each byte of the largest data.
pub const MAX_TEXT_BYTES: usize = 64 * MAX_DATA_BYTES;
/// Reading stops at this many mistakes.
const MOST_MISTAKES: usize = 20;
const FORMAT: &str = ".format";
/// What the label of a script begins with, if its address is written elsewhere than in the data.
pub const PINNED: &str = "entry";

/// Something that is wrong with a line of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mistake {
    /// Counted from 1.
    pub line: usize,
    /// What is wrong.
    pub message: String,
}

/// The text of one run of bytes: what follows a `.format` line, or a whole text that has none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Section<'t> {
    /// The format that its first line names.
    pub format: Option<&'t str>,
    /// The part that it names.
    pub part: Option<String>,
    /// The number of that line.
    pub line: usize,
    text: &'t str,
}

/// What a section comes to.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Assembled {
    /// The data.
    pub bytes: Vec<u8>,
    /// Scripts that have moved away from where the program or its format says that they begin.
    pub warnings: Vec<Mistake>,
}

impl<'t> Section<'t> {
    /// Those of a text. It has none if it holds only comments.
    pub fn all(text: &'t str) -> Result<Vec<Self>, Mistake> {
        let mut starts = vec![(0, Self { format: None, part: None, line: 1, text })];
        let (mut offset, mut number) = (0, 1);
        for line in text.split_inclusive(['\r', '\n']) {
            let start =
                line.trim_start_matches(['\u{FEFF}', '\u{A0}', ' ', '\t']).get(..FORMAT.len());
            if start.is_some_and(|start| start.eq_ignore_ascii_case(FORMAT)) {
                let heading = Self::heading(line, number).ok_or_else(|| Mistake {
                    line: number,
                    message: "write `.format NAME` or `.format NAME part=\"PART\"`".to_owned(),
                })?;
                if let Some((start, last)) = starts.last_mut() {
                    last.text = &text[*start..offset];
                }
                let body = offset + line.trim_end_matches(['\r', '\n']).len();
                starts.push((body, Self { text: &text[body..], ..heading }));
            }
            offset += line.len();
            number += usize::from(!(line.ends_with('\r') && text[offset..].starts_with('\n')));
        }
        let sections = starts.into_iter().map(|(_, section)| section);
        Ok(sections.filter(|it| it.format.is_some() || it.lines().next().is_some()).collect())
    }

    fn heading(text: &'t str, line: usize) -> Option<Self> {
        let (_, Ok(Line::Statement(Statement { word, arguments }))) =
            Reader::new(text, line).next()?
        else {
            return None;
        };
        let [(None, Value::Name(format, 0)), rest @ ..] = &arguments[..] else { return None };
        let part = match rest {
            [] => None,
            [(Some(key), part)] if key.eq_ignore_ascii_case("part") => Some(match part {
                Value::Text(part) => String::from_utf8_lossy(part).into_owned(),
                Value::Name(part, 0) => (*part).to_owned(),
                Value::Number(part) => part.to_string(),
                _ => return None,
            }),
            _ => return None,
        };
        word.eq_ignore_ascii_case(FORMAT).then_some(Self { format: Some(format), part, line, text })
    }

    fn lines(&self) -> Reader<'t> {
        Reader::new(self.text, self.line)
    }
}

/// Each label's address and line, by its name in lower case.
type Places = HashMap<String, (u32, usize)>;

struct Assembly<'a> {
    decoder: Decoder<'a>,
    encoder: Encoder<'a>,
    mistakes: Vec<Mistake>,
}

/// Assembles a section by a decoder's format and at its start. The decoder's own bytes play no part.
pub fn assemble(decoder: Decoder<'_>, section: &Section<'_>) -> Result<Assembled, Vec<Mistake>> {
    let mut assembly = Assembly { decoder, encoder: Encoder::new(decoder), mistakes: Vec::new() };
    let (places, ends) = assembly.measure(section);
    assembly.verdict()?;
    let labels = |name: &str| places.get(&name.to_ascii_lowercase()).map(|&(address, _)| address);
    let bytes = assembly.fill(section, &ends, &labels)?;
    Ok(Assembled { bytes, warnings: moved_entries(&places) })
}

impl Assembly<'_> {
    /// Finds where each label is, and where each statement ends.
    fn measure(&mut self, section: &Section<'_>) -> (Places, Vec<u32>) {
        let (mut places, mut ends, mut bytes) = (Places::new(), Vec::new(), Vec::new());
        let room = (MAX_DATA_BYTES as u64).min((1 << u32::BITS) - u64::from(self.decoder.start()));
        let mut size = 0;
        for (number, line) in section.lines() {
            let address = self.decoder.address(size);
            let outcome = match line {
                Ok(Line::Label(name, distance)) => match places.entry(name.to_ascii_lowercase()) {
                    Entry::Occupied(first) => {
                        let (name, line) = (excerpt(name), first.get().1);
                        Err(format!("the label `{name}` is already on line {line}").into())
                    }
                    Entry::Vacant(place) => u32::try_from(distance.saturating_add(address.into()))
                        .map(|address| _ = place.insert((address, number)))
                        .map_err(|_| "that is no address".into()),
                },
                Ok(Line::Statement(statement)) => {
                    bytes.clear();
                    let outcome = self.encoder.encode(&statement, address, None, None, &mut bytes);
                    size += bytes.len();
                    ends.push(size as u32);
                    outcome
                }
                Err(message) => Err(message.into()),
            };
            if size as u64 > room {
                self.note(number, Err(format!("the data passes its limit of {room} bytes").into()));
                break;
            }
            if !self.note(number, outcome) {
                break;
            }
        }
        (places, ends)
    }

    /// Tables come last, since each is read through the finished instruction that owns it.
    fn fill(
        &mut self,
        section: &Section<'_>,
        ends: &[u32],
        labels: Labels<'_>,
    ) -> Result<Vec<u8>, Vec<Mistake>> {
        let statements = section.lines().filter_map(|(number, line)| match line {
            Ok(Line::Statement(statement)) => Some((number, statement)),
            _ => None,
        });
        let (mut bytes, mut tables) = (Vec::new(), Vec::new());
        for ((number, statement), &end) in statements.zip(ends) {
            let (start, end) = (bytes.len(), end as usize);
            let address = self.decoder.address(start);
            let outcome = self.encoder.encode(&statement, address, Some(labels), None, &mut bytes);
            let is_same = bytes.len() == end;
            let changed = || Err("its length depends on a label".into());
            if !self.note(number, outcome.and_then(|()| if is_same { Ok(()) } else { changed() })) {
                break;
            }
            bytes.resize(end, 0);
            tables.extend(statement.is_table().then_some((number, statement, start)));
        }
        self.verdict()?;
        for (number, statement, start) in tables {
            let (address, rest, mut table) =
                (self.decoder.address(start), self.decoder.over(&bytes), Vec::new());
            let outcome =
                self.encoder.encode(&statement, address, Some(labels), Some(rest), &mut table);
            bytes[start..][..table.len()].copy_from_slice(&table);
            if !self.note(number, outcome) {
                break;
            }
        }
        self.verdict().map(|()| bytes)
    }

    /// False once there are mistakes enough.
    fn note(&mut self, number: usize, outcome: Result<(), Refusal>) -> bool {
        if let Err(Refusal { line, message }) = outcome {
            self.mistakes.push(Mistake { line: line.unwrap_or(number), message });
        }
        self.mistakes.len() < MOST_MISTAKES
    }

    fn verdict(&mut self) -> Result<(), Vec<Mistake>> {
        if self.mistakes.is_empty() { Ok(()) } else { Err(std::mem::take(&mut self.mistakes)) }
    }
}

fn moved_entries(places: &Places) -> Vec<Mistake> {
    let moved = places.iter().filter_map(|(name, &(address, line))| {
        let digits = name.strip_prefix(PINNED)?.strip_prefix('_').filter(|it| it.len() >= 4)?;
        u32::from_str_radix(digits, 16).ok().filter(|&was| was != address)?;
        let message = format!(
            "`{name}` is now at {address:#06x}: change that address wherever the program has it"
        );
        Some(Mistake { line, message })
    });
    let mut moved = Vec::from_iter(moved);
    moved.sort_by_key(|warning| warning.line);
    moved
}
