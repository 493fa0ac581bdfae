//! From text to a syntax tree, going on past mistakes.

mod annotations;
pub mod ast;
mod controllers;
mod data;
mod declarations;
mod parser;
mod statements;
mod terms;
mod token;

use crate::diagnostic::Report;

/// Parses the program's file number `file`.
pub fn parse(file: u32, text: &str, report: &mut Report) -> ast::File {
    parser::Parser::new(file, text, report).file()
}
