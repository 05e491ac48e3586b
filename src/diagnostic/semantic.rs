//! Problems with names, types and constants.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SemanticProblem {}

impl SemanticProblem {
    pub fn code(&self) -> &'static str {
        match *self {}
    }
}
