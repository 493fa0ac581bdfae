//! Parses the operands of a script's instruction.

use super::ast::{Layout, Length, List, Number, Operand, Storage};
use crate::help::suggest;
use crate::limits::MAX_OPERANDS;
use crate::script_format::Target;
use crate::syntax::ast::{Form, Name, Operator, StoredNumber, Term};
use crate::syntax::parser::Parser;
use crate::syntax::terms::starts_term;
use crate::syntax::token::Token;

const LIST: &str = "a list is written `[u8; count]` or `[u8; until 0 max 64]`";

impl Number {
    pub fn plain(storage: Storage) -> Self {
        Self {
            target: None,
            storage,
            multiplier: 1,
            divisor: 1,
            origin: None,
            is_from_own: false,
            cast: None,
        }
    }
}

impl Parser<'_> {
    pub fn operands(&mut self) -> Option<Vec<Operand>> {
        let open = self.span();
        self.expect(Token::OpenParenthesis, "`(`", "list the operands, as in `(opcode: u16)`")?;
        let operands = self.nested(|parser| parser.list(Token::CloseParenthesis, Self::operand))?;
        self.report.within(
            open,
            operands.len(),
            MAX_OPERANDS,
            "operands in a list",
            "make an array of some",
        )?;
        Some(operands)
    }

    fn operand(&mut self) -> Option<Operand> {
        let name = self.operand_name()?;
        let layout = if self.eat(Token::OpenBracket) {
            Layout::List(self.operand_list()?)
        } else {
            let number = self.stored_number()?;
            Layout::Single(number, if self.eat(Token::If) { Some(self.term()?) } else { None })
        };
        Some(Operand { span: self.repeatable(name.span)?, name, layout })
    }

    fn operand_name(&mut self) -> Option<Name> {
        let name = self.name("an operand's name")?;
        self.expect(Token::Colon, "`:` and a type", "write the name first, as in `speed: u8`")?;
        Some(name)
    }

    fn operand_list(&mut self) -> Option<List> {
        let start = self.span();
        let members = if self.eat(Token::OpenParenthesis) {
            self.list(Token::CloseParenthesis, |parser| {
                Some((parser.operand_name()?, parser.stored_number()?))
            })?
        } else {
            vec![(Name::new("", start), self.stored_number()?)]
        };
        if members.is_empty() || members.iter().any(|(_, number)| number.bytes() == 0) {
            let help = "give it a type such as `u16`, and take the bits apart in the body";
            return self.report.fail(
                start.to(self.previous()),
                "each part of a list's element must take whole bytes",
                help,
            );
        }
        self.expect(Token::Semicolon, "`;`", LIST)?;
        let length = if starts_term(self.ahead(1).token) && self.eat_word("until") {
            let end = self.term()?;
            if !self.eat_word("max") {
                return self.expected("`max` and the most elements", LIST);
            }
            Length::Until { end, most: self.term()? }
        } else {
            Length::Counted(self.term()?)
        };
        self.expect(Token::CloseBracket, "`]`", LIST)?;
        let at = if self.eat_word("at") { Some(self.term()?) } else { None };
        Some(List { members, length, at })
    }

    fn stored_number(&mut self) -> Option<Number> {
        let start = self.span();
        let sorts = [
            ("jump", Target::Jump),
            ("call", Target::Call),
            ("entry", Target::Entry),
            ("table", Target::Table),
        ];
        let sort = sorts
            .into_iter()
            .find(|(word, _)| self.ahead(1).token == Token::Word && self.eat_word(word));
        let mut number =
            Number { target: sort.map(|(_, sort)| sort), ..Number::plain(self.storage()?) };
        if self.eat(Token::Operator(Operator::Multiply)) {
            number.multiplier = self.scale()?;
        } else if self.eat(Token::Operator(Operator::Divide)) {
            number.divisor = self.scale()?;
        }
        if self.eat_word("from") {
            let mut origin = self.term()?;
            number.is_from_own = take_own(&mut origin);
            number.origin = Some(Box::new(origin));
        }
        if self.eat(Token::As) {
            number.cast = Some(self.name("a type")?);
        }
        let is_scaled = (number.multiplier, number.divisor) != (1, 1);
        let (message, help) = match number.target {
            None if number.origin.is_some() => (
                "only a target has a `from`",
                "put `jump`, `call`, `entry` or `table` before its type",
            ),
            Some(_) if number.cast.is_some() => ("a target is always a `u32`", "remove `as`"),
            _ if number.is_fixed() && (is_scaled || number.target.is_some()) => {
                ("a `fixed` is neither scaled nor a target", "read it as `i32`")
            }
            _ => return Some(number),
        };
        self.report.fail(start.to(self.previous()), message, help)
    }

    fn scale(&mut self) -> Option<u32> {
        const HELP: &str = "a scale is a number from 1 to 65536";
        match self.literal(HELP)? {
            scale @ 1..=0x1_0000 => Some(scale),
            _ => self.report.fail(self.previous(), "this scale is out of range", HELP),
        }
    }

    fn storage(&mut self) -> Option<Storage> {
        let is_signed = self.ahead(1).token == Token::Word && self.eat_word("signed");
        let name = self.name("a type, such as `u8`")?;
        if self.token() == Token::OpenBracket || is_signed {
            let bits = self.literal_range("opcode[0..4]")?;
            if bits.end > u32::BITS || bits.len() == u32::BITS as usize {
                let help = "take some of bits 0..32, or use the operand itself";
                return self.report.fail(
                    name.span.to(self.previous()),
                    "these bits are out of range",
                    help,
                );
            }
            return Some(Storage::Bits { of: name, bits, is_signed });
        }
        let Some(stored) = StoredNumber::named(&name.text) else {
            let otherwise = format!(
                "use one of {}; an enum follows it, as in `u8 as Sound`",
                StoredNumber::NAMES.join(", ")
            );
            let help = suggest(&name.text, StoredNumber::NAMES, &otherwise);
            return self.report.fail(
                name.span,
                format!("an operand is not stored as `{}`", name.text),
                help,
            );
        };
        Some(Storage::Bytes(name, stored))
    }
}

/// Replaces the `own` with which a sum begins by 0. False if there is none.
fn take_own(sum: &mut Term) -> bool {
    let found = match &mut sum.form {
        Form::Binary(Operator::Add | Operator::Subtract, left, _) => take_own(left),
        Form::Name(name) if name == "own" => {
            *sum = Term::number(0, sum.span);
            true
        }
        _ => false,
    };
    sum.typing = sum.form.typing();
    found
}
