use "rig.ctl";

fn rounds_left() -> u8 { (self.ammo_bin as ref AmmoBin).rounds }

controller Test = 1 {
    state AWeaponChargesOnlyInState4 {
        let emitter = mech_of(Class.GENERATOR, Class.EMITTER, 0).in_slot(2) as ref Emitter;
        wait 15;
        assert((emitter.source as ref Generator).voltage == 117.1875 && emitter.charge == 0, "the generator is not up to 125 V");
        wait 31;
        assert(emitter.voltage_state == 4 && emitter.state == Emitter.Charging, "31 ticks of 0.75 / 32");
        wait 1;
        assert(emitter.charge == 0.75 && emitter.state == Emitter.Loaded, "at the seek voltage");
        pass();
    }
    state AWeaponWithNoVoltageSourceStaysUncharged {
        let emitter = mech_of(Class.EMITTER, 0, 0).in_slot(1) as ref Emitter;
        wait 100;
        assert(emitter.charge == 0 && emitter.energy_coefficient == 1, "uncharged, with coefficient 1");
        pass();
    }
    state SoDoesOneAtZeroVolts { // --param rated_voltage=0
        let emitter = mech_of(Class.GENERATOR, Class.EMITTER, 0).in_slot(2) as ref Emitter;
        wait 100;
        assert(emitter.charge == 0 && emitter.energy_coefficient == 1, "uncharged, with coefficient 1");
        pass();
    }
    state AShotsHeatReachesItsOwnSink {
        let mech = mech_of(Class.GENERATOR, Class.EMITTER, Class.PPC);
        wait 47;
        mech.controls.trigger = true;
        wait 1;
        assert(mech.dealt(2.0 * 30), "each deals a quarter of 96 x 1.25");
        assert(mech.in_slot(2).pending_heat == 90 && mech.in_slot(3).pending_heat == 90, "the rest is heat");
        wait 1;
        assert(mech.in_slot(2).temperature == 389.5 && mech.in_slot(3).temperature == 389.5, "less 0.5 kJ to coolant");
        wait 6;
        assert(mech.in_slot(2).state == Emitter.Discharging, "7 ticks");
        wait 1;
        assert(mech.in_slot(2).state == Emitter.Charging, "a quarter of a second");
        pass();
    }
    state ItFiresOnlyOnARisingEdge {
        let mech = mech_of(Class.GENERATOR, Class.EMITTER, 0);
        mech.controls.trigger = true;
        wait 100;
        assert(mech.dealt(0), "the edge came before the charge");
        mech.controls.trigger = false;
        wait 1;
        mech.controls.trigger = true;
        wait 100;
        assert(mech.dealt(30), "one edge, one shot");
        pass();
    }
    state ItMustBeArmedAndHaveATarget {
        let unarmed = mech_of(Class.GENERATOR, Class.EMITTER, 0);
        let aimless = mech_of(Class.GENERATOR, Class.EMITTER, 0);
        ((unarmed.in_slot(2) as ref Weapon).armed, aimless.target) = (false, none);
        wait 47;
        (unarmed.controls.trigger, aimless.controls.trigger) = (true, true);
        wait 1;
        assert(unarmed.in_slot(2).state == Emitter.Loaded && aimless.in_slot(2).state == Emitter.Loaded, "both hold");
        pass();
    }
    state AnOverheatedWeaponDoesNotCharge {
        let emitter = mech_of(Class.GENERATOR, Class.EMITTER, 0).in_slot(2) as ref Emitter;
        emitter.make_heat(400);
        wait 100;
        assert(emitter.voltage_state == Voltage.OVERHEATED && emitter.charge == 0, "over 500 K");
        pass();
    }
    state AShellFliesAndTheGunReloads { // --param jam_chance=0
        let mech = mech_of(Class.GENERATOR, Class.AMMO_BIN, Class.PROJECTILE_WEAPON);
        wait 16;
        mech.controls.trigger = true;
        wait 7;
        assert(mech.rounds_left() == 39 && mech.dealt(0), "87.5 m of 100");
        wait 1;
        assert(mech.dealt(12) && count(Projectile) == 0, "it has arrived");
        wait 56;
        assert(mech.in_slot(3).state == ProjectileWeapon.Reloading, "63 ticks");
        wait 1;
        assert(mech.in_slot(3).state == ProjectileWeapon.Loaded, "two seconds");
        pass();
    }
    state SalvosEmptyTheBinAndRaiseItsAlarm { // --param bin_rounds=5 --param jam_chance=0
        let mech = mech_of(Class.GENERATOR, Class.AMMO_BIN, Class.MISSILE_LAUNCHER);
        wait 16;
        mech.controls.trigger = true;
        wait 2;
        assert(count(Projectile) == 4 && mech.ammo_bin.alarm == Alarm.DEGRADATION, "one is left");
        mech.controls.trigger = false;
        wait 64;
        mech.controls.trigger = true;
        wait 32;
        assert(mech.dealt(5.0 * 4) && mech.ammo_bin.alarm == Alarm.FAILURE, "none is left");
        pass();
    }
    state ALauncherInheritsTheJam { // --param jam_chance=0
        let mech = mech_of(Class.GENERATOR, Class.AMMO_BIN, Class.MISSILE_LAUNCHER);
        wait 16;
        mech.in_slot(3).receive(Message.JAMMED);
        mech.controls.trigger = true;
        wait 127;
        assert(mech.rounds_left() == 40 && mech.in_slot(3).state == ProjectileWeapon.Jammed, "jammed");
        wait 2;
        assert(mech.in_slot(3).state == ProjectileWeapon.Loaded, "clear after four seconds");
        pass();
    }
    state ALowerSeekVoltageChargesSoonerAndHitsSofter {
        let mech = mech_of(Class.GENERATOR, Class.EMITTER, 0);
        mech.controls.seek_setting = 2;
        wait 39;
        assert(mech.in_slot(2).charge == 0.5625 && mech.in_slot(2).state == Emitter.Loaded, "0.75 of 0.75, in 24 ticks");
        pull(mech);
        assert(mech.dealt(30 * 0.5625), "0.75 squared of the damage");
        pass();
    }
    state ChargingWarmsTheGeneratorAndTheBus {
        let mech = mech_of(Class.GENERATOR, Class.POWERED_SUBSYSTEM, Class.EMITTER);
        wait 64;
        assert(mech.in_slot(1).temperature == 320 && mech.in_slot(2).temperature == 320, "20 kJ for a second's charging");
        pass();
    }
    state AGunJamsAsItFiresAndMechTechFindsIt { // --param jam_chance=1
        let mech = mech_with([Class.GENERATOR, Class.POWERED_SUBSYSTEM, Class.AMMO_BIN, Class.PROJECTILE_WEAPON, Class.MECH_TECH, 0]);
        let (gun, tech) = (mech.in_slot(4), mech.in_slot(5) as ref MechTech);
        wait 16;
        pull(mech);
        wait 1;
        assert(mech.rounds_left() == 39 && tech.jammed_slot == 4 && tech.weapons_left == 1, "the round left, and it jammed");
        gun.receive(Message.CLEAR_JAM);
        wait 15;
        assert(gun.state == ProjectileWeapon.Jammed && tech.jammed_slot == 0, "it is being seen to");
        wait 2;
        assert(gun.state == ProjectileWeapon.Loaded, "clear in half a second");
        pass();
    }
    state AHotBinJamsMore { // --param jam_chance=0.25
        let mech = mech_with([Class.GENERATOR, Class.POWERED_SUBSYSTEM, Class.AMMO_BIN, Class.PROJECTILE_WEAPON, 0, 0]);
        let (gun, jams) = (mech.in_slot(4), 0);
        for shot in 0..16 {
            if shot == 8 {
                assert(jams < 5, "a cool one jams a quarter of the time");
                jams = 0;
                mech.links.bus.coolant = 0;
                mech.links.bus.make_heat(150);
            }
            wait until gun.state == ProjectileWeapon.Loaded;
            pull(mech);
            wait 1;
            if gun.state == ProjectileWeapon.Jammed { jams += 1; }
            gun.receive(Message.CLEAR_JAM);
        }
        assert(jams == 8, "four times that is always");
        pass();
    }
}
