//! A frame's events, packed so that a flood of them takes little memory.

use serde::{Serialize, Serializer};

/// Each event is how many numbers it has, then those numbers. It serialises as an array of arrays.
#[derive(Default)]
pub struct Events(Vec<i32>);

impl Events {
    pub fn push(&mut self, what: i32, details: &[i32]) {
        self.0.extend([1 + details.len() as i32, what]);
        self.0.extend(details);
    }

    /// How many numbers they take.
    pub fn numbers(&self) -> usize {
        self.0.len()
    }
}

impl Serialize for Events {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut unread = &self.0[..];
        out.collect_seq(std::iter::from_fn(|| {
            let length = *unread.split_off_first()?;
            unread.split_off(..length as usize)
        }))
    }
}
