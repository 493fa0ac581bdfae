//! Earthsiege's library where no vector goes: refusals, quirks, reactions and stored state.

use camwheel_games::earthsiege::formats::{
    self, ChassisFiles, CollisionGroup, Mount, Profile, Section, SphereList, Weapon,
};
use camwheel_runtime::earthsiege::{
    files,
    math::{Angle, Frame},
    *,
};
use camwheel_tests::earthsiege::plain_debris;

/// A biped of 20 sections, with one weapon. Sections 0 to 9 each cover the internal of their number.
struct Plan {
    capacities: Vec<i16>,
    sections: Vec<Section>,
    lists: Vec<SphereList>,
    mount: Mount,
    profile: Profile,
    equipment: Vec<i16>,
}

impl Plan {
    fn new() -> Self {
        let covering = |internal| Section {
            armour: 1000,
            flags: 1,
            internals: vec![[1, internal]],
            ..Section::default()
        };
        let mut sections = Vec::from_iter((0..10).map(covering));
        sections.resize(20, Section::default());
        Self {
            capacities: vec![1000; 10],
            sections,
            lists: (0..20)
                .map(|section| SphereList { section, spheres: vec![[0, 0, 0, 100]] })
                .collect(),
            mount: Mount::default(),
            profile: Profile {
                legs: 2,
                camera_part: 1,
                shield_radius: 500,
                remove_when_dead: true,
                ..Profile::default()
            },
            equipment: vec![0],
        }
    }

    fn files(&self) -> ChassisFiles {
        let section = Section { internals: vec![[1, 99]], ..Section::default() };
        ChassisFiles {
            damage: formats::damage(&self.capacities, &self.sections).unwrap(),
            collision: formats::collision(&[CollisionGroup {
                part: -1,
                lists: self.lists.clone(),
            }])
            .unwrap(),
            mounts: formats::mounts(&[self.mount]).unwrap(),
            profile: formats::profile(&self.profile).unwrap(),
            weapons: formats::weapons(&[Weapon { section, ..Weapon::default() }], &[]).unwrap(),
        }
    }
}

fn camera() -> [Part; 1] {
    [Part::new(PartId(1), [0, 0, 4096].map(Angle), [0; 3], None)]
}

#[derive(Default)]
struct Host {
    quirks: Vec<Quirk>,
    reactions: Vec<Reaction>,
    hits_after_limbo: usize,
}

impl Listener for Host {
    fn event(&mut self, event: Event) {
        if matches!(event, Event::SectionHit { .. }) && self.reactions.contains(&Reaction::InLimbo)
        {
            self.hits_after_limbo += 1;
        }
    }

    fn quirk(&mut self, quirk: Quirk) {
        self.quirks.push(quirk);
    }

    fn consequences(&mut self, consequences: Consequences, pose: &mut Pose<'_>) {
        self.reactions.extend(consequences.react(true, pose));
    }
}

fn with_victim(test: impl FnOnce(&mut Victim<'_, '_, Host>)) {
    let (files, debris, parts) = (Plan::new().files(), plain_debris(), camera());
    let chassis = &Chassis::fit(&files.design().unwrap(), &[0]).unwrap();
    test(&mut Victim {
        chassis,
        actor: &mut Actor::new(chassis),
        pose: Pose { parts: &parts, ..Pose::default() },
        rules: Rules::default(),
        battlefield: &mut Battlefield::new(files::Debris::parse(&debris).unwrap()).unwrap(),
        listener: &mut Host::default(),
    });
}

fn section(number: u8) -> SectionId {
    SectionId::new(number).unwrap()
}

#[test]
fn what_the_original_cannot_run_is_refused() {
    let outcome = |spoil: fn(&mut Plan)| {
        let mut plan = Plan::new();
        spoil(&mut plan);
        let files = plan.files();
        let chassis = Chassis::fit(&files.design().unwrap(), &plan.equipment)?;
        chassis.check_cells(4)?;
        chassis.check_pose(&Pose { parts: &camera(), ..Pose::default() })
    };
    let refuses = |spoil, error| assert_eq!(outcome(spoil), Err(error));
    use FitError::*;
    assert_eq!(outcome(|_| {}), Ok(()));
    assert_eq!(outcome(|plan| plan.sections[3].parent = 3), Ok(()));
    refuses(|plan| plan.capacities.resize(22, 1), TooManyInternals { count: 22 });
    refuses(|plan| plan.sections.resize(29, Section::default()), TooManySections { count: 29 });
    refuses(|plan| plan.mount.slot = -1, NoSuchSlot { mount: 0, slot: -1 });
    refuses(
        |plan| (plan.mount.slot, plan.equipment) = (1, vec![0, 0]),
        NoSuchSlot { mount: 0, slot: 1 },
    );
    refuses(|plan| plan.equipment[0] = 18, NoSuchWeapon { slot: 0, weapon: 18 });
    refuses(|plan| plan.equipment[0] = 1, WeaponWithoutInternals { weapon: 1 });
    refuses(|plan| plan.sections[3].internals.push([-1, 0]), NegativeWeight { section: 3 });
    refuses(|plan| plan.sections[3].internals.push([32767, 0]), WeightsTooLarge { section: 3 });
    refuses(
        |plan| plan.sections[3].internals.push([1, 10]),
        NoSuchInternal { section: 3, internal: 10 },
    );
    refuses(|plan| plan.sections[3].parent = 20, NoSuchParent { section: 3, parent: 20 });
    refuses(|plan| plan.sections[3].cell = 4, NoSuchCell { section: 3 });
    refuses(|plan| plan.sections[12].armour = 0, SectionWithoutCapacity { section: 12 });
    refuses(|plan| plan.capacities[5] = 0, InternalWithoutCapacity { internal: 5 });
    refuses(|plan| plan.capacities[9] = 0, InternalWithoutCapacity { internal: 9 });
    refuses(|plan| plan.profile.legs = 4, InternalWithoutCapacity { internal: 10 });
    refuses(|plan| plan.lists[2].section = 20, NoSuchSection { list: 2, section: 20 });
    refuses(|plan| plan.lists[2].section = 1, NoCollisionList { section: 2 });
    refuses(|plan| plan.profile.camera_part = 2, PartNotPosed { part: 2 });
}

