//! A mech's zones, on the damage engine that it shares with Red Planet.

use super::BattleTech;
use super::bindings::{Fields, Globals, Intrinsics, ZONES, ZoneFlags};
use crate::tesla::{Damage, DamageType, Routing, Wide, Zone, route};
use crate::{Context, Fault, Fixed, Ref, World};

/// The scale of one type of damage in one of a mech's zones.
fn scale(world: &World<'_>, zone: usize, kind: DamageType) -> Option<Wide> {
    let mut armour = Wide::from(world.zone_armour().get(zone)?);
    if kind == DamageType::Collision && world.zone_flags().get(zone)?.contains(ZoneFlags::LEG) {
        armour = armour.saturating_mul_int(2);
    }
    let multiplier = Wide::from(world.damage_scales().get(kind as usize)?);
    Some(Zone::scale_for(armour.checked_div(multiplier)?))
}

/// Rounds up, as a zone does, so that hits which add up to its armour destroy it.
fn narrow(level: Wide) -> Fixed {
    Fixed::saturating_from_num(level.saturating_neg()).saturating_neg()
}

impl Intrinsics for BattleTech {
    fn damage_zone(
        &mut self,
        context: &mut Context<'_>,
        mech: Ref,
        zone: i8,
        damage: u8,
        amount: Fixed,
    ) -> Result<bool, Fault> {
        let kind = DamageType::from_number(damage)
            .ok_or(Fault::host_value("there is no such type of damage", damage.into()))?;
        let levels = context.entity(mech)?.zone_levels();
        let mut zones: [Zone; ZONES as usize] = core::array::from_fn(|index| {
            let scale = scale(context.world(), index, kind).unwrap_or_default();
            let scales =
                DamageType::ALL.map(|other| if other == kind { scale } else { Wide::ZERO });
            Zone::new(scales).at_level(levels.get(index).unwrap_or_default().into())
        });
        let routing = route(&mut zones, zone.into(), &Damage::new(kind, amount.into()));
        levels.fill_from(zones.iter().map(|zone| narrow(zone.level())));
        Ok(routing != Routing::Dropped)
    }
}
