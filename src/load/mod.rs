//! From what the user gave to a checked program: finds listings, tries repairs, joins fragments to contexts.

use crate::check::tree::Program;
use crate::diagnostic::Diagnostic;
use crate::source::Sources;

/// A file as it arrived.
#[derive(Clone, Debug)]
pub(crate) struct Document {
    pub name: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LoadOptions {
    pub context: Option<ContextChoice>,
    /// Which listing of a page, from 1.
    pub block: Option<usize>,
    pub encoding: Option<&'static encoding_rs::Encoding>,
    /// Repairs and overflows are errors.
    pub strict: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum ContextChoice {
    /// One of `programs/contexts/`, by its name without the extension.
    BuiltIn(String),
    Own(Document),
}

/// A program, unless there is an error among the diagnostics.
#[derive(Debug)]
pub(crate) struct Loaded {
    pub sources: Sources,
    pub program: Option<Program>,
    pub diagnostics: Vec<Diagnostic>,
}

pub(crate) fn load(document: &Document, options: &LoadOptions) -> Loaded {
    use crate::syntax::{Grammar, lex, parse};
    let mut sources = Sources::default();
    let file = sources.add(&document.name, crate::source::decode(&document.bytes, options.encoding));
    let lexed = lex(&sources.file(file).text, file);
    let mut diagnostics = lexed.errors;
    let program = stacker::grow(64 << 20, || match parse(&lexed.tokens, Grammar::Program) {
        Ok(listing) => {
            let checked = crate::check::check(&listing.into_module(lexed.directives)?, options.strict);
            diagnostics.extend(checked.diagnostics);
            checked.program
        }
        Err(failure) => {
            let span = lexed.tokens.get(failure.at).map(|token| token.span);
            diagnostics.push(Diagnostic::error(crate::diagnostic::SyntaxProblem::Unexpected, span));
            None
        }
    });
    sources.set_lexemes(file, lexed.tokens.into_iter().map(Into::into).collect());
    Loaded { sources, program, diagnostics }
}
