//! The values that a word may have, and what instructions make of them.

use camwheel_vm::instruction::Opcode;

/// From `low` to `high`. A bound at the limit of `i32` means that there is none: the word may drift that way for ever,
/// and is taken never to wrap, which would be a fault of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Range {
    pub low: i32,
    pub high: i32,
}

impl Range {
    pub const ANY: Self = Self::new(i32::MIN, i32::MAX);
    pub const NATURAL: Self = Self::new(0, i32::MAX);
    pub const BOOL: Self = Self::new(0, 1);

    pub const fn new(low: i32, high: i32) -> Self {
        Self { low, high }
    }

    pub const fn exactly(word: i32) -> Self {
        Self::new(word, word)
    }

    pub fn exact(self) -> Option<i32> {
        (self.low == self.high).then_some(self.low)
    }

    pub fn join(self, other: Self) -> Self {
        Self::new(self.low.min(other.low), self.high.max(other.high))
    }

    /// Drops each bound that `grown` has passed.
    pub fn widen(self, grown: Self) -> Self {
        let low = if grown.low < self.low { i32::MIN } else { self.low };
        Self::new(low, if grown.high > self.high { i32::MAX } else { self.high })
    }

    /// Its values that are below a length, and not negative.
    pub fn indices(self, length: i32) -> impl Iterator<Item = usize> {
        (self.low.max(0)..=self.high.min(length - 1)).map(|index| index as usize)
    }

    fn is_within(self, other: Self) -> bool {
        self.join(other) == other
    }

    fn is_bounded(self) -> bool {
        self.exact().is_some() || (self.low != i32::MIN && self.high != i32::MAX)
    }

    /// Applies a function that never falls, to the bounds that there are.
    fn map_bounds(self, rising: impl Fn(i32) -> i32) -> Self {
        let low = if self.low == i32::MIN { i32::MIN } else { rising(self.low) };
        Self::new(low, if self.high == i32::MAX { i32::MAX } else { rising(self.high) })
    }

    fn negated(self) -> Self {
        let low = if self.high == i32::MAX { i32::MIN } else { self.high.saturating_neg() };
        Self::new(low, self.low.saturating_neg())
    }

    fn plus(self, other: Self) -> Option<Self> {
        let sum = |left: i32, right: i32, none: i32| {
            if left == none || right == none { Some(none) } else { left.checked_add(right) }
        };
        Some(Self::new(sum(self.low, other.low, i32::MIN)?, sum(self.high, other.high, i32::MAX)?))
    }

    fn times(self, other: Self, shift: u32) -> Option<Self> {
        let corner = |left: i32, right: i32| {
            i32::try_from((i64::from(left) * i64::from(right)) >> shift).ok().map(Self::exactly)
        };
        let side = |left: i32| Some(corner(left, other.low)?.join(corner(left, other.high)?));
        (self.is_bounded() && other.is_bounded()).then_some(side(self.low)?.join(side(self.high)?))
    }

    pub fn absolute(self) -> Self {
        let high = self.high.max(self.low.saturating_neg());
        Self::new(self.low.max(self.high.saturating_neg()).max(0), high)
    }

    /// As it is stored in a signed type of so many bits.
    pub fn wrapped(self, bits: u32) -> Self {
        let whole = Self::new(-1 << (bits - 1), (1 << (bits - 1)) - 1);
        // A byte that drifts wraps within seconds, and is often meant to.
        let fits = |bound: i32, none: i32| {
            Self::exactly(bound).is_within(whole) || (bound == none && bits > 8)
        };
        match self.exact() {
            Some(word) => Self::exactly(word << (32 - bits) >> (32 - bits)),
            None if fits(self.low, i32::MIN) && fits(self.high, i32::MAX) => self,
            None => whole,
        }
    }

