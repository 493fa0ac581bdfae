use "rig.ctl";

fn gunner(last: Class) -> ref Mech {
    mech_with([Class.GENERATOR, Class.POWERED_SUBSYSTEM, Class.TORSO, Class.GYROSCOPE, Class.EMITTER, last])
}

fn locks_at(self: ref Mech, x: fixed, y: fixed) -> bool {
    (self.target.x, self.target.y) = (x, y);
    has_lock()
}

fn zone_struck(self: ref Mech) -> Zone {
    self.target.trace(boresight(), BEAM_REACH).zone
}

controller Test = 1 {
    state ABeamGoesAlongTheTwist {
        let (twisted, straight) = (gunner(0), gunner(0));
        (twisted.target.y, straight.target.y, twisted.controls.twist_axis) = (57.735, 57.735, 0.25);
        wait 64;
        pull(twisted);
        pull(straight);
        assert(twisted.dealt(30) && straight.dealt(0) && straight.in_slot(5).charge == 0, "30 degrees to the left");
        pass();
    }
    state ANarrowLimitFallsShort { // --param limit_left=27
        let mech = gunner(0);
        (mech.target.y, mech.controls.twist_axis) = (57.735, 0.25);
        wait 64;
        pull(mech);
        assert(mech.dealt(0) && mech.in_slot(5).charge == 0, "6 m wide");
        pass();
    }
    state SoDoesAFixedTorso { // --param horizontal_enabled=false
        let mech = gunner(0);
        (mech.target.y, mech.controls.twist_axis) = (57.735, 0.25);
        wait 64;
        pull(mech);
        assert(mech.dealt(0) && mech.in_slot(5).charge == 0, "it fires dead ahead");
        pass();
    }
    state ThePitchChoosesTheHeight {
        let mech = gunner(0);
        mech.target.heading = 0x8000;
        assert(mech.zone_struck() == Zone.CENTRE_TORSO, "level, at 7.5 m");
        mech.eye_pitch = 0.044;
        assert(mech.zone_struck() == Zone.HEAD, "11.9 m");
        mech.eye_pitch = 0.046;
        assert(mech.zone_struck() == Zone.NONE, "over its head");
        mech.eye_pitch = -0.074;
        assert(mech.zone_struck() == Zone.LEFT_LEG, "0.1 m");
        mech.eye_pitch = -0.076;
        assert(mech.zone_struck() == Zone.NONE, "into the ground");
        pass();
    }
    state TheOffsetChoosesTheSide {
        let mech = gunner(0);
        (mech.target.heading, mech.target.y) = (0x8000, 3.9);
        assert(mech.zone_struck() == Zone.LEFT_ARM, "it faces west, so its left is to the south");
        mech.target.y = -2.5;
        assert(mech.zone_struck() == Zone.RIGHT_TORSO, "to the north");
        mech.target.y = 4;
        assert(mech.zone_struck() == Zone.NONE, "past its side");
        (mech.target.x, mech.target.y) = (-100, 0);
        assert(mech.zone_struck() == Zone.NONE, "behind the gunner");
        pass();
    }
    state AShakenMechMisses {
        let mech = gunner(Class.HUD);
        let hud = mech.links.hud as ref Hud;
        wait 47;
        assert(hud.is_on_target, "steady");
        mech.take_hit(mech.target, Zone.LEFT_LEG, Damage.BALLISTIC, 64);
        wait 4;
        pull(mech);
        assert(mech.dealt(0) && mech.in_slot(5).charge == 0 && !hud.is_on_target, "thrown off");
        wait 64;
        pull(mech);
        assert(mech.dealt(30), "it has settled");
        pass();
    }
    state AShellFliesStraightAndAMissileTurns {
        let gun = mech_of(Class.GENERATOR, Class.AMMO_BIN, Class.PROJECTILE_WEAPON);
        let (launcher, wide) = (mech_of(Class.GENERATOR, Class.AMMO_BIN, 0xBD0), mech_of(Class.GENERATOR, Class.AMMO_BIN, 0xBD0));
        (gun.target.y, launcher.target.y, wide.target.y) = (8, 8, 40);
        wait 16;
        (gun.controls.trigger, launcher.controls.trigger, wide.controls.trigger) = (true, true, true);
        wait 1;
        assert(count(Projectile) == 9, "all have fired");
        wait 32;
        assert(gun.dealt(0) && launcher.dealt(16) && wide.dealt(0) && count(Projectile) == 0, "within what it can turn");
        pass();
    }
    state WhatCannotBeTargetedIsNotFiredAt {
        let (blind, sensing) = (gunner(0), gunner(Class.SENSOR));
        (blind.target.x, sensing.target.x) = (151, 151);
        wait 47;
        pull(blind);
        pull(sensing);
        assert(blind.in_slot(5).state == Emitter.Loaded && sensing.dealt(30), "just out of sight");
        assert(blind.locks_at(-150, 0), "just in sight");
        assert(sensing.locks_at(-1000, 0) && !sensing.locks_at(-1001, 0), "the sensor sees all round");
        sensing.links.generator.receive(Message.TAKE_DAMAGE);
        wait 1;
        assert(!sensing.locks_at(151, 0), "while it has power");
        pass();
    }
    state TheSearchlightShowsWhatIsInItsBeam {
        let mech = gunner(Class.SEARCHLIGHT);
        wait 16;
        assert(!mech.locks_at(200, 0), "it is off");
        mech.links.searchlight.receive(Message.TOGGLE_LAMP);
        wait 1;
        assert(mech.locks_at(250, 0) && !mech.locks_at(251, 0), "to 250 m");
        assert(mech.locks_at(200, 50) && !mech.locks_at(200, 52), "and 0.25 radians");
        pass();
    }
    state TheThermalSightShowsWhatIsWarm {
        let mech = gunner(Class.THERMAL_SIGHT);
        mech.links.thermal_sight.receive(Message.TOGGLE_LAMP);
        wait 16;
        mech.target.temperature = 325;
        assert(!mech.locks_at(200, 0), "too cool");
        mech.target.temperature = 326;
        assert(mech.locks_at(600, 0) && !mech.locks_at(601, 0), "to 600 m");
        assert(mech.locks_at(200, -185) && !mech.locks_at(200, -188), "and 0.75 radians");
        pass();
    }
}
