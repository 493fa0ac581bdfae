//! `DEBRIS.DAT`.

use super::{
    List,
    reader::{Reader, Record, Result},
};

/// A model that a particle can have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DebrisPiece {
    /// Its number.
    pub model: i16,
    /// Its chance of being chosen, relative to the others.
    pub weight: i16,
}

impl Record<'_> for DebrisPiece {
    const NAME: &'static str = "piece";

    fn read(reader: &mut Reader<'_>) -> Result<Self> {
        let [model, weight] = reader.words()?;
        reader.require(model >= 0 && weight >= 0, "a model or a weight is negative")?;
        Ok(Self { model, weight })
    }
}

/// A kind of burst.
#[derive(Clone, Copy, Debug)]
pub struct DebrisGroup<'a> {
    /// A burst has fewer particles than this.
    pub count_limit: i16,
    /// What they can be.
    pub pieces: List<'a, DebrisPiece>,
    pub(crate) total_weight: i16,
}

impl DebrisGroup<'_> {
    /// A running weight that only equals the draw is enough, unlike in the choice of an internal.
    pub(crate) fn model_for(&self, draw: i16) -> i16 {
        let mut running = 0;
        let chosen = self.pieces.iter().find(|piece| {
            running += i32::from(piece.weight);
            running >= i32::from(draw)
        });
        chosen.map_or(0, |piece| piece.model)
    }
}

impl<'a> Record<'a> for DebrisGroup<'a> {
    const NAME: &'static str = "debris group";

    fn read(reader: &mut Reader<'a>) -> Result<Self> {
        let count_limit = reader.word()?;
        reader.require(count_limit > 0, "its count limit is not positive")?;
        let pieces = reader.list::<DebrisPiece>()?;
        let total_weight = pieces.iter().map(|piece| piece.weight).fold(0, i16::wrapping_add);
        reader.require(total_weight > 0, "its weights have no positive 16-bit sum")?;
        Ok(Self { count_limit, pieces, total_weight })
    }
}

/// `DEBRIS.DAT`.
#[derive(Clone, Copy, Debug)]
pub struct Debris<'a>(List<'a, DebrisGroup<'a>>);

impl<'a> Debris<'a> {
    /// Checks a file.
    pub fn parse(bytes: &'a [u8]) -> Result<Self> {
        Reader::whole(bytes, Reader::list).map(Self)
    }

    /// By number.
    pub fn groups(&self) -> List<'a, DebrisGroup<'a>> {
        self.0
    }
}
