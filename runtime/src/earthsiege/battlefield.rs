//! What all actors share: the generators, and the effects that draw from them.

use super::{
    Effects, Event, Listener, PartId, Random, Sight,
    files::{Debris, DebrisGroup, FileError, Reason},
    math::{Angle, Vector},
};

const ELEVATION_RANGE: i16 = 24000;
const LOWEST_ELEVATION: i16 = -10000;
/// Set in the stored room for smoke, if timed effects come next.
const EFFECTS_FOLLOW: i32 = 1 << 8;

/// The groups of `DEBRIS.DAT` that combat uses.
#[derive(Clone, Copy)]
pub(super) enum Burst {
    Graze = 1,
    Armour = 2,
    Detachment = 3,
}

/// The generators, the room in the effect pools and the debris groups.
///
/// An effect takes a slot, and a full pool changes the random stream. The host frees slots itself, or has them
/// [timed](Self::time_effects).
#[derive(Clone, Debug)]
pub struct Battlefield<'a> {
    /// Serves every draw but one.
    pub primary: Random,
    /// Chooses the variant of smoke.
    pub secondary: Random,
    free_explosions: u8,
    free_smoke: u8,
    effects: Option<Effects>,
    bursts: [DebrisGroup<'a>; 3],
}

impl<'a> Battlefield<'a> {
    /// The size of the pool of explosions.
    pub const EXPLOSION_SLOTS: u8 = Effects::EXPLOSIONS as u8;
    /// The size of the pool of smoke.
    pub const SMOKE_SLOTS: u8 = Effects::SMOKE as u8;

    /// As a mission starts. Debris without groups 1 to 3 is refused.
    pub fn new(debris: Debris<'a>) -> Result<Self, FileError> {
        let group = |burst: Burst| {
            let index = burst as usize;
            let missing = FileError::new(Reason::Invalid("combat needs it, but it is missing"), 0);
            debris.groups().get(index).ok_or(missing.within("debris group", Some(index)))
        };
        Ok(Self {
            primary: Random::new(0),
            secondary: Random::new(0),
            free_explosions: Self::EXPLOSION_SLOTS,
            free_smoke: Self::SMOKE_SLOTS,
            effects: None,
            bursts: [group(Burst::Graze)?, group(Burst::Armour)?, group(Burst::Detachment)?],
        })
    }

    /// The room for explosions.
    pub fn free_explosions(&self) -> u8 {
        self.free_explosions
    }

    /// The room for smoke.
    pub fn free_smoke(&self) -> u8 {
        self.free_smoke
    }

    /// Sets the room for explosions, up to the pool's size.
    pub fn set_free_explosions(&mut self, slots: u8) {
        self.free_explosions = slots.min(Self::EXPLOSION_SLOTS);
    }

    /// Sets the room for smoke, up to the pool's size.
    pub fn set_free_smoke(&mut self, slots: u8) {
        self.free_smoke = slots.min(Self::SMOKE_SLOTS);
    }

    /// From now on effects are kept, and [`pass_time`](Self::pass_time) ends them as the original does.
    pub fn time_effects(&mut self) {
        self.effects.get_or_insert(Effects::NONE);
    }

    /// The effects that are under way, if they are timed.
    pub fn effects(&self) -> Option<&Effects> {
        self.effects.as_ref()
    }

    /// The same, to change.
    pub fn effects_mut(&mut self) -> Option<&mut Effects> {
        self.effects.as_mut()
    }

    /// Runs timed effects for a frame, and frees the slots of those that end.
    pub fn pass_time(&mut self, ratio: i16, show: impl FnMut(Sight)) {
        if let Some(effects) = &mut self.effects {
            effects.pass_time(ratio, show);
            (self.free_explosions, self.free_smoke) = effects.room();
        }
    }

    /// Hands over all that changes.
    pub fn encode(&self, write: &mut impl FnMut(i32)) {
        self.primary.encode(write);
        self.secondary.encode(write);
        write(self.free_explosions.into());
        write(i32::from(self.free_smoke) | if self.effects.is_some() { EFFECTS_FOLLOW } else { 0 });
        self.effects.iter().for_each(|effects| effects.encode(write));
    }

    /// This battlefield in the state that [`encode`](Self::encode) handed over, if that is what comes next.
    pub fn decode(&self, words: &mut impl Iterator<Item = i32>) -> Option<Self> {
        let (primary, secondary) = (Random::decode(words)?, Random::decode(words)?);
        let (explosions, smoke) = (words.next()?, words.next()?);
        let room = |word: i32, size: u8| u8::try_from(word).ok().filter(|&free| free <= size);
        let free_explosions = room(explosions, Self::EXPLOSION_SLOTS)?;
        let free_smoke = room(smoke & !EFFECTS_FOLLOW, Self::SMOKE_SLOTS)?;
        let effects =
            if smoke & EFFECTS_FOLLOW == 0 { None } else { Some(Effects::decode(words)?) };
        Some(Self { primary, secondary, free_explosions, free_smoke, effects, bursts: self.bursts })
    }

    pub(super) fn explode(&mut self, id: i16, at: Vector, listener: &mut impl Listener) {
        let roll = take_slot(&mut self.free_explosions).then(|| Angle(self.primary.draw()));
        if let Some((effects, _)) = self.effects.as_mut().zip(roll) {
            effects.add_explosion(id);
        }
        listener.event(Event::Explosion { id, roll, at });
    }

    pub(super) fn smoke(&mut self, part: PartId, offset: [i16; 3], listener: &mut impl Listener) {
        let variant = take_slot(&mut self.free_smoke).then(|| (self.secondary.draw() & 3) as u8);
        if let Some((effects, _)) = self.effects.as_mut().zip(variant) {
            effects.add_smoke(part, offset);
        }
        listener.event(Event::Smoke { variant, part, offset });
    }

    pub(super) fn throw_debris(&mut self, burst: Burst, at: Vector, listener: &mut impl Listener) {
        let [graze, armour, detachment] = &self.bursts;
        let group = match burst {
            Burst::Graze => graze,
            Burst::Armour => armour,
            Burst::Detachment => detachment,
        };
        let count = self.primary.below(group.count_limit);
        listener.event(Event::Debris { group: burst as u8, count, at });
        for _ in 0..count {
            let model = group.model_for(self.primary.below(group.total_weight));
            let elevation = Angle((self.primary.below(ELEVATION_RANGE) + LOWEST_ELEVATION) as u16);
            listener.event(Event::Particle {
                model,
                elevation,
                heading: Angle(self.primary.draw()),
            });
        }
    }
}

fn take_slot(free: &mut u8) -> bool {
    let has_room = *free > 0;
    *free = free.saturating_sub(1);
    has_room
}
