//! Problems that the lexer and the parser find.

use super::Span;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum SyntaxProblem {
    UnclosedString,
    /// `nested` when it has a closing bracket, but an inner comment took it.
    UnclosedComment {
        nested: bool,
    },
    UnclosedCondition,
    StrayCondition,
    UnknownCondition,
    NumberTooLarge,
    Unexpected,
    UntypedTable,
    TooDeep {
        limit: usize,
    },
}

impl SyntaxProblem {
    pub fn code(&self) -> &'static str {
        "syntax"
    }
}
