//! Parses types.

use super::ast::{Annotation, Element};
use super::parser::Parser;
use super::token::{Token, TokenRole};

impl Parser<'_> {
    pub fn annotation(&mut self) -> Option<Annotation> {
        const ARRAY: &str = "an array type is written `[u8; 4]`";
        let start = self.span();
        if matches!(self.token(), Token::Word | Token::Fn) {
            let element = self.element()?;
            return Some(Annotation {
                element,
                lengths: Vec::new(),
                span: start.to(self.previous()),
            });
        }
        self.expect(Token::OpenBracket, "a type", "name one, such as `i32`, `fixed` or `ref`")?;
        self.nested(|parser| {
            let mut annotation = parser.annotation()?;
            parser.expect(Token::Semicolon, "`;`", ARRAY)?;
            annotation.lengths.push(parser.term()?);
            parser.expect(Token::CloseBracket, "`]`", ARRAY)?;
            Some(Annotation { span: start.to(parser.previous()), ..annotation })
        })
    }

    fn element(&mut self) -> Option<Element> {
        if self.eat(Token::Fn) {
            return self.nested(Self::function_type);
        }
        let name = self.name("a type")?;
        // What else may follow a `ref`: a word of the heading, or after a missing comma the next field.
        let names_owner = name.text == "ref"
            && self.token() == Token::Word
            && !self.ahead(0).starts_line
            && self.ahead(1).token != Token::Colon
            && !matches!(self.spelling(), "max" | "within");
        if !names_owner {
            return Some(Element::Named(name));
        }
        let owner = self.name("a controller")?;
        self.referred.push(owner.text.clone());
        Some(Element::Ref(owner))
    }

    fn function_type(&mut self) -> Option<Element> {
        self.mark(TokenRole::Suffix);
        self.expect(
            Token::OpenParenthesis,
            "`(`",
            "a function's type is written `fn(u8) -> bool`",
        )?;
        let parameters = self.list(Token::CloseParenthesis, Self::annotation)?;
        let result = if self.eat(Token::Arrow) { Some(Box::new(self.annotation()?)) } else { None };
        Some(Element::Function(parameters, result))
    }
}
