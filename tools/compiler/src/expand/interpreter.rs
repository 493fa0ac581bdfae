//! The loop that runs a format's scripts.

use camwheel_vm::ScriptProblem;

use super::bodies::Rewriter;
use super::decoding::Decoder;
use super::thread::fail;
use super::walk::Part;
use crate::diagnostic::Report;
use crate::syntax::ast::{Annotation, Arm, Block, Declaration, Form, Statement, Step, Term};
use crate::syntax::script::ast::{Op, Script};

/// A native may have run this thread, so `here` is put back. `is_busy` is false meanwhile, or the tools would see a fetch.
const RUN: &str = "
    if !_0.is_running { return false; }
    if _0.delay > 1 { _0.delay -= 1; return true; }
    let was_busy_ = is_busy_;
    let outer_ = here_;
    is_busy_ = true;
    let goes_on_ = _1;
    is_busy_ = false;
    if was_busy_ { here_ = outer_; is_busy_ = true; }
    goes_on_";

pub fn declarations(script: &Script, report: &mut Report) -> [Declaration; 2] {
    let (quote, place) = (script.quote(), &script.thread.place);
    let function = |name, body| {
        script.function(
            quote.hidden(name),
            Vec::new(),
            Some(Annotation::named("bool", quote.span)),
            body,
        )
    };
    let overrun = match &script.overrun {
        Some(body) => {
            let mut body = body.clone();
            refuse_return(&mut body, report);
            as_term(body)
        }
        None => quote.term(
            "__fail(_0, _1.position)",
            &[&quote.number(ScriptProblem::Overrun as u32), place],
        ),
    };
    let instruction = quote.scope(instruction(script, report));
    [
        function("run", quote.block(RUN, &[place, &script.call(quote, "play", Vec::new())])),
        function(
            "play",
            quote
                .block("for _ in 0.._0 { _1; } _2; true", &[&script.limit, &instruction, &overrun]),
        ),
    ]
}

fn refuse_return(body: &mut Block, report: &mut Report) {
    Part::Block(body).inside_out(&mut |part| {
        if let Part::Statement(Statement { step: Step::Return(_), span }) = part {
            report.error(*span, "`overrun` cannot `return`", "the run yields when this block ends");
        }
    });
}

fn as_term(body: Block) -> Term {
    let span = body.span;
    Term::new(Form::Block(None, Box::new(body)), span)
}

/// One turn of the loop. Every op ends in `continue`, so the tests of the opcode simply follow one another.
fn instruction(script: &Script, report: &mut Report) -> Vec<Statement> {
    let (quote, mut decoder) = (script.quote(), Decoder::new(script));
    let mut code =
        quote.statements("let here = _0.position; here_ = here;", &[&script.thread.place]);
    code.extend(decoder.read(&script.header, report));
    if let Some(size) = &script.size {
        code.extend(advance(script, &quote.term("here + _0 as u32", &[size])));
        code.extend(decoder.finish());
    }
    if let Some(before) = &script.before {
        code.extend(Rewriter::new(script, &decoder, script.size.is_some(), report).rewrite(before));
    }
    let is_plain = |op: &Op| op.mask.is_none() && !op.opcodes.is_empty();
    for ops in script.ops.chunk_by(|one, next| is_plain(one) && is_plain(next)) {
        let arms = ops.iter().map(|op| Arm {
            patterns: op.opcodes.clone(),
            body: body_of(script, op, decoder.clone(), report),
        });
        let mut arms = Vec::from_iter(arms);
        if !ops[0].opcodes.is_empty() {
            arms.push(Arm { patterns: Vec::new(), body: quote.block("", &[]) });
        }
        let opcode = match &ops[0].mask {
            Some(mask) => quote.at(ops[0].name.span).term("opcode & _0", &[mask]),
            None => quote.term("opcode", &[]),
        };
        let choice = Term::new(Form::Match(Box::new(opcode), arms), quote.span);
        code.extend(quote.statements("_0;", &[&choice]));
    }
    code.extend(quote.statements("_0;", &[&fail(quote, ScriptProblem::UnknownOpcode)]));
    code
}

fn advance(script: &Script, to: &Term) -> Vec<Statement> {
    script
        .quote()
        .at(to.span)
        .statements("let next = _1; _0.position = next;", &[&script.thread.place, to])
}

fn body_of<'a>(
    script: &'a Script,
    op: &'a Op,
    mut decoder: Decoder<'a>,
    report: &mut Report,
) -> Block {
    let quote = script.quote().at(op.name.span);
    let mut statements = decoder.read(&op.operands, report);
    if script.size.is_none() {
        statements.extend(advance(script, &decoder.end(quote)));
    }
    statements.extend(decoder.finish());
    statements.extend(Rewriter::new(script, &decoder, true, report).rewrite(&op.body));
    statements.extend(quote.statements("continue;", &[]));
    Block { statements, tail: None, span: op.name.span }
}