#[test]
fn a_refused_file_names_the_record_and_the_reason() {
    let mut damage = Plan::new().files().damage;
    let message = |bytes: &[u8]| files::Damage::parse(bytes).unwrap_err().to_string();
    assert_eq!(message(&damage[..37]), "section 1, at byte 36: the file ends too soon");
    assert!((0..damage.len()).all(|size| message(&damage[..size]).ends_with("ends too soon")));
    damage.push(0);
    assert_eq!(message(&damage), "after the last record, at byte 224: 1 byte is left over");

    let error = Battlefield::new(files::Debris::parse(&[0, 0]).unwrap()).unwrap_err();
    assert_eq!((error.record, error.index), ("debris group", Some(1)));
    let roster =
        formats::roster(0, &[formats::RosterHerc { equipment: vec![0; 13], ..Default::default() }])
            .unwrap();
    assert_eq!(
        files::Roster::parse(&roster).unwrap_err().to_string(),
        "HERC 0, at byte 12: its count of equipment is not from 0 to 12"
    );
    assert!(
        formats::profile(&Profile { name: "THIRTEEN LONG".into(), ..Profile::default() }).is_err()
    );
}

#[test]
fn archives_rosters_and_names_read_back() {
    let herc = formats::RosterHerc { chassis: 1, equipment: vec![3, 17], ..Default::default() };
    let stored = [
        ("PLAYER.MEC", formats::roster(0, &[herc]).unwrap()),
        ("nam/MECHS.NAM", formats::chassis_names(&["A", "B"]).unwrap()),
    ];
    let bytes = formats::archive(&stored).unwrap();
    let archive = files::Archive::parse(&bytes).unwrap();
    assert_eq!(archive.find("mechs.nam"), None);
    let herc =
        files::Roster::parse(archive.find("player.mec").unwrap()).unwrap().hercs.get(0).unwrap();
    assert_eq!((herc.chassis, Vec::from_iter(herc.equipment.iter())), (1, vec![3, 17]));
    for names in [archive.find("NAM\\mechs.nam").unwrap(), b"A\0B\0\r\n", b"A\0\r\nB\0\n"] {
        assert_eq!(Vec::from_iter(files::ChassisNames::parse(names).unwrap().iter()), [b"A", b"B"]);
    }
    assert!(files::ChassisNames::parse(b"A\0B").is_err());
}

#[test]
fn quirks_are_heard() {
    with_victim(|victim| {
        for (number, amount) in [(2, 800), (2, 32000), (3, -1), (5, 1600), (5, 300)] {
            victim.hit(section(number), amount);
        }
        let ray = Ray {
            frame: Frame::new(Default::default(), [65536, -1000, 0]),
            reach: 70000,
            radius: 0,
        };
        assert!(victim.ray(&ray, &Shot::default(), Side::ENEMY).is_some());
        use Quirk::*;
        assert_eq!(
            victim.listener.quirks,
            [
                WrappedAccumulator,
                NegativeDamage,
                NegativeDamage,
                ReactorStaysLight,
                WrappedShieldSide
            ]
        );
    });
}

#[test]
fn failing_legs_slow_the_player_and_then_turn_the_body() {
    with_victim(|victim| {
        victim.pose.angles = [0, 0, 8192].map(Angle);
        for (amount, rate) in [(1000, 1024), (600, 750), (200, 400)] {
            victim.hit(section(0), amount);
            assert_eq!(victim.actor.walking_rate(1024), rate);
        }
        victim.hit(section(0), 200);
        assert_eq!(
            victim.listener.reactions,
            [Reaction::Disabled, Reaction::CentreTorso, Reaction::InLimbo]
        );
        assert_eq!((victim.pose.angles[2], victim.pose.position), (Angle(12288), [0, 0, -100_000]));
    });
}

