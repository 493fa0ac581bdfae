//! One enum where another is wanted. To the types an enum is only its integer, so this follows them apart, and
//! tells the tools what it has learnt.

use std::collections::{BTreeMap, HashMap};

use super::walk::Node;
use crate::check::declarations::{Declared, Symbol};
use crate::check::functions::RoutineKind;
use crate::diagnostic::Report;
use crate::source::Span;
use crate::syntax::ast::{
    Annotation, Block, COMPARISON, Call, Declaration, Element, Fields, Form, Initialised, Name,
    Signature, Statement, Step, Struct, Term, Typed,
};
use crate::vocabulary::GroupId;

/// The enum that a value, or each element of an array, is known to be of.
type Enum = Option<GroupId>;

struct Enums<'c, 'a> {
    declared: &'c Declared<'a>,
    report: &'c mut Report,
    fields: HashMap<&'a str, Enum>,
    /// Each name's meanings, with the one that shadows the others last.
    variables: HashMap<&'a str, Vec<Enum>>,
    /// The names in scope, in order of declaration.
    bound: Vec<&'a str>,
    /// What `return` takes.
    results: Vec<Enum>,
    found: BTreeMap<Span, GroupId>,
}

/// Warns, and gives the enum of each name that has one, by where it is declared.
pub fn follow<'a>(
    declared: &Declared<'a>,
    declarations: &[&'a Declaration],
    report: &mut Report,
) -> BTreeMap<Span, GroupId> {
    let mut enums = Enums {
        declared,
        report,
        // Every entity has these, whatever a struct means by the same names.
        fields: HashMap::from([("kind", None), ("state", None)]),
        variables: HashMap::new(),
        bound: Vec::new(),
        results: Vec::new(),
        found: BTreeMap::new(),
    };
    // Twice, since a declaration may name a later one.
    declarations.iter().chain(declarations).for_each(|declaration| enums.declare(declaration));
    declarations.iter().for_each(|declaration| enums.bodies(declaration));
    enums.found
}

/// The enum that all are of, if they agree.
fn shared(all: &[Enum]) -> Enum {
    all.first().copied()?.filter(|&first| all.iter().all(|&other| other == Some(first)))
}

