//! Parses expressions.

use std::num::IntErrorKind;

use super::ast::{COMPARISON, Call, Form, Name, Operator, Term};
use super::parser::Parser;
use super::token::{Token, TokenRole};
use crate::help::{Edit, Help};
use crate::source::Span;

/// True for a token that can begin a single-word term.
pub fn starts_term(token: Token) -> bool {
    use Token as T;
    matches!(token, T::Word | T::Number | T::True | T::False | T::None | T::This | T::If | T::Match)
        || matches!(token, T::OpenParenthesis | T::OpenBrace | T::Not)
        || token == T::Operator(Operator::Subtract)
}

impl Parser<'_> {
    pub fn term(&mut self) -> Option<Term> {
        self.measured(|parser| {
            let term = parser.operators(0)?;
            if parser.eat(Token::Else) { parser.otherwise(term) } else { Some(term) }
        })
    }

    fn otherwise(&mut self, term: Term) -> Option<Term> {
        let start = term.span;
        let form = Form::Otherwise(Box::new(term), Box::new(self.block()?));
        self.node(form, start)
    }

    /// A term that ends at `|`.
    pub fn alternative(&mut self) -> Option<Term> {
        self.measured(|parser| parser.operators(Operator::Or.precedence()))
    }

    /// A term that holds others, from `start` to the last token taken.
    pub fn node(&mut self, form: Form, start: Span) -> Option<Term> {
        self.grow()?;
        Some(self.leaf(form, start))
    }

    fn leaf(&self, form: Form, start: Span) -> Term {
        Term::new(form, start.to(self.previous()))
    }

    /// Operands joined by operators that bind tighter than `floor`.
    fn operators(&mut self, floor: u8) -> Option<Term> {
        let mut left = self.prefixed()?;
        let mut has_compared = false;
        loop {
            left = match self.token() {
                Token::As => self.cast(left),
                Token::Operator(operator) if operator.precedence() > floor => {
                    let compares = operator.precedence() == COMPARISON;
                    if has_compared && compares {
                        let help = "join two comparisons with `&&`";
                        return self.report.fail(self.span(), "comparisons do not chain", help);
                    }
                    has_compared = compares;
                    self.binary(left, operator)
                }
                _ => return Some(left),
            }?;
        }
    }

    fn cast(&mut self, operand: Term) -> Option<Term> {
        self.advance();
        let start = operand.span;
        let form = Form::Cast(Box::new(operand), Box::new(self.annotation()?));
        self.node(form, start)
    }

    fn binary(&mut self, left: Term, operator: Operator) -> Option<Term> {
        self.advance();
        let start = left.span;
        let right = self.right_operand(|parser| parser.operators(operator.precedence()))?;
        self.node(Form::Binary(operator, Box::new(left), Box::new(right)), start)
    }

    fn prefixed(&mut self) -> Option<Term> {
        if matches!(self.token(), Token::Not | Token::Operator(Operator::Subtract)) {
            return self.unary();
        }
        let mut term = self.primary()?;
        while matches!(self.token(), Token::Dot | Token::DoubleColon | Token::OpenBracket)
            || (self.token() == Token::OpenParenthesis && matches!(term.form, Form::Index(..)))
        {
            let start = term.span;
            let form = self.suffix(term)?;
            term = self.node(form, start)?;
        }
        Some(term)
    }

    fn unary(&mut self) -> Option<Term> {
        let is_not = self.token() == Token::Not;
        self.mark(TokenRole::Prefix);
        let start = self.advance();
        let operand = self.nested(Self::prefixed)?;
        let form = match operand.form {
            _ if is_not => Form::Not(Box::new(operand)),
            // The sign is part of a literal, so that the least value can be written.
            Form::Integer { value: value @ 0.., is_pattern } => {
                Form::Integer { value: -value, is_pattern }
            }
            Form::Fixed(value @ 0..) => Form::Fixed(-value),
            _ => Form::Negate(Box::new(operand)),
        };
        self.node(form, start)
    }

    fn suffix(&mut self, term: Term) -> Option<Form> {
        self.mark(TokenRole::Suffix);
        if self.eat(Token::OpenBracket) {
            let index = self.nested(Self::term)?;
            self.expect(Token::CloseBracket, "`]`", "close the index")?;
            return Some(Form::Index(Box::new(term), Box::new(index)));
        }
        if self.token() == Token::OpenParenthesis {
            return Some(Form::Apply(Box::new(term), self.arguments()?));
        }
        if self.token() == Token::DoubleColon {
            let help = Help::with("write `Group.MEMBER`", Edit::Respell("::".into(), ".".into()));
            self.report.error(self.span(), "expected `.`, found `::`", help);
        }
        self.advance();
        let name = self.name("a field's name")?;
        match self.token() {
            Token::OpenParenthesis => self.call(Some(term), name),
            _ => Some(Form::Field(Box::new(term), Box::new(name))),
        }
    }

    fn call(&mut self, receiver: Option<Term>, name: Name) -> Option<Form> {
        Some(Form::Call(Box::new(Call { receiver, name, arguments: self.arguments()? })))
    }

    pub fn arguments(&mut self) -> Option<Vec<Term>> {
        self.mark(TokenRole::Suffix);
        self.advance();
        self.nested(|parser| parser.list(Token::CloseParenthesis, Self::argument))
    }

    fn argument(&mut self) -> Option<Term> {
        let is_labelled = (self.token(), self.ahead(1).token) == (Token::Word, Token::Colon);
        if is_labelled { self.labelled() } else { self.term() }
    }

    fn labelled(&mut self) -> Option<Term> {
        let label = Box::new(self.name("a field's name")?);
        self.expect(Token::Colon, "`:` and a value", "write each field as `name: value`")?;
        let start = label.span;
        let form = Form::Labelled(label, Box::new(self.term()?));
        Some(self.leaf(form, start))
    }

    /// Whether the name here begins a record, and is not just the last word before a block.
    fn starts_record(&self) -> bool {
        let word = |distance: isize| self.spelling_at(distance);
        let is_value = match (word(-1), word(3)) {
            ("(" | "[" | "," | ":", ")" | "]" | "," | "}" | ";") => true,
            ("=", ";") => !matches!(word(-3), "controller" | "state"),
            _ => false,
        };
        word(1) == "{" && if word(2) == "}" { is_value } else { matches!(word(3), ":" | ",") }
    }

    fn record(&mut self) -> Option<Term> {
        let name = Box::new(self.name("a struct")?);
        let start = name.span;
        self.advance();
        let fields = self.nested(|parser| parser.list(Token::CloseBrace, Self::labelled))?;
        self.node(Form::Record(name, fields), start)
    }

    fn primary(&mut self) -> Option<Term> {
        match self.token() {
            _ if self.starts_braced() => self.braced_term(),
            Token::OpenParenthesis => self.tuple(),
            Token::OpenBracket => self.nested(Self::array),
            Token::Word if self.ahead(1).token == Token::OpenParenthesis => self.plain_call(),
            Token::Word if self.starts_record() => self.record(),
            _ => self.atom(),
        }
    }

    fn plain_call(&mut self) -> Option<Term> {
        let start = self.span();
        let name = self.name("a function")?;
        let form = self.call(None, name)?;
        self.node(form, start)
    }

    fn tuple(&mut self) -> Option<Term> {
        let start = self.span();
        self.advance();
        let terms = self.nested(|parser| parser.list(Token::CloseParenthesis, Self::term))?;
        match <[Term; 1]>::try_from(terms) {
            Ok([only]) => Some(Term { span: start.to(self.previous()), ..only }),
            Err(terms) => self.node(Form::Tuple(terms), start),
        }
    }

    fn array(&mut self) -> Option<Term> {
        const HELP: &str = "an array is written `[a, b, c]` or `[value; length]`";
        let start = self.advance();
        let first = self.term()?;
        if self.eat(Token::Semicolon) {
            let form = Form::Repeat(Box::new(first), Box::new(self.term()?));
            self.expect(Token::CloseBracket, "`]`", HELP)?;
            return self.node(form, start);
        }
        if self.token() != Token::CloseBracket {
            self.expect(Token::Comma, "`,`, `;` or `]`", HELP)?;
        }
        let mut elements = self.list(Token::CloseBracket, Self::term)?;
        elements.insert(0, first);
        self.node(Form::Array(elements), start)
    }

    fn atom(&mut self) -> Option<Term> {
        let start = self.span();
        let form = match self.token() {
            Token::Text => {
                let text = self.string("a string")?.text;
                return Some(self.leaf(Form::Text(text), start));
            }
            Token::Word => Form::Name(self.spelling().to_owned()),
            Token::Number => self.number()?,
            Token::True => Form::Bool(true),
            Token::False => Form::Bool(false),
            Token::None => Form::None,
            Token::This => Form::This,
            Token::Operator(Operator::Add) => {
                return self.expected("a value", "to count up, write `+= 1`");
            }
            _ => return self.expected("a value", "write a number, a name or a call here"),
        };
        self.advance();
        Some(self.leaf(form, start))
    }

    pub fn number(&mut self) -> Option<Form> {
        let spelling = self.spelling().replace('_', "");
        let number = match spelling.split_once('.') {
            Some((whole, fraction)) => fixed(whole, fraction),
            None => integer(&spelling),
        };
        let (message, help) = match number {
            Ok(form) => return Some(form),
            Err(IntErrorKind::PosOverflow) => {
                ("this number does not fit in 32 bits", "the largest is 4294967295, or 0xFFFF_FFFF")
            }
            Err(_) => ("this is not a number", "write one as `42`, `0x2A`, `0b101010` or `0.25`"),
        };
        self.report.fail(self.span(), message, help)
    }
}

fn digits(text: &str, radix: u32) -> Result<i64, IntErrorKind> {
    u32::from_str_radix(text, radix).map(i64::from).map_err(|error| *error.kind())
}

fn integer(spelling: &str) -> Result<Form, IntErrorKind> {
    let (text, radix) = match spelling.split_at_checked(2) {
        Some(("0x" | "0X", text)) => (text, 16),
        Some(("0b" | "0B", text)) => (text, 2),
        _ => (spelling, 10),
    };
    Ok(Form::Integer { value: digits(text, radix)?, is_pattern: radix != 10 })
}

/// Rounds to the nearest 65536th exactly, however many digits there are. A half goes away from zero.
fn fixed(whole: &str, fraction: &str) -> Result<Form, IntErrorKind> {
    const ONE: u32 = 1 << 16;
    let halves = fraction
        .chars()
        .rev()
        .try_fold(0, |carry, digit| digit.to_digit(10).map(|digit| (digit * 2 * ONE + carry) / 10));
    let fraction = halves.ok_or(IntErrorKind::InvalidDigit)?.div_ceil(2);
    Ok(Form::Fixed(digits(whole, 10)? * i64::from(ONE) + i64::from(fraction)))
}
