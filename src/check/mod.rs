//! Names, types and constants: from the syntax tree to a typed tree whose variables are slots.

pub(crate) mod standard;
pub(crate) mod tree;
pub(crate) mod types;
pub(crate) mod walk;

use crate::diagnostic::Diagnostic;
use crate::syntax::ast;

/// A program, unless there is an error among the diagnostics.
pub(crate) struct Checked {
    pub program: Option<tree::Program>,
    pub diagnostics: Vec<Diagnostic>,
}

/// `strict` turns range and overflow checks on, as `fpc -Cr -Co` does.
pub(crate) fn check(_module: &ast::Module, _strict: bool) -> Checked {
    todo!()
}

/// Whether a name, in lower case, means something without a declaration, given the units in use.
pub(crate) fn is_predeclared(_key: &str, _uses: &[ast::Name]) -> bool {
    todo!()
}
