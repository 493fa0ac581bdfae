//! Cavern's map, and the intrinsics that work on it.

#![no_std]

use bindings::{Fields, Tile};
use camwheel_runtime::{Context, Fault, Fixed, Game, Interface, IntrinsicId, Ref};

/// Generated from the files in `controllers`.
pub mod bindings {
    include!(concat!(env!("OUT_DIR"), "/bindings.rs"));
}

/// The compiled controllers.
#[cfg(feature = "image")]
pub static IMAGE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/game.image"));

pub const COLUMNS: usize = 12;
pub const TILE_SIZE: i32 = 8;
const ROWS: usize = 6;

#[rustfmt::skip]
const MAP: [&[u8; COLUMNS]; ROWS] = [
    b"############",
    b"#          #",
    b"#::#::*::# #",
    b"#*:#:::::: #",
    b"#:::::##:*:#",
    b"############",
];

/// The map as it is now, and how much has been dug.
#[derive(Clone, Copy)]
pub struct Cavern {
    pub tiles: [u8; COLUMNS * ROWS],
    pub dug: i32,
}

impl Default for Cavern {
    fn default() -> Self {
        let tile = |index: usize| match MAP[index / COLUMNS][index % COLUMNS] {
            b'#' => Tile::ROCK,
            b':' => Tile::DIRT,
            b'*' => Tile::GEM,
            _ => Tile::AIR,
        };
        Self { tiles: core::array::from_fn(tile), dug: 0 }
    }
}

impl Cavern {
    pub fn gems(&self) -> u8 {
        self.tiles.iter().filter(|&&tile| tile == Tile::GEM).count() as u8
    }

    fn tile(&mut self, x: Fixed, y: Fixed) -> Option<&mut u8> {
        let step = |along: Fixed| usize::try_from((along / TILE_SIZE).to_num::<i32>()).ok();
        let column = step(x).filter(|&column| column < COLUMNS)?;
        self.tiles.get_mut(step(y)? * COLUMNS + column)
    }
}

impl bindings::Intrinsics for Cavern {
    fn tile_at(&mut self, _: &mut Context<'_>, x: Fixed, y: Fixed) -> Result<u8, Fault> {
        Ok(self.tile(x, y).map_or(Tile::ROCK, |tile| *tile))
    }

    fn walk(
        &mut self,
        context: &mut Context<'_>,
        body: Ref,
        dx: Fixed,
        dy: Fixed,
    ) -> Result<bool, Fault> {
        let body = context.entity(body)?;
        let (x, y) = (body.x().saturating_add(dx), body.y().saturating_add(dy));
        let is_clear = self.tile_at(context, x, y)? == Tile::AIR;
        if is_clear {
            body.set_x(x);
            body.set_y(y);
        }
        Ok(is_clear)
    }

    fn dig(&mut self, _: &mut Context<'_>, x: Fixed, y: Fixed) -> Result<(), Fault> {
        let tile = self.tile(x, y).ok_or(Fault::host("there is no tile there"))?;
        if matches!(*tile, Tile::DIRT | Tile::GEM) {
            *tile = Tile::AIR;
            self.dug += 1;
        }
        Ok(())
    }

    fn gems_left(&mut self, _: &mut Context<'_>) -> Result<u8, Fault> {
        Ok(self.gems())
    }
}

impl Game for Cavern {
    fn interface(&self) -> Interface<'static> {
        bindings::INTERFACE
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        bindings::dispatch(self, intrinsic, context)
    }

    fn encode(&self, write: &mut impl FnMut(i32)) {
        write(self.dug);
        self.tiles.iter().for_each(|&tile| write(tile.into()));
    }

    fn decode(&mut self, words: &mut impl Iterator<Item = i32>) -> bool {
        let Some(dug) = words.next() else { return false };
        let mut tiles = self.tiles;
        for tile in &mut tiles {
            let Some(Ok(stored)) = words.next().map(u8::try_from) else { return false };
            *tile = stored;
        }
        let is_whole = words.next().is_none();
        if is_whole {
            *self = Self { tiles, dug };
        }
        is_whole
    }
}
