//! The flags that damage raises, and how the original reacts to them (0x13250).

use super::Victim;
use crate::earthsiege::{
    Chassis, Flags, InternalId, Listener, PartId, Pose, Quirk, SectionId, actor::DESTROYED,
};

const LIGHT_WEAR: i32 = 128;
const HEAVY_WEAR: i32 = 192;
/// The height at which a chassis that leaves no wreck is put away.
const LIMBO_HEIGHT: i32 = -100_000;

/// The flags that one hit has raised.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Consequences {
    /// The flags that were up already.
    pub before: Flags,
    /// The new ones.
    pub raised: Flags,
    camera_part: PartId,
    remove_when_dead: bool,
}

/// What the host is to do after [`Consequences::react`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reaction {
    /// Enter the behaviour *disabled* (19).
    Disabled,
    /// The body now faces where the player was looking: centre the torso, and animate the body by one unit of time.
    CentreTorso,
    /// Enter the behaviour *dead* (18).
    Dead,
    /// The actor has been put below the world: enter the behaviour *in limbo* (17).
    InLimbo,
}

impl Consequences {
    pub(super) fn new(chassis: &Chassis<'_>, before: Flags, raised: Flags) -> Self {
        let profile = chassis.profile();
        Self {
            before,
            raised,
            camera_part: profile.camera_part,
            remove_when_dead: profile.remove_when_dead,
        }
    }

    /// Whether this hit is the first to leave it disabled or dead, for which a mission gives credit.
    pub fn earns_credit(&self) -> bool {
        let out_of_action = Flags::DISABLED | Flags::DEAD;
        self.raised.intersects(out_of_action) && !self.before.intersects(out_of_action)
    }

    /// Moves the actor as the original does, and gives the host's tasks in order. `controlled` is whether the player
    /// is driving it, which is not yet so while its starting damage is dealt.
    pub fn react(
        &self,
        controlled: bool,
        pose: &mut Pose<'_>,
    ) -> impl Iterator<Item = Reaction> + use<> {
        let (disabled, dead) =
            (self.raised.contains(Flags::DISABLED), self.raised.contains(Flags::DEAD));
        let (turns, vanishes) = (disabled && controlled, dead && self.remove_when_dead);
        if turns {
            let [pitch, roll, _] = pose.angles;
            pose.angles = [pitch, roll, pose.heading_of(self.camera_part)];
        }
        if vanishes {
            let [x, y, _] = pose.position;
            pose.position = [x, y, LIMBO_HEIGHT];
        }
        [
            (disabled && !self.before.contains(Flags::DEAD)).then_some(Reaction::Disabled),
            turns.then_some(Reaction::CentreTorso),
            dead.then_some(if vanishes { Reaction::InLimbo } else { Reaction::Dead }),
        ]
        .into_iter()
        .flatten()
    }
}

impl<L: Listener> Victim<'_, '_, L> {
    pub(super) fn update_flags(&mut self, earlier_engine_wear: i32) {
        let flags = self.actor.flags;
        if !flags.contains(Flags::DISABLED) && self.chassis.profile().legs != 0 {
            self.actor.flags |= self.leg_flag();
        }
        if self.is_fatal() {
            self.actor.flags |= Flags::DEAD;
        }
        let engine_wear = self.wear(InternalId::ENGINE);
        if !flags.intersects(Flags::REACTOR_LIGHT | Flags::REACTOR_HEAVY) {
            self.actor.flags |= flag_for(engine_wear, Flags::REACTOR_LIGHT, Flags::REACTOR_HEAVY);
        } else if flags.contains(Flags::REACTOR_LIGHT)
            && (earlier_engine_wear..engine_wear).contains(&HEAVY_WEAR)
        {
            self.listener.quirk(Quirk::ReactorStaysLight);
        }
    }

    fn wear(&self, internal: InternalId) -> i32 {
        self.actor.wear(self.chassis, internal)
    }

    fn leg_flag(&self) -> Flags {
        let legs = self.chassis.profile().legs;
        let lost = self
            .chassis
            .leg_actuators()
            .filter(|&id| self.wear(id) == i32::from(DESTROYED))
            .count();
        if lost as i16 >= legs / 2 {
            return Flags::DISABLED;
        }
        let [mut left, mut right] = InternalId::LEG_ACTUATORS.map(|id| self.wear(id));
        if legs == 4 {
            let [rear_left, rear_right] = InternalId::REAR_LEG_ACTUATORS.map(|id| self.wear(id));
            (left, right) = ((left + rear_left) >> 1, (right + rear_right) >> 1);
        }
        flag_for(left.max(right), Flags::LEGS_LIGHT, Flags::LEGS_HEAVY)
    }

    fn is_fatal(&self) -> bool {
        let is_destroyed = |section: SectionId| {
            self.actor.armour[section] < 0
                && self
                    .chassis
                    .section(section)
                    .internals()
                    .all(|(_, id)| self.actor.internal[id] < 0)
        };
        SectionId::COCKPIT.into_iter().any(is_destroyed)
            || self.wear(InternalId::PILOT) == i32::from(DESTROYED)
    }
}

fn flag_for(wear: i32, light: Flags, heavy: Flags) -> Flags {
    if wear > HEAVY_WEAR {
        heavy
    } else if wear > LIGHT_WEAR {
        light
    } else {
        Flags::empty()
    }
}
