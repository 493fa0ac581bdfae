//! Writes the LZ77 that [`lz77::decompress`] reads.

use std::collections::HashMap;

use camwheel_runtime::ssa::map::lz77::{self, DISTANCE_BITS, SHORTEST_COPY};

const LONGEST_COPY: usize = SHORTEST_COPY + (u16::MAX >> DISTANCE_BITS) as usize;
const WINDOW: usize = 1 << DISTANCE_BITS;
/// How many earlier places are tried for each copy, which keeps the time linear.
const CANDIDATES: usize = 32;

/// Compresses bytes, or gives `None` for 16 MiB or more, which the header cannot state.
pub fn compress(bytes: &[u8]) -> Option<Vec<u8>> {
    let [low, middle, high, 0] = u32::try_from(bytes.len()).ok()?.to_le_bytes() else {
        return None;
    };
    let mut stream = vec![lz77::STREAM_TYPE, low, middle, high];
    let mut places: HashMap<&[u8], Vec<usize>> = HashMap::new();
    let mut at = 0;
    while at < bytes.len() {
        let flags_at = stream.len();
        stream.push(0);
        for bit in (0..u8::BITS).rev() {
            let Some(&literal) = bytes.get(at) else { break };
            let earlier = bytes.get(at..at + SHORTEST_COPY).and_then(|prefix| places.get(prefix));
            let length = match earlier.and_then(|earlier| longest_copy(bytes, at, earlier)) {
                Some((length, from)) => {
                    let word = (length - SHORTEST_COPY) << DISTANCE_BITS | (at - from - 1);
                    stream[flags_at] |= 1 << bit;
                    stream.extend((word as u16).to_be_bytes());
                    length
                }
                None => {
                    stream.push(literal);
                    1
                }
            };
            for (prefix, place) in bytes[at..].windows(SHORTEST_COPY).zip(at..at + length) {
                places.entry(prefix).or_default().push(place);
            }
            at += length;
        }
    }
    Some(stream)
}

/// The length and source of the best copy from the places that begin as `at` does.
fn longest_copy(bytes: &[u8], at: usize, earlier: &[usize]) -> Option<(usize, usize)> {
    let length = |from: usize| {
        let pairs = bytes[from..].iter().zip(&bytes[at..]).take(LONGEST_COPY);
        pairs.take_while(|(old, new)| old == new).count()
    };
    let near = earlier.iter().rev().take(CANDIDATES).take_while(|&&from| at - from <= WINDOW);
    near.map(|&from| (length(from), from)).max()
}
