//! Makes a failing case smaller by dropping statements.

use std::mem::{Discriminant, discriminant};

use super::compiled::{Coverage, Disagreement, check};
use super::tree::{Block, Case, Program, Statement};

/// A case that fails in the same way, and from which no one statement can be dropped.
pub fn shrink(mut case: Case) -> Case {
    let failure = verdict(&case);
    loop {
        let (mut position, mut has_shrunk) = (0, false);
        while let Some(smaller) = without(&case, position) {
            if verdict(&smaller) == failure {
                (case, has_shrunk) = (smaller, true);
            } else {
                position += 1;
            }
        }
        if !has_shrunk {
            return case;
        }
    }
}

/// How a case fails. Dropping a declaration gets a program refused too, so a refusal counts with its message.
fn verdict(case: &Case) -> Option<(Discriminant<Disagreement>, Option<String>)> {
    let disagreement = check(case, &mut Coverage::default()).err()?;
    let message = match &disagreement {
        Disagreement::Refused(why) => why.lines().next().map(str::to_owned),
        _ => None,
    };
    Some((discriminant(&disagreement), message))
}

fn without(case: &Case, mut position: usize) -> Option<Case> {
    let mut smaller = case.clone();
    let Program { functions, start, controllers, behaviours, .. } = &mut smaller.program;
    let mut bodies = vec![start];
    for controller in controllers.iter_mut().chain(behaviours) {
        if position < controller.reactions.len() {
            controller.reactions.remove(position);
            return Some(smaller);
        }
        position -= controller.reactions.len();
        bodies.extend([&mut controller.before, &mut controller.after]);
        bodies.extend(controller.states.iter_mut().map(|state| &mut state.body));
    }
    bodies.extend(functions.iter_mut().rev().map(|function| &mut function.body));
    bodies.into_iter().any(|body| remove(body, &mut position)).then_some(smaller)
}

/// Counts `position` down over the statements, outer before inner, and removes the one at which it runs out.
fn remove(block: &mut Block, position: &mut usize) -> bool {
    if *position < block.len() {
        block.remove(*position);
        return true;
    }
    *position -= block.len();
    block.iter_mut().flat_map(inner_blocks).any(|inner| remove(inner, position))
}

fn inner_blocks(statement: &mut Statement) -> Vec<&mut Block> {
    match statement {
        Statement::LetElse(.., body) | Statement::Scope { body, .. } | Statement::Loop(_, body) => {
            vec![body]
        }
        Statement::If(arms, last) => arms.iter_mut().map(|arm| &mut arm.1).chain([last]).collect(),
        Statement::Match(_, arms, last) => {
            arms.iter_mut().map(|arm| &mut arm.1).chain([last]).collect()
        }
        _ => Vec::new(),
    }
}
