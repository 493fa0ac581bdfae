//! A HERC's entity and its native state, kept in step.

use super::{Entrant, behaviour::enter, relay::Relay};
use crate::earthsiege::bindings::{Behaviour, Fields, Globals, Injury};
use crate::earthsiege::math::{Angle, Vector};
use crate::earthsiege::{Actor, Battlefield, Difficulty, Pose, Rules, Side, Victim};
use crate::{Context, Entity, Fault};

/// Where any entity is, with no parts.
pub fn bare_pose(body: Entity<'_>) -> Pose<'static> {
    Pose {
        position: [body.x(), body.y(), body.z()],
        angles: [body.pitch(), body.roll(), body.heading()].map(Angle),
        parts: &[],
    }
}

pub fn move_to(body: Entity<'_>, [x, y, z]: Vector) {
    body.set_x(x);
    body.set_y(y);
    body.set_z(z);
}

/// All that an intrinsic needs of one HERC.
pub struct Herc<'h, 'a, 'c> {
    pub entrant: &'h Entrant<'a>,
    pub body: Entity<'c>,
    pub actor: &'h mut Actor,
    pub battlefield: &'h mut Battlefield<'a>,
}

impl<'a, 'c> Herc<'_, 'a, 'c> {
    /// Fills in a new entity, and deals the damage that it starts with.
    pub fn place(&mut self, context: &mut Context<'c>) -> Result<(), Fault> {
        let Self { entrant, body, .. } = *self;
        let profile = entrant.chassis.profile();
        self.set_pose(entrant.pose);
        body.set_side(entrant.side);
        body.set_is_player(entrant.is_player);
        body.set_order(entrant.order);
        body.set_credit_group(entrant.credit.group);
        body.set_shield_balance(self.actor.power.balance);
        body.set_shield_capacity(profile.shield_capacity);
        body.set_shield_height(profile.shield.height);
        body.set_legs(profile.legs);
        body.set_torso_yaw_limit(profile.torso_yaw_limit);
        enter(context, body, Behaviour::DECIDING)?;
        if let Some(saved) = &entrant.roster_entry {
            self.actor.restore(&entrant.chassis, saved);
        }
        self.suffer(context, |victim| victim.start(entrant.condition))
    }

    /// Its parts, where its entity is now.
    pub fn pose(&self) -> Pose<'a> {
        Pose { parts: self.entrant.pose.parts, ..bare_pose(self.body) }
    }

    fn set_pose(&self, Pose { position, angles: [pitch, roll, yaw], .. }: Pose<'_>) {
        move_to(self.body, position);
        self.body.set_pitch(pitch.0);
        self.body.set_roll(roll.0);
        self.body.set_heading(yaw.0);
    }

    /// Deals a blow, and brings the entity up to date.
    pub fn suffer<T>(
        &mut self,
        context: &mut Context<'c>,
        blow: impl FnOnce(&mut Victim<'_, 'a, Relay<'_, 'c>>) -> T,
    ) -> Result<T, Fault> {
        let (world, pose) = (context.world(), self.pose());
        let level = world.difficulty();
        let rules = Rules {
            player: self.body.is_player(),
            side: Side(self.body.side().into()),
            difficulty: Difficulty::from_level(level)
                .ok_or(Fault::host_value("the difficulty is not from 0 to 3", level.into()))?,
            difficulty_override: world.difficulty_override(),
            invulnerable: world.invulnerable(),
        };
        let (credit, attached) = (self.entrant.credit, self.actor.present);
        let mut relay = Relay { context, body: self.body, credit, attached, result: Ok(()) };
        let mut victim = Victim {
            chassis: &self.entrant.chassis,
            actor: &mut *self.actor,
            pose,
            rules,
            battlefield: &mut *self.battlefield,
            listener: &mut relay,
        };
        let outcome = blow(&mut victim);
        let Pose { position, angles, .. } = victim.pose;
        relay.report_other_losses(self.actor.present);
        self.set_pose(Pose { position, angles, parts: &[] });
        if let Some(effects) = self.battlefield.effects_mut() {
            effects.adopt_smoke(self.body.id());
        }
        self.show_damage();
        self.show_power();
        relay.result.map(|()| outcome)
    }

    pub fn show_damage(&self) {
        let (body, actor, chassis) = (self.body, &*self.actor, &self.entrant.chassis);
        body.set_injuries(Injury::from_bits_retain(actor.flags.bits()));
        body.grades().fill_from(chassis.sections().map(|id| actor.grade(chassis, id)));
        body.set_present(actor.present.to_word().cast_unsigned());
        body.set_received(actor.received);
        body.set_detectable(actor.detectable);
        body.set_collapsed(actor.collapsed);
    }

    pub fn show_power(&self) {
        self.body.set_front_shield(self.actor.shields.front);
        self.body.set_rear_shield(self.actor.shields.rear);
        self.body.set_reserve(self.actor.power.reserve);
    }
}
