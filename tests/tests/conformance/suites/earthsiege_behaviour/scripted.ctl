// The bundled dispatcher and orders, with phases that do as a vector says.
use earthsiege_dispatcher;

enum Phase: u8 { RECONSIDER, ADVANCE, DECIDE }

/// The behaviour that each phase enters, or -1.
global enters: [i32; 3];
global is_finished: bool;

event called(phase: Phase, behaviour: Behaviour);

fn play(phase: Phase) {
    emit called(phase, self.behaviour);
    if enters[phase] >= 0 { enter(self, enters[phase]); }
}

fn reconsider() { play(Phase.RECONSIDER); }
fn advance() { play(Phase.ADVANCE); }
fn decide() -> bool {
    play(Phase.DECIDE);
    is_finished
}

export fn enter_behaviour(actor: ref, behaviour: Behaviour) { enter(actor, behaviour); }

export fn dispatch_with(actor: ref, on_reconsider: i32, on_advance: i32, on_decide: i32, finishes: bool) {
    enters = [on_reconsider, on_advance, on_decide];
    is_finished = finishes;
    actor.dispatch();
}

export fn give_orders(actor: ref) { actor.follow_orders(); }
export fn status_of(actor: ref) -> Status { actor.status() }
