//! Blocks and simple statements.

use super::Checker;
use super::declarations::Symbol;
use super::graph::Edge;
use super::scope::BodyRole;
use super::types::Type;
use super::values::Operand;
use crate::limits::MAX_STATES;
use crate::source::Span;
use crate::syntax::ast::{self, Form, Initialised, Name, Step, Term};
use crate::tree::{Action, Block, Expression};

/// What becomes of a block's last term.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ending {
    Drop,
    Return,
}

#[derive(Default)]
pub struct Checked {
    pub block: Block,
    /// True if its end is never reached.
    pub leaves: bool,
}

impl<'a> Checker<'a> {
    pub(super) fn block(&mut self, block: &'a ast::Block, ending: Ending) -> Checked {
        let (scope, kind_change) = (self.context.enter(), self.context.kind_change);
        let mut checked = self.statements(&block.statements);
        if let Some(tail) = &block.tail {
            self.append(&mut checked, tail.span, |checker, block| {
                checker.last_term(tail, ending, block)
            });
        }
        if checked.leaves {
            self.context.kind_change = kind_change;
        }
        self.context.leave(scope);
        checked
    }

    /// Their variables stay in scope.
    pub(super) fn statements(&mut self, statements: &'a [ast::Statement]) -> Checked {
        let mut checked = Checked::default();
        for statement in statements {
            self.append(&mut checked, statement.span, |checker, block| {
                checker.statement(statement, block)
            });
        }
        checked
    }

    /// What cannot be reached is checked, then left out.
    fn append(
        &mut self,
        checked: &mut Checked,
        span: Span,
        check: impl FnOnce(&mut Self, &mut Block) -> bool,
    ) {
        self.context.location = self.locate(span);
        if checked.leaves {
            check(self, &mut Block::new());
        } else {
            checked.leaves = check(self, &mut checked.block);
        }
    }

    /// True if it leaves.
    fn statement(&mut self, statement: &'a ast::Statement, block: &mut Block) -> bool {
        match &statement.step {
            Step::Term(term) => return self.last_term(term, Ending::Drop, block),
            Step::Loop(syntax) => return self.repetition(syntax, block),
            Step::Let(item) => self.binding(item, block),
            Step::LetResults(names, call) => self.bind_results(names, call, block),
            Step::Assign(target, None, value) => _ = self.assign(target, value, block),
            Step::Emit(name, arguments) => _ = self.emit(name, arguments, block),
            Step::Return(value) => self.leave_with(value.as_deref(), statement.span, block),
            _ => {
                if let Some(action) = self.action(statement) {
                    self.context.push(block, action);
                }
            }
        }
        use Step::{Become, Break, Continue, Goto, Invalid, Return};
        matches!(statement.step, Return(_) | Break | Continue | Goto(_) | Become(_) | Invalid)
    }

    fn action(&mut self, statement: &'a ast::Statement) -> Option<Action> {
        let span = statement.span;
        match &statement.step {
            Step::Assign(target, Some(operator), value) => self.update(target, *operator, value),
            Step::Break | Step::Continue if !self.context.is_in_loop => self.report.fail(
                span,
                "this is not inside a loop's body",
                "`return;` leaves a state or a function",
            ),
            Step::Break => {
                self.context.waiting.leave_loop();
                Some(Action::Break)
            }
            Step::Continue => {
                self.context.waiting.end_turn();
                Some(Action::Continue)
            }
            Step::Goto(target) => self.goto(target, span),
            Step::Become(target) => self.become_state(target, span),
            Step::Wait(updates) => self.wait(updates, false, span),
            Step::WaitUntil(condition) => self.wait(condition, true, span),
            Step::Stop(outcome) => {
                self.use_effect(span, "stop the run");
                Some(Action::Stop(outcome.clone()))
            }
            _ => None,
        }
    }

    /// A term as a statement, or as a function's result. True if it leaves.
    fn last_term(&mut self, term: &'a Term, ending: Ending, block: &mut Block) -> bool {
        if term.is_braced() {
            return self.branching_statement(term, ending, block);
        }
        if ending == Ending::Return {
            self.leave_with(Some(term), term.span, block);
            return true;
        }
        if matches!(&term.form, Form::Tuple(terms) if terms.is_empty()) {
            return false;
        }
        if !matches!(term.form, Form::Call(_) | Form::Apply(..) | Form::Otherwise(..)) {
            let help = "store it with `=` or `let`, or remove it";
            self.report.warning(term.span, "this value is not used", help);
        }
        self.discard(term, true, block);
        false
    }

    fn discard(&mut self, term: &'a Term, is_careless: bool, block: &mut Block) -> Option<()> {
        self.context.waiting.whole_statement = Some(term.span);
        let (mut steps, actions) = match self.operand(term, None)? {
            Operand::Effect(steps) | Operand::Exit(steps) => (steps, Vec::new()),
            Operand::Call(call) => (call.setup, vec![Action::Call(Vec::new(), call.call)]),
            operand => {
                let (words, _) = self.spread(operand, term.span)?;
                if is_careless && self.is_spawn(&words.words, term) {
                    self.warn_of_full_pool(term.span, true);
                }
                (words.setup, words.words.into_iter().map(Action::Discard).collect())
            }
        };
        actions.into_iter().for_each(|action| self.context.push(&mut steps, action));
        self.context.push_scope(block, steps);
        Some(())
    }