impl<'a> Enums<'_, 'a> {
    fn named(&self, name: &str, at: Span) -> Enum {
        let Symbol::Group(group) = self.declared.names.get(name, at)? else { return None };
        (!self.declared.groups[group].syntax.is_flags).then_some(GroupId(group))
    }

    fn annotated(&self, annotation: &Annotation) -> Enum {
        let Element::Named(name) = &annotation.element else { return None };
        self.named(&name.text, name.span)
    }

    fn signature(&self, name: &Name) -> Option<&'a Signature> {
        self.declared.callee(name).map(|routine| self.declared.routines[routine].syntax)
    }

    fn record(&mut self, span: Span, of: Enum) {
        self.found.extend(of.map(|of| (span, of)));
    }

    /// Fields of one name that disagree are taken to be of no enum.
    fn declare_fields(&mut self, fields: &'a [Typed]) {
        for field in fields {
            let of = self.annotated(&field.annotation);
            self.record(field.name.span, of);
            let known = self.fields.entry(&field.name.text).or_insert(of);
            *known = shared(&[*known, of]);
        }
    }

    fn bind(&mut self, name: &'a Name, of: Enum) {
        self.record(name.span, of);
        self.variables.entry(&name.text).or_default().push(of);
        self.bound.push(&name.text);
    }

    fn leave(&mut self, scope: usize) {
        for name in self.bound.drain(scope..) {
            self.variables.get_mut(name).and_then(Vec::pop);
        }
    }

    fn declare(&mut self, declaration: &'a Declaration) {
        match declaration {
            Declaration::Entity(Fields { members, .. })
            | Declaration::Struct(Struct { members, .. }) => self.declare_fields(members),
            Declaration::Controller(owner) | Declaration::Behaviour(owner) => {
                owner.fields.iter().for_each(|block| self.declare_fields(&block.members))
            }
            Declaration::Alias(name, target) => {
                self.fields
                    .insert(&name.text, self.fields.get(target.text.as_str()).copied().flatten());
            }
            Declaration::Global(item) | Declaration::Input(item) => {
                self.bind(&item.name, self.annotated(&item.annotation))
            }
            Declaration::Const(item) | Declaration::Param(item) => self.initialise(item),
            Declaration::Event(event) => {
                for parameter in &event.parameters {
                    self.record(parameter.name.span, self.annotated(&parameter.annotation));
                }
            }
            _ => {}
        }
    }

    fn bodies(&mut self, declaration: &'a Declaration) {
        let scope = self.bound.len();
        match declaration {
            Declaration::Function(function) => {
                for parameter in &function.signature.parameters {
                    self.bind(&parameter.name, self.annotated(&parameter.annotation));
                }
                self.results =
                    function.signature.results.iter().map(|it| self.annotated(it)).collect();
                if let Some(body) = &function.body {
                    self.block(body, &self.results.clone());
                }
            }
            Declaration::Controller(controller) | Declaration::Behaviour(controller) => {
                controller.states.iter().for_each(|state| self.bind(&state.name, None));
                controller.reactions.iter().for_each(|it| _ = self.term(&it.condition, &[]));
                let states = controller.states.iter().map(|state| &state.body);
                for body in states.chain(&controller.before).chain(&controller.after) {
                    self.block(body, &[]);
                }
            }
            Declaration::Start(body) | Declaration::Test(_, body) => _ = self.block(body, &[]),
            Declaration::Invariant(invariant) => {
                invariant.each.iter().for_each(|(name, _)| self.bind(name, None));
                if let Some(trigger) =
                    invariant.deadline.as_ref().and_then(|it| it.trigger.as_ref())
                {
                    self.term(trigger, &[]);
                }
                self.block(&invariant.body, &[]);
            }
            _ => {}
        }
        self.leave(scope);
    }

    fn initialise(&mut self, item: &'a Initialised) {
        let wanted = item.annotation.as_ref().map(|annotation| self.annotated(annotation));
        let found = self.term(&item.value, &[wanted.flatten()]);
        self.bind(&item.name, wanted.unwrap_or(found));
    }

    fn block(&mut self, block: &'a Block, wanted: &[Enum]) -> Enum {
        let scope = self.bound.len();
        for statement in &block.statements {
            self.statement(statement);
        }
        let found = block.tail.as_deref().and_then(|tail| self.term(tail, wanted));
        self.leave(scope);
        found
    }

    fn statement(&mut self, statement: &'a Statement) {
        match &statement.step {
            Step::Let(item) => self.initialise(item),
            Step::LetResults(names, value) => {
                let found = self.several(value);
                names.iter().zip(found).for_each(|(name, of)| self.bind(name, of));
            }
            Step::Assign(target, None, value) => {
                let wanted = self.several(target);
                self.term(value, &wanted);
            }
            Step::Return(Some(value)) => _ = self.term(value, &self.results.clone()),
            Step::Emit(name, arguments) => {
                if let Some(Symbol::Routine(event)) = self.declared.names.get(&name.text, name.span)
                    && matches!(self.declared.routines[event].kind, RoutineKind::Event)
                {
                    self.arguments(self.declared.routines[event].syntax, arguments);
                }
            }
            Step::Loop(syntax) => {
                let (scope, first) = (self.bound.len(), self.term(&syntax.over.first, &[]));
                let last = syntax.over.last.as_ref().map(|last| self.term(last, &[first]));
                syntax
                    .variable
                    .iter()
                    .for_each(|name| self.bind(name, shared(&[first, last.unwrap_or(first)])));
                self.block(&syntax.body, &[]);
                self.leave(scope);
            }
            _ => self.parts(Node::Statement(statement)),
        }
    }

    fn parts(&mut self, node: Node<'a>) {
        for part in node.parts() {
            match part {
                Node::Block(block) => _ = self.block(block, &[]),
                Node::Statement(statement) => self.statement(statement),
                Node::Term(term) => _ = self.term(term, &[]),
            }
        }
    }

    fn arguments(&mut self, signature: &'a Signature, arguments: &'a [Term]) {
        for (parameter, (label, value)) in
            signature.parameters.iter().zip(arguments.iter().map(Term::labelled))
        {
            let named = label.and_then(|label| {
                signature.parameters.iter().find(|it| it.name.text == label.text)
            });
            self.term(value, &[self.annotated(&named.unwrap_or(parameter).annotation)]);
        }
    }

    /// The enum of each of a tuple's parts or a call's results.
    fn several(&mut self, term: &'a Term) -> Vec<Enum> {
        match &term.form {
            Form::Tuple(terms) => terms.iter().map(|term| self.term(term, &[])).collect(),
            Form::Call(call) => self.call(call),
            _ => vec![self.term(term, &[])],
        }
    }

    fn call(&mut self, call: &'a Call) -> Vec<Enum> {
        call.receiver.iter().for_each(|receiver| _ = self.term(receiver, &[]));
        let Some(signature) = self.signature(&call.name) else {
            for argument in &call.arguments {
                let of = self.term(argument, &[]);
                self.record(argument.span, of.filter(|_| call.name.text == "log"));
            }
            return vec![None];
        };
        self.arguments(signature, &call.arguments);
        signature.results.iter().map(|result| self.annotated(result)).collect()
    }

    /// Gives a term's enum, and warns if another is wanted. A tuple or a call has an entry of `wanted` for each part.
    fn term(&mut self, term: &'a Term, wanted: &[Enum]) -> Enum {
        let found = match &term.form {
            Form::Name(name) => self.variables.get(name.as_str()).and_then(|all| *all.last()?),
            Form::Field(owner, name) => {
                self.term(owner, &[]);
                self.field(owner, name)
            }
            Form::Index(array, index) => {
                self.term(index, &[]);
                self.term(array, &[])
            }
            Form::Cast(inner, target) => {
                self.term(inner, &[]);
                self.annotated(target)
            }
            Form::Binary(operator, left, right) => {
                let left = self.term(left, &[]);
                self.term(right, &[left.filter(|_| operator.precedence() == COMPARISON)]);
                None
            }
            _ => return self.compound(term, wanted),
        };
        self.compare(term, wanted.first().copied().flatten(), found);
        found
    }

    fn field(&self, owner: &'a Term, name: &Name) -> Enum {
        let is_variable = |name: &&str| self.variables.get(name).is_some_and(|all| !all.is_empty());
        match owner.name().filter(|name| !is_variable(name)) {
            Some(group) => self.named(group, owner.span),
            None => *self.fields.get(name.text.as_str())?,
        }
    }

    /// A term that passes on what is wanted of it to its parts.
    fn compound(&mut self, term: &'a Term, wanted: &[Enum]) -> Enum {
        let mut found = Vec::new();
        match &term.form {
            Form::Call(call) => {
                found = self.call(call);
                wanted
                    .iter()
                    .zip(&found)
                    .for_each(|(&wanted, &found)| self.compare(term, wanted, found));
            }
            Form::Tuple(terms) => {
                for (index, term) in terms.iter().enumerate() {
                    self.term(term, wanted.get(index..=index).unwrap_or_default());
                }
            }
            Form::Labelled(field, value) => {
                self.term(value, &[self.fields.get(field.text.as_str()).copied().flatten()]);
            }
            Form::Array(terms) => found.extend(terms.iter().map(|term| self.term(term, wanted))),
            Form::Repeat(element, _) => found.push(self.term(element, wanted)),
            Form::Block(_, block) => found.push(self.block(block, wanted)),
            Form::If(arms, last) => {
                for (condition, block) in arms {
                    self.term(condition, &[]);
                    found.push(self.block(block, wanted));
                }
                found.extend(last.as_deref().map(|block| self.block(block, wanted)));
            }
            Form::Match(subject, arms) => {
                let subject = self.term(subject, &[]);
                for arm in arms {
                    let bounds = arm
                        .patterns
                        .iter()
                        .flat_map(|range| [&range.first].into_iter().chain(&range.last));
                    bounds.for_each(|bound| _ = self.term(bound, &[subject]));
                    found.push(self.block(&arm.body, wanted));
                }
            }
            _ => self.parts(Node::Term(term)),
        }
        shared(&found)
    }

    fn compare(&mut self, term: &Term, wanted: Enum, found: Enum) {
        if let Some((wanted, found)) = wanted.zip(found).filter(|(wanted, found)| wanted != found) {
            let [wanted, found] =
                [wanted, found].map(|it| &self.declared.groups[it.0].syntax.name.text);
            let message = format!("expected the enum `{wanted}`, found the enum `{found}`");
            let help = format!(
                "use a member of `{wanted}`, or write `as {wanted}` if the number is meant"
            );
            self.report.warning(term.span, message, help);
        }
    }
}
