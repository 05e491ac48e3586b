//! Standard input, read so that Ctrl-C is noticed while waiting.

use std::io::{ErrorKind, Read, stdin};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, LazyLock, Once};
use std::time::Duration;

use signal_hook::consts::SIGINT;
use signal_hook::flag;

use crate::source::InputDecoder;

/// The shells' exit status for a command ended by Ctrl-C.
pub(super) const INTERRUPTED_STATUS: u8 = 130;

static INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on the first Ctrl-C only asks the run to stop. A second ends the process.
pub(super) fn catch_interrupts() {
    static CATCH: Once = Once::new();
    CATCH.call_once(|| {
        // Without the handler Ctrl-C still ends the process, only with no report.
        let _ = flag::register_conditional_shutdown(SIGINT, INTERRUPTED_STATUS.into(), INTERRUPTED.clone())
            .and_then(|_| flag::register(SIGINT, INTERRUPTED.clone()));
    });
}

pub(super) fn is_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

#[derive(Default)]
pub(super) struct StandardInput {
    decoder: InputDecoder,
    pub ended: bool,
}

impl StandardInput {
    /// More decoded input, or nothing at its end or after Ctrl-C.
    pub fn read(&mut self) -> Vec<u8> {
        while !self.ended {
            let piece = wait_for_piece();
            self.ended = piece.is_empty();
            let text = self.decoder.decode(&piece, self.ended);
            if !text.is_empty() {
                return text;
            }
        }
        Vec::new()
    }
}

/// A blocked read cannot be cancelled on every system, so another thread does any reading that may block.
fn wait_for_piece() -> Vec<u8> {
    #[cfg(unix)]
    if rustix::io::ioctl_fionread(stdin()).is_ok_and(|ready| ready > 0) {
        return read_piece();
    }
    let (sender, receiver) = mpsc::channel();
    if std::thread::Builder::new().spawn(move || sender.send(read_piece())).is_err() {
        return read_piece();
    }
    loop {
        match receiver.recv_timeout(Duration::from_millis(50)) {
            Err(RecvTimeoutError::Timeout) if !is_interrupted() => {}
            received => return received.unwrap_or_default(),
        }
    }
}

fn read_piece() -> Vec<u8> {
    let mut piece = vec![0; 1 << 18];
    let length = loop {
        match stdin().read(&mut piece) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            length => break length.unwrap_or(0),
        }
    };
    piece.truncate(length);
    piece
}
