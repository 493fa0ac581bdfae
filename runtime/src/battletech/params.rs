//! The params that the controllers can work with. The limits keep their arithmetic within 16.16.

use super::bindings::{AMBIENT, Class, Globals, JointType, ROSTER_SLOTS, ZONES, Zone};
use crate::tesla::params::{Problem, Result, param, require_ranges};
use crate::{Fixed, World};

/// What a roster may hold.
#[rustfmt::skip]
const CLASSES: [u16; 21] = [
    Class::NONE, Class::CONDENSER, Class::HEAT_SINK_BANK, Class::RESERVOIR, Class::GENERATOR,
    Class::POWERED_SUBSYSTEM, Class::SENSOR, Class::GYROSCOPE, Class::TORSO, Class::MYOMERS, Class::EMITTER,
    Class::AMMO_BIN, Class::PROJECTILE_WEAPON, Class::MISSILE_LAUNCHER, Class::MESSAGE_MANAGER, Class::PPC,
    Class::HUD, Class::SEARCHLIGHT, Class::MECH_TECH, Class::THERMAL_SIGHT, Class::UNRESOLVED,
];

/// Gives the first of a world's params that is refused. Call it once they are set, for the reason that `start` omits.
pub fn check_params(world: &World<'_>) -> Result {
    macro_rules! elements {
        ($name:ident) => {
            world.$name().iter().map(|element| param!($name = Fixed::from(element)))
        };
    }
    const ZERO: Fixed = Fixed::ZERO;

    world.roster().iter().try_for_each(|class| {
        param!(roster = class).require(CLASSES.contains(&class), Problem::UnknownClass(class))
    })?;
    param!(world.mass_tonnes).positive_up_to(1000)?;
    param!(world.myomer_output).positive_up_to(2)?;
    param!(world.seek_voltage).positive_up_to(1)?;
    require_ranges! { world:
        top_speed in 0 to 100;
        horizontal_rate, vertical_rate in 0 to 720;
        limit_right, limit_left, limit_bottom, limit_top in -360 to 360;
        bank_scale in 0.25 to 4;
        refrigeration in 0 to 1000;
        rated_voltage in 0 to 400;
        shot_energy in 0 to 200;
        damage_share, jam_chance in 0 to 1;
        spring_constant in 0 to 100;
        damping_constant in 0 to 8;
        exaggeration in 0 to 4;
        sight_range, sensor_range, searchlight_range, thermal_range in 0 to 2000;
    }
    param!(world.limit_right).not_above(param!(world.limit_left))?;
    param!(world.limit_bottom).not_above(param!(world.limit_top))?;
    for joint in [param!(world.torso_joint_type), param!(world.shadow_joint_type)] {
        joint.within(ZERO, JointType::BALL.into())?;
    }
    let degradation = param!(world.degradation_temperature);
    let failure = param!(world.failure_temperature);
    for temperature in [degradation, failure] {
        temperature.within(AMBIENT + Fixed::ONE, 800)?;
    }
    degradation.not_above(failure)?;
    elements!(seek_voltages).try_for_each(|share| share.positive_up_to(1))?;
    elements!(zone_armour).try_for_each(|armour| armour.positive_up_to(i16::MAX))?;
    elements!(damage_scales).try_for_each(|scale| scale.within(ZERO, 100))?;
    elements!(cylinder_table).try_for_each(|zone| zone.within(Zone::NONE, ZONES as i16 - 1))?;
    elements!(critical_table).try_for_each(|slot| slot.within(ZERO, ROSTER_SLOTS as i16))
}
