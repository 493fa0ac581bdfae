//! Lines that start a script, once.

use camwheel_vm::level_script::ScriptId;

use super::MoverError;
use crate::ssa::map::{Line, LineId, Map, decode_list};

/// What turning a switch on asks of the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SwitchEffect {
    /// Start a script. The switch stays on even if the start is rejected.
    Start(ScriptId),
    /// Make a sound.
    Sound(u16),
}

/// The switches that are still off, in line order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Switches(heapless::Vec<LineId, { Self::MAX }>);

impl Switches {
    /// The most in a level. The released campaign has 8 in all.
    pub const MAX: usize = 64;
    /// The sound of one turning on.
    pub const SOUND: u16 = 41;
    /// The "on" textures of authored maps. These names are ours; a cartridge has its own.
    pub const AUTHORED_ON: [&'static [u8]; 2] = [b"SW1ON", b"SW2ON"];

    /// With none.
    pub const fn new() -> Self {
        Self(heapless::Vec::new())
    }

    /// Starts a level. A switch is on already if its texture has one of the two names, in any case.
    ///
    /// An error changes nothing.
    pub fn load(&mut self, map: &Map<'_>, on_names: [&[u8]; 2]) -> Result<(), MoverError> {
        let switches = map.lines().filter(|line| line.special == Line::SWITCH).map(|line| line.id);
        let count = switches.clone().count();
        if count > Self::MAX {
            return Err(MoverError::TooManySwitches(count));
        }
        let is_on_name = |name: &[u8]| on_names.iter().any(|on| on.eq_ignore_ascii_case(name));
        let is_off = |&line: &LineId| !map.front_texture(line).is_some_and(is_on_name);
        self.0 = switches.filter(is_off).collect();
        Ok(())
    }

    /// Whether a line is a switch that has yet to be used.
    pub fn is_off(&self, line: LineId) -> bool {
        self.0.contains(&line)
    }

    /// A player uses a line. If it is a switch that is off, it turns on for good.
    pub fn use_line(&mut self, line: &Line, mut effect: impl FnMut(SwitchEffect)) {
        if self.is_off(line.id) {
            self.0.retain(|&other| other != line.id);
            effect(SwitchEffect::Start(ScriptId(line.tag)));
            effect(SwitchEffect::Sound(Self::SOUND));
        }
    }

    /// Writes how many are off, then their lines.
    pub fn encode(&self, write: &mut impl FnMut(i32)) {
        write(self.0.len() as i32);
        self.0.iter().for_each(|line| write(line.0.into()));
    }

    /// Reads what [`encode`](Self::encode) wrote, or gives `None`.
    pub fn decode(words: &mut impl Iterator<Item = i32>) -> Option<Self> {
        let lines = decode_list(words, |word| word.try_into().ok().map(LineId))?;
        lines.is_sorted_by(|first, second| first < second).then_some(Self(lines))
    }
}
