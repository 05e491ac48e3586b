//! Wording: problems that the lexer and the parser find.

use super::Message;
use crate::diagnostic::SyntaxProblem;
use crate::render::Lang;

pub(super) fn word(problem: &SyntaxProblem, _lang: Lang) -> Message {
    Message::new(format!("{problem:?}"))
}
