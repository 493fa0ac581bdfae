//! The bugs. None shows in its target's own run.

use camwheel_lab::run::Class;

/// A bug, and the finding that gives it away.
#[derive(Clone, Copy, Debug)]
pub struct Bug {
    /// A program in `corpus/faulty`, or with an edit a bundled scenario.
    pub target: &'static str,
    /// What kind of bug it is.
    pub kind: &'static str,
    pub(crate) edit: Option<Edit>,
    pub(crate) class: Class,
    /// Part of the finding's text.
    pub(crate) sign: &'static str,
}

/// A replacement in one of the corpus's modules.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edit {
    pub module: &'static str,
    pub sound: &'static str,
    pub faulty: &'static str,
}

impl Bug {
    const fn new(
        target: &'static str,
        kind: &'static str,
        class: Class,
        sign: &'static str,
    ) -> Self {
        Self { target, kind, edit: None, class, sign }
    }

    const fn made_by(
        self,
        module: &'static str,
        sound: &'static str,
        faulty: &'static str,
    ) -> Self {
        Self { edit: Some(Edit { module, sound, faulty }), ..self }
    }
}

/// In the order of the manual's table.
pub const BUGS: &[Bug] = &[
    Bug::new(
        "combination.ctl",
        "A zero divisor after three exact values",
        Class::Fault,
        "1000 / tries",
    ),
    Bug::new(
        "stairs.ctl",
        "A loop past its `max` after four exact moves",
        Class::Fault,
        "passed its `max`",
    ),
    Bug::new("reuse.ctl", "A ref kept past a release", Class::Stale, "self.target.x"),
    Bug::new(
        "drift.ctl",
        "A tally that drifts in a full pool",
        Class::Invariant,
        "the tally matches",
    ),
    Bug::new("convoy.ctl", "One chosen spawn fails", Class::Fault, "lorry.x - 8"),
    Bug::new("satchel.ctl", "An export's argument is off by one", Class::Fault, "pockets[pocket]"),
    Bug::new("cursor.ctl", "A ref input of the wrong kind", Class::Fault, "sold.plot"),
    Bug::new("lift.ctl", "A missed goal", Class::Invariant, "brings the lift"),
    Bug::new("sled.ctl", "A square that overflows", Class::Overflow, "self.speed * self.speed"),
    Bug::new("purse.ctl", "A narrow store that wraps", Class::Overflow, "OIL_PRICE"),
    Bug::new("scorch.ctl", "A leak", Class::Leak, "spawn(Scorch)"),
    Bug::new("ferry.ctl", "A softlock by a failed spawn", Class::Stuck, "aboard == SEATS"),
    Bug::new(
        "demo",
        "Serious Sam Advance: an unchecked weapon number",
        Class::Fault,
        "[number - 1]",
    )
    .made_by("ssa_inventory", "number <= WEAPON_COUNT && owns_weapon", "owns_weapon"),
    Bug::new(
        "mech-fight",
        "BattleTech: an overdrawn reservoir",
        Class::Invariant,
        "coolant and charge",
    )
    .made_by("battletech_heat", "min(wanted / capacity, self.coolant)", "wanted / capacity"),
    Bug::new("football", "Red Planet: a rivet that found no slot", Class::Fault, "rivet.vx = ")
        .made_by("red_planet_weapons", "RIVET_RADIUS) else { return; };", "RIVET_RADIUS);"),
];
