use "rig.ctl";

test "an autocannon fires every fifth frame until it is empty" {
    let seen = gunner.fire_at_will(0, 1100);
    assert(seen[0] == 0 && seen[1] == 5 && seen[2] == 10, "frames 0, 5 and 10");
    assert(seen[3] == 995 && seen[4] == 200, "the 200th and last on frame 995");
}

test "short frames slow the timer, but not the capacitor" {
    ratio = 64;
    let seen = gunner.fire_at_will(0, 40);
    assert(seen[1] == 19 && seen[2] == 38, "frames 19 and 38");
    assert(gunner.fire_at_will(1, 50)[1] == 49, "frame 49");
}

test "a particle beam spends its whole charge" {
    jammer.stand_before(gunner, 9000);
    let seen = gunner.fire_at_will(1, 1);
    assert(jammer.received == 938 && gunner.charges[1] == 20, "power 961");
    gunner.charges[1] = 961;
    gunner.timers[1] = 0;
    seen = gunner.fire_at_will(1, 99);
    assert(seen[0] == 0 && seen[1] == 49 && seen[2] == 98, "frames 0, 49 and 98");
}

test "an ELF fires in a burst" {
    jammer.stand_before(gunner, 9000);
    let _ = gunner.fire_at_will(2, 1);
    assert(jammer.received == 176, "power 1200");
    assert(gunner.fire_at_will(2, 17)[4] == 17 && gunner.charges[2] == 41 + 20, "frames 0 to 17, leaving 41");
    let seen = gunner.fire_at_will(2, 46);
    assert(seen[4] == 1 && 18 + seen[0] == 63, "the next on frame 63");
}

test "a beam ends at its range" {
    jammer.stand_before(gunner, 17000);
    gunner.fire_weapon(2, 0);
    assert(jammer.received == 0, "beyond 15000");
    jammer.y -= 2000;
    gunner.fire_weapon(2, 0);
    assert(jammer.received == 176, "within it");
}

test "a laser needs only its full charge" {
    pulser.charges[2] = 79;
    assert(!pulser.is_ready(2), "79");
    pulser.charges[2] = 80;
    assert(pulser.is_ready(2), "80");
}

test "three barrels fire side by side, at the power of their charge" {
    pulser.fire_weapon(1, 0);
    let (across, fired) = ([0; 3], 0);
    for bullet in Bullet {
        assert(bullet.power == 961, "power");
        across[fired] = bullet.x;
        fired += 1;
    }
    assert(across[1] - across[0] == 600 && across[2] - across[1] == 600, "from -600, 0 and 600");
}

test "a full charge fires one unscaled bullet" {
    pulser.charges[1] = 10000;
    pulser.fire_weapon(1, 0);
    assert(count(Bullet) == 1 && newest().power == UNSCALED, "one");
}

test "a lost weapon is neither ready nor charged" {
    hit(gunner, FIRST_WEAPON_SECTION + 1, 30000);
    assert(!gunner.is_ready(1), "ready");
    gunner.charges[1] = 0;
    assert(gunner.update_weapons() == 0, "charged");
}

test "a short budget goes to the highest setting, and first to the player's choice" {
    run_power(pulser, 10000 + 15 - 1500 - 15);
    let budget = power_budget(pulser);
    assert(20 < budget && budget < 40, "enough for one and a part");
    (pulser.charges, pulser.settings[2]) = ([0; SLOTS], 1000);
    assert(pulser.update_weapons() == budget, "all is drawn");
    assert(pulser.charges[2] == 20 && pulser.charges[0] == budget - 20 && pulser.charges[1] == 0, "by setting, then mount");
    (pulser.charges, pulser.is_player, pulser.selected) = ([0; SLOTS], true, 1);
    let _ = pulser.update_weapons();
    assert(pulser.charges[1] == 20 && pulser.charges[2] == budget - 20, "the selected one first");
}

test "a fast weapon drains the others until it is full" {
    (pulser.is_player, weapon_choice, tuning) = (true, 2, Tuning.FAST);
    pulser.work_weapons();
    assert(pulser.update_weapons() == 60 - 5 - 5, "60 in, and 5 out of each");
    for update in 0..3 { let _ = pulser.update_weapons(); }
    assert(pulser.charges[1] == 1200 && pulser.is_fast[1] && pulser.charges[0] == 941, "full");
    let _ = pulser.update_weapons();
    assert(!pulser.is_fast[1] && pulser.charges[0] == 961, "the others recover");
}

test "the setting steps within its limits" {
    (weapon_choice, tuning) = (1, Tuning.RESET);
    pulser.work_weapons();
    assert(pulser.settings[0] == 820 && pulser.update_weapons() == -5, "reset, and draining");
    tuning = Tuning.MORE;
    pulser.work_weapons();
    assert(pulser.settings[0] == 900, "a step");
    for press in 0..5 { pulser.work_weapons(); }
    assert(pulser.settings[0] == 1200, "the top");
    tuning = Tuning.LESS;
    for press in 0..16 { pulser.work_weapons(); }
    assert(pulser.settings[0] == 0, "the bottom");
}

test "the player's ELF spins first, and again after a release" {
    (weapon_choice, trigger) = (3, true);
    for burst in 0..2 {
        gunner.charges[2] = 961;
        for update in 0..elf_spin_up max 9 { gunner.work_weapons(); }
        assert(gunner.charges[2] == 961, "spinning");
        gunner.work_weapons();
        assert(gunner.charges[2] == 891, "firing");
        trigger = false;
        gunner.work_weapons();
        trigger = true;
    }
}

test "a grenade is spent on release, and nothing flies" {
    (weapon_choice, trigger) = (1, true);
    lobber.work_weapons();
    assert(lobber.rounds[0] == 8, "held");
    trigger = false;
    lobber.work_weapons();
    assert(lobber.rounds[0] == 7 && lobber.timers[0] == 3000 && count(Projectiles) == 0, "released");
}

test "ECM is never ready" {
    assert(!jammer.is_ready(0), "ready");
}

test "range excludes both ends" {
    assert(!lobber.is_in_range(0, 15000) && lobber.is_in_range(0, 15001), "the near end");
    assert(lobber.is_in_range(0, 34999) && !lobber.is_in_range(0, 35000), "the far end");
    assert(gunner.choose_weapon(14999) == 2 && gunner.choose_weapon(15000) == 1, "the ELF, then the beam");
    assert(gunner.choose_weapon(69999) == 0 && gunner.choose_weapon(70000) == NO_WEAPON, "the cannon, then nothing");
}

test "the AI fires one gun a frame, once it is on its mark" {
    jammer.stand_before(pulser, 30000);
    pulser.torso_angle = 4000;
    pulser.aim_at(jammer);
    assert(count(Projectiles) == 0, "still turning");
    pulser.aim_at(jammer);
    pulser.aim_at(jammer);
    assert(pulser.timers[0] != 0 && pulser.timers[2] == 0, "the best rated first");
}

test "the AI fires a rocket at once, but only with a lock" {
    jammer.stand_before(archer, 30000);
    archer.torso_angle = 12000;
    archer.aim_at(jammer);
    assert(count(Rocket) == 0 && archer.detectable, "weighing the first launcher gave it away");
    archer.locks = 1 << Seeker.ACTIVE;
    archer.aim_at(jammer);
    assert(count(Rocket) == 1 && newest().load.subtype == Seeker.ACTIVE && archer.rounds[1] == 5, "locked");
}

test "the trigger needs no lock" {
    (weapon_choice, trigger) = (1, true);
    archer.work_weapons();
    assert(count(Rocket) == 1, "fired");
}
