// Beneath a Steel Sky's script bytecode. docs/sky.md says where it comes from.
//
// The program that imports this is the game. It defines `call_native`, `count_instruction` and `spin`.
use sky_names;

/// One of the game's seven files of scripts.
data Module;

global variables: [u32; 838];

/// The game calls an entity's record its compact.
entity { compact: [u16; 44], thread: Sky }

script Sky in Module max 1000 {
    thread self.thread;
    header (opcode: u16);
    stack [u32; 19];
    entries (count: u16, starts: [entry u16 * 2; count]);
    before { count_instruction(); }
    overrun { spin(); }

    op 2 push_number(number: u16) { push(number as u32); }
    op 0 push_variable(variable: u16 / 4 as Variable) { push(variables[variable]); }
    op 6 pop_var(variable: u16 / 4 as Variable) { variables[variable] = pop(); }
    op 15 push_offset(field: u16 / 2 as Field) { push(self.compact[field] as u32); }
    op 16 pop_offset(field: u16 / 2 as Field) { self.compact[field] = pop() as u16; }

    op 8 plus { let right = pop(); wrapping push(pop() + right); }
    op 7 minus { let right = pop(); wrapping push(pop() - right); }
    op 1 less_than { let right = pop(); push((pop() < right) as u32); }
    op 12 more_than { let right = pop(); push((pop() > right) as u32); }
    op 17 is_equal { push((pop() == pop()) as u32); }
    op 3 not_equal { push((pop() != pop()) as u32); }
    op 4 if_and { push(((pop() != 0) & (pop() != 0)) as u32); }
    op 10 if_or { push(((pop() != 0) | (pop() != 0)) as u32); }

    op 9 skip_always(to: jump u16 from next) { jump to; }
    op 5 skip_zero(to: jump u16 from next) { if pop() == 0 { jump to; } }
    op 18 skip_nz(to: jump i16 from next) { if pop() != 0 { jump to; } }
    op 14 switch(count: u16, cases: [(value: u16, to: jump u16 from own); count], otherwise: jump u16 from own) {
        let value = pop();
        // The game's longest has 36.
        for case in cases max 64 {
            if case.value as u32 == value { jump case.to; }
        }
        jump otherwise;
    }

    op 11 call_mcode(count: u16, native: u16 / 4 as Native) {
        assert(count <= 3, "a native takes at most three arguments");
        let third: u32 = if count > 2 { pop() } else { 0 };
        let second: u32 = if count > 1 { pop() } else { 0 };
        let first: u32 = if count > 0 { pop() } else { 0 };
        if !call_native(native, count, first, second, third) { yield; }
    }
    op 20 restart_script { jump entry; }
    op 13 | 19 script_exit { exit; }
}
