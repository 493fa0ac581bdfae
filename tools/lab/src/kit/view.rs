//! How a game's entities are drawn, and how fast it plays.

use serde::{Deserialize, Serialize};

/// What a game says of how it is drawn. Whatever it leaves unsaid goes by the module `math`: see [`View::new`].
///
/// A scenario's `[view]` has a key for each field, and wins over a [`Profile`](super::Profile)'s key by key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, bound(deserialize = "Name: Deserialize<'de> + Default"))]
#[non_exhaustive]
pub struct View<Name = &'static str> {
    /// The field that grows to the right.
    pub x: Option<Name>,
    /// The field that grows up the page, or down it.
    pub y: Option<Name>,
    /// The field that says how large an entity is.
    pub radius: Option<Name>,
    /// The field that says where it points.
    pub heading: Option<Name>,
    /// A full turn of that field.
    pub turn: Option<Amount>,
    /// Where a heading of zero points on the page.
    pub zero: Option<Direction>,
    /// Whether a growing heading turns clockwise on the page.
    pub clockwise: Option<bool>,
    /// Whether `y` grows down the page, as it does on a screen.
    pub y_down: Option<bool>,
    /// The rate of a game whose frames are all as long.
    pub frames_a_second: Option<Amount>,
    /// How much of the game's [clock](super::Clock) makes a second, if its frames are not.
    pub ticks_a_second: Option<Amount>,
}

/// A way across the page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[allow(missing_docs)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

/// A quantity in millionths, so that a replay stores it exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amount(u64);

impl Amount {
    const ONE: f64 = 1e6;

    pub(crate) const fn new(value: f64) -> Self {
        Self((value * Self::ONE + 0.5) as u64)
    }

    pub(crate) fn get(self) -> f64 {
        self.0 as f64 / Self::ONE
    }
}

impl View {
    /// Entities are at `x` and `y`, with y up, and as large as their `radius`. A `u16` called `heading` has 65536 to the
    /// turn, from +x toward +y, as `cos` and `sin` take it. There are 60 frames a second, or 60 of the input `ticks`.
    pub const fn new() -> Self {
        Self {
            x: None,
            y: None,
            radius: None,
            heading: None,
            turn: None,
            zero: None,
            clockwise: None,
            y_down: None,
            frames_a_second: None,
            ticks_a_second: None,
        }
    }

    setters! {
        with_x(x: &'static str) = Some(x);
        with_y(y: &'static str) = Some(y);
        with_radius(radius: &'static str) = Some(radius);
        with_heading(heading: &'static str) = Some(heading);
        with_turn(turn: f64) = Some(Amount::new(turn));
        with_zero(zero: Direction) = Some(zero);
        with_clockwise(clockwise: bool) = Some(clockwise);
        with_y_down(y_down: bool) = Some(y_down);
        with_frames_a_second(frames_a_second: f64) = Some(Amount::new(frames_a_second));
        with_ticks_a_second(ticks_a_second: f64) = Some(Amount::new(ticks_a_second));
    }
}

impl View<String> {
    pub(crate) fn is_unsaid(&self) -> bool {
        *self == Self::default()
    }

    /// What this says, and otherwise what `usual` does.
    pub(crate) fn over<'a>(&'a self, usual: &View<&'a str>) -> View<&'a str> {
        // The two rates are two answers to one question.
        let has_rate = self.frames_a_second.or(self.ticks_a_second).is_some();
        View {
            x: self.x.as_deref().or(usual.x),
            y: self.y.as_deref().or(usual.y),
            radius: self.radius.as_deref().or(usual.radius),
            heading: self.heading.as_deref().or(usual.heading),
            turn: self.turn.or(usual.turn),
            zero: self.zero.or(usual.zero),
            clockwise: self.clockwise.or(usual.clockwise),
            y_down: self.y_down.or(usual.y_down),
            frames_a_second: if has_rate { self.frames_a_second } else { usual.frames_a_second },
            ticks_a_second: if has_rate { self.ticks_a_second } else { usual.ticks_a_second },
        }
    }
}
