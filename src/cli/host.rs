//! The world of a program that is run from the command line: the standard streams and the current folder.

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal, Write, stderr, stdin};

use super::folder::Folder;
use super::input::{self, StandardInput};
use super::{Console, Output, Stop};
use crate::diagnostic::{Problem, RuntimeProblem};
use crate::interp::{Ending, FileError, Host, Outcome, Progress};
use crate::render::{Misuse, command};
use crate::source::Sources;

pub(super) struct ConsoleHost<'a> {
    console: &'a Console,
    input: Input,
    output: Output<'a>,
    written: io::Result<()>,
    folder: Folder,
    repeatable: bool,
}

enum Input {
    Given(Vec<u8>),
    Standard(StandardInput),
}

impl<'a> ConsoleHost<'a> {
    /// A host whose runs repeat exactly. With no `given` input, it reads standard input.
    pub fn new(given: Option<Vec<u8>>, console: &'a Console) -> Result<Self, Misuse> {
        input::catch_interrupts();
        Ok(Self {
            console,
            input: given.map_or_else(|| Input::Standard(StandardInput::default()), Input::Given),
            output: Output::open(None, console)?,
            written: Ok(()),
            folder: Folder::new(".".into(), console.lang),
            repeatable: true,
        })
    }

    /// Lets `randomize` give other numbers on each run.
    pub fn with_fresh_seeds(self) -> Self {
        Self { repeatable: false, ..self }
    }

    /// Fails if the program's output could not be written.
    pub fn finish(self) -> Result<(), Stop> {
        self.output.finish(self.written)
    }
}

/// Reports the warnings of a run and its failure, if it failed. `halt(n)` is no failure.
pub(super) fn report_outcome(outcome: &Outcome, sources: &Sources, console: &Console) -> Result<(), Stop> {
    console.report(&outcome.warnings, sources);
    let Ending::Failed(failure) = &outcome.ending else { return Ok(()) };
    console.report([&**failure], sources);
    Err(match failure.problem {
        Problem::Runtime(RuntimeProblem::Interrupted { .. }) => Stop::Exit(input::INTERRUPTED_STATUS),
        _ => Stop::Faulty,
    })
}

impl Host for ConsoleHost<'_> {
    fn read(&mut self, wanted: &str) -> Vec<u8> {
        match &mut self.input {
            Input::Given(bytes) => std::mem::take(bytes),
            Input::Standard(input) if input.ended || !stdin().is_terminal() => input.read(),
            Input::Standard(input) => {
                self.console.prompt(&command::prompt(wanted, self.console.lang));
                let typed = input.read();
                // The terminal has echoed it.
                self.console.before_showing(&typed);
                typed
            }
        }
    }

    fn write(&mut self, bytes: &[u8]) -> bool {
        if self.written.is_ok() {
            self.written = self.output.write_all(bytes).and_then(|()| self.output.flush());
        }
        self.written.is_ok()
    }

    fn write_error(&mut self, bytes: &[u8]) {
        self.console.before_showing(bytes);
        // As for diagnostics, there is nowhere to report a failure.
        let _ = stderr().write_all(String::from_utf8_lossy(bytes).as_bytes());
    }

    fn is_terminal(&self) -> bool {
        self.output.is_terminal()
    }

    fn read_file(&mut self, name: &str) -> Result<Vec<u8>, FileError> {
        self.folder.read(name)
    }

    fn write_file(&mut self, name: &str, bytes: &[u8], append: bool) -> Result<(), FileError> {
        self.folder.write(name, bytes, append)
    }

    fn keep_going(&mut self, progress: Progress) -> bool {
        self.console.status(|| command::still_running(progress, self.console.lang));
        !input::is_interrupted()
    }

    fn seed(&mut self) -> u32 {
        if self.repeatable { 1 } else { RandomState::new().hash_one(()) as u32 }
    }
}
