//! Wording: problems with the text as it arrived: encodings, repairs, listings and contexts.

use super::Message;
use crate::diagnostic::TextProblem;
use crate::render::Lang;

pub(super) fn word(problem: &TextProblem, _lang: Lang) -> Message {
    Message::new(format!("{problem:?}"))
}
