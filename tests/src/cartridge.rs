//! Lays out synthetic Serious Sam Advance cartridges.
//!
//! The addresses are stated here again, not taken from the loader, so that a wrong one there fails a test.

use camwheel_lab::{
    program::Variable,
    run::{Plan, Run, Storage},
};
use camwheel_runtime::{
    SymbolClass,
    ssa::{
        Animations,
        math::Trigonometry,
        movers::{Mover, Switches},
    },
};
use camwheel_vm::level_script::{Address, Record, SpawnEntry, SpawnType};

use crate::Result;

/// The address of the file's first byte.
pub const BASE: Address = Address(0x0800_0000);
/// The header's four-letter game code.
pub const GAME_CODE: Address = BASE.plus(0xAC);
/// Sixteen pointers to arrays of script addresses.
pub const LEVEL_TABLE: Address = Address(0x0845_280C);
/// Sixteen pointers to compressed maps.
pub const MAP_POINTERS: Address = Address(0x0844_AEF4);
/// Sixteen counts of movers, a byte each.
pub const MOVER_COUNTS: Address = Address(0x0844_DD3C);
/// Sixteen pointers to mover records.
pub const MOVER_POINTERS: Address = Address(0x0844_DD4C);
/// Two pairs of pointers to the names of switch textures: off, then on.
pub const SWITCH_NAMES: Address = Address(0x0844_DD8C);
/// The table of sines.
pub const SINES: Address = Address(0x0801_C930);
/// The table of directions.
pub const DIRECTIONS: Address = Address(0x0802_4930);
/// The frames and markers of every animation.
pub const ANIMATION_WORDS: Address = Address(0x0844_9728);
/// Twelve bytes for each animation, which begin with a pointer to its words.
pub const ANIMATIONS: Address = Address(0x0844_9D30);
/// Eight bytes for each enemy: its speed, then its attack period.
pub const ENEMIES: Address = Address(0x0844_BFD4);
/// The Wolfiator's two counters and two scripts, then the Sphinx's.
pub const WAVES: Address = Address(0x0844_C074);
/// Twelve bytes for each weapon.
pub const WEAPONS: Address = Address(0x0844_BC8C);
/// Where level 1's map is. Those of the others follow, evenly spaced.
pub const FIRST_MAP: Address = Address(0x0847_CC5C);
/// Where level 1's mover records are. This place is our choice, as is that of the names.
pub const FIRST_MOVERS: Address = Address(0x0846_0000);
const SWITCH_NAME_TEXT: Address = Address(0x0847_0000);
const MAP_SPACING: usize = 0x3_8000;
const MOVER_SPACING: usize = 0x400;
const TITLE: Address = BASE.plus(0xA0);
const FIXED_BYTE: Address = BASE.plus(0xB2);
const SPAWN_TYPES: Address = Address(0x0844_A3D4);
const LEVELS: usize = 16;
const SIZE: usize = 8 << 20;

/// A cartridge file in the making.
#[derive(Clone)]
pub struct CartridgeImage {
    /// The whole file.
    pub bytes: Vec<u8>,
}

impl CartridgeImage {
    /// A European cartridge in which the first levels have scripts at these addresses, and the rest have none.
    pub fn new(levels: &[impl AsRef<[Address]>]) -> Self {
        let mut image = Self { bytes: vec![0; SIZE] };
        image.put(TITLE, b"SERIOUS SAM").put(GAME_CODE, b"AENP").put(FIXED_BYTE, &[0x96]);
        let mut pointer = LEVEL_TABLE;
        for index in (0..LEVELS).rev() {
            for start in levels.get(index).into_iter().flat_map(AsRef::as_ref).rev() {
                pointer.0 -= 4;
                image.put(pointer, &start.0.to_le_bytes());
            }
            image.put(LEVEL_TABLE.plus(4 * index), &pointer.0.to_le_bytes());
        }
        image
    }

    /// A cartridge whose level 1 is a scenario's, with every table filled in as the scenario plays: with the same seed,
    /// options and inputs, it gives the same hashes. Level 1, since a scenario's map has index 0.
    pub fn of_plan(plan: &Plan) -> Result<Self> {
        let Some(level) = plan.game.get::<camwheel_games::ssa::Level>() else {
            return Err("the plan has no level".into());
        };
        if !(plan.bodies.is_empty() && level.start_scripts.is_empty() && level.passive.is_empty()) {
            return Err("a cartridge cannot hold `bodies`, `start_scripts` or `passive`".into());
        }
        if !level.places_things {
            return Err("a cartridge always places its things".into());
        }
        let scripts = &level.scripts;
        let starts: Vec<_> =
            scripts.starts.iter().map(|&start| Address(u32::from_le_bytes(start))).collect();
        let mut image = Self::new(&[&starts]);
        if !scripts.bytes.is_empty() {
            if Address(scripts.base).plus(scripts.bytes.len() + 4 * starts.len()).0 > LEVEL_TABLE.0
            {
                return Err("the scripts do not fit below the level table".into());
            }
            image.put(Address(scripts.base), &scripts.bytes);
        }
        image.put(SPAWN_TYPES, scripts.spawn_types.as_flattened());
        image.put_level(0, &level.map, &level.movers)?.put_stand_ins();
        image.put_params(&Run::new(plan, &mut Storage::default())?)?;
        Ok(image)
    }

