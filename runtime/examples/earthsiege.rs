//! Strikes a tiny chassis, whose files are written out here, and prints what happens.

use camwheel_runtime::earthsiege::{files::*, *};

fn bytes(words: &[i16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // Ten internals of 50, and a detachable cockpit with 400 armour over the pilot.
    let damage = bytes(&[&[10][..], &[50; 10], &[1, 400, 0, 0x01FF, 1, 20, 9]].concat());
    // Four groups of up to two particles.
    let debris = bytes(&[vec![4], [3, 1, 0, 1].repeat(4)].concat());
    let design = Design {
        damage: Damage::parse(&damage)?,
        profile: Profile::parse(&[0; Profile::SIZE])?,
        collision: Collision::default(),
        mounts: Mounts::default(),
        weapons: Weapons::default(),
    };
    let chassis = Chassis::fit(&design, &[])?;
    let mut actor = Actor::new(&chassis);
    let mut victim = Victim {
        chassis: &chassis,
        actor: &mut actor,
        pose: Pose::default(),
        rules: Rules::default(),
        battlefield: &mut Battlefield::new(Debris::parse(&debris)?)?,
        listener: &mut |event: Event| println!("{event:?}"),
    };
    victim.hit(SectionId::COCKPIT[0], 500);
    assert!(actor.flags.contains(Flags::DEAD));
    Ok(())
}
