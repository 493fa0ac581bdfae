//! An actor as words, and what must hold of it.

use super::{Actor, Cells, Flags, Power};
use crate::earthsiege::{CellId, Chassis, Sections};

impl Actor {
    /// Hands over the whole state.
    pub fn encode(&self, write: &mut impl FnMut(i32)) {
        let Self {
            armour,
            internal,
            present,
            cells,
            flags,
            shields,
            power,
            received,
            ecm_timer,
            detectable,
            warned,
            collapsed,
            salvage_excluded,
        } = *self;
        let gauges = [shields.front, shields.rear, power.reserve, power.balance, ecm_timer];
        let shorts = armour.0.into_iter().chain(internal.0).chain(gauges).map(i32::from);
        shorts
            .chain(cells.0.map(u32::cast_signed))
            .chain([present.to_word(), flags.bits().into(), received])
            .chain([detectable, warned, collapsed, salvage_excluded].map(i32::from))
            .for_each(write);
    }

    /// Takes back what [`encode`](Self::encode) handed over, if that comes next and passes [`check`](Self::check).
    pub fn decode(words: &mut impl Iterator<Item = i32>, chassis: &Chassis<'_>) -> Option<Self> {
        let mut actor = Self::new(chassis);
        let Self { armour, internal, shields, power, ecm_timer, .. } = &mut actor;
        let gauges = [
            &mut shields.front,
            &mut shields.rear,
            &mut power.reserve,
            &mut power.balance,
            ecm_timer,
        ];
        for short in armour.0.iter_mut().chain(&mut internal.0).chain(gauges) {
            *short = words.next()?.try_into().ok()?;
        }
        for cells in &mut actor.cells.0 {
            *cells = words.next()?.cast_unsigned();
        }
        actor.present = Sections::from_word(words.next()?)?;
        actor.flags = Flags::from_bits(words.next()?.try_into().ok()?)?;
        actor.received = words.next()?;
        for switch in [
            &mut actor.detectable,
            &mut actor.warned,
            &mut actor.collapsed,
            &mut actor.salvage_excluded,
        ] {
            *switch = words.next().filter(|word| matches!(word, 0 | 1))? == 1;
        }
        actor.check(chassis).ok().map(|()| actor)
    }

    /// Checks what holds of every state that combat can reach, and says what does not.
    pub fn check(&self, chassis: &Chassis<'_>) -> Result<(), &'static str> {
        let profile = chassis.profile();
        let mut cells_in_use = Cells::default();
        for cell in chassis.sections().filter_map(|id| chassis.section(id).cell) {
            cells_in_use.set(cell, self.cells.get(cell).min(Cells::DETACHED));
        }
        first_broken([
            (
                !self.flags.contains(Flags::REACTOR_LIGHT | Flags::REACTOR_HEAVY),
                "both reactor flags are up",
            ),
            (
                profile.legs != 0 || !self.flags.intersects(Flags::LEGS_LIGHT | Flags::LEGS_HEAVY),
                "a chassis without legs has a leg flag",
            ),
            (
                self.present.is_within(chassis.present_when_fresh()),
                "a section without internals is present",
            ),
            (self.cells == cells_in_use, "a cell has a state that no section can give it"),
            (
                self.salvage_excluded || profile.salvage_value != 0,
                "a worthless chassis is open to salvage",
            ),
            (
                (0..=Power::FULL_RESERVE).contains(&self.power.reserve),
                "the reserve is out of range",
            ),
            (
                (0..=Power::ALL_FRONT).contains(&self.power.balance),
                "the shield's balance is out of range",
            ),
        ])
    }

    /// Checks that combat can lead from an earlier state to this one, and says why not.
    pub fn check_after(&self, earlier: &Self) -> Result<(), &'static str> {
        let is_mended = |cell: CellId| {
            self.cells.get(cell) == Cells::INTACT && earlier.cells.get(cell) != Cells::INTACT
        };
        first_broken([
            (self.flags.contains(earlier.flags), "a flag was cleared"),
            (self.present.is_within(earlier.present), "a section came back"),
            (self.cells == earlier.cells || !CellId::all().any(is_mended), "a cell became intact"),
            (self.collapsed || !earlier.collapsed, "a collapsed HERC stood up"),
            (
                self.salvage_excluded || !earlier.salvage_excluded,
                "an exclusion from salvage was lifted",
            ),
        ])
    }
}

fn first_broken<const N: usize>(rules: [(bool, &'static str); N]) -> Result<(), &'static str> {
    rules.into_iter().try_for_each(|(holds, otherwise)| if holds { Ok(()) } else { Err(otherwise) })
}
