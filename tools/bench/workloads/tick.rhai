// Next to nothing, so the time is that of entering and leaving a controller.

const TIMER = 5;

fn update(px, py) {
    this[TIMER] += 1;
}
