//! Which instructions the fuzzer watches. The rest run as fast as in a game.

use std::collections::HashSet;

use camwheel_runtime::{CodeIndex, Program};
use camwheel_vm::instruction::{Encoded, Instruction, Opcode};

use super::{Checker, Feature, coverage::COUNTED_HITS, flow};
use crate::program::Legend;

/// A copy of a program's code, with probes in it.
#[derive(Clone)]
pub(crate) struct Probes<'a> {
    plain: Program<'a>,
    code: Vec<Encoded>,
}

impl<'a> Probes<'a> {
    /// On every instruction and every jump.
    pub fn everywhere(legend: &Legend<'a>) -> Self {
        let code = legend.program.image().code.iter();
        let code = code.map(|&encoded| Instruction(encoded).with_probe().with_jump_probe().0);
        Self { plain: legend.program, code: code.collect() }
    }

    /// Wherever a [`Checker`] needs one, to find all that it would by watching everything, and wherever scripts step.
    pub fn for_checks(legend: &Legend<'a>) -> Self {
        Self::for_checks_sparing(legend, |_| false)
    }

    /// The same, but for the overflows of some instructions.
    pub fn for_checks_sparing(legend: &Legend<'a>, is_spared: impl Fn(CodeIndex) -> bool) -> Self {
        let code = legend.program.image().code.iter().zip(Checker::needs(legend)).zip(0..=u16::MAX);
        let code = code.map(|((&encoded, is_needed), at)| {
            let may_wrap =
                !legend.overflow_points(CodeIndex(at)).is_empty() && !is_spared(CodeIndex(at));
            let is_needed = is_needed || legend.concerns_scripts(CodeIndex(at));
            if is_needed || may_wrap { Instruction(encoded).with_probe().0 } else { encoded }
        });
        Self { plain: legend.program, code: code.collect() }
    }

    /// These, and one wherever a run could yet reach a feature that has not been seen.
    pub fn and_for_coverage(&self, seen: &HashSet<Feature>) -> Self {
        let (plain, mut code) = (self.plain.image().code, self.code.clone());
        for (at, encoded) in code.iter_mut().enumerate() {
            let from = CodeIndex(at as u16);
            if !seen.contains(&Feature::Instruction(from, COUNTED_HITS)) {
                *encoded = Instruction(*encoded).with_probe().0;
            }
            let is_open = |to: usize| {
                let bucket = Feature::bucket(from, CodeIndex(to as u16));
                !seen.contains(&Feature::Edge(bucket, COUNTED_HITS))
            };
            let returns = Instruction(plain[at]).opcode() == Some(Opcode::Return);
            if returns || flow::targets(plain, at).into_iter().any(is_open) {
                *encoded = Instruction(*encoded).with_jump_probe().0;
            }
        }
        Self { plain: self.plain, code }
    }

    /// These, and one on each way out of a branch, for a fuzzer that must see all that every run reaches.
    #[cfg(feature = "arbitrary")]
    pub fn and_for_branches(&self) -> Self {
        let (plain, mut code) = (self.plain.image().code, self.code.clone());
        for at in (0..code.len()).filter(|&at| !flow::targets(plain, at).is_empty()) {
            code[at] = Instruction(code[at]).with_jump_probe().0;
            if let Some(next) = code.get_mut(at + 1) {
                *next = Instruction(*next).with_probe().0;
            }
        }
        Self { plain: self.plain, code }
    }

    /// The program as it was verified, and as it is run.
    pub(super) fn programs(&self) -> (Program<'_>, Program<'_>) {
        let probed = self.plain.with_probes(&self.code);
        (self.plain, probed.expect("nothing but probes is added to the copy"))
    }
}
