//! The game as a host.

use super::bindings::{self, Fields, Intrinsics, Type};
use super::body::{centre, position, stored, velocity};
use super::impact::Victim;
use super::{Arena, Block, ParamError, check_params, motion, ray};
use crate::tesla::{Damage, DamageType, Vector};
use crate::{
    Context, Failure, Fault, Fixed, Frame, Game, Interface, IntrinsicId, Observer, Ref, World,
};

/// Red Planet, as the host of programs that `use red_planet;`.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct RedPlanet;

impl RedPlanet {
    /// The game. The program's `start` places the vehicles.
    pub const fn new() -> Self {
        Self
    }
}

impl Game for RedPlanet {
    fn interface(&self) -> Interface<'static> {
        bindings::INTERFACE
    }

    fn call(&mut self, intrinsic: IntrinsicId, context: &mut Context<'_>) -> Result<(), Fault> {
        bindings::dispatch(self, intrinsic, context)
    }

    fn start(&mut self, frame: &mut Frame<'_, impl Observer>) -> Result<(), Failure> {
        check_params(frame.world()).map_err(ParamError::fault)?;
        frame.run_start(self)
    }

    fn check(&self, world: &World<'_>) -> Result<(), &'static str> {
        let mut vehicles = world.pool().live().filter(|body| body.kind() == Type::VEHICLE);
        if vehicles.all(|vehicle| (Fixed::ZERO..=Fixed::ONE).contains(&vehicle.level())) {
            Ok(())
        } else {
            Err("a vehicle's damage level is outside 0..1")
        }
    }
}

fn victim<'c>(context: &Context<'c>, vehicle: Ref) -> Result<Victim<'c>, Fault> {
    let body = context.entity(vehicle)?;
    if body.mass() <= 0 {
        return Err(Fault::host("a body that takes a hit needs a positive `mass`"));
    }
    if !(Fixed::ZERO..Fixed::ONE).contains(&body.elasticity()) {
        return Err(Fault::host("a body's `elasticity` must be at least 0 and less than 1"));
    }
    Ok(Victim { world: context.world(), body })
}

fn damage_type(number: u8) -> Result<DamageType, Fault> {
    DamageType::from_number(number)
        .ok_or(Fault::host_value("there is no such type of damage", number.into()))
}

fn of_team(zones: [Block; 2], team: u8) -> Result<Block, Fault> {
    let zone = zones.get(usize::from(team)).copied();
    zone.ok_or(Fault::host_value("a team must be 0 or 1", team.into()))
}

fn on_the_ground(zone: Block) -> (Fixed, Fixed) {
    let [x, _, z] = zone.centre();
    (x, z)
}

impl Intrinsics for RedPlanet {
    fn advance(&mut self, context: &mut Context<'_>, body: Ref) -> Result<(u8, Ref), Fault> {
        Ok(motion::advance(context.world(), context.entity(body)?))
    }

    fn static_bounce(&mut self, context: &mut Context<'_>, vehicle: Ref) -> Result<Fixed, Fault> {
        Ok(victim(context, vehicle)?.static_bounce())
    }

    fn ram(&mut self, context: &mut Context<'_>, rammer: Ref, other: Ref) -> Result<Fixed, Fault> {
        let (rammer, other) = (victim(context, rammer)?, victim(context, other)?.body);
        rammer.body.approach().fill_from(velocity(rammer.body).narrow());
        let normal = stored(rammer.body.normal());
        Ok(rammer.dynamic_bounce(other.mass(), velocity(other), normal).unwrap_or_default())
    }

    fn receive_ram(
        &mut self,
        context: &mut Context<'_>,
        rammed: Ref,
        rammer: Ref,
    ) -> Result<(bool, Fixed), Fault> {
        let (rammed, rammer) = (victim(context, rammed)?, victim(context, rammer)?.body);
        let (approach, normal) = (stored(rammer.approach()), -stored(rammer.normal()));
        let points = rammed.dynamic_bounce(rammer.mass(), approach, normal);
        Ok((points.is_some(), points.unwrap_or_default()))
    }

    fn strike(
        &mut self,
        context: &mut Context<'_>,
        vehicle: Ref,
        damage: u8,
        amount: Fixed,
        force: Fixed,
        dx: Fixed,
        dy: Fixed,
        dz: Fixed,
    ) -> Result<(), Fault> {
        let force = Vector::new(dx, dy, dz).unit() * force.into();
        let damage = Damage { force, ..Damage::new(damage_type(damage)?, amount.into()) };
        victim(context, vehicle)?.take(&damage);
        Ok(())
    }

    fn splash(
        &mut self,
        context: &mut Context<'_>,
        vehicle: Ref,
        explosion: Ref,
        amount: Fixed,
        burst_count: u8,
    ) -> Result<Fixed, Fault> {
        let victim = victim(context, vehicle)?;
        let explosion = Damage {
            point: position(context.entity(explosion)?),
            burst_count: burst_count.into(),
            ..Damage::new(DamageType::Explosive, amount.into())
        };
        Ok(victim.take(&explosion.felt_at(position(victim.body))))
    }

    fn spend_budget(
        &mut self,
        context: &mut Context<'_>,
        vehicle: Ref,
        damage: u8,
    ) -> Result<Fixed, Fault> {
        Ok(victim(context, vehicle)?.spend_budget(damage_type(damage)?))
    }

    fn cast_ray(
        &mut self,
        context: &mut Context<'_>,
        from: Ref,
        dx: Fixed,
        dy: Fixed,
        dz: Fixed,
    ) -> Result<(Ref, Fixed, Fixed, Fixed), Fault> {
        let (arena, travel) = (Arena::of(context.world()), Vector::new(dx, dy, dz));
        let (end, touch) =
            ray::cast(&arena, context.pool(), context.entity(from)?, travel, Fixed::ZERO);
        let [x, y, z] = end.narrow();
        Ok((touch.map_or(Ref::NONE, |touch| touch.surface.vehicle), x, y, z))
    }

    fn distance(
        &mut self,
        context: &mut Context<'_>,
        one: Ref,
        other: Ref,
    ) -> Result<Fixed, Fault> {
        let offset = position(context.entity(one)?) - position(context.entity(other)?);
        Ok(Fixed::saturating_from_num(offset.length()))
    }

    fn relative_speed(
        &mut self,
        context: &mut Context<'_>,
        one: Ref,
        other: Ref,
    ) -> Result<Fixed, Fault> {
        let difference = velocity(context.entity(one)?) - velocity(context.entity(other)?);
        Ok(Fixed::saturating_from_num(difference.length()))
    }

    fn drop_zone(&mut self, context: &mut Context<'_>, team: u8) -> Result<(Fixed, Fixed), Fault> {
        of_team(Arena::of(context.world()).drop_zones(), team).map(on_the_ground)
    }

    fn score_zone(&mut self, context: &mut Context<'_>, team: u8) -> Result<(Fixed, Fixed), Fault> {
        of_team(Arena::of(context.world()).score_zones(), team).map(on_the_ground)
    }

    fn is_in_score_zone(
        &mut self,
        context: &mut Context<'_>,
        body: Ref,
        team: u8,
    ) -> Result<bool, Fault> {
        let zone = of_team(Arena::of(context.world()).score_zones(), team)?;
        Ok(zone.contains(centre(context.entity(body)?)))
    }
}
