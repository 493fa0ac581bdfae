//! Rewrites the body of an op as ordinary statements in the interpreter's loop.

use std::mem;

use super::decoding::{self, Decoder};
use super::quote::Quote;
use super::walk::Part;
use crate::diagnostic::Report;
use crate::help::suggest;
use crate::source::Span;
use crate::syntax::ast::{Block, Form, Loop, Name, Range, Statement, Step, Term};
use crate::syntax::script::ast::{CALL_STACK, Layout, Length, List, Move, Operand, Script};

type Listed<'a> = (&'a Operand, &'a List);

pub struct Rewriter<'a, 'r> {
    script: &'a Script,
    operands: Vec<&'a Operand>,
    report: &'r mut Report,
    /// False in a `before` that runs when the instruction's length is not yet known.
    knows_next: bool,
    /// The names in the thread's place, which is written out wherever it is needed.
    of_thread: Vec<String>,
    /// The variable of each loop over a list of records, outermost first.
    records: Vec<(String, Listed<'a>)>,
    loops: usize,
    /// How many jumps stand inside a loop, which they must first break out of.
    escapes: usize,
}

impl<'a, 'r> Rewriter<'a, 'r> {
    pub fn new(
        script: &'a Script,
        decoder: &Decoder<'a>,
        knows_next: bool,
        report: &'r mut Report,
    ) -> Self {
        let mut of_thread =
            Vec::from_iter(script.thread.parameters.iter().map(|it| it.name.text.clone()));
        of_thread.extend(names_in(&script.thread.place));
        let operands = decoder.operands.clone();
        Self {
            script,
            operands,
            report,
            knows_next,
            of_thread,
            records: Vec::new(),
            loops: 0,
            escapes: 0,
        }
    }

    pub fn rewrite(mut self, body: &Block) -> Vec<Statement> {
        for operand in self.operands.clone() {
            self.refuse_name_of_thread(&operand.name);
        }
        let (quote, mut body) = (self.quote(body.span), body.clone());
        self.visit(Part::Block(&mut body));
        let body = Term::new(Form::Block(None, Box::new(body)), quote.span);
        quote.statements(
            if self.escapes > 0 { "let has_jumped_ = false; _0;" } else { "_0;" },
            &[&body],
        )
    }

    fn quote(&self, span: Span) -> Quote<'a> {
        self.script.quote().at(span)
    }

    fn visit(&mut self, mut part: Part<'_>) {
        let is_done = match &mut part {
            Part::Statement(statement) => self.statement(statement),
            Part::Term(term) => self.term(term),
            Part::Block(_) => false,
        };
        if !is_done {
            part.parts().into_iter().for_each(|part| self.visit(part));
        }
        if let Part::Term(term) = part {
            term.typing = term.form.typing();
        }
    }

    /// True if it has been rewritten, with all that it holds.
    fn statement(&mut self, statement: &mut Statement) -> bool {
        let quote = self.quote(statement.span);
        let replacement = match &mut statement.step {
            Step::Move(made) => self.moved(made, quote),
            Step::Loop(syntax) => self.repetition(syntax, quote),
            Step::Return(None) => {
                let address = self.on_call_stack("pop", Vec::new(), quote);
                self.jump(&address, None, quote)
            }
            Step::Return(Some(value)) => {
                self.report.error(
                    value.span,
                    "an instruction returns nothing",
                    "`return;` goes back from the script's `call`",
                );
                vec![Statement { step: Step::Invalid, span: quote.span }]
            }
            Step::Break if self.loops == 0 => {
                self.report.error(
                    quote.span,
                    "this is not inside a loop's body",
                    "`continue;` ends an instruction, and `exit;` a script",
                );
                return true;
            }
            step => {
                self.check(step, quote.span);
                return false;
            }
        };
        statement.step = Step::Term(Box::new(quote.scope(replacement)));
        true
    }

