//! The arguments of a call: by position, then by name in any order. They are evaluated as they are written.

use std::collections::HashMap;
use std::rc::Rc;

use super::Checker;
use super::arrays::Words;
use crate::syntax::ast::{Name, Term, Typed};
use crate::tree::Expression;

impl<'a> Checker<'a> {
    /// The words of any receiver, then those of the arguments in the parameters' order.
    pub(super) fn arguments(
        &mut self,
        routine: usize,
        name: &Name,
        arguments: &'a [Term],
        receiver: Option<Expression>,
    ) -> Option<Words> {
        let routine = &self.declared.routines[routine];
        let (parameters, prototype) = (&routine.syntax.parameters, Rc::clone(&routine.prototype));
        if arguments.len() != parameters.len() {
            let names: Vec<&str> = parameters.iter().map(|it| it.name.text.as_str()).collect();
            return self.wrong_count(name, names.len(), arguments, &names.join(", "));
        }
        let positions =
            self.positions(parameters, arguments).or_else(|| self.check_loosely(arguments))?;
        let mut parts = Vec::from_iter(receiver.map(|receiver| Some(Words::one(receiver))));
        let first = parts.len();
        for (argument, &position) in arguments.iter().zip(&positions) {
            parts.push(self.stored_if_known(argument.labelled().1, prototype.parameters[position]));
        }
        self.in_order(parts, first, &positions)
    }

    /// Joins the parts, of which those from `first` on belong at these positions.
    fn in_order(
        &mut self,
        parts: Vec<Option<Words>>,
        first: usize,
        positions: &[usize],
    ) -> Option<Words> {
        let (mut runs, mut end) = (Vec::new(), first);
        for (part, position) in parts[first..].iter().zip(positions) {
            let start = end;
            end += part.as_ref()?.words.len();
            runs.push((position, start..end));
        }
        let words = self.join(parts)?;
        if positions.is_sorted() {
            return Some(words);
        }
        runs.sort_by_key(|&(position, _)| position);
        let order = Vec::from_iter((0..first).chain(runs.into_iter().flat_map(|(_, run)| run)));
        Some(self.rearranged(words, &order))
    }

    /// The parameter that each argument is for.
    fn positions(&mut self, parameters: &'a [Typed], arguments: &[Term]) -> Option<Vec<usize>> {
        let unnamed = arguments.iter().take_while(|it| it.labelled().0.is_none()).count();
        let mut positions = Vec::from_iter(0..unnamed);
        let mut open: HashMap<&str, Option<usize>> = HashMap::new();
        if unnamed < arguments.len() {
            open.extend(
                parameters
                    .iter()
                    .zip(0..)
                    .map(|(it, index)| (&*it.name.text, Some(index).filter(|_| index >= unnamed))),
            );
        }
        for argument in &arguments[unnamed..] {
            let Some(label) = argument.labelled().0 else {
                let message = "this argument has no name, but follows one that has";
                return self.report.fail(
                    argument.span,
                    message,
                    "name it too, as `parameter: value`",
                );
            };
            let Some(position) = open.get_mut(&*label.text) else {
                let names = Vec::from_iter(parameters.iter().map(|it| it.name.text.as_str()));
                let otherwise = format!("the parameters are {}", names.join(", "));
                return self.unknown("parameter", &label.text, label.span, &otherwise, |_| names);
            };
            position
                .inspect(|&at| self.note_use(&label.text, label.span, parameters[at].name.span));
            let message = format!("`{}` is given twice", label.text);
            positions.push(
                position.take().or_else(|| {
                    self.report.fail(label.span, message, "give each parameter once")
                })?,
            );
        }
        Some(positions)
    }
}
