//! What the viewer draws beside the entities.
//!
//! It is a run of words, which the viewer's `scenery.js` reads: each shape's number, then its details. So whatever
//! stays the same from frame to frame takes no room in the page.

/// A picture from above, in the units of the entities' `x` and `y`.
#[derive(Clone, Debug, Default)]
pub struct Scenery {
    pub(crate) words: Vec<i32>,
}

/// A place: x, then y.
pub type Point = [f32; 2];

/// A colour in the viewer, whose background is dark.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(i32);

impl Colour {
    /// That of a wall.
    pub const WALL: Self = Self::rgb(0x87_94A5);

    /// From `0xRRGGBB`.
    pub const fn rgb(bits: u32) -> Self {
        Self((bits & 0xFF_FFFF) as i32)
    }

    /// From a hue in degrees, and a saturation and a lightness in percent.
    pub const fn hsl(hue: u16, saturation: u8, lightness: u8) -> Self {
        Self(i32::MIN | ((hue % 360) as i32) << 16 | (saturation as i32) << 8 | lightness as i32)
    }
}

#[derive(Clone, Copy)]
enum Shape {
    YPointsDown = 1,
    Tiles,
    Area,
    Line,
}

impl Scenery {
    /// Has y grow down the page, as it does on a screen. Otherwise it grows upward.
    pub fn y_points_down(&mut self) {
        self.begin(Shape::YPointsDown, &[], &[]);
    }

    /// Whether that has been said.
    pub(crate) fn has_y_down(&self) -> bool {
        let next = |&start: &usize| Some(start + *self.words.get(start + 1)? as usize);
        std::iter::successors(Some(0), next)
            .any(|start| self.words.get(start) == Some(&(Shape::YPointsDown as i32)))
    }

    /// A map of square tiles, row after row, with the first tile's corner at (0, 0). Tile 0 is empty, and each other
    /// number has a colour of its own.
    pub fn tiles(&mut self, columns: u16, size: f32, tiles: impl IntoIterator<Item = u16>) {
        let start = self.begin(Shape::Tiles, &[columns.max(1).into()], &[size]);
        self.words.extend(tiles.into_iter().map(i32::from));
        self.end(start);
    }

    /// A wall between two places.
    pub fn wall(&mut self, from: Point, to: Point) {
        self.line(from, to, Colour::WALL, 1.5);
    }

    /// A line, whose width is in pixels.
    pub fn line(&mut self, from: Point, to: Point, colour: Colour, width: f32) {
        self.begin(Shape::Line, &[colour.0], &[width, from[0], from[1], to[0], to[1]]);
    }

    /// A filled rectangle, by two opposite corners.
    pub fn block(&mut self, [left, bottom]: Point, [right, top]: Point, colour: Colour) {
        let corners = [[left, bottom], [right, bottom], [right, top], [left, top]];
        self.area((0..4).map(|side| [corners[side], corners[(side + 1) % 4]]), colour);
    }

    /// A filled area. Its edges may come in any order, but must all run the same way round it.
    pub fn area(&mut self, edges: impl IntoIterator<Item = [Point; 2]>, colour: Colour) {
        let start = self.begin(Shape::Area, &[colour.0], &[]);
        self.words.extend(edges.into_iter().flatten().flatten().map(word_of));
        self.end(start);
    }

    /// Writes a shape's number, its length and its first details, and gives where it starts.
    fn begin(&mut self, shape: Shape, whole: &[i32], measures: &[f32]) -> usize {
        let start = self.words.len();
        self.words.extend([shape as i32, 0].iter().chain(whole));
        self.words.extend(measures.iter().copied().map(word_of));
        self.end(start);
        start
    }

    fn end(&mut self, start: usize) {
        self.words[start + 1] = (self.words.len() - start) as i32;
    }
}

fn word_of(measure: f32) -> i32 {
    if measure.is_finite() { measure.to_bits().cast_signed() } else { 0 }
}
