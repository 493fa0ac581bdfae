//! Earthsiege's explosions, smoke and ejected weapons.

use camwheel_games::earthsiege::Battle;
use camwheel_runtime::earthsiege::{
    files::{Debris, Projectile},
    math::{Angle, Frame},
    *,
};
use camwheel_tests::earthsiege::plain_debris;

fn timed(debris: &[u8]) -> Battlefield<'_> {
    let mut field = Battlefield::new(Debris::parse(debris).unwrap()).unwrap();
    field.time_effects();
    field
}

/// Deals blows to a fresh heron, whose weapons are 1, 0 and 0.
fn strike(field: &mut Battlefield<'_>, blows: impl FnOnce(&mut Victim<'_, '_, ()>, Projectile)) {
    let battle = Battle::stand_in().unwrap();
    let entrant = battle.entrants().unwrap().remove(0);
    let mut victim = Victim {
        chassis: &entrant.chassis,
        actor: &mut Actor::new(&entrant.chassis),
        pose: Pose { parts: entrant.pose.parts, ..Pose::default() },
        rules: Rules { side: Side::ENEMY, ..Rules::default() },
        battlefield: field,
        listener: &mut (),
    };
    blows(&mut victim, entrant.weapons.projectiles.get(0).unwrap());
}

fn captured() -> EjectedWeapon {
    let weapon = WeaponId::new(6).unwrap();
    EjectedWeapon {
        weapon,
        position: [675, 9900, 3810],
        velocity: [-275, -85, 278],
        pitch: Angle(0),
    }
}

#[test]
fn the_captured_weapon_lands_on_frame_34() {
    let mut weapon = captured();
    assert_eq!((1..100).find(|_| !weapon.fly()), Some(34));
    assert_eq!((weapon.position, weapon.pitch), ([-3724, 8534, 0], Angle(34 * 1500)));
}

#[test]
fn a_weapon_leaves_its_seat_away_from_the_camera() {
    let parts = [Part::new(PartId(1), Default::default(), [0, 100, 900], None)];
    let pose = Pose { position: [1000, 0, 0], angles: [0, 0, 16384].map(Angle), parts: &parts };
    let seat = (PartId::ACTOR, [500, 100, 700]);
    let weapon = EjectedWeapon::new(captured().weapon, &pose, seat, PartId(1), Angle(8192));
    assert_eq!((weapon.position, weapon.velocity), ([900, 500, 700], [0, 283, 283]));
}

#[test]
fn a_weapon_that_is_shot_off_flies_until_it_lands() {
    let debris = plain_debris();
    let mut field = timed(&debris);
    strike(&mut field, |victim, shell| {
        let ray = Ray {
            frame: Frame::new(Default::default(), [630, -3000, 1380]),
            reach: 6000,
            radius: 0,
        };
        let fresh = Actor::new(victim.chassis);
        for _ in 0..200 {
            *victim.actor = fresh;
            victim.actor.shields = Shields { front: 0, rear: 0 };
            victim.ray(&ray, &shell.into(), Side::ENEMY);
        }
    });
    let weapons = field.effects().unwrap().weapons();
    assert_eq!((weapons[0].position, weapons.len()), ([630, 100, 1380], Effects::WEAPONS));
    let mut landed = 0;
    (0..60).for_each(|_| {
        field.pass_time(64, |sight| landed += usize::from(matches!(sight, Sight::Landed(_))))
    });
    assert_eq!((landed, field.effects().unwrap().weapons()), (Effects::WEAPONS, &[][..]));
}

#[test]
fn smoke_and_explosions_hold_their_slots_for_their_periods() {
    // A shoulder smokes, and it and its weapon each make explosion 10.
    for (ratio, explosion_frames, smoke_frames) in
        [(256, 10, 200), (200, 10, 200), (199, 20, 399), (64, 40, 797)]
    {
        let debris = plain_debris();
        let mut field = timed(&debris);
        strike(&mut field, |victim, _| victim.hit(SectionId::new(4).unwrap(), 30000));
        let (mut puffs, mut held) = (0, (0, 0));
        for _ in 0..1000 {
            held.0 += usize::from(field.free_explosions() == 38);
            held.1 += usize::from(field.free_smoke() == 19);
            field.pass_time(ratio, |_| puffs += 1);
        }
        assert_eq!((held, puffs), ((explosion_frames, smoke_frames), 200), "{ratio}");
    }
}

#[test]
fn effects_are_stored_whole_and_at_one_size() {
    let debris = plain_debris();
    let stored = |field: &Battlefield<'_>| {
        let mut words = Vec::new();
        field.encode(&mut |word| words.push(word));
        words
    };
    let (empty, mut field) = (timed(&debris), timed(&debris));
    strike(&mut field, |victim, _| victim.hit(SectionId::new(4).unwrap(), 30000));
    field.effects_mut().unwrap().add_weapon(captured());
    field.pass_time(100, |_| {});
    let mut words = stored(&field);
    assert_eq!(words.len(), stored(&empty).len());
    assert_eq!(empty.decode(&mut words.iter().copied()).unwrap().effects(), field.effects());
    words.pop();
    assert!(empty.decode(&mut words.into_iter()).is_none());
}

#[test]
fn an_action_zeroes_adds_or_stores() {
    let applied = [0, 1, 2, 3, 12, 13, 16, 17]
        .map(|operation| Action { counter: 0, operation }.applied_to(7));
    assert_eq!(applied, [7, 0, 8, 7, 7, 1, 4, 7]);
}
