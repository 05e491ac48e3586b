//! What a run needs from the world outside. The interpreter itself does no I/O.

use std::collections::BTreeMap;

pub(crate) trait Host {
    /// More of the program's input, or nothing at its end. `wanted` names the variables being read.
    fn read(&mut self, wanted: &str) -> Vec<u8>;

    /// Takes the program's output. `false` means that nobody reads it any more, which ends the run quietly.
    fn write(&mut self, bytes: &[u8]) -> bool;

    /// Takes what the program writes to `stderr`.
    fn write_error(&mut self, _bytes: &[u8]) {}

    /// Whether a person is watching the output, so that it is passed on at once and `crt` may draw.
    fn is_terminal(&self) -> bool {
        false
    }

    fn read_file(&mut self, name: &str) -> Result<Vec<u8>, FileError>;

    /// Replaces a file, or adds to its end.
    fn write_file(&mut self, name: &str, bytes: &[u8], append: bool) -> Result<(), FileError>;

    /// Called every few milliseconds of work. `false` interrupts the run.
    fn keep_going(&mut self, _progress: Progress) -> bool {
        true
    }

    /// The seed that `randomize` sets. A fixed one makes runs repeat.
    fn seed(&mut self) -> u32 {
        1
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FileError {
    Missing,
    OutsideFolder,
    Failed(String),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub steps: u64,
    pub depth: usize,
}

/// A world in memory: given input, collected output, and files whose names ignore letter case.
#[derive(Clone, Debug, Default)]
pub(crate) struct MemoryHost {
    pub input: Vec<u8>,
    pub output: Vec<u8>,
    /// By name in lower case.
    pub files: BTreeMap<String, Vec<u8>>,
}

impl MemoryHost {
    pub fn new(input: impl Into<Vec<u8>>) -> Self {
        Self { input: input.into(), ..Self::default() }
    }
}

impl Host for MemoryHost {
    fn read(&mut self, _wanted: &str) -> Vec<u8> {
        std::mem::take(&mut self.input)
    }

    fn write(&mut self, bytes: &[u8]) -> bool {
        self.output.extend_from_slice(bytes);
        true
    }

    fn read_file(&mut self, name: &str) -> Result<Vec<u8>, FileError> {
        self.files.get(&name.to_lowercase()).cloned().ok_or(FileError::Missing)
    }

    fn write_file(&mut self, name: &str, bytes: &[u8], append: bool) -> Result<(), FileError> {
        let file = self.files.entry(name.to_lowercase()).or_default();
        if !append {
            file.clear();
        }
        file.extend_from_slice(bytes);
        Ok(())
    }
}