    /// Writes the map, compressed, and the movers of the level with this index, from 0.
    pub fn put_level(
        &mut self,
        index: usize,
        map: &[u8],
        movers: &[[u8; Mover::SIZE]],
    ) -> Result<&mut Self> {
        let stream =
            camwheel_games::ssa::compress(map).filter(|stream| stream.len() <= MAP_SPACING);
        let (map_at, movers_at) =
            (FIRST_MAP.plus(index * MAP_SPACING), FIRST_MOVERS.plus(index * MOVER_SPACING));
        self.put(map_at, &stream.ok_or("the map is too large")?)
            .put(movers_at, movers.as_flattened());
        self.put(MOVER_COUNTS.plus(index), &[movers.len().try_into()?]);
        Ok(self
            .put_pointer(MAP_POINTERS.plus(4 * index), map_at)
            .put_pointer(MOVER_POINTERS.plus(4 * index), movers_at))
    }

    /// Writes the formula's trigonometry, the stand-in animations and the switch names of authored maps.
    fn put_stand_ins(&mut self) {
        let (sines, directions) = Trigonometry::FORMULA.tables();
        let Animations { words, starts } = Animations::STAND_IN;
        self.put(SINES, sines)
            .put(DIRECTIONS, directions)
            .put(ANIMATION_WORDS, words.as_flattened());
        for (index, start) in starts.into_iter().enumerate() {
            self.put_pointer(
                ANIMATIONS.plus(12 * index),
                ANIMATION_WORDS.plus(2 * usize::from(start)),
            );
        }
        let [first, second] = Switches::AUTHORED_ON;
        for (index, name) in [b"SW1OFF", first, b"SW2OFF", second].into_iter().enumerate() {
            let text = SWITCH_NAME_TEXT.plus(16 * index);
            self.put(text, name).put_pointer(SWITCH_NAMES.plus(4 * index), text);
        }
    }

    /// Writes a pointer to `target`.
    pub fn put_pointer(&mut self, address: Address, target: Address) -> &mut Self {
        self.put(address, &target.0.to_le_bytes())
    }

    /// Writes bytes, growing the file if they lie past its end.
    pub fn put(&mut self, address: Address, bytes: &[u8]) -> &mut Self {
        let start = (address.0 - BASE.0) as usize;
        let end = start + bytes.len();
        if end > self.bytes.len() {
            self.bytes.extend_from_slice(&vec![0; end - self.bytes.len()]);
        }
        self.bytes[start..end].copy_from_slice(bytes);
        self
    }

    /// Writes a script.
    pub fn put_records(&mut self, address: Address, records: &[Record]) -> &mut Self {
        let bytes: Vec<u8> = records.iter().flat_map(|record| record.to_bytes()).collect();
        self.put(address, &bytes)
    }

    /// Writes a spawn list and its end marker.
    pub fn put_spawn_list(&mut self, address: Address, entries: &[SpawnEntry]) -> &mut Self {
        let entries = entries.iter().copied().chain([SpawnEntry::default()]);
        self.put(address, &entries.flat_map(SpawnEntry::to_bytes).collect::<Vec<u8>>())
    }

    /// Writes an entry of the spawn type table.
    pub fn put_spawn_type(&mut self, index: usize, spawn_type: SpawnType) -> &mut Self {
        self.put(SPAWN_TYPES.plus(index * SpawnType::SIZE), &spawn_type.to_bytes())
    }

    /// Writes the params of a run into their tables.
    fn put_params(&mut self, run: &Run<'_>) -> camwheel_lab::error::Result {
        let records = |first: Address, size: usize, count: usize| -> Vec<Address> {
            (0..count).map(|index| first.plus(index * size)).collect()
        };
        // Each param, the bytes in an element, and where its elements go.
        let places = [
            ("speed_factor", 4, records(ENEMIES, 8, 12)),
            ("attack_period", 2, records(ENEMIES.plus(4), 8, 12)),
            ("wave_counters", 1, [4, 5, 0, 1].map(|offset| WAVES.plus(offset)).to_vec()),
            ("wave_scripts", 1, [6, 7, 2, 3].map(|offset| WAVES.plus(offset)).to_vec()),
            ("weapon_capacity", 2, records(WEAPONS.plus(6), 12, 10)),
            ("weapon_range", 2, records(WEAPONS.plus(8), 12, 10)),
        ];
        for (name, size, addresses) in places {
            let param = Variable::find(run.program(), SymbolClass::Param, name)?;
            for (word, address) in param.words(run.world()).iter().zip(addresses) {
                self.put(address, &word.to_le_bytes()[..size]);
            }
        }
        Ok(())
    }
}
