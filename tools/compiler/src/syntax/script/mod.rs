//! Parses script formats.

pub mod ast;
mod operands;

use super::ast::{Annotation, Block, Name, Step, StoredNumber, Term};
use super::parser::Parser;
use super::terms::starts_term;
use super::token::{Token, TokenRole};
use crate::help::suggest;
use crate::limits::{MAX_OPS, MAX_REPEATED_BYTES, MAX_STACKS};
use crate::source::Span;
use ast::{
    Entries, Layout, Move, Number, OPCODE, Op, Operand, PLAIN_STACK, Script, Stack, Storage, Thread,
};

const PARTS: [&str; 7] = ["before", "entries", "header", "op", "overrun", "stack", "thread"];
const HEADING: &str = "write `script Name in Data max 100 { … }`";

/// The parts that have been read so far.
#[derive(Default)]
struct Parts {
    thread: Option<Thread>,
    header: Option<(Vec<Operand>, Option<Term>)>,
    before: Option<Block>,
    overrun: Option<Block>,
    stacks: Vec<Stack>,
    ops: Vec<Op>,
    entries: Vec<Entries>,
}

impl Parser<'_> {
    pub fn script(&mut self) -> Option<Script> {
        let name = self.name("the format's name")?;
        self.expect(Token::In, "`in` and the data that its scripts lie in", HEADING)?;
        let data = self.name("the name of a `data`")?;
        if !self.eat_word("max") {
            return self.expected("`max` and the most instructions in one run", HEADING);
        }
        let (limit, mut parts) = (self.term()?, Parts::default());
        let (_, is_whole) =
            self.braced(Token::Semicolon, |parser| parser.script_part(&mut parts))?;
        is_whole.then_some(())?;
        let Parts { thread, header, before, overrun, stacks, ops, entries } = parts;
        let Some(thread) = thread else {
            let help = format!(
                "declare a field such as `script: {}`, and add `thread self.script;` here",
                name.text
            );
            return self.report.fail(
                name.span,
                "this format does not say where its thread is",
                help,
            );
        };
        let (header, size) = header.unwrap_or_else(|| (vec![plain_opcode(name.span)], None));
        Some(Script {
            name,
            data,
            limit,
            thread,
            header,
            size,
            stacks,
            ops,
            before,
            overrun,
            entries,
        })
    }

    fn script_part(&mut self, parts: &mut Parts) -> Option<()> {
        let keyword = self.spelling();
        if !PARTS.contains(&keyword) {
            let help = "an instruction is written `op 1 name(x: u8) { … }`; functions go outside the format";
            return self.expected("a part of a script format", suggest(keyword, PARTS, help));
        }
        let span = self.advance();
        let is_second = match keyword {
            "thread" => parts.thread.replace(self.thread()?).is_some(),
            "header" => parts.header.replace(self.header(span)?).is_some(),
            "before" => parts.before.replace(self.script_body()?).is_some(),
            "overrun" => parts.overrun.replace(self.block()?).is_some(),
            "entries" => return self.entries(&mut parts.entries),
            "stack" => return self.add_stack(span, &mut parts.stacks),
            _ => return self.add_op(&mut parts.ops),
        };
        if is_second {
            self.report.error(span, format!("this format has a second `{keyword}`"), "keep one");
        }
        Some(())
    }

    fn thread(&mut self) -> Option<Thread> {
        let start = self.span();
        let parameters = if self.token() == Token::OpenParenthesis {
            self.mark(TokenRole::Suffix);
            self.advance();
            self.list(Token::CloseParenthesis, Self::typed)?
        } else {
            Vec::new()
        };
        let place = self.term()?;
        self.repeatable(start)?;
        self.semicolon().map(|()| Thread { parameters, place })
    }

    /// Limits the text from `start`, of which each use is a copy.
    fn repeatable(&mut self, start: Span) -> Option<Span> {
        let span = start.to(self.previous());
        let (what, help) = ("bytes in one operand, stack or `thread`", "give its constants names");
        // Only tokens count, so that no layout or comment decides whether a program compiles.
        let taken = self.lexemes[..self.position].iter().rev().map(|lexeme| lexeme.span);
        let bytes = taken
            .take_while(|token| token.start >= start.start)
            .map(|token| token.range().len())
            .sum();
        self.report.within(span, bytes, MAX_REPEATED_BYTES, what, help).map(|()| span)
    }

    fn header(&mut self, span: Span) -> Option<(Vec<Operand>, Option<Term>)> {
        let operands = self.operands()?;
        let is_opcode = |operand: &Operand| {
            operand.name.text == OPCODE
                && matches!(&operand.layout, Layout::Single(number, _) if number.target.is_none() && !number.is_fixed())
        };
        if !operands.iter().any(is_opcode) {
            return self.report.fail(
                span,
                "this header has no `opcode`",
                "give it a whole number of that name, as in `opcode: u8`",
            );
        }
        let size = if self.eat_word("size") { Some(self.term()?) } else { None };
        self.semicolon().map(|()| (operands, size))
    }

    fn entries(&mut self, entries: &mut Vec<Entries>) -> Option<()> {
        if self.token() == Token::OpenParenthesis && self.ahead(2).token == Token::Colon {
            let operands = self.operands()?;
            let at = if self.eat_word("at") { Some(self.term()?) } else { None };
            entries.push(Entries::Table(operands, at));
        } else {
            entries
                .extend(self.joined(Token::Comma, Self::term)?.into_iter().map(Entries::Address));
        }
        self.semicolon()
    }

    fn add_stack(&mut self, keyword: Span, stacks: &mut Vec<Stack>) -> Option<()> {
        const USAGE: &str = "write `stack [i32; 16];` or `stack name: [i32; 16];`";
        let mut name = Name::new(PLAIN_STACK, keyword);
        if self.token() == Token::Word {
            name = self.name("the stack's name")?;
            self.expect(Token::Colon, "`:` and a type", USAGE)?;
        }
        let mut element: Annotation = self.annotation()?;
        let Some(depth) = element.lengths.pop() else {
            return self.report.fail(element.span, "a stack's type is an array", USAGE);
        };
        self.repeatable(keyword)?;
        if let Some(first) = stacks.iter().find(|stack| stack.name.text == name.text) {
            let related = (first.name.span, "also declared here");
            self.report.conflict(
                name.span,
                "this stack is declared twice",
                related,
                "give it a name of its own",
            );
            return None;
        }
        stacks.push(Stack { name, element, depth });
        self.report.within(keyword, stacks.len(), MAX_STACKS, "stacks in a format", "share one")?;
        self.semicolon()
    }

    fn add_op(&mut self, ops: &mut Vec<Op>) -> Option<()> {
        const USAGE: &str = "write `op 0x01 name(x: u8) { … }`";
        let opcodes = self.alternatives()?;
        let has_mask =
            matches!(self.ahead(1).token, Token::Number | Token::Word) && self.eat_word("mask");
        let mask = if has_mask { Some(self.term()?) } else { None };
        // A reserved word, such as `return`, makes a good name.
        if !self.spelling().starts_with(|first: char| first.is_ascii_alphabetic() || first == '_') {
            return self.expected("the instruction's name", USAGE);
        }
        let name = Name::new(self.spelling(), self.advance());
        let mut operands = Vec::new();
        if self.token() == Token::OpenParenthesis {
            self.mark(TokenRole::Suffix);
            operands = self.operands()?;
        }
        let body = self.script_body()?;
        if let Some(last) = ops.last().filter(|last| last.opcodes.is_empty()) {
            let related = (last.name.span, "this takes every opcode that is left");
            self.report.conflict(
                name.span,
                "no opcode can reach this op",
                related,
                "put `op _` last",
            );
        }
        self.report.within(
            name.span,
            ops.len() + 1,
            MAX_OPS,
            "ops in a format",
            "let one op serve a range of opcodes",
        )?;
        ops.push(Op { name, opcodes, mask, operands, body });
        Some(())
    }

    fn script_body(&mut self) -> Option<Block> {
        self.is_in_op = true;
        let body = self.block();
        self.is_in_op = false;
        body
    }

    /// Whether a statement that only an op has begins here.
    pub fn starts_move(&self) -> bool {
        let next = self.ahead(1).token;
        let is_bare = matches!(next, Token::Semicolon | Token::CloseBrace | Token::Comma);
        self.is_in_op
            && match self.spelling() {
                "jump" | "call" => is_bare || starts_term(next),
                "yield" => is_bare || next == Token::For || starts_term(next),
                "exit" => is_bare,
                _ => false,
            }
    }

    pub fn script_move(&mut self) -> Option<Step> {
        let keyword = self.spelling();
        self.advance();
        let made = match keyword {
            "jump" => Move::Jump(self.term()?),
            "call" => Move::Call(self.term()?),
            "exit" => Move::Exit,
            _ if self.eat(Token::For) => Move::YieldFor(self.term()?),
            _ if self.eat_word("at") => Move::YieldAt(self.term()?),
            _ if self.eat_word("until") => Move::YieldUntil(self.term()?),
            _ if starts_term(self.token()) && !self.ahead(0).starts_line => {
                return self.expected(
                    "`for`, `at`, `until` or `;`",
                    "to pause for some runs, write `yield for 5;`",
                );
            }
            _ => Move::Yield,
        };
        Some(Step::Move(Box::new(made)))
    }
}

fn plain_opcode(span: Span) -> Operand {
    let byte = StoredNumber { bytes: 1, is_signed: false, is_fixed: false };
    let number = Number::plain(Storage::Bytes(Name::new("u8", span), byte));
    Operand { name: Name::new(OPCODE, span), layout: Layout::Single(number, None), span }
}
