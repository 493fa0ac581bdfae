//! Parses `data`.

use std::ops::Range;

use super::ast::{Annotation, Contents, Data, Form, Initialised, Name, Term};
use super::parser::Parser;
use super::token::{Token, TokenRole};

const USAGE: &str = "write `data Name;`, `data Name = \"file\";` or `data Name = [1, 2];`";

impl Parser<'_> {
    pub fn data(&mut self) -> Option<Data> {
        let name = self.name("the data's name")?;
        let contents = if self.eat(Token::Assign) { self.contents()? } else { Contents::Supplied };
        let address = if self.eat_word("at") { self.term()? } else { Term::number(0, name.span) };
        let is_big_endian = self.eat_word("big_endian");
        if !is_big_endian {
            self.eat_word("little_endian");
        }
        if self.token() == Token::Word && !self.ahead(0).starts_line {
            let help = "`at ADDRESS` comes first, and then `big_endian` or `little_endian`";
            return self.expected("`;`", help);
        }
        let start = Initialised {
            name: Name::new(format!("{}.start", name.text), name.span),
            annotation: Some(Annotation::named("u32", address.span)),
            value: address,
        };
        Some(Data { name, contents, start, is_big_endian })
    }

    fn contents(&mut self) -> Option<Contents> {
        if self.eat(Token::OpenBracket) {
            return self.list(Token::CloseBracket, Self::term).map(Contents::Listed);
        }
        if self.token() != Token::Text {
            return self.expected("a path or a list of bytes", USAGE);
        }
        let path = self.string("a path")?;
        let has_range = self.token() == Token::OpenBracket;
        let range =
            if has_range { Some(self.literal_range("\"file\"[0x100..0x200]")?) } else { None };
        Some(Contents::File { path, range, bytes: None })
    }

    /// `[first..end]`, of two literals that rise.
    pub fn literal_range(&mut self, example: &str) -> Option<Range<u32>> {
        let (open, help) = (self.span(), format!("write it as in `{example}`"));
        self.mark(TokenRole::Suffix);
        self.expect(Token::OpenBracket, "`[`", &help)?;
        let first = self.literal(&help)?;
        self.expect(Token::Until, "`..`", &help)?;
        let end = self.literal(&help)?;
        self.expect(Token::CloseBracket, "`]`", &help)?;
        if first >= end {
            let span = open.to(self.previous());
            return self.report.fail(
                span,
                "this range is empty",
                "it ends before its second number",
            );
        }
        Some(first..end)
    }

    /// A whole number that is written out.
    pub fn literal(&mut self, help: &str) -> Option<u32> {
        if self.token() == Token::Number
            && let Form::Integer { value, .. } = self.number()?
        {
            self.advance();
            return u32::try_from(value).ok();
        }
        self.expected("a whole number", help)
    }
}
