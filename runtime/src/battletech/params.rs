//! The params that the controllers can work with. The limits keep their arithmetic within 16.16.

use core::fmt;

use super::bindings::{AMBIENT, Class, Globals, JointType, ROSTER_SLOTS, ZONES, Zone};
use crate::{Fixed, World};

/// What a roster may hold.
#[rustfmt::skip]
const CLASSES: [u16; 21] = [
    Class::NONE, Class::CONDENSER, Class::HEAT_SINK_BANK, Class::RESERVOIR, Class::GENERATOR,
    Class::POWERED_SUBSYSTEM, Class::SENSOR, Class::GYROSCOPE, Class::TORSO, Class::MYOMERS, Class::EMITTER,
    Class::AMMO_BIN, Class::PROJECTILE_WEAPON, Class::MISSILE_LAUNCHER, Class::MESSAGE_MANAGER, Class::PPC,
    Class::HUD, Class::SEARCHLIGHT, Class::MECH_TECH, Class::THERMAL_SIGHT, Class::UNRESOLVED,
];

/// A param that is refused. It prints as the param's name and the reason.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParamError {
    name: &'static str,
    problem: Problem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Problem {
    UnknownClass(u16),
    Outside { value: Fixed, least: Fixed, most: Fixed },
    NotPositive,
    Crosses(&'static str),
}

impl fmt::Display for ParamError {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "param `{}`: ", self.name)?;
        match self.problem {
            Problem::UnknownClass(class) => write!(out, "{class:#X} is not a subsystem's class id"),
            Problem::Outside { value, least, most } => {
                write!(out, "{value} is not from {least} to {most}")
            }
            Problem::NotPositive => write!(out, "it must be above 0"),
            Problem::Crosses(upper) => write!(out, "it must not be above `{upper}`"),
        }
    }
}

impl core::error::Error for ParamError {}

type Result = core::result::Result<(), ParamError>;

/// A param's name, with its value or one of its elements.
#[derive(Clone, Copy)]
struct Param(&'static str, Fixed);

impl Param {
    fn require(self, holds: bool, problem: Problem) -> Result {
        holds.then_some(()).ok_or(ParamError { name: self.0, problem })
    }

    fn within(self, least: impl Into<Fixed>, most: i16) -> Result {
        let (value, least, most) = (self.1, least.into(), most.into());
        self.require((least..=most).contains(&value), Problem::Outside { value, least, most })
    }

    fn positive_up_to(self, most: i16) -> Result {
        self.require(self.1 > 0, Problem::NotPositive)?;
        self.within(Fixed::ZERO, most)
    }

    /// A lower and an upper limit, which must not cross.
    fn below(self, upper: Self, least: Fixed, most: i16) -> Result {
        self.within(least, most)?;
        upper.within(least, most)?;
        self.require(self.1 <= upper.1, Problem::Crosses(upper.0))
    }
}

/// Gives the first of a world's params that is refused. Call it once they are set, for the reason that `start` omits.
pub fn check_params(world: &World<'_>) -> Result {
    macro_rules! param {
        ($name:ident) => {
            Param(stringify!($name), world.$name())
        };
    }
    macro_rules! elements {
        ($name:ident) => {
            world.$name().iter().map(|element| Param(stringify!($name), element.into()))
        };
    }
    const ZERO: Fixed = Fixed::ZERO;

    world.roster().iter().try_for_each(check_class)?;
    param!(mass_tonnes).positive_up_to(1000)?;
    param!(top_speed).within(ZERO, 100)?;
    param!(myomer_output).positive_up_to(2)?;
    Param("torso_joint_type", world.torso_joint_type().into())
        .within(ZERO, JointType::BALL.into())?;
    Param("shadow_joint_type", world.shadow_joint_type().into())
        .within(ZERO, JointType::BALL.into())?;
    param!(horizontal_rate).within(ZERO, 720)?;
    param!(vertical_rate).within(ZERO, 720)?;
    param!(limit_right).below(param!(limit_left), Fixed::lit("-360"), 360)?;
    param!(limit_bottom).below(param!(limit_top), Fixed::lit("-360"), 360)?;
    param!(degradation_temperature).below(
        param!(failure_temperature),
        AMBIENT + Fixed::ONE,
        800,
    )?;
    param!(bank_scale).within(Fixed::lit("0.25"), 4)?;
    param!(refrigeration).within(ZERO, 1000)?;
    param!(rated_voltage).within(ZERO, 400)?;
    param!(seek_voltage).positive_up_to(1)?;
    elements!(seek_voltages).try_for_each(|share| share.positive_up_to(1))?;
    param!(shot_energy).within(ZERO, 200)?;
    param!(damage_share).within(ZERO, 1)?;
    param!(jam_chance).within(ZERO, 1)?;
    param!(spring_constant).within(ZERO, 100)?;
    param!(damping_constant).within(ZERO, 8)?;
    param!(exaggeration).within(ZERO, 4)?;
    [param!(sight_range), param!(sensor_range), param!(searchlight_range), param!(thermal_range)]
        .into_iter()
        .try_for_each(|range| range.within(ZERO, 2000))?;
    elements!(zone_armour).try_for_each(|armour| armour.positive_up_to(i16::MAX))?;
    elements!(damage_scales).try_for_each(|scale| scale.within(ZERO, 100))?;
    elements!(cylinder_table).try_for_each(|zone| zone.within(Zone::NONE, ZONES as i16 - 1))?;
    elements!(critical_table).try_for_each(|slot| slot.within(ZERO, ROSTER_SLOTS as i16))
}

fn check_class(class: u16) -> Result {
    let unknown = ParamError { name: "roster", problem: Problem::UnknownClass(class) };
    CLASSES.contains(&class).then_some(()).ok_or(unknown)
}
