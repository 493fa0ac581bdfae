use "rig.ctl";

fn hit(zone: Zone, damage: Damage, amount: fixed) { take_hit(self, zone, damage, amount); }

controller Test = 1 {
    state AZoneAddsAmountTimesScale { // --param damage_scales=1,2,1,0,1
        let mech = bare_mech(MASTER);
        mech.hit(Zone.LEFT_TORSO, Damage.BALLISTIC, 20);
        mech.hit(Zone.LEFT_TORSO, Damage.LASER, 20);
        assert(near(mech.zone_levels[Zone.LEFT_TORSO], 0.25), "20 x 2 / 160, and nothing");
        mech.hit(Zone.LEFT_TORSO, Damage.ENERGY, 999);
        assert(mech.zone_levels[Zone.LEFT_TORSO] == 1 && !mech.destroyed, "clamped, and not vital");
        pass();
    }
    state AVitalZoneOrALegKills {
        let (beheaded, lamed) = (bare_mech(MASTER), bare_mech(MASTER));
        for blow in 0..10 {
            assert(!beheaded.destroyed && !lamed.destroyed, "not before the tenth");
            beheaded.hit(Zone.HEAD, Damage.LASER, 12);
            lamed.hit(Zone.RIGHT_LEG, Damage.LASER, 20);
        }
        assert(beheaded.destroyed && lamed.destroyed, "the whole armour, in tenths");
        pass();
    }
    state ARamIsTrustedAndHalvedForLegs {
        let (high, low) = (mech_of(0, 0, 0), mech_of(0, 0, 0));
        (high.controls.throttle, low.controls.throttle, low.controls.aimed_zone) = (1, 1, Zone.LEFT_LEG);
        wait 220;
        assert(high.dealt(50), "50 t x 16 m/s / 16, once");
        assert(near(low.target.zone_levels[Zone.LEFT_LEG], 0.125), "50 / 200, halved");
        pass();
    }
    state TheCylinderIsReadByHeightAndAngle {
        assert(zone_at(3, 0xF800) == Zone.HEAD && zone_at(1, 0x4000) == Zone.LEFT_ARM, "ahead, and to the left");
        assert(zone_at(0, 0xC000) == Zone.RIGHT_LEG && zone_at(3, 0x4000) == Zone.NONE, "low on the right, and a gap");
        let mech = mech_of(0, 0, 0);
        mech.heading = 0xC000;
        for blow in 0..40 { mech.take_hit(mech.target, Zone.NONE, Damage.LASER, 1); }
        for zone in 0..ZONES {
            assert((mech.zone_levels[zone] > 0) == (zone == Zone.LEFT_ARM || zone == Zone.LEFT_LEG), "from the left");
        }
        pass();
    }
    state CriticalsDestroySubsystems {
        let mech = build_mech(MASTER);
        mech.hit(Zone.LEFT_ARM, Damage.LASER, 59);
        assert(!mech.in_slot(12).destroyed, "under half");
        mech.hit(Zone.LEFT_ARM, Damage.LASER, 1);
        assert(mech.in_slot(12).destroyed && !mech.in_slot(9).destroyed, "half of 120");
        mech.hit(Zone.LEFT_ARM, Damage.LASER, 60);
        wait 60;
        assert(mech.in_slot(9).charge == 0 && mech.in_slot(10).charge == 0.75, "only the PPC still charges");
        pass();
    }
}
