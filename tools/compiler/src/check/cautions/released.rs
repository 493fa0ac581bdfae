//! A use of an entity after its `release`, which finds zeros or the slot's next occupant.

use std::collections::HashMap;
use std::mem;

use super::footprint::Footprints;
use super::walk::Node;
use crate::check::declarations::Declared;
use crate::diagnostic::Report;
use crate::source::Span;
use crate::syntax::ast::{Block, Call, Declaration, Form, Name, Operator, Statement, Step, Term};

const SELF: &str = "self";
/// How many releases are remembered at once, which keeps the pass linear.
const MOST_RELEASES: usize = 8;

#[derive(Clone, Copy)]
struct Release<'a> {
    /// `self` or a variable.
    entity: &'a str,
    /// `None` stands for a caller's release of `self`, to find out whether a function would be hurt by one.
    span: Option<Span>,
    /// False if only some paths lead through it. Any later test may then be the one that tells them apart.
    is_certain: bool,
}

/// The releases that may have happened on the way to a point, or `None` if no path leads there.
type Path<'a> = Option<Vec<Release<'a>>>;

/// What a body does with `self`.
#[derive(Clone, Copy, Default)]
struct Summary<'a> {
    /// True if it uses a field without first asking whether the entity is alive.
    uses: bool,
    /// A release that may be in force when it ends.
    release: Option<Release<'a>>,
}

struct Releases<'c, 'a> {
    declared: &'c Declared<'a>,
    footprints: &'c Footprints<'c, 'a>,
    report: &'c mut Report,
    /// By routine.
    functions: HashMap<usize, Summary<'a>>,
    path: Path<'a>,
    summary: Summary<'a>,
    /// True if the body can end with `self` unreleased.
    can_spare: bool,
    is_in_quirk: bool,
    /// The latest call that asks whether something is alive.
    last_alive: Option<Span>,
}

pub fn warn<'a>(
    declared: &Declared<'a>,
    footprints: &Footprints<'_, 'a>,
    declarations: &[&'a Declaration],
    report: &mut Report,
) {
    let mut releases = Releases {
        declared,
        footprints,
        report,
        functions: HashMap::new(),
        path: None,
        summary: Summary::default(),
        can_spare: false,
        is_in_quirk: false,
        last_alive: None,
    };
    for (routine, body) in declared.callees_first() {
        let summary =
            releases.body(body, Some(Release { entity: SELF, span: None, is_certain: true }));
        releases.functions.insert(routine, summary);
    }
    for declaration in declarations {
        if let Declaration::Start(body) | Declaration::Test(_, body) = declaration {
            releases.body(body, None);
        }
    }
    (0..declared.controllers.len()).for_each(|index| releases.controller(index));
}

/// What holds where paths meet.
fn merge<'a>(one: Path<'a>, other: Path<'a>) -> Path<'a> {
    let (mut one, other) = match (one, other) {
        (Some(one), Some(other)) => (one, other),
        (one, other) => return one.or(other),
    };
    let same = |one: &Release, other: &Release| {
        one.entity == other.entity && one.span.is_some() == other.span.is_some()
    };
    for release in &mut one {
        release.is_certain &= other.iter().any(|it| same(it, release) && it.is_certain);
    }
    for release in other {
        if one.len() < MOST_RELEASES && !one.iter().any(|it| same(it, &release)) {
            one.push(Release { is_certain: false, ..release });
        }
    }
    Some(one)
}

