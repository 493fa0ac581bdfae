//! From text to a syntax tree, going on past mistakes.

mod annotations;
pub mod ast;
mod controllers;
mod data;
mod declarations;
mod parser;
pub mod script;
mod statements;
mod terms;
pub mod token;

pub use token::{Lexeme, Token, TokenRole, comments};

use crate::diagnostic::Report;
pub use controllers::PARTS as CONTROLLER_KEYWORDS;
pub use declarations::KEYWORDS as DECLARATION_KEYWORDS;
pub use statements::KEYWORDS as STATEMENT_KEYWORDS;

/// Parses the program's file number `file`.
pub fn parse(file: u32, text: &str, report: &mut Report) -> ast::File {
    parser::Parser::new(file, text, report).file()
}

/// Parses a file for its tokens alone, each with the part that it plays.
pub fn parsed_lexemes(text: &str, report: &mut Report) -> Vec<Lexeme> {
    let mut parser = parser::Parser::new(0, text, report);
    parser.file();
    parser.lexemes
}

/// Parses statements that the compiler itself has written.
pub fn parse_template(text: &str) -> ast::Block {
    let (text, mut report) = (format!("{{ {text} }}"), Report::default());
    let block = parser::Parser::new(0, &text, &mut report).block();
    block.filter(|_| report.error_count() == 0).expect("a template parses")
}
