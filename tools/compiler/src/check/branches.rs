//! `if`, `match` and blocks, as statements and as values.

use super::arrays::{Words, typed_first};
use super::statements::{Checked, Ending};
use super::types::Type;
use super::values::Operand;
use super::{Checker, fold};
use crate::syntax::ast::{self, Form, Step, Term, Typing};
use crate::tree::{Action, Block, Cases, Expression, LocalId, Location};

/// Conditions that may nest as expressions. A longer chain assigns a temporary, to keep the tree shallow.
const MAX_NESTED_CONDITIONS: usize = 3;

/// What picks one of several branches. The branch after those that it lists takes every other case.
enum Selector {
    Always,
    Quirk(String),
    Conditions(Vec<(Location, Expression)>),
    Cases(Expression, Vec<Cases>),
}

struct Branching<'a> {
    /// `None` if it is wrong.
    selector: Option<Selector>,
    blocks: Vec<&'a ast::Block>,
    /// True if some branch always runs.
    is_complete: bool,
}

/// A branch that is wanted for its value.
struct Branch {
    steps: Block,
    /// `None` if the steps leave.
    value: Option<Words>,
}

impl Selector {
    fn action(self, blocks: Vec<Block>) -> Action {
        let mut blocks = blocks.into_iter();
        let mut next = || blocks.next().unwrap_or_default();
        match self {
            Self::Always => Action::Block(next()),
            Self::Quirk(reason) => Action::Quirk(reason, next()),
            Self::Conditions(conditions) => {
                let arms = conditions.into_iter().map(|(location, test)| (location, test, next()));
                Action::If(arms.collect(), next())
            }
            Self::Cases(subject, cases) => Action::Match(subject, arms(cases, &mut next), next()),
        }
    }

    fn expression(self, values: Vec<Expression>) -> Expression {
        let mut values = values.into_iter();
        let mut next = || values.next().unwrap_or(Expression::Constant(0));
        match self {
            Self::Always | Self::Quirk(_) => next(),
            Self::Conditions(conditions) => {
                let arms: Vec<_> = conditions.into_iter().map(|(_, test)| (test, next())).collect();
                arms.into_iter().rev().fold(next(), |other, (test, value)| {
                    Expression::Choose(Box::new(test), Box::new(value), Box::new(other))
                })
            }
            Self::Cases(subject, cases) => {
                Expression::Match(Box::new(subject), arms(cases, &mut next), Box::new(next()))
            }
        }
    }

    fn suits_an_expression(&self) -> bool {
        match self {
            Self::Quirk(_) => false,
            Self::Conditions(conditions) => conditions.len() <= MAX_NESTED_CONDITIONS,
            Self::Always | Self::Cases(..) => true,
        }
    }

    /// The branch that runs, if that is known now.
    fn constant_choice(&self) -> Option<usize> {
        match self {
            Self::Always => Some(0),
            Self::Quirk(_) => None,
            Self::Conditions(conditions) => {
                let mut tests = conditions.iter().map(|(_, test)| fold::constant(test)).enumerate();
                let first = tests.find(|&(_, test)| test != Some(0));
                first.map_or(Some(conditions.len()), |(index, test)| test.and(Some(index)))
            }
            Self::Cases(subject, cases) => {
                let word = fold::constant(subject)?;
                let holds =
                    |cases: &Cases| cases.iter().any(|&(low, high)| (low..=high).contains(&word));
                Some(cases.iter().position(holds).unwrap_or(cases.len()))
            }
        }
    }
}

/// Pairs cases with their branches, leaving out those that earlier arms have emptied.
fn arms<T>(cases: Vec<Cases>, next: &mut impl FnMut() -> T) -> Vec<(Cases, T)> {
    cases.into_iter().map(|cases| (cases, next())).filter(|(cases, _)| !cases.is_empty()).collect()
}

