// Runs one of Beneath a Steel Sky's scripts without the game. All of this is modelled: every native only reports its
// call and answers at random.
use sky_format;

pool 1;

/// Which of the module's scripts runs, from 1.
param script: u16 = 1;
/// More values for the variables and fields to take, so that a script's rarer branches are reached.
param extra: [u32; 32] = [0; 32];
/// How many of those there are.
param extra_count: u8 = 0;

global instructions: u32;
global calls: u32;

/// An argument past `count` is 0.
event called(native: Native, count: u8, first: u32, second: u32, third: u32);

/// Scripts mostly test for small numbers.
private const USUAL: [u32; 6] = [0, 0, 0, 1, 1, 2];
private const LAST_UPDATE = 200;

start {
    assert(script >= 1 && script <= Module.u16(0), "the module has no such script");
    assert(extra_count <= len(extra), "`extra` has only 32 values");
    let actor = spawn(Actor) else { return; };
    for variable in 0..len(variables) { variables[variable] = pick(); }
    for field in 0..len(actor.compact) { actor.compact[field] = pick() as u16; }
    actor.Sky.start(Module.u16(script as u32 * 2) as u32 * 2);
}

controller Actor {
    fields { has_spun: bool }
    state Acting {
        if !Sky.run() {
            stop "exit";
        } else if self.has_spun {
            stop "cap";
        } else if frame == LAST_UPDATE {
            stop "suspended";
        }
    }
}

/// Changes what the game's natives answer through. False suspends the script, as one call in four does.
fn call_native(native: Native, count: u8, first: u32, second: u32, third: u32) -> bool {
    calls += 1;
    emit called(native, count, first, second, third);
    variables[Variable.RESULT] = pick();
    variables[Variable.THE_CHOSEN_ONE] = pick();
    variables[Variable.RND] = pick();
    self.compact[Field.SYNC] = pick() as u16;
    self.compact[Field.DOWN_FLAG] = pick() as u16;
    if draw() % 4 != 0 { return true; }
    self.compact[Field.PLACE] = pick() as u16;
    false
}

fn count_instruction() { instructions += 1; }

/// Some scripts loop for ever on a state that the game never gives them.
fn spin() { self.has_spun = true; }

private fn draw() -> i32 { random(0x10000) }

private fn pick() -> u32 {
    let item = draw() % (len(USUAL) + extra_count);
    if item < len(USUAL) { USUAL[item] } else { extra[item - len(USUAL)] }
}
