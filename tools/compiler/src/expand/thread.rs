//! A format's thread: its struct, and the functions that start it, move it and work its stacks.

use camwheel_vm::ScriptProblem;

use super::quote::Quote;
use crate::script_format::depth_of;
use crate::syntax::ast::{
    Annotation, Block, Declaration, Function, Name, Signature, Struct, Term, Typed,
};
use crate::syntax::script::ast::{Script, Stack};

impl Script {
    pub(super) fn quote(&self) -> Quote<'_> {
        Quote { format: &self.name.text, span: self.name.span }
    }

    /// A call of one of its functions, on the thread that is running.
    pub(super) fn call(&self, quote: Quote<'_>, function: &str, arguments: Vec<Term>) -> Term {
        let thread = self.thread.parameters.iter().map(|parameter| quote.read(&parameter.name));
        quote.call(None, quote.hidden(function), thread.chain(arguments).collect())
    }

    /// One of its functions, which takes the thread's parameters and then its own.
    pub(super) fn function(
        &self,
        name: Name,
        own: Vec<Typed>,
        result: Option<Annotation>,
        body: Block,
    ) -> Declaration {
        let parameters = self.thread.parameters.iter().cloned().chain(own).collect();
        let signature = Signature { name, this: None, parameters, results: Vec::from_iter(result) };
        Declaration::Function(Function {
            signature,
            is_export: false,
            is_task: false,
            most_calls: None,
            body: Some(body),
        })
    }
}

/// Faults at the instruction that is running.
pub fn fail(quote: Quote<'_>, problem: ScriptProblem) -> Term {
    quote.term("__fail(_0, here_)", &[&quote.number(problem as u32)])
}

pub fn declarations(script: &Script) -> Vec<Declaration> {
    let quote = script.quote();
    let global = |name, type_name| Declaration::Global(typed(quote.hidden(name), type_name));
    let mut declarations = vec![
        state(script),
        global("here", "u32"),
        global("is_busy", "bool"),
        start(script),
        jump(script),
        within(script),
    ];
    declarations.extend(script.stacks.iter().flat_map(|stack| stack_functions(script, stack)));
    declarations
}

fn typed(name: Name, type_name: &str) -> Typed {
    Typed { annotation: Annotation::named(type_name, name.span), name }
}

fn state(script: &Script) -> Declaration {
    let own = [("position", "u32"), ("entry", "u32"), ("is_running", "bool"), ("delay", "u32")];
    let mut members =
        Vec::from(own.map(|(name, type_name)| typed(Name::new(name, script.name.span), type_name)));
    for stack in &script.stacks {
        let mut annotation = stack.element.clone();
        annotation.lengths.push(stack.depth.clone());
        members.push(Typed { name: stack.name.clone(), annotation });
        members.push(typed(Name::new(depth_of(&stack.name.text), stack.name.span), "i32"));
    }
    Declaration::Struct(Struct { name: script.name.clone(), members })
}

fn start(script: &Script) -> Declaration {
    let (quote, place) = (script.quote(), &script.thread.place);
    let template =
        "_0.position = address_; _0.entry = address_; _0.is_running = true; _0.delay = 0;";
    let emptied = script.stacks.iter().map(|stack| quote.field(place, &depth_of(&stack.name.text)));
    let mut body = quote.block(template, &[place]);
    body.statements.extend(emptied.flat_map(|depth| quote.statements("_0 = 0;", &[&depth])));
    script.function(quote.hidden("start"), vec![typed(quote.hidden("address"), "u32")], None, body)
}

fn jump(script: &Script) -> Declaration {
    let quote = script.quote();
    let terms = [
        &script.thread.place,
        &quote.read(&script.data),
        &fail(quote, ScriptProblem::JumpOutsideData),
    ];
    let body = quote.block("if !_1.has(address_) { _2; } _0.position = address_;", &terms);
    script.function(quote.hidden("jump"), vec![typed(quote.hidden("address"), "u32")], None, body)
}

/// Gives back an index, if it is within a list of operands.
fn within(script: &Script) -> Declaration {
    let quote = script.quote();
    let template = "if index_ as i32 < 0 || index_ as i32 >= count_ { _0; } index_ as i32";
    let body = quote.block(template, &[&fail(quote, ScriptProblem::NoSuchElement)]);
    let parameters = vec![typed(quote.hidden("index"), "u32"), typed(quote.hidden("count"), "i32")];
    script.function(
        quote.hidden("within"),
        parameters,
        Some(Annotation::named("i32", quote.span)),
        body,
    )
}

fn stack_functions(script: &Script, stack: &Stack) -> [Declaration; 4] {
    let (quote, place) = (script.quote().at(stack.name.span), &script.thread.place);
    let terms = [
        &quote.field(place, &stack.name.text),
        &quote.field(place, &depth_of(&stack.name.text)),
        &stack.depth,
        &fail(quote, ScriptProblem::StackFull),
        &fail(quote, ScriptProblem::StackEmpty),
    ];
    let function = |name: &str, parameter, result, template| {
        let name = quote.hidden(&format!("{}.{name}", stack.name.text));
        script.function(name, parameter, result, quote.block(template, &terms))
    };
    let value = Typed { name: quote.hidden("value"), annotation: stack.element.clone() };
    let element = || Some(stack.element.clone());
    // The tests are unsigned, so that native code needs no second one for the index.
    [
        function(
            "push",
            vec![value],
            None,
            "let top_ = _1; if top_ as u32 >= _2 as u32 { _3; } _0[top_] = value_; _1 = top_ + 1;",
        ),
        function(
            "pop",
            Vec::new(),
            element(),
            "let top_ = _1 - 1; if top_ as u32 >= _2 as u32 { _4; } _1 = top_; _0[top_]",
        ),
        function(
            "peek",
            Vec::new(),
            element(),
            "let top_ = _1 - 1; if top_ as u32 >= _2 as u32 { _4; } _0[top_]",
        ),
        function("depth", Vec::new(), Some(Annotation::named("i32", stack.name.span)), "_1"),
    ]
}
