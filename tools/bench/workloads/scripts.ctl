// A hundred threads of Beneath a Steel Sky's format. Its natives do next to nothing, so that the scripts are what is timed.
use sky_format;

global instructions: u32;
global hash: u32;

start {
    for script in 1..=100 {
        let actor = spawn(Actor) else { return; };
        actor.Sky.start(Module.u16(script as u32 * 2) as u32 * 2);
    }
}

controller Actor {
    state Acting { if !Sky.run() { Sky.start(self.thread.entry); } }
}

fn call_native(native: Native, count: u8, first: u32, second: u32, third: u32) -> bool {
    wrapping hash = (hash + native as u32 + count as u32 + first + (second << 8) + (third << 16)) * 1664525 + 1013904223;
    variables[Variable.RESULT] = hash >> 30;
    hash & 0x3000_0000 != 0
}

fn count_instruction() { instructions += 1; }

fn spin() { assert(false, "a script never yields"); }
