// Earthsiege's actors, and what always holds of them.
use earthsiege_phases;

schedule oldest_first;

entity {
    /// Every injury that it has had, and every section that it has been without, for the invariants.
    past_injuries: Injury,
    past_absences: u32,
}

/// How long a wreck takes to fall. Modelled.
const FALLING_TICKS: u32 = 20;

controller Herc = Type.HERC: Armed {
    state Arming {
        load_weapons();
        become Active;
    }
    state Active {
        review_weapons();
        heed_attacker();
        dispatch();
        if is_wrecked() && self.ticks == FALLING_TICKS { collapse(self); }
        if self.injuries.has(Injury.DEAD) { return; }
        run_power(self, update_weapons());
        update_sensors();
    }
    after {
        self.past_injuries |= self.injuries;
        self.past_absences |= !self.present;
    }
}

controller Flyer = Type.FLYER {
    state Created {
        enter(self, Behaviour.FLYER_DECIDING);
        become Active;
    }
    state Active { dispatch(); }
}

invariant "injuries never clear" for herc in Herc { herc.injuries.has(herc.past_injuries) }
invariant "a lost section never returns" for herc in Herc { herc.present & herc.past_absences == 0 }

invariant "the reactor flags exclude each other" for herc in Herc {
    !herc.injuries.has(Injury.REACTOR_LIGHT | Injury.REACTOR_HEAVY)
}
