// One turn of an actor's controller. Recovered.
// The program supplies the three phases: `reconsider()`, `advance()` and `decide() -> bool`, which is true when the
// behaviour has finished. Any of them may enter another behaviour, and each step uses the one that is current by then.
use earthsiege_behaviours;

fn dispatch() {
    if !self.has_behaviour { return; }

    if self.countdown == 0 { reconsider(); }
    if !traits().has(Trait.HELD) { self.countdown = max(0, self.countdown - ratio); }

    // It moves by the controls that the last dispatch chose.
    advance();

    if self.skip_decision {
        self.skip_decision = false;
    } else if decide() {
        // Even if the decision has just entered a new behaviour.
        self.countdown = 0;
    }

    if self.first_entry {
        self.first_entry = false;
    } else {
        self.updated = true;
        self.ticks += 1;
    }
}
