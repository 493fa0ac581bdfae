use "rig.ctl";

const START = Placement { z: 1000 };

fn rocket_for(target: ref, seeker: Seeker) -> ref Rocket {
    let load = weapon_load(archer, min(seeker, 2));
    (load.subtype, load.speed, load.acceleration, load.lifetime) = (seeker, 6000, 1000, 50);
    archer.target = target;
    let rocket = spawn(Rocket) else { return none; };
    rocket.set_off(archer, load, UNSCALED, START);
    rocket.ignite();
    rocket
}

fn bullet_from(from: Placement) -> ref Bullet {
    let bullet = spawn(Bullet) else { return none; };
    bullet.set_off(gunner, weapon_load(gunner, 0), UNSCALED, from);
    bullet
}

test "a bullet flies straight" {
    ratio = 450;
    let bullet = bullet_from(Placement { z: 1000, heading: 8192 });
    assert(scaled(bullet.load.speed) == 8789, "its reach");
    wait 1;
    assert(bullet.is_at(-6215, 6215, 1000), "one step");
    wait 1;
    assert(bullet.is_at(-12430, 12430, 1000), "two");
}

test "a bullet vanishes past its lifetime, and its slot is freed a frame later" {
    let bullet = bullet_from(START);
    bullet.load.lifetime = 3;
    wait 4;
    assert(bullet.y == 15000 && bullet.state == Bullet.Spent, "three steps");
    wait 1;
    assert(!alive(bullet), "freed");
}

test "a bullet takes time to arrive" {
    jammer.stand_before(gunner, 14000);
    gunner.fire_weapon(0, 14000);
    wait 2;
    assert(jammer.received == 0, "in the air");
    wait 1;
    assert(jammer.received == 60 && newest().state == Bullet.Spent, "struck");
}

test "the ground ends a ray" {
    let bullet = bullet_from(Placement { z: 1000, pitch: 0xE000 });
    wait 1;
    assert(bullet.is_at(0, 1000, 0) && bullet.state == Bullet.Spent, "at 45 degrees");
    bullet = bullet_from(Placement { z: -5, pitch: 0xE000 });
    wait 1;
    assert(bullet.is_at(0, 0, -5) && bullet.state == Bullet.Spent, "from below");
}

test "a rocket homes" {
    let rocket = rocket_for(mark_at(10000, 30000, 1000), Seeker.SEMI_ACTIVE);
    wait 1;
    assert(rocket.speed == 1000 && rocket.heading == 64256, "frame 1");
    wait 1;
    assert(rocket.speed == 1500 && rocket.heading == 62976, "frame 2");
    wait 1;
    assert(rocket.speed == 2000 && rocket.heading == 62064 && rocket.is_at(1140, 4337, 1000), "frame 3");
    wait 10;
    assert(rocket.speed == 6000, "its highest speed");
}

test "a jammed owner's rocket veers" {
    archer.jammed = true;
    let mark = mark_at(0, 30000, 1000);
    let (rocket, optical) = (rocket_for(mark, Seeker.ACTIVE), rocket_for(mark, Seeker.ELECTRO_OPTICAL));
    wait 1;
    assert(rocket.pitch == 64256 && rocket.heading == 64256, "frame 1");
    wait 1;
    assert(rocket.pitch == 62976 && rocket.heading == 62976 && rocket.is_at(476, 2396, 514), "frame 2");
    assert(optical.is_at(0, 2500, 1000), "one that needs no radar");
}

test "an anti-radiation rocket steers only for a radar, and silences it" {
    (jammer.x, jammer.y) = (3000, 20000);
    let rocket = rocket_for(jammer, Seeker.ANTI_RADIATION);
    wait 1;
    assert(rocket.heading == 0, "blind");
    switch_radar(jammer, true);
    wait until rocket.state == Rocket.Spent;
    switch_radar(jammer, true);
    assert(jammer.received > 0 && !jammer.detectable, "silenced");
    wait 24;
    switch_radar(jammer, true);
    assert(jammer.detectable, "for 6000");
}

test "a rocket follows the section that is level with its nose" {
    (jammer.x, jammer.y) = (0, 20000);
    let rocket = rocket_for(jammer, Seeker.ACTIVE);
    assert(rocket.section == 6, "the torso");
    rocket.pitch = 0x1000;
    assert(section_ahead(rocket, jammer) == 0, "the first of the two cockpits, which tie");
}

test "a player's rocket stops steering when the player has another target" {
    archer.is_player = true;
    let rocket = rocket_for(mark_at(10000, 30000, 1000), Seeker.ACTIVE);
    wait 1;
    archer.target = jammer;
    wait 1;
    assert(rocket.heading == 64256, "one turn");
}

test "the player flies the oldest electro-optical rocket until the trigger is released" {
    (archer.is_player, trigger, steer, climb) = (true, true, 64, 32);
    let mark = mark_at(-10000, 30000, 1000);
    let (first, second) = (rocket_for(mark, Seeker.ELECTRO_OPTICAL), rocket_for(mark, Seeker.ELECTRO_OPTICAL));
    wait 1;
    assert(first.heading == 0x10000 - 640 && first.pitch == 320 && second.heading == 0, "the stick is used up");
    (archer.stick_is_taken, trigger) = (false, false);
    wait 1;
    trigger = true;
    wait 1;
    assert(first.heading == 0x10000 - 640 && first.state == Rocket.Homing, "straight on");
}

test "a launch into a full pool is dropped, but a beam still strikes" {
    for shot in 0..4 { gunner.fire_weapon(0, 0); }
    assert(count(Bullet) == 4, "the last slot");
    gunner.fire_weapon(0, 0);
    assert(count(Bullet) == 4 && gunner.rounds[0] == 975, "dropped, and paid for");
    jammer.stand_before(gunner, 9000);
    gunner.fire_weapon(1, 0);
    assert(jammer.received == 938, "the beam");
}

test "a beam's picture lasts into the next frame" {
    gunner.fire_weapon(1, 0);
    wait 1;
    assert(count(BeamPicture) == 1, "the next");
    wait 1;
    assert(count(BeamPicture) == 0, "the one after");
}

test "the ground's explosion takes a draw for its kind and one for its roll" {
    let _ = bullet_from(Placement { z: 1000, pitch: 0xE000 });
    wait 1;
    assert(next_draw() == 37296, "the third draw");
}

test "a shot outlives its owner" {
    jammer.stand_before(archer, 14000);
    archer.fire_weapon(1, 14000);
    release(archer);
    wait 10;
    assert(jammer.received == 400, "it arrived");
}
