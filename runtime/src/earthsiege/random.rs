//! The additive lagged generator.

const WORDS: usize = 56;
const INITIAL_WORDS: [u16; WORDS] = [
    56611, 38195, 62413, 19394, 63458, 41695, 43632, 24746, 5195, 35144, 6442, 27405, 40459, 64497,
    34311, 18013, 60148, 27133, 27716, 6951, 56177, 58255, 43956, 56391, 4062, 19854, 64637, 36152,
    22856, 58223, 43554, 12070, 17402, 46501, 8427, 60805, 62915, 33183, 11676, 45677, 59691,
    38869, 15777, 35309, 58356, 29877, 44, 54111, 15112, 3573, 62078, 49776, 9609, 11915, 25426,
    55853,
];

/// One of the game's two random generators.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Random {
    words: [u16; WORDS],
    read: u8,
    write: u8,
}

impl Random {
    /// The initial state, less `warmup` results. A negative warm-up discards none, but -32768 discards 32768.
    pub fn new(warmup: i16) -> Self {
        let mut random = Self { words: INITIAL_WORDS, read: 24, write: 55 };
        let discarded =
            if warmup == i16::MIN { warmup.unsigned_abs() } else { warmup.max(0) as u16 };
        for _ in 0..discarded {
            random.draw();
        }
        random
    }

    /// A generator in this state, if both indices are within the words.
    pub fn from_state(words: [u16; WORDS], read: u8, write: u8) -> Option<Self> {
        (usize::from(read.max(write)) < WORDS).then_some(Self { words, read, write })
    }

    /// The words, the read index and the write index.
    pub fn state(&self) -> (&[u16; WORDS], u8, u8) {
        (&self.words, self.read, self.write)
    }

    /// The next result.
    #[allow(clippy::indexing_slicing, reason = "both indices stay within the words")]
    pub fn draw(&mut self) -> u16 {
        let (read, write) = (usize::from(self.read), usize::from(self.write));
        self.words[write] = self.words[write].wrapping_add(self.words[read]);
        self.read = ((read + 1) % WORDS) as u8;
        self.write = ((write + 1) % WORDS) as u8;
        self.words[write]
    }

    /// A result below the magnitude of `limit`. A limit of zero gives zero and draws nothing.
    pub fn below(&mut self, limit: i16) -> i16 {
        if limit == 0 { 0 } else { ((self.draw() & 0x7FFF) % limit.unsigned_abs()) as i16 }
    }

    /// Hands over the whole state.
    pub fn encode(&self, write: &mut impl FnMut(i32)) {
        self.words
            .into_iter()
            .chain([self.read.into(), self.write.into()])
            .map(i32::from)
            .for_each(write);
    }

    /// Takes back what [`encode`](Self::encode) handed over, if that is what comes next.
    pub fn decode(words: &mut impl Iterator<Item = i32>) -> Option<Self> {
        let mut state = [0; WORDS];
        for word in &mut state {
            *word = words.next()?.try_into().ok()?;
        }
        Self::from_state(state, words.next()?.try_into().ok()?, words.next()?.try_into().ok()?)
    }
}
