//! A host that keeps the input which the probe read, and gives it again to the second run.

use std::collections::VecDeque;

use crate::interp::{FileError, Host, Progress};

pub(super) struct Replay<'h> {
    host: &'h mut dyn Host,
    recorded: VecDeque<Vec<u8>>,
    is_recording: bool,
    is_interrupted: bool,
}

impl<'h> Replay<'h> {
    pub fn recording(host: &'h mut dyn Host) -> Self {
        Self { host, recorded: VecDeque::new(), is_recording: true, is_interrupted: false }
    }

    pub fn rewind(&mut self) {
        self.is_recording = false;
    }
}

impl Host for Replay<'_> {
    fn read(&mut self, wanted: &str) -> Vec<u8> {
        if !self.is_recording {
            return self.recorded.pop_front().unwrap_or_else(|| self.host.read(wanted));
        }
        let bytes = self.host.read(wanted);
        self.recorded.push_back(bytes.clone());
        bytes
    }

    /// The observer gets the output.
    fn write(&mut self, _bytes: &[u8]) -> bool {
        true
    }

    fn read_file(&mut self, name: &str) -> Result<Vec<u8>, FileError> {
        self.host.read_file(name)
    }

    fn write_file(&mut self, name: &str, bytes: &[u8], append: bool) -> Result<(), FileError> {
        if self.is_recording { Ok(()) } else { self.host.write_file(name, bytes, append) }
    }

    fn keep_going(&mut self, progress: Progress) -> bool {
        self.is_interrupted = self.is_interrupted || !self.host.keep_going(progress);
        !self.is_interrupted
    }
}
