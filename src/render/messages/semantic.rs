//! Wording: problems with names, types and constants.

use super::Message;
use crate::diagnostic::SemanticProblem;
use crate::render::Lang;

pub(super) fn word(problem: &SemanticProblem, _lang: Lang) -> Message {
    match *problem {}
}
