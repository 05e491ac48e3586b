//! Wording: problems that show while a program runs.

use super::Message;
use crate::diagnostic::RuntimeProblem;
use crate::render::Lang;

pub(super) fn word(problem: &RuntimeProblem, _lang: Lang) -> Message {
    Message::new(format!("{problem:?}"))
}
