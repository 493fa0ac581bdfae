//! The world that every engine runs in: entities, inputs, intrinsics and the checksum.

pub const ENTITY_COUNT: usize = 100;
pub const FIELD_COUNT: usize = 8;

/// An entity's fields in checksum order: state, x, y, vx, vy, timer, hp, seed.
pub type Fields = [i32; FIELD_COUNT];

/// The first `count` entities before the first frame, in update order.
pub fn starting_entities(count: usize) -> impl Iterator<Item = Fields> {
    (0..count as i32).map(|index| {
        let (state, x, y) = (0, 512 * index, 0);
        let (vx, vy) = (((37 * index) & 511) - 256, -((11 * index) & 255));
        let (timer, hp, seed) = (1 + (index & 63), 5 + (index & 7), 521 * index + 7);
        [state, x, y, vx, vy, timer, hp, seed]
    })
}

/// What the host supplies each frame: where the player is.
#[derive(Clone, Copy)]
pub struct Inputs {
    pub px: i32,
    pub py: i32,
}

impl Inputs {
    /// The inputs of `frame`, counted from 0.
    pub fn at(frame: u32) -> Self {
        let position = |speed: u32| 16384 + (speed.wrapping_mul(frame) & 32767) as i32;
        Self { px: position(97), py: position(61) }
    }
}

/// The intrinsics and their state. Every engine must reach them by real host calls.
#[derive(Clone, Copy)]
pub struct Host {
    rng: u32,
    total: u32,
}

impl Host {
    pub const fn new() -> Self {
        Self { rng: 1, total: 0 }
    }

    /// A random number from 0 to 65535.
    pub fn rand(&mut self) -> i32 {
        self.rng = self.rng.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.rng >> 16) as i32
    }

    /// The y of the ground at `x`.
    pub fn ground(x: i32) -> i32 {
        16384 + ((x >> 2) & 2047)
    }

    /// The target at a point, or -1 if there is none.
    pub fn probe(x: i32, y: i32) -> i32 {
        let cell = ((x >> 10) + 5 * (y >> 10)) & 63;
        if cell < 2 { cell } else { -1 }
    }

    /// Records a hit.
    pub fn damage(&mut self, target: i32, amount: i32) {
        self.record([target.wrapping_add(amount)]);
    }

    /// Folds words into the total, so that the checksum sees each effect and their order.
    pub fn record<const COUNT: usize>(&mut self, words: [i32; COUNT]) {
        for word in words {
            self.total = self.total.wrapping_mul(31).wrapping_add_signed(word);
        }
    }

    /// FNV-1a, a word at a time, over the entities' fields and then the host's state.
    pub fn checksum(&self, entities: impl IntoIterator<Item: IntoIterator<Item = i32>>) -> u32 {
        const OFFSET_BASIS: u32 = 2_166_136_261;
        const PRIME: u32 = 16_777_619;
        let fields = entities.into_iter().flatten().map(i32::cast_unsigned);
        let words = fields.chain([self.rng, self.total]);
        words.fold(OFFSET_BASIS, |hash, word| (hash ^ word).wrapping_mul(PRIME))
    }
}
