use "rig.ctl";

fn routines() -> i32 {
    let installed = 0;
    for part in entities {
        if part.owner == self && part.roster_slot > 0 && part.kind != Idle { installed += 1; }
    }
    installed
}

controller Test = 1 {
    state TheNumberIsTheClass {
        let mech = build_mech(MASTER) as ref Mech;
        assert(mech.find(0xBD6).kind == Hud && mech.find(0xBDC).kind == MechTech, "the HUD and MechTech are not swapped");
        assert(mech.find(0xBBD).kind == Condenser && mech.find(0xBBE).kind == HeatSinkBank, "0xBBD and 0xBBE");
        assert(mech.find(0xBC0).kind == Reservoir && mech.find(0xBC1).kind == Generator, "0xBC0 and 0xBC1");
        assert(mech.find(0xBC2).kind == PoweredSubsystem && mech.find(0xBC3).kind == Sensor, "0xBC2 and 0xBC3");
        assert(mech.find(0xBC4).kind == Gyroscope && mech.find(0xBC5).kind == Torso, "0xBC4 and 0xBC5");
        assert(mech.find(0xBC6).kind == Myomers && mech.find(0xBCB).kind == AmmoBin, "0xBC6 and 0xBCB");
        assert(mech.find(0xBC8).kind == Emitter && mech.find(0xBD4).kind == Emitter, "0xBC8 and 0xBD4");
        assert(mech.find(0xBCD).kind == ProjectileWeapon && mech.find(0xBD0).kind == ProjectileWeapon, "0xBCD and 0xBD0");
        assert(mech.find(0xBD8).kind == Searchlight && mech.find(0xBDE).kind == ThermalSight, "0xBD8 and 0xBDE");
        assert(mech.find(0xBD3).kind == MessageManager, "0xBD3");
        assert(mech.in_slot(0) == mech.controls && mech.weapon_count == 4, "the mapper, and four weapons");
        pass();
    }
    state GatesDecideTheRoutines {
        assert(build_mech(0x100 as Instance).routines() == 19, "a dynamic master");
        assert(build_mech(0).routines() == 8, "a static master");
        let copy = build_mech(0x104 as Instance);
        assert(copy.routines() == 1 && copy.find(Class.TORSO).kind == TorsoCopy, "a replicant");
        assert(build_mech(0x108 as Instance).routines() == 0, "neither");
        pass();
    }
    state WithNoRoutineItTicksOnce {
        let generator = build_mech(REPLICANT).find(Class.GENERATOR);
        assert(generator.state == Idle.DoNothingOnce, "not yet ticked");
        wait 1;
        assert(generator.state == Idle.NeverExecute && generator.kind == Idle, "marked never to execute");
        pass();
    }
    state SubsystemsTickInRosterOrder {
        let late = mech_of(Class.GENERATOR, Class.POWERED_SUBSYSTEM, 0).in_slot(2) as ref Powered;
        let early = mech_of(Class.POWERED_SUBSYSTEM, Class.GENERATOR, 0).in_slot(1) as ref Powered;
        wait 16;
        assert(late.voltage_state == 4 && early.voltage_state == Voltage.LOW, "only the later sees 16 x 7.8125 V");
        pass();
    }
    state AnInheritedMessageIsNotDropped {
        let mech = build_mech(MASTER);
        for slot in 1..=19 {
            mech.in_slot(slot).receive(Message.TAKE_DAMAGE);
            assert(mech.in_slot(slot).destroyed, "every chain reaches the root");
        }
        assert(unhandled_messages == 0, "all were handled");
        pass();
    }
    state AnUnhandledMessageIsCounted {
        let mech = build_mech(MASTER);
        for slot in 0..=19 { mech.in_slot(slot).receive(Message.TOGGLE_LAMP); }
        assert(unhandled_messages == 18, "twenty subsystems, less two lamps");
        pass();
    }
    state TheManagerDeliversOneMessageATick {
        let mech = mech_of(Class.SEARCHLIGHT, Class.MESSAGE_MANAGER, 0);
        let lamp = mech.in_slot(1) as ref Lamp;
        mech.post(1, Message.TOGGLE_LAMP);
        mech.post(1, Message.TOGGLE_LAMP);
        assert(!lamp.switched_on && unhandled_messages == 1, "one waits, and one is counted");
        wait 1;
        assert(lamp.switched_on, "delivered");
        mech.post(9, Message.JAMMED);
        wait 1;
        assert(unhandled_messages == 2, "no such slot");
        pass();
    }
    state TheUnresolvedClassIsAnInertWeapon {
        let mech = mech_of(Class.GENERATOR, Class.AMMO_BIN, 0xBCE);
        wait 64;
        pull(mech);
        wait 16;
        assert(mech.weapon_count == 1 && mech.in_slot(3).state == Idle.NeverExecute, "it counts, and never runs");
        assert(mech.dealt(0) && heat_balance == 0, "it does nothing");
        pass();
    }
    state AMechLinksItselfIfItsProgramHasNot {
        let mech = bare_mech(MASTER);
        let (generator, sensor) = (mech.fit(Class.GENERATOR), mech.fit(Class.SENSOR) as ref Powered);
        wait 1;
        assert(sensor.source == generator, "at its first tick");
        pass();
    }
    state AResetMakesAWreckAsItWasBuilt {
        let mech = build_mech(MASTER) as ref Mech;
        (mech.target, mech.controls.twist_axis) = (mech_of(0, 0, 0), 1);
        wait 48;
        pull(mech);
        mech.controls.twist_axis = 0;
        for slot in 1..=19 { mech.in_slot(slot).receive(Message.TAKE_DAMAGE); }
        mech.take_hit(mech, Zone.HEAD, Damage.LASER, 999);
        assert(mech.destroyed && mech.routines() == 0 && heat_balance > 0 && mech.torso.twist > 0, "a wreck");

        mech.reset_to_initial_state(powered: false);
        assert(!mech.destroyed && mech.zone_levels[Zone.HEAD] == 0 && mech.routines() == 19, "whole");
        assert(heat_balance == 0 && mech.torso.twist == 0 && (mech.ammo_bin as ref AmmoBin).rounds == 40, "as new");
        wait 1;
        assert(!is_working(mech.links.hud), "its generator must spin up");
        mech.reset_to_initial_state(powered: true);
        wait 1;
        assert(is_working(mech.links.hud), "unless it is reset with power");
        pass();
    }
}
