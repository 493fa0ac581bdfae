//! Signatures, exports, and the bodies of functions and tasks.

use std::rc::Rc;

use super::Checker;
use super::declarations::{Namespace, Symbol};
use super::graph;
use super::renumber::Renumbering;
use super::scope::{BodyRole, Context, Facts};
use super::statements::Ending;
use super::types::{Nature, Owner, Type};
use crate::limits::{MAX_COPY_WORDS, MAX_EXPORTS, MAX_HOST_WORDS};
use crate::source::Span;
use crate::syntax::ast::{self, Annotation, Declaration};
use crate::tree::{Export, Function, FunctionId, Signature};

/// Anything that has a signature.
pub struct Routine<'a> {
    pub syntax: &'a ast::Signature,
    pub kind: RoutineKind<'a>,
    pub prototype: Rc<Prototype>,
    /// Its index among the program's functions, intrinsics or events.
    pub number: usize,
    /// Where it, or a function that it calls on the same entity, uses `self`.
    pub this: Option<Span>,
    /// What its `self` must be, each with a place that needs it.
    pub needs: Vec<(Owner, Span)>,
    /// Whether it is a task that never ends without a wait.
    pub always_waits: bool,
    /// Where it, or a function that it calls, has an effect.
    pub effect: Option<Span>,
    /// A call of an extern in it or in what it calls.
    pub host_call: Option<Span>,
    export: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum RoutineKind<'a> {
    Function(&'a ast::Function, &'a ast::Block),
    /// An export that has no body anywhere.
    Promised,
    Extern,
    Event,
}

/// `None` stands for a type that is wrong.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Prototype {
    pub parameters: Vec<Option<Type>>,
    pub results: Vec<Option<Type>>,
}

impl Prototype {
    pub fn is_whole(&self) -> bool {
        self.parameters.iter().chain(&self.results).all(Option::is_some)
    }
}

impl<'a> Routine<'a> {
    pub fn new(syntax: &'a ast::Signature, kind: RoutineKind<'a>) -> Self {
        let prototype = Rc::default();
        Self {
            syntax,
            kind,
            prototype,
            number: 0,
            this: None,
            needs: Vec::new(),
            always_waits: false,
            effect: None,
            host_call: None,
            export: None,
        }
    }

    /// True if it is the program, rather than the host, that gives it a body.
    pub fn is_own(&self) -> bool {
        matches!(self.kind, RoutineKind::Function(..) | RoutineKind::Promised)
    }

    pub fn body(&self) -> Option<&'a ast::Block> {
        match self.kind {
            RoutineKind::Function(_, body) => Some(body),
            _ => None,
        }
    }

    pub fn is_task(&self) -> bool {
        matches!(self.kind, RoutineKind::Function(ast::Function { is_task: true, .. }, _))
    }
}