    fn check(&mut self, step: &Step, span: Span) {
        match step {
            Step::Continue if self.loops == 0 => self.need_next(span),
            Step::Let(item) => self.check_variable(&item.name),
            Step::LetResults(names, _) => names.iter().for_each(|name| self.check_variable(name)),
            Step::Wait(_) | Step::WaitUntil(_) => {
                self.report.error(
                    span,
                    "a script does not `wait`",
                    "write `yield for n;` or `yield until condition;`",
                );
            }
            Step::Assign(target, ..) => {
                let is_parameter =
                    |name| self.script.thread.parameters.iter().any(|it| it.name.text == name);
                if let Some(name) =
                    target.name().filter(|&name| is_address(name) || is_parameter(name))
                {
                    self.report.error(
                        target.span,
                        format!("`{name}` cannot be assigned"),
                        "to go on elsewhere, write `jump address;`",
                    );
                }
            }
            _ => {}
        }
    }

    fn check_variable(&mut self, name: &Name) {
        let text = name.text.as_str();
        if is_address(text) || self.list(text).is_some() || self.record(text).is_some() {
            self.report.error(
                name.span,
                format!("`{text}` already has a meaning in this instruction"),
                "rename the variable",
            );
        }
        self.refuse_name_of_thread(name);
    }

    fn refuse_name_of_thread(&mut self, name: &Name) {
        if self.of_thread.contains(&name.text) {
            let message =
                format!("this would hide the `{}` that says where the thread is", name.text);
            self.report.conflict(
                name.span,
                message,
                (self.script.thread.place.span, "named here"),
                "rename it",
            );
        }
    }

    fn need_next(&mut self, span: Span) {
        if !self.knows_next {
            let help = "give the header a `size`, or move this into the ops";
            self.report.error(span, "`before` does not know where the next instruction is", help);
        }
    }

    fn moved(&mut self, made: &Move, quote: Quote<'a>) -> Vec<Statement> {
        let mut term = made.term().cloned().unwrap_or_else(|| quote.number(0));
        self.visit(Part::Term(&mut term));
        if matches!(made, Move::Call(_) | Move::Yield | Move::YieldFor(_)) {
            self.need_next(quote.span);
        }
        let place = &self.script.thread.place;
        let template = match made {
            Move::Jump(_) => return self.jump(&term, None, quote),
            Move::Call(_) => {
                let push = self.on_call_stack("push", vec![quote.term("next", &[])], quote);
                return self.jump(&term, Some(push), quote);
            }
            Move::YieldAt(_) => {
                term = self.script.call(
                    quote,
                    "jump",
                    vec![quote.at(term.span).term("__unsigned(_0)", &[&term])],
                );
                "_1; return true;"
            }
            Move::Yield => "return true;",
            Move::YieldFor(_) => "_0.delay = __unsigned(__max(_1, 1)); return true;",
            Move::YieldUntil(_) => "if _1 {} else { _0.position = here; return true; }",
            // An instruction may release its entity as it exits.
            Move::Exit if is_on_this(place) => {
                "if __alive(self) { _0.is_running = false; } return false;"
            }
            Move::Exit => "_0.is_running = false; return false;",
        };
        quote.statements(template, &[place, &term])
    }

    fn on_call_stack(&mut self, method: &str, arguments: Vec<Term>, quote: Quote<'a>) -> Term {
        if self.script.stacks.iter().all(|stack| stack.name.text != CALL_STACK) {
            let help = "add `stack calls: [u32; 4];` to the format. `exit;` ends a script, and `continue;` an instruction";
            self.report.error(quote.span, "this needs a stack named `calls`", help);
        }
        self.script.call(quote, &format!("{CALL_STACK}.{method}"), arguments)
    }

