// What each behaviour does in each phase. The choice of phase is recovered; the tactics that it calls are modelled.
use earthsiege_dispatcher;
use earthsiege_tactics;

fn reconsider() {
    match self.behaviour {
        Behaviour.ATTACKING..=Behaviour.ATTACKING_FLYER | Behaviour.FLEEING => choose_strategy(),
        Behaviour.PLAYER | Behaviour.IN_LIMBO | Behaviour.DEAD | Behaviour.DISABLED => {}
        Behaviour.FLYER_SLEEPING | Behaviour.FLYER_DEAD => {}
        _ => follow_orders(),
    }
}

fn advance() {
    match self.behaviour {
        Behaviour.DECIDING | Behaviour.IN_LIMBO => {}
        Behaviour.FLYER_DECIDING | Behaviour.FLYER_SLEEPING | Behaviour.FLYER_DEAD => {}
        Behaviour.FLYER_ATTACKING..=Behaviour.FLYER_SEARCH_AND_DESTROY | Behaviour.FLYER_SCOUTING => fly(),
        Behaviour.RAMMING => ram(),
        _ => walk(),
    }
}

/// True if the behaviour has finished, as only a fight or a flight can.
fn decide() -> bool {
    match self.behaviour {
        Behaviour.ATTACKING..=Behaviour.ATTACKING_FLYER | Behaviour.FLYER_ATTACKING => { return fight(); }
        Behaviour.DRIVING_OFF => { return fight_near_post(); }
        Behaviour.FLEEING => { return flee(); }

        Behaviour.PLAYER => obey_controls(),
        Behaviour.PATROLLING | Behaviour.SEARCH_AND_DESTROY => patrol(),
        Behaviour.TRAVELLING | Behaviour.BULLDOG_TRAVEL | Behaviour.SKIRTING => navigate(),
        Behaviour.GUARDING => guard(),
        Behaviour.RAMMING => charge(),
        Behaviour.SLEEPING => sleep(),
        Behaviour.DEAD | Behaviour.DISABLED => stand_still(),

        Behaviour.FLYER_PATROLLING | Behaviour.FLYER_SEARCH_AND_DESTROY => patrol(),
        Behaviour.FLYER_SCOUTING => navigate(),
    }
    false
}