impl<'a> Releases<'_, 'a> {
    fn controller(&mut self, index: usize) {
        let (parts, mut first) = (self.declared.parts_of(index), None);
        let states = self.declared.controllers[index].bodies.iter().map(|(state, _)| &state.body);
        for body in parts.iter().flat_map(|part| &part.before).chain(states) {
            first = first.or(self.body(body, None).release);
        }
        for after in parts.iter().flat_map(|part| &part.after) {
            self.body(after, first.map(|release| Release { is_certain: true, ..release }));
        }
    }

    fn body(&mut self, body: &'a Block, earlier: Option<Release<'a>>) -> Summary<'a> {
        (self.path, self.can_spare) = (Some(Vec::from_iter(earlier)), false);
        self.block(body);
        self.leave();
        let mut summary = mem::take(&mut self.summary);
        summary.release.iter_mut().for_each(|release| release.is_certain &= !self.can_spare);
        summary
    }

    fn release_of(&self, entity: &str) -> Option<Release<'a>> {
        self.path.iter().flatten().find(|it| it.entity == entity && it.span.is_some()).copied()
    }

    fn leave(&mut self) {
        let release = self.release_of(SELF);
        self.can_spare |= self.path.take().is_some() && release.is_none_or(|it| !it.is_certain);
        self.summary.release = self.summary.release.or(release);
    }

    fn retain(&mut self, keep: impl Fn(&Release) -> bool) {
        self.path.iter_mut().for_each(|releases| releases.retain(&keep));
    }

    fn forget(&mut self, entity: &str) {
        self.retain(|release| release.entity != entity);
    }

    /// `self`, or a variable that only this body can change.
    fn entity(&self, term: &'a Term) -> Option<&'a str> {
        match term.form {
            Form::This => Some(SELF),
            _ => term.name().filter(|&name| self.declared.names.get(name, term.span).is_none()),
        }
    }

    fn release(&mut self, release: Release<'a>) {
        if let Some(releases) =
            self.path.as_mut().filter(|it| it.len() < MOST_RELEASES && !self.is_in_quirk)
        {
            releases.retain(|it| it.entity != release.entity || it.span.is_none());
            releases.push(release);
        }
    }

    fn access(&mut self, entity: &str, span: Span) {
        if self.is_in_quirk {
            return;
        }
        self.summary.uses |=
            entity == SELF && self.path.iter().flatten().any(|it| it.span.is_none());
        if let Some(released) = self.release_of(entity).and_then(|release| release.span) {
            let message = format!(
                "this can use `{entity}` after its release, when its slot is empty or holds another entity"
            );
            let help = format!(
                "release it last, or test `alive({entity})` first; `after` runs even after a release"
            );
            self.report.warning_with(span, message, (released, "released here"), help);
            self.retain(|release| release.entity != entity || release.span.is_none());
        }
    }

    fn node(&mut self, node: Node<'a>) {
        match node {
            Node::Block(block) => self.block(block),
            Node::Statement(statement) => self.statement(statement),
            Node::Term(term) => self.term(term),
        }
    }

    fn parts(&mut self, node: Node<'a>) {
        for part in node.parts() {
            self.node(part);
        }
    }

    fn block(&mut self, block: &'a Block) {
        self.parts(Node::Block(block));
        block.statements.iter().flat_map(bound).for_each(|name| self.forget(&name.text));
    }

    fn statement(&mut self, statement: &'a Statement) {
        if let Step::Loop(syntax) = &statement.step {
            self.term(&syntax.over.first);
            syntax.over.last.iter().for_each(|last| self.term(last));
            syntax.variable.iter().for_each(|name| self.forget(&name.text));
            self.branches(&[(Some(&syntax.over.first), &syntax.body)], false);
            return syntax.variable.iter().for_each(|name| self.forget(&name.text));
        }
        self.parts(Node::Statement(statement));
        bound(statement).iter().for_each(|name| self.forget(&name.text));
        match &statement.step {
            Step::Assign(target, ..) => {
                let targets = if let Form::Tuple(all) = &target.form {
                    all
                } else {
                    std::slice::from_ref(&**target)
                };
                targets.iter().filter_map(Term::name).for_each(|name| self.forget(name));
            }
            Step::Return(_) | Step::Goto(_) | Step::Become(_) => self.leave(),
            Step::Break | Step::Continue => self.path = None,
            // A released entity never comes back from a wait.
            Step::Wait(_) | Step::WaitUntil(_) => {
                self.summary.release = self.summary.release.or(self.release_of(SELF));
                self.forget(SELF);
            }
            _ => {}
        }
    }

    fn term(&mut self, term: &'a Term) {
        match &term.form {
            Form::Field(owner, _) => match self.entity(owner) {
                Some(entity) => self.access(entity, term.span),
                None => self.term(owner),
            },
            Form::Call(call) => {
                self.parts(Node::Term(term));
                if self.footprints.own(Node::Term(term)).asks_alive {
                    self.last_alive = Some(term.span);
                }
                self.call(call, term.span);
            }
            Form::Binary(Operator::Both | Operator::Either, left, right) => {
                self.term(left);
                let skipped = self.path.clone();
                self.pass_test(left);
                self.term(right);
                self.path = merge(skipped, self.path.take());
            }
            Form::Block(Some(_), block) => {
                let outer = mem::replace(&mut self.is_in_quirk, true);
                self.block(block);
                self.is_in_quirk = outer;
            }
            Form::If(..) | Form::Match(..) | Form::Otherwise(..) => self.choice(term),
            _ => self.parts(Node::Term(term)),
        }
    }

    fn choice(&mut self, term: &'a Term) {
        match &term.form {
            Form::If(arms, last) => {
                let mut merged = None;
                for (condition, block) in arms {
                    self.term(condition);
                    merged = merge(merged, self.branch(Some(condition), block));
                }
                if let Some(last) = last {
                    self.retain(|release| release.is_certain);
                    self.block(last);
                }
                self.path = merge(merged, self.path.take());
            }
            Form::Match(subject, arms) => {
                self.term(subject);
                let tested = arms
                    .iter()
                    .enumerate()
                    .map(|(index, arm)| ((index == 0).then_some(&**subject), &arm.body));
                self.branches(
                    &tested.collect::<Vec<_>>(),
                    arms.iter().any(|arm| arm.patterns.is_empty()),
                );
            }
            Form::Otherwise(entity, block) => {
                self.term(entity);
                self.branches(&[(Some(entity), block)], false);
            }
            _ => {}
        }
    }

    fn branches(&mut self, arms: &[(Option<&'a Term>, &'a Block)], is_complete: bool) {
        let mut merged = None;
        for &(test, block) in arms {
            merged = merge(merged, self.branch(test, block));
        }
        self.path = if is_complete { merged } else { merge(merged, self.path.take()) };
    }

    /// Gives the path out of a branch, and leaves the one that passes it by.
    fn branch(&mut self, test: Option<&'a Term>, block: &'a Block) -> Path<'a> {
        test.into_iter().for_each(|test| self.heed_alive(test));
        let passing = self.path.clone();
        self.retain(|release| release.is_certain);
        self.block(block);
        let taken = mem::replace(&mut self.path, passing);
        if taken.is_none() {
            self.retain(|release| release.is_certain);
        }
        taken
    }

    fn pass_test(&mut self, test: &Term) {
        self.heed_alive(test);
        self.retain(|release| release.is_certain);
    }

    /// Code that asks what is alive is trusted from there on.
    fn heed_alive(&mut self, test: &Term) {
        if self.last_alive.is_some_and(|call| {
            call.file == test.span.file && test.span.range().contains(&call.range().start)
        }) {
            self.retain(|_| false);
        }
    }

    fn call(&mut self, call: &'a Call, span: Span) {
        let (entity, summary) =
            match (self.declared.callee(&call.name), call.name.built_in(), &call.arguments[..]) {
                (Some(routine), ..) => {
                    let entity = call.receiver.as_ref().map_or(Some(SELF), |it| self.entity(it));
                    (entity, self.functions.get(&routine).copied().unwrap_or_default())
                }
                (None, "release", [entity]) => {
                    let release = Some(Release { entity: SELF, span: None, is_certain: true });
                    (self.entity(entity), Summary { uses: true, release })
                }
                (None, "alive", [entity]) => {
                    return self.entity(entity).into_iter().for_each(|it| self.forget(it));
                }
                _ => return,
            };
        let Some(entity) = entity else { return };
        if summary.uses {
            self.access(entity, span);
        }
        if let Some(release) = summary.release {
            self.release(Release { entity, span: Some(span), ..release });
        }
    }
}

/// The variables that a statement declares.
fn bound(statement: &Statement) -> &[Name] {
    match &statement.step {
        Step::Let(item) => std::slice::from_ref(&item.name),
        Step::LetResults(names, _) => names,
        _ => &[],
    }
}
