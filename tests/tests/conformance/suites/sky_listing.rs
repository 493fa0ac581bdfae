//! A census of one of the game's modules, by the general listing and analysis.

use std::collections::BTreeSet;

use camwheel_lab::{
    program::Legend,
    script::{Analysis, Decoder, Instruction, Listing, Problem},
};
use camwheel_tests::{Result, sky};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Case;

const OPCODES: i64 = 21;
/// The jumps, stores, calls, exits and restart, after which the game's stack is always empty.
const ENDS_A_STATEMENT: [i64; 10] = [5, 6, 9, 11, 13, 14, 16, 18, 19, 20];
/// The format has only one.
const STACK: usize = 0;

#[derive(Deserialize)]
struct Input {
    module: usize,
}

pub fn run(case: &Case) -> Result<Value> {
    let Input { module } = case.input()?;
    let program = sky::plan(module)?.program()?;
    let legend = Legend::of(&program)?;
    let decoder = Decoder::all(&program, &legend.debug).pop().ok_or("no format is declared")?;
    let (listing, analysis) = (Listing::new(decoder, &[]), Analysis::new(decoder, &[]));
    let (instructions, starts) = (Vec::from_iter(listing.instructions()), decoder.entries());

    // The vectors count words.
    let found = |problem| {
        let findings = analysis.findings().iter().filter(|finding| finding.problem == problem);
        BTreeSet::from_iter(findings.map(|finding| finding.address / 2))
    };
    let those = |is_odd: &dyn Fn(&Instruction<'_>) -> bool| {
        BTreeSet::from_iter(instructions.iter().filter(|it| is_odd(it)).map(|it| it.address / 2))
    };
    let script_at = |address| starts.partition_point(|&start| start <= address);
    let strays = those(&|it| it.targets().any(|to| script_at(to.address) != script_at(it.address)));
    let count = |opcode| instructions.iter().filter(|it| it.opcode == opcode).count();
    Ok(json!({
        "bytes": decoder.bytes().len(),
        "scripts": starts.len(),
        "instructions": instructions.len(),
        "opcodes": Vec::from_iter((0..OPCODES).map(count)),
        "max_stack": analysis.deepest(STACK),
        "anomalies": {
            "unknown_opcode": found(Problem::UnknownOpcode),
            "bad_jump": &found(Problem::BadTarget) | &strays,
            "stack_underflow": found(Problem::StackUnderflow),
            "stack_not_empty": those(&|it| {
                ENDS_A_STATEMENT.contains(&it.opcode)
                    && listing.map().is_reachable(it.address)
                    && analysis.depth_after(it.address, STACK) != Some(0)
            }),
            "duplicate_case": those(&|it| {
                let values = Vec::from_iter(it.list("cases").into_iter().step_by(2));
                BTreeSet::from_iter(&values).len() < values.len()
            }),
            "unreachable": those(&|it| !listing.map().is_reachable(it.address)),
        },
    }))
}
