// What is true of each behaviour, and which one an order leads to. Recovered; the names are ours.
use earthsiege;

flags Trait: u8 {
    /// Its countdown stands still, so it reconsiders only when that is zeroed for it.
    HELD = 1,
    /// It is a fight, and shows as one whatever the player has commanded.
    AGGRESSIVE,
    /// Provoked, it reconsiders instead of picking a target.
    DEFENDS,
    /// Provoked, it does nothing.
    PASSIVE,
    RETREATING,
    OUT_OF_ACTION,
}

fn traits() -> Trait {
    match self.behaviour {
        Behaviour.PLAYER             => Trait.HELD,
        Behaviour.ATTACKING          => Trait.AGGRESSIVE,
        Behaviour.FLANKING           => Trait.AGGRESSIVE,
        Behaviour.FACING_OFF         => Trait.AGGRESSIVE,
        Behaviour.ATTACKING_BASE     => Trait.AGGRESSIVE,
        Behaviour.ATTACKING_FLYER    => Trait.AGGRESSIVE,
        Behaviour.PATROLLING         => Trait.HELD,
        Behaviour.TRAVELLING         => Trait.HELD,
        Behaviour.BULLDOG_TRAVEL     => Trait.HELD | Trait.PASSIVE,
        Behaviour.SEARCH_AND_DESTROY => Trait.HELD,
        Behaviour.SLEEPING           => Trait.HELD | Trait.PASSIVE,
        Behaviour.SKIRTING           => Trait.HELD,
        Behaviour.GUARDING           => Trait.HELD | Trait.DEFENDS,
        Behaviour.DRIVING_OFF        => Trait.AGGRESSIVE | Trait.DEFENDS,
        Behaviour.RAMMING            => Trait.HELD | Trait.PASSIVE,
        Behaviour.FLEEING            => Trait.AGGRESSIVE | Trait.RETREATING,
        Behaviour.IN_LIMBO           => Trait.HELD | Trait.OUT_OF_ACTION,
        Behaviour.DEAD               => Trait.HELD | Trait.OUT_OF_ACTION,
        Behaviour.DISABLED           => Trait.HELD | Trait.OUT_OF_ACTION,
        Behaviour.FLYER_ATTACKING    => Trait.HELD,
        Behaviour.FLYER_SLEEPING     => Trait.HELD,
        Behaviour.FLYER_DEAD         => Trait.HELD,
        _ => 0,
    }
}

fn can_face_backward() -> bool {
    self.torso_yaw_limit > 32000
}

/// Enters the behaviour for the group's order.
fn follow_orders() {
    enter(self, if self.kind == Type.FLYER { flyer_behaviour() } else { herc_behaviour() });
}

fn herc_behaviour() -> Behaviour {
    if self.is_player { return Behaviour.PLAYER; }
    match self.order {
        Order.SEARCH_AND_DESTROY => Behaviour.SEARCH_AND_DESTROY,
        Order.RAM => Behaviour.RAMMING,
        Order.GUARD => Behaviour.GUARDING,
        Order.SCOUT | Order.PATROL => Behaviour.PATROLLING,
        Order.SLEEP => Behaviour.SLEEPING,
        Order.TRAVEL => if can_face_backward() { Behaviour.BULLDOG_TRAVEL } else { Behaviour.TRAVELLING },
        _ => refuse_order(),
    }
}

fn flyer_behaviour() -> Behaviour {
    match self.order {
        Order.SEARCH_AND_DESTROY => Behaviour.FLYER_SEARCH_AND_DESTROY,
        Order.GUARD | Order.SLEEP => Behaviour.FLYER_SLEEPING,
        Order.SCOUT | Order.TRAVEL => Behaviour.FLYER_SCOUTING,
        Order.PATROL => Behaviour.FLYER_PATROLLING,
        _ => refuse_order(),
    }
}

/// Here the original follows a stray pointer.
fn refuse_order() -> Behaviour {
    assert(false, "this actor has no behaviour for its order");
    self.behaviour
}

/// What the squad display says of a HERC. The names are inferred.
enum Status: u8 { FIGHTING, ON_COMMAND_1, ON_COMMAND_2, ON_ORDERS, ON_COMMAND_3, RUNNING, DESTROYED, CRIPPLED }

fn is_wrecked() -> bool {
    self.injuries.any(Injury.DEAD | Injury.DISABLED)
}

/// Its behaviour's status, unless it is free to show the player's command.
fn status() -> Status {
    let own = match self.behaviour {
        Behaviour.ATTACKING..=Behaviour.ATTACKING_FLYER => Status.FIGHTING,
        Behaviour.SKIRTING | Behaviour.DRIVING_OFF | Behaviour.RAMMING => Status.FIGHTING,
        Behaviour.FLEEING => Status.RUNNING,
        Behaviour.IN_LIMBO | Behaviour.DEAD => Status.DESTROYED,
        Behaviour.DISABLED => Status.CRIPPLED,
        _ => Status.ON_ORDERS,
    };
    if is_wrecked() || traits().has(Trait.AGGRESSIVE) { return own; }
    match self.command {
        1 => Status.ON_COMMAND_1,
        2 => Status.ON_COMMAND_2,
        3 | 6 => Status.ON_COMMAND_3,
        _ => own,
    }
}
