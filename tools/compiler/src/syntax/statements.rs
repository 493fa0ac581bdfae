//! Parses blocks and statements.

use super::ast::{Arm, Block, Form, Loop, Name, Operator, Range, Statement, Step, Term, Typing};
use super::parser::Parser;
use super::terms::starts_term;
use super::token::Token;
use crate::help::{Edit, Help, suggest};
use crate::source::Span;

#[rustfmt::skip]
pub const KEYWORDS: [&str; 13] = [
    "become", "emit", "for", "goto", "let", "loop", "match", "quirk", "return", "stop", "wait",
    "while", "wrapping",
];

impl Parser<'_> {
    pub fn block(&mut self) -> Option<Block> {
        let mut statements = Vec::new();
        let mut has_tail = false;
        let (span, is_whole) = self.nested(|parser| {
            parser.braced(Token::Semicolon, |parser| {
                has_tail = false;
                if !parser.eat(Token::Semicolon) {
                    let statement = parser.measured(Self::statement)?;
                    has_tail = parser.end_statement(&statement.step)?;
                    statements.push(statement);
                }
                Some(())
            })
        })?;
        Some(assemble(statements, has_tail, is_whole, span))
    }

    /// Takes the `;` if one is due. True if the statement is a term without one.
    fn end_statement(&mut self, step: &Step) -> Option<bool> {
        let is_last = matches!(self.token(), Token::CloseBrace | Token::End);
        match step {
            Step::Term(term) if is_last || term.is_braced() => Some(true),
            Step::Loop(_) => Some(false),
            Step::Let(_) | Step::LetResults(..) => self.semicolon().map(|()| false),
            _ if is_last => Some(false),
            _ => self.semicolon().map(|()| false),
        }
    }

    /// A statement without its `;`.
    fn statement(&mut self) -> Option<Statement> {
        let (start, marked_before) = (self.span(), self.wrapping.len());
        let is_wrapping = self.eat_wrapping();
        let step = match self.token() {
            Token::Let => self.binding(),
            Token::Word if self.starts_move() => self.script_move(),
            Token::For | Token::While => self.repetition(),
            Token::Word | Token::Fn | Token::Break | Token::Continue | Token::Return => {
                self.command()
            }
            _ => self.term_or_assignment(),
        };
        let span = start.to(self.previous());
        if is_wrapping {
            self.wrapping.truncate(marked_before);
            self.wrapping.push(span);
        }
        Some(Statement { step: step?, span })
    }

    /// Takes `wrapping`, if what follows could not follow a variable of that name.
    fn eat_wrapping(&mut self) -> bool {
        use Token::{For, If, Let, Match, Number, OpenBrace, Return, This, While, Word};
        let next = self.ahead(1).token;
        matches!(next, For | If | Let | Match | Number | OpenBrace | Return | This | While | Word)
            && self.eat_word("wrapping")
    }

    /// A statement that begins with a word, which is a keyword only if it could not be a variable.
    fn command(&mut self) -> Option<Step> {
        let (keyword, next) = (self.spelling(), self.ahead(1).token);
        if self.starts_declaration() || self.starts_controller_part() {
            let help = "move it out of this body; a variable is declared with `let`";
            return self.report.fail(
                self.span(),
                format!("`{keyword}` cannot be declared here"),
                help,
            );
        }
        let is_bare = next == Token::Semicolon;
        let is_keyword = match keyword {
            "break" | "continue" | "return" => true,
            "goto" | "become" | "emit" | "stop" => {
                is_bare || matches!(next, Token::Word | Token::Number | Token::Text)
            }
            "wait" => is_bare || starts_term(next),
            _ => false,
        };
        if is_keyword {
            self.advance();
            return self.keyword_statement(keyword);
        }
        if keyword == "loop" && (next == Token::OpenBrace || self.spelling_at(1) == "max") {
            let always = Term { form: Form::Bool(true), span: self.advance(), typing: Typing::Own };
            return self
                .rest_of_loop(None, Range { first: always, last: None, is_inclusive: false });
        }
        if matches!(keyword, "do" | "repeat" | "forever") && next == Token::OpenBrace {
            let help =
                "write `loop { … }` if every turn waits, or else `while condition max N { … }`";
            return self.report.fail(
                self.span(),
                format!("there is no `{keyword}` statement"),
                help,
            );
        }
        let is_misspelt = matches!(next, Token::Word | Token::Number | Token::Text | Token::This);
        if is_misspelt && keyword != "quirk" && !self.ahead(1).starts_line {
            let help = suggest(keyword, KEYWORDS, "a variable is declared as `let name = value;`");
            return self.report.fail(self.span(), format!("`{keyword}` begins no statement"), help);
        }
        self.term_or_assignment()
    }

    fn keyword_statement(&mut self, keyword: &str) -> Option<Step> {
        let is_until = self.spelling() == "until" && starts_term(self.ahead(1).token);
        let step: fn(Box<Term>) -> Step = match keyword {
            "break" => return Some(Step::Break),
            "continue" => return Some(Step::Continue),
            "stop" => return Some(Step::Stop(self.string("the outcome")?.text)),
            "emit" => return self.emission(),
            "return" if self.token() != Token::OpenBracket && !starts_term(self.token()) => {
                return Some(Step::Return(None));
            }
            "return" => |value| Step::Return(Some(value)),
            "goto" => Step::Goto,
            "become" => Step::Become,
            _ if is_until && self.eat(Token::Word) => Step::WaitUntil,
            _ => Step::Wait,
        };
        Some(step(Box::new(self.term()?)))
    }

    fn emission(&mut self) -> Option<Step> {
        let event = Box::new(self.name("an event")?);
        let has_arguments = self.token() == Token::OpenParenthesis;
        Some(Step::Emit(event, if has_arguments { self.arguments()? } else { Vec::new() }))
    }

    fn binding(&mut self) -> Option<Step> {
        self.advance();
        if self.ahead(1).token == Token::Word && self.eat_word("mut") {
            let help = Help::with("remove `mut`", Edit::Respell("mut".into(), String::new()));
            self.report.error(self.previous(), "every variable can be assigned", help);
        }
        if !self.eat(Token::OpenParenthesis) {
            return Some(Step::Let(Box::new(self.initialised()?)));
        }
        let names = self.list(Token::CloseParenthesis, |parser| parser.name("a name"))?;
        self.expect(Token::Assign, "`=`", "write `let (a, b) = call();`")?;
        Some(Step::LetResults(names, Box::new(self.term()?)))
    }

    fn term_or_assignment(&mut self) -> Option<Step> {
        if self.starts_braced() {
            return Some(Step::Term(Box::new(self.braced_term()?)));
        }
        let target = Box::new(self.term()?);
        let operator = match self.token() {
            Token::Assign => None,
            Token::Update(operator) => Some(operator),
            _ => return Some(Step::Term(target)),
        };
        self.advance();
        Some(Step::Assign(target, operator, Box::new(self.term()?)))
    }

    fn repetition(&mut self) -> Option<Step> {
        let is_for = self.token() == Token::For;
        self.advance();
        let variable = if is_for { Some(self.loop_variable()?) } else { None };
        let over = self.range(Self::term)?;
        self.rest_of_loop(variable, over)
    }

    fn rest_of_loop(&mut self, variable: Option<Name>, over: Range) -> Option<Step> {
        let limit = if self.eat_word("max") { Some(self.term()?) } else { None };
        Some(Step::Loop(Box::new(Loop { variable, over, limit, body: self.block()? })))
    }

    /// `name in`.
    pub fn loop_variable(&mut self) -> Option<Name> {
        let name = self.name("the loop's variable")?;
        self.expect(Token::In, "`in`", "write `for i in 0..5` or `for e in Kind`")?;
        Some(name)
    }

    fn range(&mut self, bound: fn(&mut Self) -> Option<Term>) -> Option<Range> {
        let first = bound(self)?;
        let is_inclusive = self.eat(Token::Through);
        let last = if is_inclusive || self.eat(Token::Until) { Some(bound(self)?) } else { None };
        Some(Range { first, last, is_inclusive })
    }

    pub fn starts_braced(&self) -> bool {
        matches!(self.token(), Token::If | Token::Match | Token::OpenBrace)
            || (self.spelling() == "quirk" && self.ahead(1).token == Token::Text)
    }

    pub fn braced_term(&mut self) -> Option<Term> {
        let start = self.span();
        let form = match self.token() {
            Token::If => self.conditional(),
            Token::Match => self.selection(),
            _ => self.scope(),
        };
        self.node(form?, start)
    }

    fn scope(&mut self) -> Option<Form> {
        let reason = if self.eat(Token::Word) { Some(self.string("a reason")?.text) } else { None };
        Some(Form::Block(reason, Box::new(self.block()?)))
    }

    fn conditional(&mut self) -> Option<Form> {
        let mut arms = Vec::new();
        while self.eat(Token::If) {
            arms.push((self.nested(Self::term)?, self.block()?));
            if !self.eat(Token::Else) {
                return Some(Form::If(arms, None));
            }
        }
        Some(Form::If(arms, Some(Box::new(self.block()?))))
    }

    fn selection(&mut self) -> Option<Form> {
        self.advance();
        let subject = Box::new(self.nested(Self::term)?);
        let mut arms = Vec::new();
        let (span, is_whole) = self.nested(|parser| {
            parser.braced(Token::Comma, |it| it.arm().map(|arm| arms.push(arm)))
        })?;
        if !is_whole {
            arms.push(Arm { patterns: Vec::new(), body: assemble(Vec::new(), false, false, span) });
        }
        Some(Form::Match(subject, arms))
    }

    /// Patterns between `|`s. Empty if one of them is `_`.
    pub fn alternatives(&mut self) -> Option<Vec<Range>> {
        let mut patterns = vec![self.range(Self::alternative)?];
        while self.eat(Token::Operator(Operator::Or)) {
            patterns.push(self.range(Self::alternative)?);
        }
        if patterns.iter().any(|range| range.first.name() == Some("_") && range.last.is_none()) {
            patterns.clear();
        }
        Some(patterns)
    }

    fn arm(&mut self) -> Option<Arm> {
        let patterns = self.alternatives()?;
        self.expect(Token::FatArrow, "`=>`", "an arm is written `pattern => { … }`")?;
        if self.token() == Token::OpenBrace {
            let body = self.block()?;
            self.eat(Token::Comma);
            return Some(Arm { patterns, body });
        }
        let statement = self.measured(Self::statement)?;
        let is_braced = match &statement.step {
            Step::Term(term) => term.is_braced(),
            step => matches!(step, Step::Loop(_)),
        };
        if !self.eat(Token::Comma) && !is_braced && !self.ends_list() {
            self.expected::<()>("`,`", "end the arm with a comma, or put it between braces");
            (self.eat(Token::Semicolon) || self.ahead(0).starts_line).then_some(())?;
        }
        let span = statement.span;
        Some(Arm { patterns, body: assemble(vec![statement], true, true, span) })
    }
}

/// A block that lost a statement ends in [`Step::Invalid`], which quiets errors about how it ends.
fn assemble(mut statements: Vec<Statement>, has_tail: bool, is_whole: bool, span: Span) -> Block {
    let mut tail = None;
    if !is_whole {
        statements.push(Statement { step: Step::Invalid, span });
    }
    match statements.pop() {
        Some(Statement { step: Step::Term(term), .. }) if has_tail => tail = Some(term),
        last => statements.extend(last),
    }
    Block { statements, tail, span }
}