    fn jump(&mut self, address: &Term, then: Option<Term>, quote: Quote<'a>) -> Vec<Statement> {
        let jump = self.script.call(
            quote,
            "jump",
            vec![quote.at(address.span).term("__unsigned(_0)", &[address])],
        );
        let mut code = Vec::from_iter(
            [jump].iter().chain(&then).flat_map(|call| quote.statements("_0;", &[call])),
        );
        self.escapes += usize::from(self.loops > 0);
        code.extend(quote.statements(
            if self.loops > 0 { "has_jumped_ = true; break;" } else { "continue;" },
            &[],
        ));
        code
    }

    fn repetition(&mut self, syntax: &Loop, quote: Quote<'a>) -> Vec<Statement> {
        let (mut syntax, escapes, records) = (syntax.clone(), self.escapes, self.records.len());
        syntax.variable.iter().for_each(|name| self.check_variable(name));
        let listed = syntax
            .over
            .first
            .name()
            .and_then(|name| self.list(name))
            .filter(|_| syntax.over.last.is_none());
        let each_turn = match (listed, syntax.variable.clone()) {
            (Some(listed), Some(variable)) => self.elements(listed, variable, &mut syntax),
            _ => {
                let Range { first, last, .. } = &mut syntax.over;
                [first].into_iter().chain(last).for_each(|bound| self.visit(Part::Term(bound)));
                Vec::new()
            }
        };
        self.loops += 1;
        self.visit(Part::Block(&mut syntax.body));
        self.loops -= 1;
        self.records.truncate(records);
        syntax.body.statements.splice(..0, each_turn);
        let mut code = vec![Statement { step: Step::Loop(Box::new(syntax)), span: quote.span }];
        if self.escapes > escapes {
            code.extend(quote.statements(
                if self.loops > 0 {
                    "if has_jumped_ { break; }"
                } else {
                    "if has_jumped_ { continue; }"
                },
                &[],
            ));
        }
        code
    }

    /// Makes a loop over a list count its elements, and gives what begins each turn.
    fn elements(
        &mut self,
        (operand, list): Listed<'a>,
        variable: Name,
        syntax: &mut Loop,
    ) -> Vec<Statement> {
        let (quote, heading) = (self.quote(operand.span), self.quote(syntax.over.first.span));
        let is_operand = |name: &String| {
            is_address(name) || self.operands.iter().any(|it| it.name.text == *name)
        };
        let count = match &list.length {
            Length::Counted(count) if !names_in(count).iter().any(is_operand) => {
                heading.term("_0 as i32", &[count])
            }
            length => {
                if let Length::Until { most, .. } = length {
                    syntax.limit.get_or_insert_with(|| most.clone());
                }
                heading.read(&decoding::part(quote, operand, "count"))
            }
        };
        let (index, address) =
            (quote.hidden("index"), quote.hidden(&format!("{}.element", variable.text)));
        syntax.over = Range { first: heading.number(0), last: Some(count), is_inclusive: false };
        let mut code =
            vec![quote.bind(
                address.clone(),
                decoding::element(quote, operand, list, &quote.read(&index)),
            )];
        syntax.variable = Some(index);
        match decoding::member(self.script, operand, list, "", &quote.read(&address)) {
            Some(value) => code.push(quote.bind(variable, value)),
            None => self.records.push((variable.text, (operand, list))),
        }
        code
    }

