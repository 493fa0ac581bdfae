//! What outlasts a hit: explosions, smoke and weapons that have been knocked off.

use super::{
    PartId, Pose, WeaponId,
    math::{Angle, Vector, bearing, round, scale},
};
use crate::{Ref, Word};

const PERIOD: i16 = 200;
/// How many periods each type of explosion lasts.
const EXPLOSION_PERIODS: [i16; 18] =
    [8, 6, 3, 5, 7, 10, 1, 2, 12, 10, 10, 14, 7, 11, 4, 10, 13, 13];
const PUFFS: i16 = 200;

const EJECTION_SPEED: i16 = 400;
const TUMBLE: Angle = Angle(1500);
const GRAVITY: i16 = 50;
/// In 1024ths.
const DRAG: i16 = 50;
const BOUNCE: i16 = 450;
const SLOWEST_BOUNCE: i16 = 100;

/// Counts a timer down, and tells whether it has run out and begun again.
fn has_elapsed(timer: &mut i16, ratio: i16) -> bool {
    *timer = timer.wrapping_sub(ratio);
    let has_elapsed = *timer <= 0;
    if has_elapsed {
        *timer = PERIOD;
    }
    has_elapsed
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Explosion {
    timer: i16,
    periods_left: i16,
}

/// Smoke that rises from a stump.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Smoke {
    /// Whose stump. None until it is [adopted](Effects::adopt_smoke).
    pub owner: Ref,
    /// The part that it follows.
    pub part: PartId,
    /// Where on that part.
    pub offset: [i16; 3],
    timer: i16,
    puffs_left: i16,
}

/// A weapon that has been knocked off, and is still moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct EjectedWeapon {
    /// Which.
    pub weapon: WeaponId,
    /// In the world.
    pub position: Vector,
    /// What it moves in a frame of any length.
    pub velocity: [i16; 3],
    /// How far it has tumbled.
    pub pitch: Angle,
}

impl EjectedWeapon {
    /// One that leaves its seat on a part, away from the camera part (0xb968).
    pub fn new(
        weapon: WeaponId,
        pose: &Pose<'_>,
        (part, seat): (PartId, [i16; 3]),
        camera: PartId,
        elevation: Angle,
    ) -> Self {
        let position = pose.frame_of(part).place(seat.map(i32::from));
        let ([x, y, _], [eye_x, eye_y, _]) = (position, pose.frame_of(camera).origin);
        let direction = bearing(x.wrapping_sub(eye_x), y.wrapping_sub(eye_y));
        let share = |speed: i16, part: i16| round::<14>(i64::from(speed) * i64::from(part)) as i16;
        let (level, up) =
            (share(EJECTION_SPEED, elevation.cos()), share(EJECTION_SPEED, elevation.sin()));
        let velocity = [share(level, direction.cos()), share(level, direction.sin()), up];
        Self { weapon, position, velocity, pitch: Angle(0) }
    }

    /// Moves it by a frame, and tells whether it goes on.
    pub fn fly(&mut self) -> bool {
        let [x, y, z] = self.velocity;
        let slowed = |speed: i16| speed.wrapping_sub(scale(speed, DRAG));
        self.pitch = self.pitch + TUMBLE;
        self.velocity = [slowed(x), slowed(y), z.wrapping_sub(GRAVITY)];
        for (place, speed) in self.position.iter_mut().zip(self.velocity) {
            *place = place.wrapping_add(speed.into());
        }
        let ([_, _, height], [_, _, climb]) = (&mut self.position, &mut self.velocity);
        if *height >= 0 {
            return true;
        }
        (*height, *climb) = (0, -scale(*climb, BOUNCE));
        *climb >= SLOWEST_BOUNCE
    }
}

/// Something that a frame's effects show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sight {
    /// This smoke leaves a puff.
    Puff(Smoke),
    /// This weapon has moved, and goes on.
    Flying(EjectedWeapon),
    /// This weapon has come to rest.
    Landed(EjectedWeapon),
}

/// The effects that are under way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effects {
    explosions: heapless::Vec<Explosion, { Self::EXPLOSIONS }>,
    smoke: heapless::Vec<Smoke, { Self::SMOKE }>,
    weapons: heapless::Vec<EjectedWeapon, { Self::WEAPONS }>,
}

impl Effects {
    pub(super) const EXPLOSIONS: usize = 40;
    pub(super) const SMOKE: usize = 20;
    /// The most weapons in the air. Modelled: the original's share 150 slots with debris.
    pub const WEAPONS: usize = 16;

    pub(super) const NONE: Self = Self {
        explosions: heapless::Vec::new(),
        smoke: heapless::Vec::new(),
        weapons: heapless::Vec::new(),
    };

    /// The smoke, oldest first.
    pub fn smoke(&self) -> &[Smoke] {
        &self.smoke
    }

    /// The weapons in the air, oldest first.
    pub fn weapons(&self) -> &[EjectedWeapon] {
        &self.weapons
    }

    /// Gives the smoke that a blow has just begun to its victim.
    pub fn adopt_smoke(&mut self, victim: Ref) {
        let orphans = self.smoke.iter_mut().filter(|smoke| smoke.owner.is_none());
        orphans.for_each(|smoke| smoke.owner = victim);
    }

