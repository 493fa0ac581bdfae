use "rig.ctl";

controller Test = 1 {
    state PendingHeatRaisesEnergyAndTemperature {
        let sink = mech_of(Class.CONDENSER, 0, 0).in_slot(1) as ref HeatSink;
        sink.make_heat(30);
        wait 1;
        assert(sink.pending_heat == 0 && sink.heat_energy == 30 && sink.temperature == 330, "30 kJ at 1 kJ/K");
        wait 4;
        assert(sink.heat_load == 10, "5 samples of 30, out of 15");
        wait 20;
        assert(sink.heat_load == 30 && sink.temperature == 330, "with no link, it keeps its heat");
        pass();
    }
    state SinksConductToTheBank {
        let mech = mech_of(Class.HEAT_SINK_BANK, Class.CONDENSER, 0);
        mech.in_slot(2).make_heat(32);
        wait 1;
        assert(mech.in_slot(2).heat_energy == 31.75 && mech.in_slot(1).temperature == 300.0625, "32 K x 0.25 / 32");
        pass();
    }
    state TheBankRelaxesToward300 {
        let bank = mech_of(Class.HEAT_SINK_BANK, 0, 0).in_slot(1);
        bank.make_heat(128);
        wait 64;
        assert(near(bank.temperature, 311.6796), "300 + 32 x (63/64)^64");
        wait 640;
        assert(near(bank.temperature, 300), "ambient");
        pass();
    }
    state CoolantTurnsOnDrainsAndIsRedrawn {
        let mech = mech_of(Class.GENERATOR, Class.RESERVOIR, 0);
        let (sink, reservoir) = (mech.in_slot(1) as ref HeatSink, mech.in_slot(2));
        sink.make_heat(60);
        wait 32;
        assert(sink.coolant_on && sink.temperature == 344, "a quarter of a filling carries off 16 kJ");
        assert(sink.coolant == 0.875 && reservoir.coolant == 1 - 0.125 / 16, "half of that is redrawn");
        wait 200;
        assert(!sink.coolant_on && sink.coolant == 1 && sink.temperature == 324.5, "off below 325 K, and full again");
        pass();
    }
    state AlarmsRiseAtTwoTemperatures {
        let sink = mech_of(Class.RESERVOIR, 0, 0).in_slot(1);
        sink.make_heat(99);
        wait 1;
        assert(sink.alarm == Alarm.NORMAL, "399 K");
        sink.make_heat(1);
        wait 1;
        assert(sink.alarm == Alarm.DEGRADATION, "400 K");
        sink.make_heat(100);
        wait 1;
        assert(sink.alarm == Alarm.FAILURE, "500 K");
        pass();
    }
    state InjectedCoolantChillsTheBank {
        let mech = mech_of(Class.HEAT_SINK_BANK, Class.RESERVOIR, 0);
        let bank = mech.in_slot(1);
        bank.make_heat(128);
        wait 1;
        let before = bank.heat_energy;
        mech.reservoir.receive(Message.INJECT_COOLANT);
        assert(before - bank.heat_energy == 64 && mech.reservoir.coolant == 0.9375, "one filling of sixteen");
        pass();
    }
    state TheCondenserRefillsTheReservoir {
        let reservoir = mech_of(Class.CONDENSER, Class.RESERVOIR, 0).reservoir;
        reservoir.coolant = 0.5;
        wait 32;
        assert(reservoir.coolant == 0.5 + 0.03125 / 16, "a second's worth");
        pass();
    }
    state TheValveTradesCoolantForRefrigeration {
        let mech = mech_of(Class.HEAT_SINK_BANK, Class.CONDENSER, Class.RESERVOIR);
        let condenser = mech.links.condenser as ref Condenser;
        condenser.receive(Message.MOVE_VALVE);
        wait 1;
        assert(condenser.refrigeration_output == 24, "half open");
        condenser.receive(Message.MOVE_VALVE);
        mech.reservoir.coolant = 0.5;
        mech.links.bank.make_heat(64);
        wait 1;
        assert(heat_balance == 64 - 1 - 1.5 && mech.reservoir.coolant == 0.5, "48 kJ a second more, and no coolant");
        condenser.receive(Message.MOVE_VALVE);
        assert(condenser.valve == Valve.SHUT, "and round again");
        pass();
    }
    state TheBankScalesItsReservoir { // --param bank_scale=2
        let linked = mech_of(Class.HEAT_SINK_BANK, Class.RESERVOIR, 0).reservoir;
        let alone = mech_of(Class.RESERVOIR, 0, 0).reservoir;
        assert(linked.draw_coolant(99) == 32 && alone.draw_coolant(99) == 16, "only where there is a link");
        pass();
    }
}