    fn list(&self, name: &str) -> Option<Listed<'a>> {
        self.operands.iter().find_map(|&operand| match &operand.layout {
            Layout::List(list) if operand.name.text == name && name != "_" => Some((operand, list)),
            _ => None,
        })
    }

    fn record(&self, variable: &str) -> Option<Listed<'a>> {
        self.records
            .iter()
            .find(|(name, _)| name == variable && name != "_")
            .map(|&(_, listed)| listed)
    }

    /// True if it has been rewritten, with all that it holds.
    fn term(&mut self, term: &mut Term) -> bool {
        let quote = self.quote(term.span);
        let replacement = match &mut term.form {
            Form::Name(name) if name == "entry" => {
                Some(quote.field(&self.script.thread.place, "entry"))
            }
            Form::Name(name) if self.list(name).is_some() || self.record(name).is_some() => {
                let help = format!(
                    "read one number of it, as in `{name}[i]` or `{name}.member`, or loop over it with `for`"
                );
                self.report.fail(
                    term.span,
                    format!("`{name}` stays in the data, so it is not a value"),
                    help,
                )
            }
            Form::Field(owner, member) => self.element(owner, Some(member)),
            Form::Index(..) => self.element(term, None),
            Form::Call(call) => match (self.script.stack_of(call), &call.arguments[..]) {
                (Some(stack), _) => {
                    let mut arguments = mem::take(&mut call.arguments);
                    arguments.iter_mut().for_each(|argument| self.visit(Part::Term(argument)));
                    let function =
                        format!("{}.{}", self.script.stacks[stack].name.text, call.name.text);
                    Some(self.script.call(quote, &function, arguments))
                }
                (None, [list]) if call.name.text == "len" && call.receiver.is_none() => {
                    let listed = list.name().and_then(|name| self.list(name));
                    listed.map(|(operand, _)| quote.read(&decoding::part(quote, operand, "count")))
                }
                _ => None,
            },
            _ => None,
        };
        replacement.map(|replacement| *term = replacement).is_some()
    }

    /// The value of `list[i]`, `list[i].member` or `variable.member`, if `owner` is one of those without its member.
    fn element(&mut self, owner: &mut Term, member: Option<&Name>) -> Option<Term> {
        let site = self.quote(owner.span);
        let ((operand, list), address) = match &mut owner.form {
            Form::Name(variable) => {
                (self.record(variable)?, site.read(&site.hidden(&format!("{variable}.element"))))
            }
            Form::Index(list, index) => {
                let (operand, list) = self.list(list.name()?)?;
                self.visit(Part::Term(index));
                let quote = self.quote(operand.span);
                let arguments = vec![
                    site.term("__unsigned(_0)", &[index]),
                    quote.read(&decoding::part(quote, operand, "count")),
                ];
                (
                    (operand, list),
                    decoding::element(
                        quote,
                        operand,
                        list,
                        &self.script.call(site, "within", arguments),
                    ),
                )
            }
            _ => return None,
        };
        let name = member.map_or("", |member| &member.text);
        let read = |address: &Term| decoding::member(self.script, operand, list, name, address);
        let value = match list
            .members
            .iter()
            .any(|(member, number)| member.text == name && number.is_from_own)
        {
            // Its address is used twice, and the index may have an effect.
            true => read(&site.term("element_", &[]))
                .map(|value| site.term("{ let element_ = _0; _1 }", &[&address, &value])),
            false => read(&address),
        };
        value.or_else(|| {
            let names = Vec::from_iter(list.members.iter().map(|(member, _)| member.text.as_str()));
            let otherwise = match names[..] {
                [""] => "its elements are plain numbers".to_owned(),
                _ => format!("name one of its members: {}", names.join(", ")),
            };
            let message = format!("an element of `{}` is not read in this way", operand.name.text);
            self.report.error(
                member.map_or(site.span, |member| member.span),
                message,
                suggest(name, names, &otherwise),
            );
            Some(site.number(0))
        })
    }
}

fn is_address(name: &str) -> bool {
    matches!(name, "here" | "next" | "entry")
}

fn is_on_this(place: &Term) -> bool {
    match &place.form {
        Form::Field(owner, _) | Form::Index(owner, _) => is_on_this(owner),
        form => matches!(form, Form::This),
    }
}

fn names_in(term: &Term) -> Vec<String> {
    let mut names = Vec::new();
    Part::Term(&mut term.clone()).inside_out(&mut |part| {
        if let Part::Term(term) = part {
            names.extend(term.name().map(str::to_owned));
        }
    });
    names
}
