//! Puts a constant in place of each temporary that never holds anything else, so that no wait or pause has to keep it.

use crate::generate::code::{Code, Kind, Value};
use crate::generate::guards::Guard;
use camwheel_vm::instruction::Opcode;

pub fn spread(code: &mut Code) {
    // Elsewhere a register that is filled before a loop serves better.
    if !code.operations.iter().any(|operation| matches!(operation.kind, Kind::Suspend { .. })) {
        return;
    }
    let mut writes = vec![0u32; code.temporaries as usize];
    writes[..code.parameters as usize].fill(1);
    for written in code.operations.iter().filter_map(|operation| operation.out?.temporary()) {
        writes[written.0 as usize] += 1;
    }
    let mut known: Vec<Option<Value>> = vec![None; writes.len()];
    for operation in &mut code.operations {
        let guarded = operation.guards.iter_mut().flat_map(Guard::values);
        for input in operation.inputs.iter_mut().chain(guarded) {
            *input = input.temporary().and_then(|read| known[read.0 as usize]).unwrap_or(*input);
        }
        if let (Some(Value::Temporary(written)), &[constant @ Value::Constant(_)]) =
            (operation.out, operation.inputs.as_slice())
            && operation.is(Opcode::Copy)
            && !operation.origin.is_in_state()
            && writes[written.0 as usize] == 1
        {
            known[written.0 as usize] = Some(constant);
        }
    }
}
