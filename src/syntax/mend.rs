//! Stub
use super::*;
use crate::diagnostic::*;
pub(crate) struct Mended {
    pub errors: Vec<Diagnostic>,
    pub tokens: Option<Vec<Token>>,
}
pub(crate) fn mend(tokens: Vec<Token>, _text: &str, grammar: Grammar) -> Mended {
    let span = parse(&tokens, grammar)
        .err()
        .and_then(|failure| tokens.get(failure.at).or(tokens.last()))
        .map(|token| token.span);
    Mended { errors: vec![Diagnostic::error(SyntaxProblem::Unexpected, span)], tokens: None }
}
