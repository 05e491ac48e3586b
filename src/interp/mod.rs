//! The tree walker: memory, statements, expressions, standard routines, limits and hooks.

mod host;
mod options;

pub(crate) use host::{FileError, Host, MemoryHost, Progress};
pub(crate) use options::{Ending, FileUse, Outcome, RunOptions};

use crate::check::tree::Program;
use crate::source::Sources;

/// Runs a program to its end.
pub(crate) fn run(_program: &Program, _sources: &Sources, _options: RunOptions, _host: &mut dyn Host) -> Outcome {
    todo!()
}
