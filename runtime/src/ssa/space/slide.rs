//! How players move: tick by tick, sliding along whatever is in the way.

use super::{Contacts, MAX_STEP, Move, Opening, Point, Space};
use crate::ssa::bindings::{Body, Fields};
use crate::ssa::map::{Line, Side, SlopeClass};
use crate::ssa::math::Heading;
use crate::{Entity, Fixed};

/// For each tick, along each axis.
const MAX_SPEED: Fixed = Fixed::const_from_int(30);
/// The fraction of its move by which a body stops short of a wall.
const WALL_MARGIN: Fixed = Fixed::lit("0.03125");
/// How many walls one tick can slide along.
const SLIDE_ATTEMPTS: usize = 2;
const HALF_TURN: i32 = Heading::HALF.0 as i32;

impl Space<'_> {
    /// Moves a body by its velocity once for each tick. What blocks it stops it, unless it `SLIDES`.
    pub fn horizontal_step(&mut self, body: Entity<'_>, ticks: u8, contacts: &mut impl Contacts) {
        let stride = Point::velocity_of(body).map(|speed| speed.clamp(-MAX_SPEED, MAX_SPEED));
        if stride == Point::ZERO {
            return;
        }
        stride.store_as_velocity(body);
        let mut mover = Mover { space: self, body, contacts };
        // Quirk: every tick tries the first stride again, even after a wall has changed the velocity.
        (0..ticks).for_each(|_| mover.tick(stride));
    }
}

struct Mover<'m, 's, C> {
    space: &'m mut Space<'s>,
    body: Entity<'m>,
    contacts: &'m mut C,
}

impl<C: Contacts> Mover<'_, '_, C> {
    fn tick(&mut self, stride: Point) {
        let attempt = self.shift(stride);
        if attempt.moved {
            return;
        }
        if !self.body.flags().contains(Body::SLIDES) {
            Point::ZERO.store_as_velocity(self.body);
        } else if !attempt.blocker.is_none() {
            let velocity = Point::velocity_of(self.body);
            self.sidestep(stride)
                .map_or(Point::ZERO, |keep| keep(velocity))
                .store_as_velocity(self.body);
        } else if !self.slide() {
            self.sidestep(Point::velocity_of(self.body));
        }
    }

    fn shift(&mut self, by: Point) -> Move {
        let to = Point::of(self.body) + by;
        self.space.try_move(self.body, to.x, to.y, None, self.contacts)
    }

    /// Moves along y alone, or failing that along x alone. Gives the projection that got through.
    fn sidestep(&mut self, by: Point) -> Option<fn(Point) -> Point> {
        [only_y, only_x].into_iter().find(|keep| self.shift(keep(by)).moved)
    }

    /// Moves up to the wall ahead, and then along it. False if that does not work.
    fn slide(&mut self) -> bool {
        let body = self.body;
        for _ in 0..SLIDE_ATTEMPTS {
            let velocity = Point::velocity_of(body);
            let Some((wall, line)) = self.space.wall_ahead(body, velocity, |gap| blocks(body, gap))
            else {
                return false;
            };
            let approach = wall.fraction - WALL_MARGIN;
            if approach.is_positive() && !self.shift(velocity.scaled(approach)).moved {
                return false;
            }
            if wall.fraction == Fixed::ONE {
                return true;
            }
            let rest = self.turned_along(&line, velocity.scaled(Fixed::ONE - wall.fraction));
            rest.store_as_velocity(body);
            if self.shift(rest).moved {
                return true;
            }
        }
        false
    }

    /// The part of a velocity that runs along a line.
    fn turned_along(&self, line: &Line, velocity: Point) -> Point {
        match line.slope_class {
            SlopeClass::Horizontal => only_x(velocity),
            SlopeClass::Vertical => only_y(velocity),
            SlopeClass::Rising | SlopeClass::Falling => {
                // The original works here in angles that run anticlockwise from +x.
                let angle = |heading: Heading| i32::from((Heading::QUARTER - heading).0);
                let heading = |angle: i32| Heading::QUARTER - Heading(angle as u16);
                let is_behind = line.side_from_end(self.body.x(), self.body.y()) == Side::Back;
                let wall = angle(line.angle) + if is_behind { HALF_TURN } else { 0 };
                let (direction, speed) = self.space.polar(velocity);
                let between = angle(direction) - wall;
                // Quirk: this extra half turn reverses the slide.
                let between = between + if between > HALF_TURN { HALF_TURN } else { 0 };
                self.space.along(heading(wall), self.space.along(heading(between), speed).x)
            }
        }
    }
}

fn blocks(body: Entity<'_>, gap: Opening) -> bool {
    gap.top().wrapping_sub(gap.bottom()) < body.height()
        || gap.top().wrapping_sub(body.z()) < body.height()
        || gap.bottom().wrapping_sub(body.z()) > Fixed::from(MAX_STEP)
}

fn only_x(vector: Point) -> Point {
    Point { y: Fixed::ZERO, ..vector }
}

fn only_y(vector: Point) -> Point {
    Point { x: Fixed::ZERO, ..vector }
}
