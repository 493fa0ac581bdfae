//! The difference between two files, in the two formats that people's patching tools read.

use std::ops::Range;

use camwheel_lab::error::{Error, Result};

/// The first bytes of an IPS patch.
pub const IPS_MARK: &[u8] = b"PATCH";
/// The first bytes of a BPS patch.
pub const BPS_MARK: &[u8] = b"BPS1";

/// The runs of `new` that differ from `old`, or lie past its end. `new` is never the shorter.
fn changed(old: &[u8], new: &[u8]) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for at in (0..new.len()).filter(|&at| old.get(at) != Some(&new[at])) {
        match runs.last_mut() {
            Some(run) if run.end == at => run.end += 1,
            _ => runs.push(at..at + 1),
        }
    }
    runs
}

/// An IPS patch: an offset, a length and the bytes of each change. It reaches only the first 16 MiB.
pub fn ips(old: &[u8], new: &[u8]) -> Result<Vec<u8>> {
    const END: &[u8; 3] = b"EOF";
    let mut patch = IPS_MARK.to_vec();
    for Range { mut start, end } in changed(old, new) {
        while start < end {
            // A record at this one offset would read as the patch's end, so it begins a byte sooner.
            start -= usize::from((start as u32).to_be_bytes().ends_with(END));
            let [0, offset @ ..] = (start as u32).to_be_bytes() else {
                return Err(Error::unable(
                    "an IPS patch cannot reach past 16 MiB, where this one has changes; write a `.bps`",
                ));
            };
            let length = u16::try_from(end - start).unwrap_or(u16::MAX);
            patch.extend(
                [&offset[..], &length.to_be_bytes(), &new[start..][..length.into()]].concat(),
            );
            start += usize::from(length);
        }
    }
    patch.extend(END);
    Ok(patch)
}

/// A BPS patch, which also holds the checksum of the file that it is for.
pub fn bps(old: &[u8], new: &[u8]) -> Vec<u8> {
    const KEEP: usize = 0;
    const REPLACE: usize = 1;
    let action = |what: usize, length: usize| bps_number((length - 1) << 2 | what);
    let no_notes = bps_number(0);
    let mut patch = [BPS_MARK, &bps_number(old.len()), &bps_number(new.len()), &no_notes].concat();
    let mut done = 0;
    for run in changed(old, new) {
        if run.start > done {
            patch.extend(action(KEEP, run.start - done));
        }
        done = run.end;
        patch.extend(action(REPLACE, run.len()));
        patch.extend(&new[run]);
    }
    if new.len() > done {
        patch.extend(action(KEEP, new.len() - done));
    }
    patch.extend([old, new].map(|file| crc32fast::hash(file).to_le_bytes()).as_flattened());
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    patch
}

/// Seven bits a byte, lowest first, with the top bit marking the last. Each further byte counts from one.
fn bps_number(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 0x80 {
        bytes.push(number as u8 & 0x7F);
        number = (number >> 7) - 1;
    }
    bytes.push(number as u8 | 0x80);
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_ips_record_never_begins_at_the_offset_that_spells_its_end() {
        let old = vec![7; 0x45_4F48];
        let mut new = old.clone();
        new[0x45_4F46] = 9;
        assert_eq!(ips(&old, &new).unwrap(), b"PATCHEOE\0\x02\x07\x09EOF");
    }

    #[test]
    fn an_ips_patch_is_refused_past_its_reach() {
        let (old, new) = (vec![0; 1 << 24], vec![0; (1 << 24) + 1]);
        assert!(ips(&old[1..], &old).is_ok());
        assert!(ips(&old, &new).unwrap_err().to_string().contains("`.bps`"));
    }
}