    /// What a calculation of two operands may give.
    pub fn calculate(self, opcode: Opcode, other: Self) -> Self {
        use Opcode::*;
        if let Some((left, right)) = self.exact().zip(other.exact()) {
            return opcode.calculate(left, right).ok().flatten().map_or(Self::ANY, Self::exactly);
        }
        let naturals = || [self, other].into_iter().filter(|range| range.low >= 0);
        let positive = other.exact().filter(|&word| word > 0);
        let result = match opcode {
            Add | AddConstant => self.plus(other),
            Subtract => self.plus(other.negated()),
            SubtractFromConstant => other.plus(self.negated()),
            Multiply | MultiplyConstant => self.times(other, 0),
            MultiplyFixed | MultiplyFixedConstant => self.times(other, 16),
            And | AndConstant => match positive {
                Some(mask)
                    if mask.leading_zeros() == mask.count_zeros()
                        && self.is_within(Self::new(0, mask)) =>
                {
                    Some(self)
                }
                _ => naturals().map(|range| range.high).min().map(|high| Self::new(0, high)),
            },
            Or | OrConstant | Xor | XorConstant if naturals().count() == 2 => {
                let unused = (self.high | other.high).leading_zeros();
                Some(Self::new(0, u32::MAX.unbounded_shr(unused) as i32))
            }
            ShiftRight | ShiftRightConstant => {
                other.exact().map(|count| self.map_bounds(|bound| bound.wrapping_shr(count as u32)))
            }
            Divide | DivideConstant => {
                positive.map(|divisor| self.map_bounds(|bound| bound / divisor))
            }
            Remainder => {
                positive.map(|divisor| Self::new(self.low.clamp(1 - divisor, 0), divisor - 1))
            }
            Minimum | MinimumConstant => {
                Some(Self::new(self.low.min(other.low), self.high.min(other.high)))
            }
            Maximum | MaximumConstant => {
                Some(Self::new(self.low.max(other.low), self.high.max(other.high)))
            }
            _ => None,
        };
        result.unwrap_or(Self::ANY)
    }

    /// Whether a test of two operands jumps, if that is certain.
    pub fn test(self, opcode: Opcode, other: Self) -> Option<bool> {
        use Opcode::*;
        if let Some((left, right)) = self.exact().zip(other.exact()) {
            return opcode.test(left, right);
        }
        let is_less =
            (self.high < other.low || self.low >= other.high).then_some(self.high < other.low);
        let is_equal = (self.high < other.low || other.high < self.low).then_some(false);
        let is_below = match (self.low >= 0, other.low >= 0) {
            (true, true) => is_less,
            (false, true) if self.high < 0 => Some(false),
            _ => None,
        };
        match opcode {
            IfEqual | IfEqualConstant => is_equal,
            IfNotEqual | IfNotEqualConstant => is_equal.map(|holds| !holds),
            IfLess | IfLessConstant => is_less,
            IfNotLess | IfNotLessConstant => is_less.map(|holds| !holds),
            IfBelow => is_below,
            IfNotBelow => is_below.map(|holds| !holds),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_result_of_members_of_two_ranges_is_in_the_result_of_the_ranges() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut pick = || {
            let mut word = || random.i32(..) >> random.u32(1..32);
            let (one, other) = (word(), word());
            let range = Range::exactly(one).join(Range::exactly([one, other][random.usize(..2)]));
            (range, random.i32(range.low..=range.high))
        };
        for _ in 0..5_000 {
            let ((left, b), (right, c)) = (pick(), pick());
            let holds = |word: i32, range: Range| Range::exactly(word).is_within(range);
            for &opcode in Opcode::ALL {
                let result = opcode.calculate(b, c).ok().flatten();
                assert!(
                    result.is_none_or(|word| holds(word, left.calculate(opcode, right))),
                    "{opcode:?} {b} {c}"
                );
                assert!(
                    left.test(opcode, right).is_none_or(|jumps| opcode.test(b, c) == Some(jumps))
                );
            }
            assert!(holds(b.abs(), left.absolute()));
            assert!(
                holds((b as i16).into(), left.wrapped(16))
                    && holds((b as i8).into(), left.wrapped(8))
            );
        }
    }
}
