//! The fountain on a Game Boy Advance, with a sprite for each slot: a start for a game of your own.

#![no_std]
#![no_main]

use camwheel_firmware::board::{peek, poke};
use camwheel_runtime::{Field, Fixed, Slot, World};

camwheel_firmware::assets!("fountain-full");

const DISPLAY_CONTROL: usize = 0x0400_0000;
const SPRITES_ON: u16 = 0x1000;
const CURRENT_ROW: usize = 0x0400_0006;
const BACKDROP_COLOUR: usize = 0x0500_0000;
const SPRITE_PALETTE: usize = 0x0500_0200;
const SPRITE_TILES: usize = 0x0601_0000;
const SPRITES: usize = 0x0700_0000;
const SPRITE_COUNT: u16 = 128;
const HIDDEN: u16 = 0x0200;
const WIDTH: i32 = 240;
const HEIGHT: i32 = 160;

/// The program's first two fields. A program of your own gets these from its generated bindings.
const X: Field<Fixed> = Field::at(3);
const Y: Field<Fixed> = Field::at(4);

/// Blue, green and red, of five bits each.
const COLOURS: [u16; 3] = [0x2442, 0x7E88, 0x7FFF];
/// The left half of a tile of 8 by 8, with a digit for each pixel's colour.
const SPARK: [u16; 4] = [0x0110, 0x1221, 0x1221, 0x0110];

static mut STATE: [i32; assets::STATE_WORDS] = [0; _];

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    // SAFETY: these addresses are video memory and the display's register.
    unsafe {
        poke(BACKDROP_COLOUR, COLOURS[0]);
        (0..).zip(COLOURS).for_each(|(index, colour)| poke(SPRITE_PALETTE + 2 * index, colour));
        (0..).zip(SPARK).for_each(|(row, pixels)| poke(SPRITE_TILES + 4 * row, pixels));
        poke(DISPLAY_CONTROL, SPRITES_ON);
    }
    // SAFETY: `main` runs once, and nothing else names the state.
    let state = unsafe { (&raw mut STATE).as_mut_unchecked() };
    camwheel_firmware::play(&assets::RECORDING, None, state, (), draw)
}

/// Waits for the gap between two pictures, and moves the sprites in it.
fn draw(world: &World<'_>) {
    // SAFETY: that is the display's register.
    while i32::from(unsafe { peek(CURRENT_ROW) }) != HEIGHT {}
    for slot in 0..SPRITE_COUNT {
        let (row, column) = world.pool().occupant(Slot(slot)).map_or((HIDDEN, 0), |spark| {
            let (x, y) = (spark.get(X).to_num::<i32>(), spark.get(Y).to_num::<i32>());
            ((HEIGHT - SPARK.len() as i32 - y) as u16 & 0xFF, (WIDTH / 2 + x) as u16 & 0x1FF)
        });
        let sprite = SPRITES + 8 * usize::from(slot);
        // SAFETY: these are that sprite's first two attributes.
        unsafe {
            poke(sprite, row);
            poke(sprite + 2, column);
        }
    }
}
