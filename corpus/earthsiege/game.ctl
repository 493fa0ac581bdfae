// Earthsiege's actors, and what always holds of them.
use earthsiege_phases;

entity {
    /// Every injury that it has had, and every section that it has been without, for the invariants.
    past_injuries: Injury,
    past_absences: u32,
}

/// How long a wreck takes to fall. Modelled.
const FALLING_TICKS: u32 = 20;

controller Herc = Type.HERC {
    state Active {
        self.reload = max(0, self.reload - ratio);
        dispatch();
        if is_wrecked() && self.ticks == FALLING_TICKS { collapse(self); }
        run_power(self, self.weapon_draw);
        self.weapon_draw = 0;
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
