//! Earthsiege's combat. The input is a chassis's files, each after its 16-bit size, and then blows to deal it.

#![no_main]

use arbitrary::{Arbitrary, Unstructured};
use camwheel_runtime::earthsiege::{
    files::*,
    math::{Angle, Frame},
    *,
};

const DEBRIS: &[u8] = b"\x04\0\x03\0\x01\0\0\0\x01\0\x03\0\x01\0\0\0\x01\0\x03\0\x01\0\0\0\x01\0\x03\0\x01\0\0\0\x01\0";
const MOST_BLOWS: usize = 64;

#[derive(Arbitrary)]
enum Blow {
    Hit {
        section: u8,
        amount: i16,
    },
    Ray {
        angles: [u16; 3],
        origin: Place,
        reach: i32,
        radius: i16,
        damage: [i16; 3],
        subtype: Option<i16>,
        friendly: bool,
    },
    Blast {
        centre: Place,
        radius: i16,
        amount: i16,
    },
    Scatter {
        chance: i16,
        magnitude: i16,
    },
    Start(i8),
    Collapse,
    Restore([i16; 13], [i16; 10], [i16; 10]),
    Power {
        ratio: i16,
        draw: i16,
    },
    Move([u16; 3], Place),
    Rules {
        player: bool,
        enemy: bool,
        invulnerable: bool,
    },
}

#[derive(Arbitrary)]
enum Place {
    Near([i8; 3]),
    Anywhere([i32; 3]),
}

impl Place {
    fn vector(self) -> [i32; 3] {
        match self {
            Self::Near(steps) => steps.map(|step| 16 * i32::from(step)),
            Self::Anywhere(vector) => vector,
        }
    }
}

/// Keeps what the events say of the actor.
#[derive(Default)]
struct Witness {
    detached: Sections,
    raised: Flags,
}

impl Listener for Witness {
    fn event(&mut self, event: Event) {
        match event {
            Event::Detached(section) => assert!(self.detached.insert(section), "it came off twice"),
            Event::Consequences(raised) => {
                assert!(!self.raised.intersects(raised), "a flag was raised twice");
                self.raised |= raised;
            }
            _ => {}
        }
    }

    fn consequences(&mut self, consequences: Consequences, pose: &mut Pose<'_>) {
        _ = consequences.react(true, pose);
    }
}

fn deal(blow: Blow, victim: &mut Victim<'_, '_, Witness>) {
    match blow {
        Blow::Hit { section, amount } => {
            if let Some(section) = SectionId::new(section % 32) {
                victim.hit(section, amount);
            }
        }
        Blow::Ray { angles, origin, reach, radius, damage, subtype, friendly } => {
            let ray = Ray { frame: Frame::new(angles.map(Angle), origin.vector()), reach, radius };
            let [shield_damage, armour_damage, splash] = damage;
            let shot = Shot {
                shield_damage,
                armour_damage,
                splash,
                missile_subtype: subtype,
                ..Shot::default()
            };
            victim.ray(&ray, &shot, if friendly { Side::FRIENDLY } else { Side::ENEMY });
        }
        Blow::Blast { centre, radius, amount } => victim.blast(centre.vector(), radius, amount),
        Blow::Scatter { chance, magnitude } => victim.scatter(chance, magnitude),
        Blow::Start(condition) => victim.start(condition.into()),
        Blow::Collapse => victim.collapse(),
        Blow::Restore(armour, internal, equipment) => {
            victim.actor.restore(victim.chassis, &Condition { armour, internal, equipment });
        }
        Blow::Power { ratio, draw } => victim.actor.update_power(victim.chassis, ratio, draw),
        Blow::Move(angles, place) => {
            (victim.pose.angles, victim.pose.position) = (angles.map(Angle), place.vector())
        }
        Blow::Rules { player, enemy, invulnerable } => {
            victim.rules =
                Rules { player, side: Side(enemy.into()), invulnerable, ..Rules::default() };
        }
    }
}

fn play(bytes: &[u8]) -> Option<()> {
    let mut input = Unstructured::new(bytes);
    let mut file = || input.arbitrary::<u16>().and_then(|size| input.bytes(size.into())).ok();
    let design = Design {
        damage: Damage::parse(file()?).ok()?,
        collision: Collision::parse(file()?).ok()?,
        mounts: Mounts::parse(file()?).ok()?,
        profile: Profile::parse(file()?).ok()?,
        weapons: Weapons::parse(file()?).ok()?,
    };
    let chassis = &Chassis::fit(&design, &input.arbitrary::<[i16; 9]>().ok()?).ok()?;
    let parts =
        [0, 1, 2].map(|id| Part::new(PartId(id), [Angle(900 * id as u16); 3], [0, 0, 50], None));
    let mut victim = Victim {
        chassis,
        actor: &mut Actor::new(chassis),
        pose: Pose { parts: &parts, ..Pose::default() },
        rules: Rules::default(),
        battlefield: &mut Battlefield::new(Debris::parse(DEBRIS).ok()?).ok()?,
        listener: &mut Witness::default(),
    };
    for _ in 0..MOST_BLOWS {
        if input.is_empty() {
            break;
        }
        let earlier = *victim.actor;
        deal(input.arbitrary().ok()?, &mut victim);
        let actor = *victim.actor;
        assert_eq!(actor.check(chassis).and(actor.check_after(&earlier)), Ok(()));
        // A wrecked start disables without a report.
        assert_eq!(actor.flags | Flags::DISABLED, victim.listener.raised | Flags::DISABLED);
        assert!(victim.listener.detached.iter().all(|section| !actor.present.contains(section)));
        _ = (
            actor.save(chassis),
            actor.hull_value(chassis),
            actor.salvaged_weapons(chassis).count(),
        );

        let mut words = Vec::new();
        actor.encode(&mut |word| words.push(word));
        assert_eq!(Actor::decode(&mut words.into_iter(), chassis), Some(actor));
    }
    Some(())
}

libfuzzer_sys::fuzz_target!(
    init: play(include_bytes!("../../seeds/earthsiege_hits/biped")).expect("the seeds load"),
    |bytes: &[u8]| { play(bytes); }
);
