//! Problems that the lexer and the parser find.

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SyntaxProblem {}

impl SyntaxProblem {
    pub fn code(&self) -> &'static str {
        match *self {}
    }
}
