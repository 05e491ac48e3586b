//! Text to syntax tree and back: the lexer, the parser and the pretty-printer.

pub(crate) mod ast;
