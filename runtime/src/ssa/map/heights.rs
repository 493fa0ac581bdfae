//! The part of a map that changes.

use super::{Map, SectorId};

/// Each sector's present floor and ceiling, in whole units.
///
/// A sector that the map lacks has both at 0, and setting them does nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Heights(heapless::Vec<(i16, i16), { Map::MAX_SECTORS }>);

impl Heights {
    /// With no sectors.
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// From each sector's floor and ceiling, or `None` if there are more than [`Map::MAX_SECTORS`].
    pub fn from_pairs(pairs: &[(i16, i16)]) -> Option<Self> {
        heapless::Vec::from_slice(pairs).ok().map(Self)
    }

    /// Starts again from a map's stored heights.
    pub fn load(&mut self, map: &Map<'_>) {
        self.0.clear();
        // The map's guards keep it within the capacity.
        map.sectors().for_each(|sector| _ = self.0.push((sector.floor, sector.ceiling)));
    }

    /// Each sector's floor and ceiling.
    pub fn pairs(&self) -> &[(i16, i16)] {
        &self.0
    }

    /// Whether there is such a sector.
    pub fn contains(&self, sector: SectorId) -> bool {
        usize::from(sector.0) < self.0.len()
    }

    /// A sector's floor.
    #[inline]
    pub fn floor(&self, sector: SectorId) -> i16 {
        self.0.get(usize::from(sector.0)).map_or(0, |&(floor, _)| floor)
    }

    /// A sector's ceiling.
    #[inline]
    pub fn ceiling(&self, sector: SectorId) -> i16 {
        self.0.get(usize::from(sector.0)).map_or(0, |&(_, ceiling)| ceiling)
    }

    /// Moves a sector's floor.
    pub fn set_floor(&mut self, sector: SectorId, height: i16) {
        if let Some((floor, _)) = self.0.get_mut(usize::from(sector.0)) {
            *floor = height;
        }
    }

    /// Moves a sector's ceiling.
    pub fn set_ceiling(&mut self, sector: SectorId, height: i16) {
        if let Some((_, ceiling)) = self.0.get_mut(usize::from(sector.0)) {
            *ceiling = height;
        }
    }

    /// Writes the count, then a word for each sector.
    pub fn encode(&self, write: &mut impl FnMut(i32)) {
        write(self.0.len() as i32);
        for &(floor, ceiling) in &self.0 {
            write(i32::from(ceiling) << i16::BITS | i32::from(floor.cast_unsigned()));
        }
    }

    /// Reads what [`encode`](Self::encode) wrote, or gives `None`.
    pub fn decode(words: &mut impl Iterator<Item = i32>) -> Option<Self> {
        decode_list(words, |word| Some((word as i16, (word >> i16::BITS) as i16))).map(Self)
    }
}

/// Reads a count, then that many items of one word.
pub(crate) fn decode_list<T, const CAPACITY: usize>(
    words: &mut impl Iterator<Item = i32>,
    item: impl Fn(i32) -> Option<T>,
) -> Option<heapless::Vec<T, CAPACITY>> {
    let mut list = heapless::Vec::new();
    for _ in 0..usize::try_from(words.next()?).ok()? {
        list.push(item(words.next()?)?).ok()?;
    }
    Some(list)
}
