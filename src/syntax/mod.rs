//! Text to syntax tree and back: the lexer, the parser and the pretty-printer.

pub(crate) mod ast;
mod directives;
mod kind;
mod lexer;
mod literals;
mod nesting;
mod parser;
mod token;

pub(crate) use kind::{Kind, Kinds, kinds};
pub(crate) use lexer::{Lexed, is_line_break, lex, lex_with};
pub(crate) use nesting::NESTING_LIMIT;
pub(crate) use parser::{Failure, Grammar, parse, parse_indexed};
pub(crate) use token::Token;
