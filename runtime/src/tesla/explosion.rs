//! The engine's generic explosion.

use super::{Damage, Vector, Wide};

impl Damage {
    /// The single hit that an explosion of this record, at its impact point, deals to what is at `place`.
    #[must_use]
    pub fn felt_at(&self, place: Vector) -> Self {
        let share = explosion_decay(self.burst_count, (place - self.point).length());
        Self { amount: self.amount.saturating_mul(share), burst_count: 1, ..*self }
    }
}

/// The share of an explosion's amount that is felt at a distance: `burst count / distance^1.2`. Recovered.
///
/// A distance below 1 counts as 1, which is modelled.
fn explosion_decay(burst_count: u16, distance: Wide) -> Wide {
    let distance = distance.max(Wide::ONE);
    Wide::from(burst_count) / distance / fifth_root(distance)
}

/// For a number of 1 or more, found a bit at a time.
fn fifth_root(number: Wide) -> Wide {
    /// No root reaches 2⁷.
    const ROOT_BITS: u32 = Wide::FRAC_NBITS + 7;
    (0..ROOT_BITS).rev().fold(Wide::ZERO, |root, bit| {
        let tried = root | Wide::DELTA << bit;
        let power = (1..5).try_fold(tried, |power, _| power.checked_mul(tried));
        if power.is_some_and(|power| power <= number) { tried } else { root }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_decays_by_the_power_of_six_fifths() {
        assert_eq!(explosion_decay(8, Wide::from_num(32)), 0.125);
        let at_ten = explosion_decay(3, Wide::from_num(10));
        assert!((at_ten.to_num::<f64>() - 0.189_287_2).abs() < 1e-7);
        assert_eq!(explosion_decay(1, Wide::MAX), 0);
    }

    #[test]
    fn it_grows_no_further_inside_one_metre() {
        for distance in [-1.0, 0.0, 0.5, 1.0] {
            assert_eq!(explosion_decay(3, Wide::from_num(distance)), 3);
        }
    }
}