#[test]
fn the_rest_of_a_blast_misses_an_actor_that_it_removed() {
    with_victim(|victim| {
        // A stream whose first draw exposes the cockpit.
        victim.battlefield.primary =
            (0..).map(Random::new).find(|random| random.clone().draw() & 4095 < 2050).unwrap();
        victim.blast([0; 3], 3000, 5000);
        assert!(victim.listener.reactions.contains(&Reaction::InLimbo));
        assert_eq!(victim.listener.hits_after_limbo, 0);
    });
}

#[test]
fn a_shot_stops_visiting_at_point_blank() {
    for (start, visits) in [(-2000, vec![9000, 1501]), (-900, vec![9000])] {
        with_victim(|victim| {
            let ray = Ray {
                frame: Frame::new(Default::default(), [0, start, 0]),
                reach: 9000,
                radius: 0,
            };
            let mut reaches = Vec::new();
            ray.visit(0..2, |_, ray| {
                reaches.push(ray.reach);
                victim.ray(ray, &Shot::default(), Side::ENEMY)
            });
            assert_eq!(reaches, visits);
        });
    }
}

#[test]
fn impossible_states_are_caught() {
    with_victim(|victim| {
        let (chassis, fresh) = (victim.chassis, *victim.actor);
        victim.hit(section(0), 5000);
        assert_eq!(fresh.check_after(victim.actor), Err("a flag was cleared"));
        victim.actor.flags = Flags::empty();
        assert_eq!(fresh.check_after(victim.actor), Err("a section came back"));
        victim.actor.flags = Flags::REACTOR_LIGHT | Flags::REACTOR_HEAVY;
        assert_eq!(victim.actor.check(chassis), Err("both reactor flags are up"));

        let mut words = Vec::new();
        victim.actor.encode(&mut |word| words.push(word));
        assert_eq!(Actor::decode(&mut words.drain(..), chassis), None);
        victim.battlefield.encode(&mut |word| words.push(word));
        for index in 0..words.len() {
            let mut spoilt = words.clone();
            spoilt[index] = 65536;
            assert!(victim.battlefield.decode(&mut spoilt.into_iter()).is_none());
        }
    });
}

#[test]
fn an_arcsine_is_that_of_its_step_rounded_down() {
    for sine in -16390..=16390_i16 {
        let step = ((i32::from(sine).abs() + 2) >> 2).min(4096);
        let x = if step <= 3584 {
            f64::from((step + 4) >> 3) / 512.0
        } else {
            f64::from(step) / 4096.0
        };
        let angle = (x.asin() / std::f64::consts::PI * 32768.0).floor() as i16 * sine.signum();
        assert_eq!(Angle::from_sine(sine), Angle(angle as u16), "{sine}");
    }
}

#[test]
fn a_frame_gives_back_its_angles() {
    for angles in [[0, 0, 40000], [3000, 60000, 123], [50000, 9000, 30000]] {
        let found = Frame::new(angles.map(Angle), [0; 3]).angles();
        for (found, wanted) in found.into_iter().zip(angles) {
            assert!((found - Angle(wanted)).0.cast_signed().abs() <= 64, "{found:?} for {wanted}");
        }
    }
    assert_eq!(
        Frame::new([16384, 5000, 0].map(Angle), [0; 3]).angles()[..2],
        [16384, 0].map(Angle)
    );
}

#[test]
fn the_samsons_laser_fires_from_its_muzzle_and_meets_the_line_of_sight() {
    let mut plan = Plan::new();
    plan.mount = Mount { part: 10, orientation: 3, position: [580, 0, 80], ..Mount::default() };
    let mut files = plan.files();
    let section = Section { armour: 1, internals: vec![[1, 0]], ..Section::default() };
    let laser =
        Weapon { section, side_offset: [50, 0, 50], muzzle: [0, 630, 0], ..Weapon::default() };
    files.weapons = formats::weapons(&[laser], &[]).unwrap();
    let design = files.design().unwrap();
    let chassis = Chassis::fit(&design, &[0]).unwrap();
    let FittedWeapon { mut mount, weapon, .. } = chassis.weapons().next().unwrap();
    let laser = design.weapons.weapon(weapon).unwrap();
    let muzzle = |mount: &files::Mount, yaw, distance| {
        let torso = Part::new(PartId(4), [0, 0, yaw].map(Angle), [0, 60, 1330], None);
        let parts = [Part::new(PartId(10), Default::default(), [0, -60, 530], Some(&torso))];
        let pose = Pose { parts: &parts, ..Pose::default() };
        chassis.muzzle(&pose, mount, &laser, Aim { distance, barrel: 1, ..Aim::default() })
    };
    (mount.aims_pitch, mount.aims_yaw) = (true, true);
    assert_eq!(muzzle(&mount, 0, 0).origin, [630, 630, 1940]);
    assert_eq!(muzzle(&mount, 58256, 0).origin, [849, 92, 1940]);

    // It lacks 630 across and 80 up, in 6300.
    assert_eq!(muzzle(&mount, 0, 6300).angles()[2].0 / 32, 1040 / 32);
    assert!(muzzle(&mount, 0, 6300).axes[1][2] < 0);
    (mount.aims_pitch, mount.aims_yaw) = (false, false);
    assert_eq!(muzzle(&mount, 0, 6300), muzzle(&mount, 0, 0));
}
