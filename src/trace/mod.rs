//! Turns what a program does into search events, and warns about the usual mistakes in searches.

mod event;

pub(crate) use event::*;

use crate::check::tree::Program;
use crate::diagnostic::Diagnostic;
use crate::interp::{Host, Outcome, RunOptions};
use crate::source::Sources;

#[derive(Clone, Debug)]
pub(crate) struct TraceOptions {
    pub run: RunOptions,
    /// A program with no search is traced at `Level::Calls` at least.
    pub level: Level,
    /// Whether events carry squares, labels, reasons and changes. Counting needs none of them.
    pub detail: Detail,
    /// Variables or elements, such as `x` or `route[top]`, for `Event::Watch`.
    pub watch: Vec<String>,
    pub snapshots: bool,
    /// They win over a `{$trace …}` comment, which wins over what is inferred.
    pub overrides: Overrides,
}

impl Default for TraceOptions {
    fn default() -> Self {
        Self {
            run: RunOptions {
                max_steps: Some(200_000_000),
                files: crate::interp::FileUse::Standard,
                ..RunOptions::default()
            },
            level: Level::Search,
            detail: Detail::Full,
            watch: Vec::new(),
            snapshots: false,
            overrides: Overrides::default(),
        }
    }
}

/// Each level has the events of those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Level {
    Search,
    Calls,
    Lines,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Detail {
    /// Depths and choices only.
    Counts,
    /// Squares and labels too.
    Squares,
    Full,
}

/// Roles named by the user, as the program writes them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Overrides {
    /// The recursive routine that searches.
    pub routine: Option<String>,
    /// The variable that is the top of an explicit stack.
    pub stack: Option<String>,
    pub choice: Option<String>,
    /// `x,y`, or `none` for a search without a board.
    pub position: Option<String>,
}

/// How a trace ended.
#[derive(Clone, Debug)]
pub(crate) struct Traced {
    pub outcome: Outcome,
    pub totals: Totals,
    /// The warnings about searches: those that need no run, and those that this run showed.
    pub warnings: Vec<Diagnostic>,
}

/// Runs a program twice: a silent probe that learns the roles, then the run whose events go to the sink.
/// The host gives input and progress; the program's output comes as events.
/// It fails, before any event, when an override or a watched name fits nothing in the program.
pub(crate) fn trace(
    _program: &Program,
    _sources: &Sources,
    _options: &TraceOptions,
    _host: &mut dyn Host,
    _sink: &mut dyn Sink,
) -> Result<Traced, Box<Diagnostic>> {
    todo!()
}

/// The warnings about searches that need no run.
pub(crate) fn static_warnings(_program: &Program, _sources: &Sources) -> Vec<Diagnostic> {
    Vec::new()
}
