//! What a run is allowed, and how it ended.

use crate::diagnostic::Diagnostic;

#[derive(Clone, Copy, Debug)]
pub(crate) struct RunOptions {
    /// A step is a pass of a loop, a call, a `goto`, or a stretch of bulk work such as `fillchar`.
    pub max_steps: Option<u64>,
    pub max_depth: usize,
    /// In bytes. It bounds the interpreter's own stack too, which never gets more than 1 GiB.
    pub max_memory: u64,
    /// In bytes, files included.
    pub max_output: Option<u64>,
    pub files: FileUse,
}

/// What happens when a program opens a file by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FileUse {
    /// The host's files. If one that is read is missing, the program's input stands in for it,
    /// and what is written to files goes to the program's output too.
    HostOrStandard,
    /// The host's files, and a missing one is an error.
    HostOnly,
    /// The program's input and output stand in for every file, and the host's are left alone.
    Standard,
}

impl RunOptions {
    /// The limits for programs that are not the user's own: those graded or served.
    pub const CONFINED: Self = Self {
        max_steps: Some(20_000_000),
        max_depth: 300_000,
        max_memory: 256 << 20,
        max_output: Some(1 << 20),
        files: FileUse::Standard,
    };
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            max_steps: None,
            max_memory: 2 << 30,
            max_output: None,
            files: FileUse::HostOrStandard,
            ..Self::CONFINED
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Outcome {
    pub ending: Ending,
    pub steps: u64,
    /// Warnings and notes, such as overflows, in the order they arose.
    pub warnings: Vec<Diagnostic>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Ending {
    Finished,
    /// By `halt`, with its exit code.
    Halted(i32),
    /// By a run-time error, a limit or Ctrl-C.
    Failed(Box<Diagnostic>),
    /// Whoever was reading the output or the events had had enough.
    Abandoned,
}