    pub(super) fn follow_moves(&mut self, moved: &dyn Fn(Ref) -> Ref) {
        self.smoke.iter_mut().for_each(|smoke| smoke.owner = moved(smoke.owner));
    }

    /// A type that the original lacks lasts one period.
    pub(super) fn add_explosion(&mut self, id: i16) {
        let periods_left = usize::try_from(id).ok().and_then(|id| EXPLOSION_PERIODS.get(id));
        _ = self
            .explosions
            .push(Explosion { timer: PERIOD, periods_left: *periods_left.unwrap_or(&1) });
    }

    pub(super) fn add_smoke(&mut self, part: PartId, offset: [i16; 3]) {
        _ = self.smoke.push(Smoke { owner: Ref::NONE, part, offset, timer: 0, puffs_left: PUFFS });
    }

    /// With no room, it is dropped.
    pub fn add_weapon(&mut self, weapon: EjectedWeapon) {
        _ = self.weapons.push(weapon);
    }

    /// The room for explosions, and for smoke.
    pub(super) fn room(&self) -> (u8, u8) {
        ((Self::EXPLOSIONS - self.explosions.len()) as u8, (Self::SMOKE - self.smoke.len()) as u8)
    }

    pub(super) fn pass_time(&mut self, ratio: i16, mut show: impl FnMut(Sight)) {
        self.explosions.retain_mut(|explosion| {
            explosion.periods_left -= i16::from(has_elapsed(&mut explosion.timer, ratio));
            explosion.periods_left > 0
        });
        self.smoke.retain_mut(|smoke| {
            if has_elapsed(&mut smoke.timer, ratio) {
                smoke.puffs_left -= 1;
                show(Sight::Puff(*smoke));
            }
            smoke.puffs_left > 0
        });
        self.weapons.retain_mut(|weapon| {
            let goes_on = weapon.fly();
            show(if goes_on { Sight::Flying(*weapon) } else { Sight::Landed(*weapon) });
            goes_on
        });
    }

    /// Always the same number of words, so that a snapshot's size does not change in play.
    pub(super) fn encode(&self, write: &mut impl FnMut(i32)) {
        write_table(&self.explosions, Self::EXPLOSIONS, write, |one| {
            [join(one.timer, one.periods_left)]
        });
        write_table(&self.smoke, Self::SMOKE, write, |one| {
            let [x, y, z] = one.offset;
            [one.owner.to_word(), join(one.part.0, x), join(y, z), join(one.timer, one.puffs_left)]
        });
        write_table(&self.weapons, Self::WEAPONS, write, |one| {
            let ([x, y, z], [across, along, up]) = (one.position, one.velocity);
            [
                one.weapon.index() as i32,
                x,
                y,
                z,
                join(across, along),
                join(up, one.pitch.0.cast_signed()),
            ]
        });
    }

    pub(super) fn decode(words: &mut impl Iterator<Item = i32>) -> Option<Self> {
        let running = |word| {
            Some(split(word)).filter(|(timer, left)| (0..=PERIOD).contains(timer) && *left > 0)
        };
        Some(Self {
            explosions: read_table(words, |[word]| {
                running(word).map(|(timer, periods_left)| Explosion { timer, periods_left })
            })?,
            smoke: read_table(words, |[owner, first, second, time]| {
                let ((part, x), (y, z), (timer, puffs_left)) =
                    (split(first), split(second), running(time)?);
                Some(Smoke {
                    owner: Word::from_word(owner),
                    part: PartId(part),
                    offset: [x, y, z],
                    timer,
                    puffs_left,
                })
            })?,
            weapons: read_table(words, |[weapon, x, y, z, first, second]| {
                let ((across, along), (up, pitch)) = (split(first), split(second));
                Some(EjectedWeapon {
                    weapon: WeaponId::new(weapon)?,
                    position: [x, y, z],
                    velocity: [across, along, up],
                    pitch: Angle(pitch.cast_unsigned()),
                })
            })?,
        })
    }
}

fn join(high: i16, low: i16) -> i32 {
    i32::from(high) << 16 | i32::from(low.cast_unsigned())
}

fn split(word: i32) -> (i16, i16) {
    ((word >> 16) as i16, word as i16)
}

/// A count, the rows, and zeros for the rows that are free.
fn write_table<T, const WIDTH: usize>(
    rows: &[T],
    room: usize,
    write: &mut impl FnMut(i32),
    words: impl Fn(&T) -> [i32; WIDTH],
) {
    write(rows.len() as i32);
    rows.iter().flat_map(words).chain(core::iter::repeat(0)).take(room * WIDTH).for_each(write);
}

fn read_table<T, const WIDTH: usize, const ROOM: usize>(
    words: &mut impl Iterator<Item = i32>,
    row: impl Fn([i32; WIDTH]) -> Option<T>,
) -> Option<heapless::Vec<T, ROOM>> {
    let mut rows = heapless::Vec::new();
    for _ in 0..usize::try_from(words.next()?).ok()? {
        let mut stored = [0; WIDTH];
        for word in &mut stored {
            *word = words.next()?;
        }
        rows.push(row(stored)?).ok()?;
    }
    (rows.len() * WIDTH..ROOM * WIDTH).all(|_| words.next() == Some(0)).then_some(rows)
}
