//! Particles (recovered). Whether they take slots changes play, since it decides who is last in the live list.

use super::animation::play;
use crate::ssa::bindings::{Body, Event, Fields, Globals, Type};
use crate::ssa::space::Space;
use crate::{Context, Fault, Fixed};
use core::ops::RangeInclusive;

/// The sounds of the first particles. The rest are silent.
const SOUNDS: [u16; 8] = [0x22, 0x23, 0x24, 0x26, 0x27, 0x64, 0x25, 0x26];
const MUZZLE_FLASHES: RangeInclusive<u8> = 8..=12;

pub(super) fn show(
    context: &mut Context<'_>,
    space: &mut Space<'_>,
    number: u8,
    [x, y, z]: [Fixed; 3],
) -> Result<(), Fault> {
    Event::Particle { number, x, y, z }.emit(context);
    let world = context.world();
    let index = usize::from(number);
    let listed = world.particle_types().get(index).filter(|&kind| kind != 0).and_then(|kind| {
        Some((kind, world.particle_animations().get(index)?, world.particle_periods().get(index)?))
    });
    let (kind, animation, period) =
        listed.unwrap_or((Type::PARTICLE, world.particle_animation(), world.particle_period()));
    let Some(particle) = world.pooled_particles().then(|| context.spawn(kind)).flatten() else {
        return Ok(());
    };
    particle.set_x(x);
    particle.set_y(y);
    particle.set_z(z);
    play(particle, animation, period);
    space.insert(particle)?;
    if let Some(&id) = SOUNDS.get(index) {
        Event::Sound { id }.emit(context);
    }
    particle.set_flags(if MUZZLE_FLASHES.contains(&number) {
        Body::GONE | Body::MUZZLE
    } else {
        Body::GONE
    });
    Ok(())
}
