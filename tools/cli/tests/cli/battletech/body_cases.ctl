use "rig.ctl";

fn gauge(class: Class) -> ref Instrument { find(class) as ref Instrument }

controller Test = 1 {
    state ElevationEndsAt20DegreesAndIsTheEyePitch {
        let mech = mech_of(Class.TORSO, 0, 0);
        mech.controls.elevation_axis = 0.8;
        wait 16;
        assert(near(mech.eye_pitch, 0.2094), "0.8 x 30 degrees x 0.5 s");
        wait 32;
        assert(near(mech.eye_pitch, 0.349) && mech.torso_joint == AT_REST, "the top limit, and no joint");
        pass();
    }
    state TwistGoesToItsJoint {
        let mech = mech_of(Class.TORSO, 0, 0);
        mech.controls.twist_axis = 1;
        wait 64;
        assert(near(mech.torso_joint.angle, 1.5708) && mech.torso_joint.angles.yaw == 0, "left is the upper limit");
        assert(mech.shadow_joint == mech.torso_joint, "the shadow follows");
        pass();
    }
    state UnlessThereIsNone { // --param has_torso_joint=false
        let mech = mech_of(Class.TORSO, 0, 0);
        mech.controls.twist_axis = -0.5;
        wait 32;
        assert(near(mech.torso.twist, -0.5236) && mech.torso_joint == AT_REST, "30 degrees to the right");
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
        assert(copy.torso_joint == AT_REST, "it writes no joint");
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
        let mech = mech_of(Class.GENERATOR, Class.MYOMERS, Class.MESSAGE_MANAGER);
        let unmanaged = mech_of(Class.MYOMERS, 0, 0);
        mech.in_slot(2).make_heat(50);
        wait 17;
        assert(mech.speed_effect == 0.875, "a quarter of the way to failure costs an eighth");
        (mech.controls.throttle, unmanaged.controls.throttle) = (1, 1);
        wait 1;
        assert(mech.x == 14.0 / 32 && mech.in_slot(2).pending_heat == 0.25, "it walks, which warms them");
        assert(unmanaged.x == 0.5, "with no message manager they are inert");
        mech.links.generator.receive(Message.TAKE_DAMAGE);
        wait 2;
        assert(mech.speed_effect == 0 && mech.in_slot(2).pending_heat == 0, "without power they neither walk nor warm");
        pass();
    }
    state EachSetOfMyomersRegistersItsOutput { // --option advanced_damage --param myomer_output=0.75
        let one = mech_of(Class.GENERATOR, Class.MYOMERS, Class.MESSAGE_MANAGER);
        let two = mech_with([Class.GENERATOR, Class.MYOMERS, Class.MYOMERS, Class.MESSAGE_MANAGER, 0, 0]);
        let three = mech_with([Class.MYOMERS, Class.MYOMERS, Class.MYOMERS, Class.MESSAGE_MANAGER, 0, 0]);
        assert(one.max_speed == 12 && two.max_speed == 24 && three.max_speed == 32, "up to twice the top speed");
        two.in_slot(2).receive(Message.TAKE_DAMAGE);
        wait 17;
        assert(one.speed_effect == 1 && two.speed_effect == 0.5 && three.speed_effect == 0, "sound, halved and unpowered");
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
    state ABallTakesTheTwistAsItsYaw { // --param torso_joint_type=2 --param shadow_joint_type=0
        let mech = mech_of(Class.TORSO, 0, 0);
        mech.controls.twist_axis = 1;
        wait 16;
        assert(near(mech.torso_joint.angles.yaw, 0.5236) && mech.torso_joint.angle == 0, "30 degrees of yaw");
        assert(mech.shadow_joint == AT_REST, "there is no shadow joint");
        pass();
    }
    state TheTorsoWatchesHeatAndPower {
        let mech = mech_with([Class.GENERATOR, Class.POWERED_SUBSYSTEM, Class.TORSO, 0, 0, 0]);
        mech.controls.twist_axis = 1;
        wait 16;
        assert(near(mech.torso.twist, 0.5236), "a low voltage drives it");
        mech.links.bus.make_heat(150);
        wait 16;
        assert((mech.torso as ref Watcher).heat_alarm == Alarm.DEGRADATION, "it follows the bus's alarm");
        assert(near(mech.torso.twist, 0.7854), "at half the rate");
        mech.links.generator.receive(Message.TAKE_DAMAGE);
        mech.controls.elevation_axis = 1;
        wait 16;
        assert(near(mech.torso.twist, 0.7854) && mech.eye_pitch == 0 && mech.twist_rate == 0, "a cut stops it");
        pass();
    }
    state AGyroscopeSteadiesTheWalkWhileItHasPower {
        let mech = mech_of(Class.GENERATOR, Class.POWERED_SUBSYSTEM, Class.GYROSCOPE);
        mech.controls.throttle = 1;
        wait 8;
        assert(mech.body_joint == 0, "steady");
        mech.links.generator.receive(Message.TAKE_DAMAGE);
        wait 32;
        assert(near(mech.body_joint, 0.125), "a quarter of the way through its second stride");
        pass();
    }
    state ExaggerationScalesTheSway { // --param exaggeration=2
        let mech = mech_of(Class.GYROSCOPE, 0, 0);
        mech.take_hit(mech.target, Zone.LEFT_LEG, Damage.BALLISTIC, 64);
        wait 1;
        assert(mech.body_joint == 0.875 / 16, "twice as far");
        pass();
    }
}
