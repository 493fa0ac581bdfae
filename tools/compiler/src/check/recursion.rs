//! The order of the functions, the cycles of calls that a `max` allows, and what each function does through those that
//! it calls.

use std::collections::HashSet;

use super::Checker;
use super::graph::{self, Cycle, Edge};
use super::scope::{Context, Facts};
use crate::limits::{MAX_CALL_DEPTH, MAX_RECURSIVE_CALLS, MAX_RECURSIVE_FUNCTIONS};
use crate::syntax::ast::{self, Name};
use crate::tree::Function;

impl<'a> Checker<'a> {
    /// A function's `max`.
    pub(super) fn most_calls(&mut self, syntax: &'a ast::Function) -> Option<u32> {
        let term = syntax.most_calls.as_ref()?;
        if syntax.is_task {
            return self.report.fail(
                term.span,
                "a task cannot be recursive",
                "remove `max`, and write a loop",
            );
        }
        self.context = Context::default();
        let most = self.constant_integer(term, None, "a function's `max`").and_then(|most| {
            let help = format!("choose a number from 1 to {MAX_RECURSIVE_CALLS}");
            if most < 1 {
                return self.report.fail(
                    term.span,
                    "a function's `max` counts its first call too",
                    help,
                );
            }
            self.report.within(
                term.span,
                most as usize,
                MAX_RECURSIVE_CALLS,
                "calls in a function's `max`",
                &help,
            )?;
            Some(most as u32)
        });
        // A wrong number still allows the cycle, which would otherwise be blamed too.
        most.or(Some(1))
    }

    fn name_of(&self, routine: usize) -> &'a Name {
        &self.declared.routines[routine].syntax.name
    }

    /// Puts callees first, and passes their needs and effects on to their callers.
    pub(super) fn order_functions(
        &mut self,
        routines: &[usize],
        functions: &[Function],
        facts: &[Facts],
    ) -> Vec<usize> {
        let calls = |facts: &Facts| facts.calls.iter().map(|&(edge, _)| edge).collect();
        let calls: Vec<Vec<Edge>> = facts.iter().map(calls).collect();
        let edges = self.without_allowed_cycles(routines, functions, &calls).unwrap_or_default();
        let (order, cycles) = graph::targets_first(&edges, 0..edges.len());
        self.refuse_cycles(routines, functions, cycles);
        let mut depths = vec![1; order.len()];
        for &function in &order {
            for &Edge { target, span } in &edges[function] {
                depths[function] = depths[function].max(depths[target] + 1);
                let (what, help) = ("functions in a chain of calls", "join some of them");
                self.report.within(span, depths[target] + 1, MAX_CALL_DEPTH, what, help);
            }
        }
        if self.report.is_halted() {
            return (0..routines.len()).collect();
        }
        // Only a cycle, whose head comes before the rest of it, takes more than one round to settle.
        let pass_on = |checker: &mut Self| {
            order
                .iter()
                .filter(|&&function| checker.inherit(function, routines, &facts[function]))
                .count()
        };
        while pass_on(self) > 0 {}
        order
    }

    /// The calls, but that a function with a `max` has those that leave its cycles in place of its own. So it follows all
    /// that the cycles need, and precedes their other members.
    fn without_allowed_cycles(
        &mut self,
        routines: &[usize],
        functions: &[Function],
        calls: &[Vec<Edge>],
    ) -> Option<Vec<Vec<Edge>>> {
        let heads =
            Vec::from_iter((0..calls.len()).filter(|&it| functions[it].most_calls.is_some()));
        if let Some(&last) = heads.last() {
            let (span, help) =
                (self.name_of(routines[last]).span, "only one function in each cycle needs it");
            self.report.within(
                span,
                heads.len(),
                MAX_RECURSIVE_FUNCTIONS,
                "functions with a `max`",
                help,
            )?;
        }
        let (callers, mut edges) = (graph::reversed(calls), calls.to_vec());
        for &head in &heads {
            let reached = |edges: &[Vec<Edge>]| graph::targets_first(edges, [head].into_iter()).0;
            let calling: HashSet<usize> = reached(&callers).into_iter().collect();
            let members =
                Vec::from_iter(reached(calls).into_iter().filter(|it| calling.contains(it)));
            if let Some(&other) =
                members.iter().find(|&&it| it < head && functions[it].most_calls.is_some())
            {
                let (name, other) = (self.name_of(routines[head]), self.name_of(routines[other]));
                let message = format!(
                    "`{}` and `{}` call each other, and both have a `max`",
                    name.text, other.text
                );
                let help = "keep it on the one that every cycle passes through";
                self.report.conflict(name.span, message, (other.span, "the other"), help);
            }
            let leaving = members.iter().flat_map(|&member| &calls[member]);
            edges[head] = leaving.filter(|edge| !calling.contains(&edge.target)).copied().collect();
        }
        Some(edges)
    }

    fn refuse_cycles(&mut self, routines: &[usize], functions: &[Function], cycles: Vec<Cycle>) {
        for Cycle { nodes, span } in cycles {
            let (name, cycle) = (
                self.name_of(routines[nodes[0]]),
                graph::spell_cycle(&nodes, |node| &functions[node].name),
            );
            let message = format!("this call of `{}` is recursive: {cycle}", name.text);
            let help = match functions[nodes[0]].is_task {
                true => "a task cannot be recursive: write a loop instead".to_owned(),
                false => format!(
                    "every update must be known to end: say how many calls one may come to, as in `fn {}(…) max 16 {{ … }}`",
                    name.text
                ),
            };
            self.report.conflict(span, message, (name.span, "it is reached from here"), help);
        }
    }

    /// Gives a function its own facts and those of its callees. True if that taught it anything.
    fn inherit(&mut self, function: usize, routines: &[usize], own: &Facts) -> bool {
        let Facts { this, effect, host_call, .. } = *own;
        let mut all =
            Facts { this, effect, host_call, needs: own.needs.clone(), ..Facts::default() };
        for &(Edge { target, .. }, has_receiver) in &own.calls {
            let callee = &self.declared.routines[routines[target]];
            if !has_receiver {
                all.this = all.this.or(callee.this);
                callee.needs.iter().for_each(|&(owner, span)| all.need(owner, span));
            }
            all.effect = all.effect.or(callee.effect);
            all.host_call = all.host_call.or(callee.host_call);
        }
        let routine = &mut self.declared.routines[routines[function]];
        let has_grown = all.needs.len() > routine.needs.len()
            || [all.this, all.effect, all.host_call].map(|it| it.is_some())
                != [routine.this, routine.effect, routine.host_call].map(|it| it.is_some());
        (routine.this, routine.effect, routine.host_call, routine.needs) =
            (all.this, all.effect, all.host_call, all.needs);
        has_grown
    }
}
