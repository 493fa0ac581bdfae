// Goals write their countdowns from inside invariants, some of them just before they fail.

entity { is_done: bool }
input asked: bool;
input met: bool;

controller Task {
    state Work {
        self.is_done = random(3) == 0;
        if random(9) == 0 { release(self); }
    }
}
controller Bystander {}

quirk goal "tasks are quick" for task in Task within 1 { task.is_done }
goal "tasks end" for task in Task when task.is_done within 12 { false }
goal "an answer comes" when asked within 2 { met }
