//! Sides, difficulty and immunity.

/// Whose a HERC is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Side(pub i16);

impl Side {
    /// Its shots are scaled by the difficulty, and its weapons are harder to knock off.
    pub const FRIENDLY: Self = Self(0);
    /// Its weapons are salvaged when they are knocked off.
    pub const ENEMY: Self = Self(1);
}

/// How hard friendly shots strike. The names are ours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Difficulty {
    /// 2800 in 1024.
    Easiest,
    /// 2000 in 1024.
    Easy,
    /// 1400 in 1024.
    Hard,
    /// 1000 in 1024.
    #[default]
    Hardest,
}

impl Difficulty {
    /// The original's difficulty 0 to 3.
    pub fn from_level(level: u8) -> Option<Self> {
        [Self::Easiest, Self::Easy, Self::Hard, Self::Hardest].get(usize::from(level)).copied()
    }
}

/// Who a victim is, and the mission's options.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rules {
    /// Whether the victim is the player.
    pub player: bool,
    /// The victim's side.
    pub side: Side,
    /// The mission's difficulty.
    pub difficulty: Difficulty,
    /// Forces the hardest difficulty, and cancels `invulnerable`.
    pub difficulty_override: bool,
    /// Whether rays and blasts spare the player's body.
    pub invulnerable: bool,
}

impl Rules {
    /// Whether rays and blasts spare the victim's body.
    pub fn is_immune(&self) -> bool {
        self.player && self.invulnerable && !self.difficulty_override
    }

    /// What a friendly shot's damage is multiplied by, in 1024ths.
    pub(super) fn friendly_factor(&self) -> i16 {
        match if self.difficulty_override { Difficulty::Hardest } else { self.difficulty } {
            Difficulty::Easiest => 2800,
            Difficulty::Easy => 2000,
            Difficulty::Hard => 1400,
            Difficulty::Hardest => 1000,
        }
    }
}
