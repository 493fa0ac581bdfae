//! Collects the overflows that a checked run would report.

use camwheel_lab::program::{Legend, Overflow};
use camwheel_runtime::{CodeIndex, Observer, World};

pub struct Overflows<'a> {
    pub legend: &'a Legend<'a>,
    /// Each with its line.
    pub found: Vec<(u32, Overflow)>,
}

impl Observer for Overflows<'_> {
    const WATCHES_INSTRUCTIONS: bool = true;

    fn instruction(&mut self, world: &World<'_>, at: CodeIndex) {
        let points = self.legend.overflow_points(at).iter();
        self.found.extend(points.filter_map(|point| Some((point.2, Overflow::at(point, world)?))));
    }
}
