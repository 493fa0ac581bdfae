use "rig.ctl";

const ACTIVE: u32 = 1 << Seeker.ACTIVE;

fn sense(self: ref Armed, updates: i32) {
    for update in 0..updates max 1000 { update_sensors(); }
}

test "a lock takes a quarter of the distance" {
    jammer.stand_before(archer, 10240);
    archer.sense(10);
    assert(archer.locks == 0, "2560 takes ten frames after the first");
    archer.sense(1);
    assert(archer.locks == ACTIVE, "only the active seeker needs no radar");
}

test "the other seekers need a radar" {
    gunner.stand_before(archer, 1024);
    switch_radar(archer, true);
    archer.sense(2);
    assert(archer.locks == 0b011, "its own");
    switch_radar(gunner, true);
    archer.sense(1);
    assert(archer.locks == 0b111, "the target's");
    archer.rounds[1] = 0;
    archer.sense(1);
    assert(archer.locks == 0b101, "and a rocket aboard");
}

test "a lock is lost outside the arc, and with the target" {
    jammer.stand_before(archer, 1024);
    for offset in [-12289, -12288, 12287, 12288] {
        archer.torso_angle = offset;
        archer.sense(2);
        assert((archer.locks == ACTIVE) == (offset == -12288 || offset == 12287), "the arc");
    }
    archer.torso_angle = 0;
    archer.sense(2);
    gunner.stand_before(archer, 1024);
    archer.sense(1);
    assert(archer.locks == 0, "a new target");
}

test "a jammer needs its radar, or the player's switch" {
    assert(!jams(jammer), "off");
    switch_radar(jammer, true);
    switch_radar(gunner, true);
    assert(jams(jammer) && !jams(gunner), "with a pod");
    jammer.is_player = true;
    assert(!jams(jammer), "the player's is off");
    ecm_switch = true;
    assert(jams(jammer), "and on");
    hit(jammer, FIRST_WEAPON_SECTION, 30000);
    assert(!jams(jammer), "and lost");
}

test "a jam leaves only the anti-radiation lock" {
    jammer.stand_before(archer, 1024);
    switch_radar(jammer, true);
    switch_radar(archer, true);
    // The generator's first draws, modulo 4096, are 2571, 2737, 432 and 261.
    archer.sense(12);
    assert(!archer.jammed && archer.locks == 0b111, "two tries, 1500 apart, fail");
    archer.sense(1);
    assert(archer.jammed && archer.jam_timer == 5000 && archer.locks == 0b100, "the third succeeds");
    archer.sense(5);
    assert(archer.locks == 0b100, "and lasts");
    switch_radar(jammer, false);
    archer.sense(1);
    assert(!archer.jammed && archer.locks == 0b011, "until it is switched off");
}

test "an ELF's picture draws from the generator only if it has a slot" {
    for shot in 0..4 { gunner.fire_weapon(0, 0); }
    gunner.fire_weapon(2, 0);
    assert(next_draw() == 59915, "the first draw");
    clear_the_air();
    gunner.fire_weapon(2, 0);
    assert(next_draw() == 44329, "the 47th, after 45 for 15000 units");
}

test "recent damage is forgotten every 4000" {
    jammer.sense(1);
    jammer.stand_before(gunner, 9000);
    gunner.fire_weapon(1, 0);
    jammer.sense(15);
    assert(jammer.recently_received == 938, "within the window");
    jammer.sense(1);
    assert(jammer.recently_received == 0 && jammer.received == 938, "after it");
}

test "weapon 16 locks as a semi-active launcher does, but with no wait for a new target" {
    gunner.stand_before(lobber, 10240);
    switch_radar(lobber, true);
    lobber.sense(2);
    assert(lobber.has_lock(2) && lobber.has_lock(1), "at once, and the electro-optical one needs none");
    switch_radar(lobber, false);
    lobber.sense(1);
    assert(!lobber.has_lock(2) && lobber.lock_timers[Seeker.HEAVY] == 2560, "without its radar");
}
