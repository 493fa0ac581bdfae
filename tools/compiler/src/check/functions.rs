//! Signatures, exports and functions, and what each function does through those that it calls.

use std::rc::Rc;

use super::Checker;
use super::declarations::{Namespace, Symbol};
use super::graph::{self, Cycle, Edge};
use super::renumber::Renumbering;
use super::scope::{Context, Facts, Role};
use super::statements::Ending;
use super::types::Type;
use crate::limits::{MAX_CALL_DEPTH, MAX_COPY_WORDS, MAX_EXPORTS, MAX_HOST_WORDS};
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
    /// Where it, or a function that it calls, has an effect.
    pub effect: Option<Span>,
    /// A call of an extern in it or in what it calls.
    pub host_call: Option<Span>,
    export: Option<usize>,
}

#[derive(Clone, Copy)]
pub enum RoutineKind<'a> {
    Function(&'a ast::Block),
    /// An export that has no body anywhere.
    Promised,
    Extern,
    Event,
}

/// `None` stands for a type that is wrong.
#[derive(Default, PartialEq)]
pub struct Prototype {
    pub parameters: Vec<Option<Type>>,
    pub results: Vec<Option<Type>>,
}

impl Prototype {
    fn is_whole(&self) -> bool {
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
            effect: None,
            host_call: None,
            export: None,
        }
    }

    /// True if it is the program, rather than the host, that gives it a body.
    pub fn is_own(&self) -> bool {
        matches!(self.kind, RoutineKind::Function(_) | RoutineKind::Promised)
    }
}