impl<'a> Checker<'a> {
    fn branching(&mut self, term: &'a Term) -> Branching<'a> {
        match &term.form {
            Form::If(arms, last) => self.conditions(arms, last.as_deref()),
            Form::Match(subject, arms) => self.selection(subject, arms),
            Form::Block(reason, block) => {
                let selector = Some(reason.clone().map_or(Selector::Always, Selector::Quirk));
                Branching { selector, blocks: vec![block], is_complete: true }
            }
            _ => Branching { selector: None, blocks: Vec::new(), is_complete: true },
        }
    }

    fn conditions(
        &mut self,
        arms: &'a [(Term, ast::Block)],
        last: Option<&'a ast::Block>,
    ) -> Branching<'a> {
        let mut conditions = Vec::new();
        for (condition, _) in arms {
            let location = self.locate(condition.span);
            conditions.extend(self.stored_word(condition, Type::BOOL).map(|test| (location, test)));
        }
        Branching {
            selector: (conditions.len() == arms.len()).then_some(Selector::Conditions(conditions)),
            blocks: arms.iter().map(|(_, block)| block).chain(last).collect(),
            is_complete: last.is_some(),
        }
    }

    fn selection(&mut self, subject: &'a Term, arms: &'a [ast::Arm]) -> Branching<'a> {
        let blocks = arms.iter().map(|arm| &arm.body).collect();
        let mut branching = Branching { selector: None, blocks, is_complete: true };
        let Some(value) = self.word(subject, None) else { return branching };
        if value.ty.is_ref() {
            let help = "match on its `.kind`, or compare it with `none`";
            self.report.error(subject.span, "a `ref` cannot be matched", help);
        } else if let Some((cases, is_complete)) = self.cases(arms, value.ty, subject.span) {
            branching.selector = Some(Selector::Cases(value.expression, cases));
            branching.is_complete = is_complete;
        }
        branching
    }

    /// True if every way through it leaves.
    pub(super) fn branching_statement(
        &mut self,
        term: &'a Term,
        ending: Ending,
        block: &mut Block,
    ) -> bool {
        let branching = self.branching(term);
        let (mut blocks, mut leaves) = (Vec::new(), branching.is_complete);
        let before = self.context.waiting.so_far;
        let mut after = (!branching.is_complete).then_some(before);
        for branch in branching.blocks {
            self.context.waiting.so_far = before;
            let checked = self.block(branch, ending);
            leaves &= checked.leaves;
            after = after
                .into_iter()
                .chain((!checked.leaves).then_some(self.context.waiting.so_far))
                .min();
            blocks.push(checked.block);
        }
        self.context.waiting.so_far = after.unwrap_or(before);
        if let Some(selector) = branching.selector {
            self.context.push(block, selector.action(blocks));
        }
        leaves
    }

    pub(super) fn branching_value(
        &mut self,
        term: &'a Term,
        hint: Option<Type>,
    ) -> Option<Operand> {
        let Branching { selector, blocks, is_complete } = self.branching(term);
        if !is_complete {
            let help = match term.form {
                Form::If(..) => "add an `else`",
                _ => "add an arm for the rest: `_ => …`",
            };
            return self.report.fail(term.span, "this has no value in some cases", help);
        }
        let barrier = self.context.wait_barrier.replace("a value");
        let mut ty = hint.filter(|hint| hint.is_array() || hint.is_ref()).map(Type::widened);
        let mut branches: Vec<Option<Branch>> = blocks.iter().map(|_| None).collect();
        let mut has_failed = false;
        for index in typed_first(blocks.iter().map(|block| block.typing())) {
            // A literal would be blamed for lacking the type that the failed branch had to give.
            if ty.is_some() || !has_failed || blocks[index].typing() == Typing::Own {
                branches[index] = self.branch(blocks[index], hint, &mut ty);
            }
            has_failed |= branches[index].is_none();
        }
        self.context.wait_barrier = barrier;
        self.choose(selector?, branches.into_iter().collect::<Option<_>>()?, ty, term)
    }

    /// The first branch that has a value settles `ty`, unless it is settled.
    fn branch(
        &mut self,
        block: &'a ast::Block,
        hint: Option<Type>,
        ty: &mut Option<Type>,
    ) -> Option<Branch> {
        let scope = self.context.enter();
        let checked = self.statements(&block.statements);
        let tail = block.tail.as_deref().map(|tail| {
            // A ref that has a type of its own need not follow the branches before it.
            let follows = tail.typing != Typing::Own || !ty.is_some_and(Type::is_ref);
            self.operand(tail, if follows { ty.or(hint) } else { hint })
        });
        let branch = self.finish_branch(block, checked, tail, (ty, hint));
        self.context.leave(scope);
        branch
    }

    fn finish_branch(
        &mut self,
        block: &ast::Block,
        Checked { block: mut steps, leaves }: Checked,
        tail: Option<Option<Operand>>,
        (ty, hint): (&mut Option<Type>, Option<Type>),
    ) -> Option<Branch> {
        if block.statements.last().is_some_and(|last| matches!(last.step, Step::Invalid)) {
            return None;
        }
        let value = match tail.zip(block.tail.as_deref()) {
            _ if leaves => None,
            Some((Some(Operand::Exit(rest)), _)) => {
                steps.extend(rest);
                None
            }
            Some((operand, term)) => {
                let (words, found) = self.spread(operand?, term.span)?;
                let wanted = match *ty {
                    Some(wanted) if hint.is_some_and(Type::is_ref) => wanted,
                    Some(so_far) => self.common_type(so_far, found),
                    None => found.widened(),
                };
                Some(self.convert(words, found, *ty.insert(wanted), term.span)?)
            }
            None => {
                let help = "end it with a value that has no `;` after it";
                return self.report.fail(block.span, "this block has no value", help);
            }
        };
        Some(Branch { steps, value })
    }

    fn choose(
        &mut self,
        mut selector: Selector,
        mut branches: Vec<Branch>,
        ty: Option<Type>,
        term: &Term,
    ) -> Option<Operand> {
        let mut setup = Block::new();
        let Some(ty) = ty.filter(|_| branches.iter().any(|branch| branch.value.is_some())) else {
            let blocks = branches.into_iter().map(|branch| branch.steps).collect();
            self.context.push(&mut setup, selector.action(blocks));
            return Some(Operand::Exit(setup));
        };
        if let Some(index) = selector.constant_choice() {
            (selector, branches) = (Selector::Always, vec![branches.swap_remove(index)]);
        }
        if !ty.is_compound() && selector.suits_an_expression() {
            let values = branches.into_iter().map(|Branch { steps, value }| {
                let word = value.and_then(|mut words| words.words.pop());
                fold::sequence(steps, word.unwrap_or(Expression::Constant(0)))
            });
            return Some(Operand::word(selector.expression(values.collect()), ty));
        }
        if let (Selector::Always, [Branch { steps, value }]) = (&selector, &mut branches[..])
            && let Some(words) = value.take_if(|_| steps.is_empty())
        {
            return Some(Operand::Compound(Box::new(words), ty));
        }
        self.copyable(ty, term.span)?;
        let holder = self.hold(Words::zeros(ty), ty, &mut setup);
        let blocks = branches.into_iter().map(|Branch { mut steps, value }| {
            self.write_words(&self.local(holder, ty, None), value.unwrap_or_default(), &mut steps);
            steps
        });
        self.context.push(&mut setup, selector.action(blocks.collect()));
        Some(self.held_operand(setup, holder, ty))
    }

    /// The value that `setup` leaves in a variable.
    pub(super) fn held_operand(&self, setup: Block, holder: LocalId, ty: Type) -> Operand {
        self.held(setup, holder, ty).into_operand(ty)
    }
}
