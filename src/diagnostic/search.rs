//! Mistakes in a search.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SearchProblem {}

impl SearchProblem {
    pub fn code(&self) -> &'static str {
        match *self {}
    }
}
