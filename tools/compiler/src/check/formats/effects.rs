//! What the body of an op does to its thread, for the linter to follow.

use super::formulas::Scope;
use super::typed::Typed;
use crate::check::Checker;
use crate::check::cautions::Node;
use crate::script_format::{Destination, Effect, Formula, Operator, Variable, Way};
use crate::syntax::ast::{Arm, Block, Form, Loop, Range, Step, Term};
use crate::syntax::script::ast::{Move, Script};

/// An arm of a `match` with more patterns is taken to fit or not, whatever the operands.
const MOST_PATTERNS: usize = 8;

struct Reader<'a, 'c> {
    checker: &'c mut Checker<'a>,
    script: &'a Script,
    scope: Scope<'a>,
    /// For each loop around this point, its variable and the list that it goes through, if it does.
    loops: Vec<Option<(&'a str, usize)>>,
}

impl<'a> Checker<'a> {
    pub(super) fn effects(
        &mut self,
        script: &'a Script,
        body: &'a Block,
        mut scope: Scope<'a>,
    ) -> Vec<Effect> {
        scope.script = Some(script);
        scope.variables = variables_of(body);
        scope.variables.extend(script.thread.parameters.iter().map(|it| it.name.text.as_str()));
        Reader { checker: self, script, scope, loops: Vec::new() }.of(Node::Block(body))
    }
}

fn variables_of(body: &Block) -> Vec<&str> {
    let (mut pending, mut names) = (vec![Node::Block(body)], Vec::new());
    while let Some(node) = pending.pop() {
        if let Node::Statement(statement) = node {
            match &statement.step {
                Step::Let(item) => names.push(item.name.text.as_str()),
                Step::LetResults(all, _) => names.extend(all.iter().map(|name| name.text.as_str())),
                Step::Loop(syntax) => {
                    names.extend(syntax.variable.iter().map(|name| name.text.as_str()))
                }
                Step::Assign(target, ..) => match &target.form {
                    Form::Tuple(targets) => names.extend(targets.iter().filter_map(Term::name)),
                    _ => names.extend(target.name()),
                },
                _ => {}
            }
        }
        pending.extend(node.parts());
    }
    names
}

impl<'a> Reader<'a, '_> {
    fn of(&mut self, node: Node<'a>) -> Vec<Effect> {
        match node {
            Node::Statement(statement) => self.of_step(&statement.step, node),
            Node::Term(term) => self.of_term(term),
            Node::Block(_) => self.of_parts(node),
        }
    }

    fn of_parts(&mut self, node: Node<'a>) -> Vec<Effect> {
        node.parts().into_iter().flat_map(|part| self.of(part)).collect()
    }

    fn formula(&mut self, term: &'a Term) -> Option<Formula> {
        self.checker.formula(term, &self.scope)
    }

    fn of_step(&mut self, step: &'a Step, node: Node<'a>) -> Vec<Effect> {
        match step {
            Step::Move(made) => {
                let mut effects = made.term().map(|term| self.of_term(term)).unwrap_or_default();
                effects.push(self.of_move(made));
                effects
            }
            Step::Loop(syntax) => self.of_loop(syntax),
            Step::Return(_) => vec![Effect::Leave(Way::Return)],
            Step::Break => vec![Effect::Break],
            Step::Continue if self.loops.is_empty() => vec![Effect::Leave(Way::Next)],
            Step::Continue => vec![Effect::NextTurn],
            _ => self.of_parts(node),
        }
    }

    fn of_move(&mut self, made: &'a Move) -> Effect {
        Effect::Leave(match made {
            Move::Jump(address) => Way::Jump(self.destination(address)),
            Move::Call(address) => Way::Call(self.destination(address)),
            Move::YieldAt(address) => Way::YieldAt(self.destination(address)),
            Move::Yield | Move::YieldFor(_) => Way::Yield,
            Move::Exit => Way::Exit,
            Move::YieldUntil(condition) => {
                return Effect::Branch(
                    vec![(self.formula(condition), Vec::new())],
                    vec![Effect::Leave(Way::Retry)],
                );
            }
        })
    }

    fn destination(&self, address: &Term) -> Destination {
        let mut operand = address;
        while let Form::Field(owner, _) | Form::Index(owner, _) = &operand.form {
            operand = owner;
        }
        let Some(name) = operand.name() else { return Destination::Computed };
        let listed = self.loops.iter().rev().flatten().find(|(variable, _)| *variable == name);
        match listed.map(|&(_, list)| list).or(self.scope.number_of(name)) {
            Some(number) if self.scope.operands[number].has_target() => {
                Destination::Operand(number)
            }
            _ if name == "entry" => Destination::Entry,
            _ => Destination::Computed,
        }
    }

