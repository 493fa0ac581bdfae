//! Shows a run's features to a fuzzer that can see only the coverage of Rust code.
//!
//! To it, the interpreter is the same code whatever the bytecode does. So each feature calls one of many empty
//! functions, and the compiler gives each of those a counter.

#![allow(unexpected_cfgs, reason = "cargo-fuzz sets `fuzzing`")]

use std::hint::black_box;

use crate::run::Feature;

type Mark = fn();

/// Its numbers keep the optimiser from merging it with the others.
fn mark<const PAGE: u8, const ROW: u8, const COLUMN: u8>() {
    black_box(const { u32::from_le_bytes([PAGE, ROW, COLUMN, 0]) });
}

macro_rules! marks {
    ($($number:literal)*) => {
        const SIDE: usize = [$($number),*].len();

        const fn row<const PAGE: u8, const ROW: u8>() -> [Mark; SIDE] {
            [$(mark::<PAGE, ROW, $number>),*]
        }

        const fn page<const PAGE: u8>() -> [[Mark; SIDE]; SIDE] {
            [$(row::<PAGE, $number>()),*]
        }

        static MARKS: [[[Mark; SIDE]; SIDE]; SIDE] = [$(page::<$number>()),*];
    };
}

#[cfg(fuzzing)]
marks!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19);
// No other build counts them, so it need not compile thousands.
#[cfg(not(fuzzing))]
marks!(0);

/// Calls the feature's mark. The hits of one place share a mark, since the fuzzer tells counts apart itself.
pub fn show(feature: Feature) {
    let marks = MARKS.as_flattened().as_flattened();
    let (sort, number): (u64, u32) = match feature {
        Feature::Instruction(at, _) => (0, at.0.into()),
        Feature::Edge(bucket, _) => (1, bucket.into()),
        Feature::State(kind, state) => (2, u32::from(kind) << 8 | u32::from(state)),
        Feature::Value(word, value) => (3, u32::from(word) << 8 | u32::from(value)),
        Feature::Milestone(milestone) => (4, milestone),
        Feature::Script(to, from, _) => {
            (5 + u64::from(to.format.0), to.address ^ from.map_or(0, |from| from.rotate_left(16)))
        }
    };
    let scattered = fastrand::Rng::with_seed(sort << 32 | u64::from(number)).u32(..);
    marks[scattered as usize % marks.len()]();
}
