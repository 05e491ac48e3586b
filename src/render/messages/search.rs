//! Wording: mistakes in a search.

use super::Message;
use crate::diagnostic::SearchProblem;
use crate::render::Lang;

pub(super) fn word(problem: &SearchProblem, _lang: Lang) -> Message {
    match *problem {}
}
