// Messages. Each class handles its own and passes the rest to its parent, which is recovered. What a message does
// is modelled.
use battletech_body;
use battletech_torso;
use battletech_weapons;

/// Hands this subsystem a message, starting at its own class.
fn receive(message: Message) {
    match self.class {
        Class.RESERVOIR => reservoir_receives(message),
        Class.CONDENSER => condenser_receives(message),
        Class.TORSO => torso_receives(message),
        Class.PROJECTILE_WEAPON | Class.MISSILE_LAUNCHER => gun_receives(message),
        Class.SEARCHLIGHT | Class.THERMAL_SIGHT => lamp_receives(message),
        Class.POWERED_SUBSYSTEM | Class.SENSOR | Class.MYOMERS | Class.EMITTER | Class.PPC => powered_receives(message),
        Class.CONTROLS_MAPPER => nobody_receives(),
        _ => subsystem_receives(message),
    }
}

/// Leaves a message with this mech's manager, for the subsystem in a slot. The manager holds one at a time.
fn post(slot: u8, message: Message) {
    let manager = find(Class.MESSAGE_MANAGER) as ref MessageManager;
    if manager == none || manager.posted != Message.NONE {
        nobody_receives();
        return;
    }
    manager.posted = message;
    manager.addressee = slot;
}

controller MessageManager = Class.MESSAGE_MANAGER {
    fields { posted: Message, addressee: u8 }

    state Delivering {
        let message = self.posted;
        if message == Message.NONE { return; }
        self.posted = Message.NONE;
        let part = self.owner.in_slot(self.addressee);
        if part == none { nobody_receives(); } else { part.receive(message); }
    }
}