    fn binding(&mut self, item: &'a Initialised, block: &mut Block) {
        if item.name.text == "_" && item.annotation.is_none() {
            self.discard(&item.value, false, block);
            return;
        }
        if self.is_task_call(&item.value) {
            return self.bind_task_result(item, block);
        }
        let mut spawn = None;
        let local = self.initialiser(item).and_then(|(words, ty)| {
            spawn = self.is_spawn(&words.words, &item.value).then_some(item.value.span);
            self.copyable(ty, item.name.span)?;
            Some((self.hold(words, ty, block), ty))
        });
        self.bind(&item.name, local, false);
        if let Some(binding) = self.context.binding(&item.name.text) {
            binding.untested_spawn = spawn;
        }
    }

    fn bind_results(&mut self, names: &'a [Name], call: &'a Term, block: &mut Block) {
        let results = self.parts(call, &vec![None; names.len()], block).unwrap_or_default();
        for (index, name) in names.iter().enumerate() {
            self.bind(name, results.get(index).map(|&(local, ty)| (local, ty.widened())), false);
        }
    }

    fn leave_with(&mut self, value: Option<&'a Term>, span: Span, block: &mut Block) {
        let words = match value {
            _ if self.context.role.only_looks() => {
                let help = "end it with its condition, or move the test into a function";
                self.report.fail(
                    span,
                    format!("{} cannot `return`", self.context.role.describe()),
                    help,
                )
            }
            Some(value) => self.returned(value),
            None if self.context.results.is_empty() => Some(Default::default()),
            None => self.report.fail(
                span,
                "this function must return a result",
                "write `return value;`",
            ),
        };
        self.context.waiting.end_body();
        if let Some(words) = words {
            block.extend(words.setup);
            self.context.push(block, Action::Return(words.words));
        }
    }

    fn allowed(&mut self, keyword: &str, roles: &[BodyRole], span: Span, help: &str) -> Option<()> {
        let role = self.context.role;
        if roles.contains(&role) {
            return Some(());
        }
        self.report.fail(span, format!("`{keyword}` cannot be used in {}", role.describe()), help)
    }

    fn wait(&mut self, term: &'a Term, is_until: bool, span: Span) -> Option<Action> {
        self.allow_wait("`wait`", span)?;
        if is_until {
            return Some(Action::WaitUntil(self.stored_word(term, Type::BOOL)?));
        }
        self.context.waiting.wait();
        let is_large = matches!(term.form, Form::Integer { value, .. } if value > i32::MAX.into());
        let updates = self.integer(term, is_large.then_some(Type::U32))?;
        let unsigned = updates.may_pass_i32();
        if let (false, Expression::Constant(number @ ..0)) = (unsigned, &updates.expression) {
            let message = format!("this is {number}, so the wait lasts one update");
            let help = "write `wait until false;` to wait for ever, or make a large count a `u32`";
            self.report.warning(term.span, message, help);
        }
        Some(Action::Wait { updates: updates.expression, unsigned })
    }

    /// The number of the state that `goto` or `become` names.
    fn target(&mut self, term: &'a Term) -> Option<i32> {
        let controller = &self.declared.controllers[self.context.controller?];
        if let Some(name) = term.name() {
            if let Some(&(state, declared)) = controller.states.get(name) {
                self.note_use(name, term.span, declared);
                return self.known(state, term.span).map(|known| known.words[0]);
            }
            let is_constant = matches!(self.symbol(name, term.span), Some(Symbol::Constant(_)));
            if !is_constant {
                let owner = &controller.syntax.name.text;
                let otherwise =
                    format!("name a state of `{owner}`; `self.state = …;` takes any number");
                let states =
                    controller.bodies.iter().map(|(state, _)| state.name.text.as_str()).collect();
                return self.unknown("state", name, term.span, &otherwise, |_| states);
            }
        }
        self.constant_in(term, Type::STATE, "a state")
    }

    fn goto(&mut self, target: &'a Term, span: Span) -> Option<Action> {
        let help = "assign the state instead: `self.state = …;`";
        self.allowed("goto", &[BodyRole::Before, BodyRole::State, BodyRole::After], span, help)?;
        Some(Action::Goto(self.target(target)? as u8))
    }

    fn become_state(&mut self, target: &'a Term, span: Span) -> Option<Action> {
        let help = "`self.state = …;` changes the state for the next update";
        self.allowed("become", &[BodyRole::Before, BodyRole::State], span, help)?;
        self.state_to_become(target, span).map(|(action, _)| action)
    }

    /// The `become`, and the number of its state.
    pub(super) fn state_to_become(
        &mut self,
        target: &'a Term,
        span: Span,
    ) -> Option<(Action, i32)> {
        let number = self.target(target)?;
        let controller = self.context.controller?;
        // A controller with more states than there are numbers has been refused already.
        for index in 0..self.declared.controllers[controller].bodies.len().min(MAX_STATES) {
            if let Some(state) = self.declared.controllers[controller].bodies[index].1
                && self.known(state, span)?.words[0] == number
            {
                self.context.facts.becomes.push(Edge { target: index, span });
                return Some((Action::Become(index), number));
            }
        }
        let message = format!("this controller has no state {number}");
        self.report.fail(target.span, message, "`goto` sets a state that has no body")
    }
}
