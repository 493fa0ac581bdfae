//! Expressions as text, for front ends.

use std::{fmt, iter::Peekable, str::FromStr, vec};

use camwheel_runtime::ValueType;
use camwheel_vm::SlotMask;
use logos::Logos;

use super::{BinaryOperator, Expression, UnaryOperator};
use crate::{
    error::{Error, Result},
    program::Scalar,
};

/// Keeps every walk of an expression shallow.
const MOST_TOKENS: usize = 256;

/// The operators, from the loosest to the tightest.
const LEVELS: [&[(&str, BinaryOperator)]; 9] = {
    use BinaryOperator::*;
    [
        &[("||", Either)],
        &[("&&", Both)],
        &[
            ("==", Equal),
            ("!=", NotEqual),
            ("<", Less),
            ("<=", LessOrEqual),
            (">", Greater),
            (">=", GreaterOrEqual),
        ],
        &[("|", Or)],
        &[("^", Xor)],
        &[("&", And)],
        &[("<<", ShiftLeft), (">>", ShiftRight)],
        &[("+", Add), ("-", Subtract)],
        &[("*", Multiply), ("/", Divide), ("%", Remainder)],
    ]
};
const COMPARISONS: usize = 2;

#[derive(Logos, Clone, Copy, PartialEq, Eq)]
#[logos(skip r"\s+")]
enum Token {
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    #[regex(r"[0-9][0-9A-Za-z_]*")]
    Integer,
    #[regex(r"[0-9][0-9_]*\.[0-9][0-9_]*")]
    Fraction,
    #[regex(r"\|\||&&|[=!<>]=|<<|>>|[-+*/%&|^!<>().\[\]]")]
    Mark,
}

impl FromStr for Expression {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let tokens = Token::lexer(text).spanned().map(|(token, span)| match token {
            Ok(token) => Ok((token, &text[span])),
            Err(()) if text[span.start..].starts_with('=') => {
                Err(Error::unable("compare with `==`"))
            }
            Err(()) => Err(Error::unable(format_args!("cannot read `{}`", &text[span.start..]))),
        });
        let tokens: Vec<_> = tokens.take(MOST_TOKENS + 1).collect::<Result<_>>()?;
        if tokens.len() > MOST_TOKENS {
            let limit =
                format_args!("an expression has at most {MOST_TOKENS} names, numbers and signs");
            return Err(Error::unable(limit));
        }
        let mut parser = Parser(tokens.into_iter().peekable());
        let expression = parser.binary(0)?;
        if parser.0.peek().is_some() { Err(parser.expected("an operator")) } else { Ok(expression) }
    }
}

struct Parser<'t>(Peekable<vec::IntoIter<(Token, &'t str)>>);

impl Parser<'_> {
    /// Operands joined by operators of this level or a tighter one.
    fn binary(&mut self, loosest: usize) -> Result<Expression> {
        let (mut left, mut has_compared) = (self.unary()?, false);
        while let Some((level, operator)) = self.operator(loosest) {
            if std::mem::replace(&mut has_compared, level == COMPARISONS) && level == COMPARISONS {
                return Err(Error::unable("comparisons do not chain; join them with `&&`"));
            }
            left = Expression::Binary(operator, left.into(), self.binary(level + 1)?.into());
        }
        Ok(left)
    }

    fn operator(&mut self, loosest: usize) -> Option<(usize, BinaryOperator)> {
        (loosest..LEVELS.len()).find_map(|level| {
            let &(_, operator) = LEVELS[level].iter().find(|(mark, _)| self.takes(mark))?;
            Some((level, operator))
        })
    }

    fn unary(&mut self) -> Result<Expression> {
        for (mark, operator) in [("-", UnaryOperator::Negate), ("!", UnaryOperator::Not)] {
            if self.takes(mark) {
                return Ok(Expression::Unary(operator, self.unary()?.into()));
            }
        }
        let mut chain = self.atom()?;
        loop {
            chain = if self.takes(".") {
                let name = self.0.next_if(|&(token, _)| token == Token::Name);
                let (_, name) = name.ok_or_else(|| self.expected("a name after `.`"))?;
                Expression::Field(chain.into(), name.to_owned())
            } else if self.takes("[") {
                Expression::Element(chain.into(), self.closed_by("]")?.into())
            } else {
                return Ok(chain);
            };
        }
    }

    fn atom(&mut self) -> Result<Expression> {
        if self.takes("(") {
            return self.closed_by(")");
        }
        let literal = |value_type, text: &str| {
            Scalar::parse(value_type, text)
                .map(|scalar| Expression::Literal(value_type, scalar.word))
        };
        match self.0.next_if(|&(token, _)| token != Token::Mark) {
            Some((Token::Name, text @ ("true" | "false"))) => literal(ValueType::Bool, text),
            Some((Token::Name, text @ "none")) => literal(ValueType::Ref, text),
            Some((Token::Name, name)) => Ok(Expression::Name(name.to_owned())),
            Some((Token::Fraction, text)) => literal(ValueType::Fixed, &text.replace('_', "")),
            Some((_, text)) => {
                literal(ValueType::I32, text).or_else(|_| literal(ValueType::U32, text))
            }
            None => return Err(self.expected("a value")),
        }
        .map_err(Error::unable)
    }

    fn closed_by(&mut self, mark: &str) -> Result<Expression> {
        let inner = self.binary(0)?;
        if self.takes(mark) { Ok(inner) } else { Err(self.expected(&format!("`{mark}`"))) }
    }

    fn takes(&mut self, mark: &str) -> bool {
        self.0.next_if(|&(_, text)| text == mark).is_some()
    }

    fn expected(&mut self, what: &str) -> Error {
        match self.0.peek() {
            Some((_, found)) => Error::unable(format_args!("expected {what}, found `{found}`")),
            None => Error::unable(format_args!("expected {what} at the end")),
        }
    }
}

impl fmt::Display for BinaryOperator {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let found = LEVELS.into_iter().flatten().find(|(_, operator)| operator == self);
        out.write_str(found.map_or("", |(mark, _)| mark))
    }
}

impl fmt::Display for Expression {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let part = |inner: &Self| match inner {
            Self::Unary(..) | Self::Binary(..) => format!("({inner})"),
            _ => inner.to_string(),
        };
        match self {
            &Self::Literal(value_type, word) => {
                let text = Scalar { value_type, word, slot_mask: SlotMask::WIDEST }.to_string();
                // Without its point, a whole `fixed` would be read back as an integer.
                let is_whole_fixed = value_type == ValueType::Fixed && !text.contains('.');
                write!(out, "{text}{}", if is_whole_fixed { ".0" } else { "" })
            }
            Self::Name(name) => out.write_str(name),
            Self::Field(owner, name) => write!(out, "{}.{name}", part(owner)),
            Self::Element(array, index) => write!(out, "{}[{index}]", part(array)),
            Self::Unary(UnaryOperator::Negate, inner) => write!(out, "-{}", part(inner)),
            Self::Unary(UnaryOperator::Not, inner) => write!(out, "!{}", part(inner)),
            Self::Binary(operator, left, right) => {
                write!(out, "{} {operator} {}", part(left), part(right))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Expression;

    #[test]
    fn a_literal_is_printed_with_its_type() {
        for text in ["x / 2.0", "x / 2", "x / 0.5", "0.0.gun", "4294967295", "none", "true"] {
            assert_eq!(text.parse::<Expression>().unwrap().to_string(), text);
        }
    }
}