impl<'a> Checker<'a> {
    pub(super) fn resolve_signatures(&mut self, declarations: &[&'a Declaration]) {
        let mut functions = 0..;
        for index in 0..self.declared.routines.len() {
            let Routine { syntax, kind, .. } = self.declared.routines[index];
            let prototype = self.prototype(syntax);
            let number = match kind {
                RoutineKind::Function(_) => functions.next().unwrap_or_default(),
                RoutineKind::Promised => 0,
                RoutineKind::Extern | RoutineKind::Event => {
                    let signature = self.host_signature(syntax, &prototype);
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

    fn prototype(&mut self, syntax: &'a ast::Signature) -> Prototype {
        let mut names = Namespace::new();
        for parameter in syntax.parameters.iter().filter(|parameter| parameter.name.text != "_") {
            self.define(&mut names, &parameter.name, ());
        }
        let mut resolve = |annotation: &'a Annotation| {
            let ty = self.resolve_type(annotation)?;
            self.copyable(ty, annotation.span)
        };
        let parameters = syntax.parameters.iter().map(|it| resolve(&it.annotation)).collect();
        let results: Vec<_> = syntax.results.iter().map(resolve).collect();
        let words = results.iter().map(|ty| ty.map_or(1, Type::words)).sum();
        let help = "keep the rest in fields or globals";
        self.report.within(syntax.name.span, words, MAX_COPY_WORDS, "words of results", help);
        Prototype { parameters, results }
    }

    fn host_signature(&mut self, syntax: &ast::Signature, prototype: &Prototype) -> Signature {
        let Prototype { parameters, results } = prototype;
        let most = parameters.len().max(results.len());
        let what = "parameters or results shared with the host";
        let help = "pass the rest in fields or globals";
        self.report.within(syntax.name.span, most, MAX_HOST_WORDS, what, help);
        let annotations = syntax.parameters.iter().map(|it| &it.annotation).chain(&syntax.results);
        for annotation in annotations.filter(|annotation| !annotation.lengths.is_empty()) {
            let message = "an array cannot be passed to or from the host";
            self.report.error(annotation.span, message, "keep it in a field or a global");
        }
        let named = syntax.parameters.iter().zip(parameters);
        Signature {
            name: syntax.name.text.clone(),
            documentation: syntax.name.documentation.clone(),
            parameters: named
                .filter_map(|(it, ty)| Some((it.name.text.clone(), (*ty)?.scalar())))
                .collect(),
            parameter_spans: syntax.parameters.iter().map(|it| it.name.span).collect(),
            results: results.iter().flatten().map(|ty| ty.scalar()).collect(),
        }
    }

    fn export(&mut self, function: &'a ast::Function) {
        let syntax = &function.signature;
        let Some(Symbol::Routine(index)) = self.symbol(&syntax.name.text) else { return };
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
        if routine.export.is_none() {
            let signature = self.host_signature(syntax, &prototype);
            self.declared.routines[index].export = Some(self.program.exports.len());
            self.program.exports.push(Export { signature, function: None });
            let (count, help) = (self.program.exports.len(), "let one export do several things");
            self.report.within(syntax.name.span, count, MAX_EXPORTS, "exports", help);
        }
    }

    pub(super) fn check_functions(&mut self) {
        let (mut routines, mut functions, mut facts) = (Vec::new(), Vec::new(), Vec::new());
        for index in 0..self.declared.routines.len() {
            if let RoutineKind::Function(block) = self.declared.routines[index].kind {
                let (function, found) = self.function(index, block);
                routines.push(index);
                functions.push(function);
                facts.push(found);
            }
        }
        let order = self.order_functions(&routines, &facts);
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

    /// Puts callees first, and passes their needs and effects on to their callers.
    fn order_functions(&mut self, routines: &[usize], facts: &[Facts]) -> Vec<usize> {
        let calls = |facts: &Facts| facts.calls.iter().map(|&(edge, _)| edge).collect();
        let edges: Vec<Vec<Edge>> = facts.iter().map(calls).collect();
        let (order, cycles) = graph::targets_first(&edges, 0..edges.len());
        for Cycle { nodes, span } in cycles {
            let name_of = |function: usize| &self.declared.routines[routines[function]].syntax.name;
            let (name, cycle) =
                (name_of(nodes[0]), graph::spell_cycle(&nodes, |node| &name_of(node).text));
            let message = format!("this call of `{}` is recursive: {cycle}", name.text);
            let help = "every update must be known to end: write a bounded loop instead";
            self.report.conflict(span, message, (name.span, "it is reached from here"), help);
        }
        let mut depths = vec![1; order.len()];
        for &function in &order {
            let Facts { mut this, mut effect, mut host_call, ref calls, .. } = facts[function];
            for &(Edge { target, span }, has_receiver) in calls {
                let callee = &self.declared.routines[routines[target]];
                this = this.or(callee.this.filter(|_| !has_receiver));
                effect = effect.or(callee.effect);
                host_call = host_call.or(callee.host_call);
                depths[function] = depths[function].max(depths[target] + 1);
                let (what, help) = ("functions in a chain of calls", "join some of them");
                self.report.within(span, depths[target] + 1, MAX_CALL_DEPTH, what, help);
            }
            let routine = &mut self.declared.routines[routines[function]];
            (routine.this, routine.effect, routine.host_call) = (this, effect, host_call);
        }
        order
    }

    fn function(&mut self, routine: usize, block: &'a ast::Block) -> (Function, Facts) {
        let syntax = self.declared.routines[routine].syntax;
        let prototype = Rc::clone(&self.declared.routines[routine].prototype);
        let location = self.locate(syntax.name.span);
        self.context = Context::new(Role::Function, None, location);
        self.context.results.clone_from(&prototype.results);
        for (parameter, ty) in syntax.parameters.iter().zip(&prototype.parameters) {
            let local = ty.map(|ty| (self.context.temporary(ty), ty));
            self.context.bind(&parameter.name, local, false);
        }
        let ending = if syntax.results.is_empty() { Ending::Drop } else { Ending::Return };
        let checked = self.block(block, ending);
        if ending == Ending::Return && !checked.leaves {
            let end = Span { start: block.span.end - 1, ..block.span };
            let message = format!("`{}` can end without a result", syntax.name.text);
            let help = "end every path with `return`, or with a value that has no `;` after it";
            self.report.conflict(end, message, (syntax.results[0].span, "promised here"), help);
        }
        let (body, facts) = self.context.finish(location, checked.block);
        let name = syntax.name.text.clone();
        let result_words = prototype.results.iter().flatten().map(|ty| ty.words()).sum();
        (
            Function {
                name,
                parameters: syntax.parameters.len(),
                result_words,
                is_task: false,
                most_calls: None,
                body,
            },
            facts,
        )
    }
}
