//! Problems with the text as it arrived: encodings, repairs, listings and contexts.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum TextProblem {}

impl TextProblem {
    pub fn code(&self) -> &'static str {
        match *self {}
    }
}