    fn of_loop(&mut self, syntax: &'a Loop) -> Vec<Effect> {
        let Range { first, last, is_inclusive } = &syntax.over;
        let list = self.scope.list(first);
        let mut heading =
            Vec::from_iter([first].into_iter().chain(last).flat_map(|term| self.of_term(term)));
        self.loops.push(syntax.variable.as_ref().map(|name| name.text.as_str()).zip(list));
        let mut body = self.of(Node::Block(&syntax.body));
        self.loops.pop();
        let turns = match (last, list) {
            (Some(last), _) => self.formula(last).zip(self.formula(first)).map(|(last, first)| {
                let turns = Formula::binary(Operator::Subtract, last, first);
                if *is_inclusive {
                    Formula::binary(Operator::Add, turns, Formula::Number(1))
                } else {
                    turns
                }
            }),
            (None, list) => list.map(|list| Formula::Read(Variable::Operand(list))),
        };
        // A `while` tests its condition again after each turn.
        if syntax.variable.is_none() {
            body.extend(heading.clone());
        }
        heading.extend((!body.is_empty()).then_some(Effect::Repeat(turns, body)));
        heading
    }

    fn of_term(&mut self, term: &'a Term) -> Vec<Effect> {
        let (first, rest) = match &term.form {
            Form::If(arms, last) => return self.of_conditions(arms, last.as_deref()),
            Form::Match(subject, arms) => (subject, self.of_arms(subject, arms)),
            Form::Binary(Operator::Both, left, right) => {
                (left, branch(vec![(self.formula(left), self.of_term(right))], Vec::new()))
            }
            Form::Binary(Operator::Either, left, right) => {
                (left, branch(vec![(self.formula(left), Vec::new())], self.of_term(right)))
            }
            Form::Otherwise(entity, block) => {
                (entity, branch(vec![(None, self.of(Node::Block(block)))], Vec::new()))
            }
            Form::Call(call) => {
                let mut effects = self.of_parts(Node::Term(term));
                effects.extend(self.script.stack_of(call).and_then(|stack| {
                    match call.name.text.as_str() {
                        "push" => Some(Effect::Push(stack)),
                        "pop" => Some(Effect::Pop(stack)),
                        "peek" => Some(Effect::Peek(stack)),
                        _ => None,
                    }
                }));
                return effects;
            }
            _ => return self.of_parts(Node::Term(term)),
        };
        [self.of_term(first), rest].concat()
    }

    /// From the last arm back, since what a condition does happens only if no earlier one held.
    fn of_conditions(&mut self, arms: &'a [(Term, Block)], last: Option<&'a Block>) -> Vec<Effect> {
        let mut otherwise = last.map(|block| self.of(Node::Block(block))).unwrap_or_default();
        let mut pending = Vec::new();
        for (place, (condition, block)) in arms.iter().enumerate().rev() {
            pending.push((self.formula(condition), self.of(Node::Block(block))));
            let testing = self.of_term(condition);
            if !testing.is_empty() || place == 0 {
                otherwise =
                    [testing, branch(pending.drain(..).rev().collect(), otherwise)].concat();
            }
        }
        otherwise
    }

    fn of_arms(&mut self, subject: &'a Term, arms: &'a [Arm]) -> Vec<Effect> {
        let subject = self.checker.typed_formula(subject, &self.scope);
        let mut described = Vec::new();
        for Arm { patterns, body } in arms {
            let effects = self.of(Node::Block(body));
            if patterns.is_empty() {
                return branch(described, effects);
            }
            let known = subject.as_ref().filter(|_| patterns.len() <= MOST_PATTERNS);
            described.push((known.and_then(|subject| self.fits(subject, patterns)), effects));
        }
        branch(described, Vec::new())
    }

    fn fits(&mut self, subject: &Typed, patterns: &'a [Range]) -> Option<Formula> {
        let tests = patterns.iter().map(|Range { first, last, is_inclusive }| {
            let mut test = |operator, bound| {
                let bound = self.checker.typed_formula(bound, &self.scope)?;
                Some(subject.clone().with(operator, bound).exact())
            };
            let Some(last) = last else { return test(Operator::Equal, first) };
            let below =
                test(if *is_inclusive { Operator::LessOrEqual } else { Operator::Less }, last)?;
            Some(Formula::binary(Operator::Both, test(Operator::GreaterOrEqual, first)?, below))
        });
        tests.reduce(|one, other| Some(Formula::binary(Operator::Either, one?, other?)))?
    }
}

/// Nothing, if no way through it has an effect.
fn branch(arms: Vec<(Option<Formula>, Vec<Effect>)>, otherwise: Vec<Effect>) -> Vec<Effect> {
    let matters = !otherwise.is_empty() || arms.iter().any(|(_, effects)| !effects.is_empty());
    Vec::from_iter(matters.then_some(Effect::Branch(arms, otherwise)))
}