impl<'a> Checker<'a> {
    pub(super) fn resolve_signatures(&mut self, declarations: &[&'a Declaration]) {
        let mut functions = 0..;
        for index in 0..self.declared.routines.len() {
            let Routine { syntax, kind, .. } = self.declared.routines[index];
            let prototype = self.prototype(syntax);
            let number = match kind {
                RoutineKind::Function(..) => functions.next().unwrap_or_default(),
                RoutineKind::Promised => 0,
                RoutineKind::Extern | RoutineKind::Event => {
                    let signature = self.host_signature(syntax, &prototype, &prototype.results);
                    let list = match kind {
                        RoutineKind::Event => &mut self.program.events,
                        _ => &mut self.program.intrinsics,
                    };
                    list.push(signature);
                    list.len() - 1
                }
            };
            let routine = &mut self.declared.routines[index];
            (routine.prototype, routine.number) = (Rc::new(prototype), number);
        }
        for declaration in declarations {
            if let Declaration::Function(function @ ast::Function { is_export: true, .. }) =
                declaration
            {
                self.export(function);
            }
        }
    }

    /// The type of a parameter or a result.
    pub(super) fn passed_type(&mut self, annotation: &'a Annotation) -> Option<Type> {
        let ty = self.resolve_type(annotation)?;
        self.copyable(ty, annotation.span)
    }

    pub(super) fn prototype(&mut self, syntax: &'a ast::Signature) -> Prototype {
        let mut names = Namespace::new();
        for parameter in syntax.parameters.iter().filter(|parameter| parameter.name.text != "_") {
            self.define(&mut names, &parameter.name, ());
        }
        let mut resolve = |annotation: &'a Annotation| self.passed_type(annotation);
        let parameters = syntax.parameters.iter().map(|it| resolve(&it.annotation)).collect();
        let results: Vec<_> = syntax.results.iter().map(resolve).collect();
        let words = results.iter().map(|ty| ty.map_or(1, Type::words)).sum();
        let help = "keep the rest in fields or globals";
        self.report.within(syntax.name.span, words, MAX_COPY_WORDS, "words of results", help);
        Prototype { parameters, results }
    }

    /// A struct crosses as its leaves. `given` are the types of what the host gives.
    fn host_signature(
        &mut self,
        syntax: &ast::Signature,
        prototype: &Prototype,
        given: &[Option<Type>],
    ) -> Signature {
        given.iter().flatten().for_each(|&ty| self.refuse_from_host(ty, syntax.name.span));
        if let Some(this) = &syntax.this {
            let help = "take the entity as a `ref` parameter";
            self.report.error(this.span, "what is shared with the host has no `self`", help);
        }
        let mut leaves = |annotation: &Annotation, ty: &Option<Type>, name: Option<&ast::Name>| {
            ty.iter().for_each(|&ty| self.refuse_functions(ty, annotation.span));
            let leaves = ty.map(|ty| self.variables(ty, name, 0)).unwrap_or_default();
            if leaves.iter().any(|leaf| !leaf.dimensions.is_empty()) {
                let message = "an array cannot be passed to or from the host";
                self.report.error(annotation.span, message, "keep it in a field or a global");
            }
            leaves
        };
        let named = syntax.parameters.iter().zip(&prototype.parameters);
        let parameters =
            Vec::from_iter(named.flat_map(|(it, ty)| leaves(&it.annotation, ty, Some(&it.name))));
        let results = syntax.results.iter().zip(&prototype.results);
        let results =
            Vec::from_iter(results.flat_map(|(annotation, ty)| leaves(annotation, ty, None)));
        let (what, help) =
            ("parameters or results shared with the host", "pass the rest in fields or globals");
        self.report.within(
            syntax.name.span,
            parameters.len().max(results.len()),
            MAX_HOST_WORDS,
            what,
            help,
        );
        Signature {
            name: syntax.name.text.clone(),
            documentation: syntax.name.documentation.clone(),
            parameter_spans: parameters.iter().map(|leaf| leaf.span).collect(),
            parameters: parameters.into_iter().map(|leaf| (leaf.name, leaf.scalar)).collect(),
            results: results.iter().map(|leaf| leaf.scalar).collect(),
        }
    }

    fn export(&mut self, function: &'a ast::Function) {
        let syntax = &function.signature;
        let Some(Symbol::Routine(index)) = self.symbol(&syntax.name.text, syntax.name.span) else {
            return;
        };
        let prototype = self.prototype(syntax);
        let routine = &self.declared.routines[index];
        let is_checked =
            function.body.is_none() && prototype.is_whole() && routine.prototype.is_whole();
        if is_checked && routine.is_own() && *routine.prototype != prototype {
            let message = format!("`{}` does not match its declaration", syntax.name.text);
            let help = "give both the same parameter and result types";
            let related = (syntax.name.span, "declared here");
            self.report.conflict(routine.syntax.name.span, message, related, help);
        }
        if routine.is_task() {
            let (related, help) =
                ((syntax.name.span, "declared here"), "the host cannot wait: make it a `fn`");
            self.report.conflict(
                routine.syntax.name.span,
                "an export cannot be a task",
                related,
                help,
            );
        }
        if routine.export.is_none() {
            let signature = self.host_signature(syntax, &prototype, &prototype.parameters);
            self.declared.routines[index].export = Some(self.program.exports.len());
            self.program.exports.push(Export { signature, function: None });
            let (count, help) = (self.program.exports.len(), "let one export do several things");
            self.report.within(syntax.name.span, count, MAX_EXPORTS, "exports", help);
        }
    }

    pub(super) fn check_functions(&mut self) {
        let mut checked = Vec::new();
        for index in self.tasks_in_order() {
            if let RoutineKind::Function(syntax, block) = self.declared.routines[index].kind {
                checked.push((index, self.function(index, syntax, block)));
            }
        }
        checked.sort_by_key(|&(index, _)| index);
        let (routines, (mut functions, facts)): (Vec<_>, (Vec<_>, Vec<_>)) =
            checked.into_iter().unzip();
        let order = self.order_functions(&routines, &functions, &facts);
        let positions = graph::positions(&order);
        for (function, &position) in positions.iter().enumerate() {
            Renumbering::Functions(&positions).block(&mut functions[function].body.block);
            let routine = &mut self.declared.routines[routines[function]];
            routine.number = position;
            let Some(export) = routine.export else { continue };
            self.program.exports[export].function = Some(FunctionId(position));
            if let Some(this) = routine.this {
                let name = &routine.syntax.name;
                let message = format!("the export `{}` has no `self`", name.text);
                let help =
                    "take the entity as a `ref` parameter, and call functions on it: `e.f()`";
                self.report.conflict(name.span, message, (this, "`self` is used here"), help);
            }
        }
        self.program.functions = graph::arrange(functions, &positions);
    }

    /// The type of `self` in a function, which its `self: ref Kind` makes a demand on its callers.
    fn type_of_this(&mut self, syntax: &'a ast::Signature) -> Option<Type> {
        let annotation = syntax.this.as_ref()?;
        let ty = self.resolve_type(annotation)?;
        if !ty.is_ref() {
            return self.mismatch(annotation.span, Type::REF, ty);
        }
        self.use_this(annotation.span);
        let Nature::Ref(owner) = ty.nature else { return None };
        self.context.facts.need(owner, annotation.span);
        Some(ty)
    }

    fn function(
        &mut self,
        routine: usize,
        declaration: &'a ast::Function,
        block: &'a ast::Block,
    ) -> (Function, Facts) {
        let (syntax, is_task) = (&declaration.signature, declaration.is_task);
        let most_calls = self.most_calls(declaration);
        let prototype = Rc::clone(&self.declared.routines[routine].prototype);
        let location = self.locate(syntax.name.span);
        self.context =
            Context::new(if is_task { BodyRole::Task } else { BodyRole::Function }, location);
        self.context.this = self.type_of_this(syntax).unwrap_or(Type::REF.with(Nature::Caller));
        self.context.results.clone_from(&prototype.results);
        for (parameter, ty) in syntax.parameters.iter().zip(&prototype.parameters) {
            let local = ty.map(|ty| (self.temporary(ty), ty));
            self.bind(&parameter.name, local, false);
        }
        let parameters = self.context.local_count();
        let ending = if syntax.results.is_empty() { Ending::Drop } else { Ending::Return };
        let checked = self.block(block, ending);
        if ending == Ending::Return && !checked.leaves {
            let end = Span { start: block.span.end - 1, ..block.span };
            let message = format!("`{}` can end without a result", syntax.name.text);
            let help = "end every path with `return`, or with a value that has no `;` after it";
            self.report.conflict(end, message, (syntax.results[0].span, "promised here"), help);
        }
        if !checked.leaves {
            self.context.waiting.end_body();
        }
        self.declared.routines[routine].always_waits = self.context.waiting.always_waits();
        let (body, facts) = self.context.finish(location, checked.block);
        let name = syntax.name.text.clone();
        let result_words = prototype.results.iter().flatten().map(|ty| ty.words()).sum();
        (Function { name, parameters, result_words, is_task, most_calls, body }, facts)
    }
}
