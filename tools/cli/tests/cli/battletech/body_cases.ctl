use "rig.ctl";

fn gauge(class: Class) -> ref Instrument { find(class) as ref Instrument }

controller Test = 1 {
    state ElevationEndsAt20DegreesAndIsTheEyePitch {
        let mech = mech_of(Class.TORSO, 0, 0);
        mech.controls.elevation_axis = 0.8;
        wait 16;
        assert(near(mech.eye_pitch, 0.2094), "0.8 x 30 degrees x 0.5 s");
        wait 32;
        assert(near(mech.eye_pitch, 0.349) && mech.torso_joint == 0, "the top limit, and no joint");
        pass();
    }
    state TwistGoesToItsJoint {
        let mech = mech_of(Class.TORSO, 0, 0);
        mech.controls.twist_axis = 1;
        wait 64;
        assert(near(mech.torso_joint, 1.5708), "left is the upper limit");
        pass();
    }
    state UnlessThereIsNone { // --param has_torso_joint=false
        let mech = mech_of(Class.TORSO, 0, 0);
        mech.controls.twist_axis = -0.5;
        wait 32;
        assert(near(mech.torso.twist, -0.5236) && mech.torso_joint == 0, "30 degrees to the right");
        pass();
    }
    state TheCopyIsAgedByTheLastPerformance {
        let copy = build_mech(REPLICANT) as ref Mech;
        let torso = copy.torso as ref TorsoCopy;
        torso.read_update_record(UpdateRecord { rate: 0.5, stamp: now + 1 });
        wait 24;
        assert(near(torso.twist, 0.5 * 24 / 33), "by the last update it would be 0.261");
        wait 9;
        assert(torso.twist == 0.5 && !torso.slewing, "it lands at the stamp");
        assert(copy.torso_joint == 0, "it writes no joint");
        pass();
    }
    state AZeroedCopyGoesToCentre {
        let torso = build_mech(REPLICANT).find(Class.TORSO);
        torso.twist = 1;
        wait 1;
        assert(torso.twist == 0, "centred");
        pass();
    }
    state MyomersAreInertWithoutAdvancedDamage {
        let mech = mech_of(Class.MYOMERS, 0, 0);
        mech.controls.throttle = 1;
        wait 32;
        assert(near(mech.x, 16), "top speed, though they have no power");
        pass();
    }
    state WithItHeatSlowsTheMech { // --option advanced_damage
        let mech = mech_of(Class.GENERATOR, Class.MYOMERS, 0);
        mech.in_slot(2).make_heat(50);
        wait 16;
        mech.controls.throttle = 1;
        wait 32;
        assert(near(mech.x, 14), "a quarter of the way to failure costs an eighth");
        pass();
    }
    state AHitShakesButNeverPushes {
        let mech = mech_of(Class.GYROSCOPE, 0, 0);
        mech.take_hit(mech.target, Zone.LEFT_LEG, Damage.BALLISTIC, 64);
        wait 1;
        assert(mech.body_joint == 0.875 / 32 && mech.eye_joint == -0.875 / 64, "1 rad/s, damped by 4 / 32");
        wait 200;
        assert(near(mech.body_joint, 0) && mech.x == 0 && mech.y == 0, "it settles where it stood");
        pass();
    }
    state InstrumentsReportWhileTheyHavePower {
        let mech = build_mech(MASTER);
        mech.target = mech_of(Class.CONDENSER, 0, 0);
        (mech.target.x, mech.target.y) = (30, 40);
        mech.target.in_slot(1).make_heat(20);
        let (sensor, light, sight) = (mech.gauge(Class.SENSOR), mech.gauge(Class.SEARCHLIGHT), mech.gauge(Class.THERMAL_SIGHT));
        let (hud, tech) = (mech.gauge(Class.HUD), mech.gauge(Class.MECH_TECH));
        mech.find(Class.PPC).receive(Message.TAKE_DAMAGE);
        wait 16;
        assert(near(sensor.reading, 50) && hud.reading == 300 && tech.reading == 1, "range, temperature and losses");
        assert(!light.working && !sight.working, "lamps start off");
        light.receive(Message.TOGGLE_LAMP);
        sight.receive(Message.TOGGLE_LAMP);
        wait 1;
        assert(light.working && sight.reading == 320, "toggled on");
        mech.find(Class.GENERATOR).receive(Message.TAKE_DAMAGE);
        wait 1;
        assert(!(sensor.working || light.working || sight.working || hud.working || tech.working), "all dark");
        pass();
    }
    state AnUnresolvedWatchLinkIsSafe {
        let mech = mech_of(Class.GENERATOR, Class.HUD, Class.MECH_TECH);
        wait 32;
        assert(!mech.gauge(Class.HUD).working && !mech.gauge(Class.MECH_TECH).working, "they see no power");
        pass();
    }
}
