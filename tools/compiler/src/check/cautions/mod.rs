//! Warnings about legal code that silently does the wrong thing. They look at a whole program that has no errors.

mod enums;
mod footprint;
mod released;
mod restarts;
mod walk;

pub(super) use walk::Node;

use super::Checker;
use super::declarations::{Declared, Symbol};
use super::functions::RoutineKind;
use crate::syntax::ast::{Block, Declaration, Name};

impl<'a> Checker<'a> {
    pub(super) fn give_cautions(&mut self, declarations: &[&'a Declaration]) {
        let footprints = footprint::Footprints::new(&self.declared, &self.fields);
        self.program.enums = enums::follow(&self.declared, declarations, self.report);
        released::warn(&self.declared, &footprints, declarations, self.report);
        restarts::warn(&self.declared, &footprints, self.report);
    }
}

impl<'a> Declared<'a> {
    /// Each function's routine and body, after those of the functions that it calls.
    fn callees_first(&self) -> Vec<(usize, &'a Block)> {
        let bodies = self
            .routines
            .iter()
            .enumerate()
            .filter_map(|(index, routine)| Some((index, routine.body()?)));
        let mut bodies: Vec<_> = bodies.collect();
        bodies.sort_by_key(|&(index, _)| self.routines[index].number);
        bodies
    }

    /// The function or extern that a call of this name runs, unless it is built in.
    fn callee(&self, name: &Name) -> Option<usize> {
        match self.names.get(&name.text, name.span)? {
            Symbol::Routine(index) if !matches!(self.routines[index].kind, RoutineKind::Event) => {
                Some(index)
            }
            _ => None,
        }
    }
}
