//! Bounds on how much work goes on at once, and a way to stop work that nobody waits for.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use crate::interp::{FileError, Host, MemoryHost, Progress};
use crate::render::playground::Refusal;

/// Enough that neither loading nor an ordinary run has to map a stack of its own.
pub(super) const STACK_SIZE: usize = 128 << 20;

/// So many jobs at once, and so many more waiting, in order of arrival.
pub(super) struct Workers {
    places: Arc<Semaphore>,
    queue: Semaphore,
}

/// The right to do one job.
pub(super) struct Turn(OwnedSemaphorePermit);

impl Workers {
    pub fn new(at_once: usize, waiting: usize) -> Self {
        Self { places: Arc::new(Semaphore::new(at_once)), queue: Semaphore::new(waiting) }
    }

    pub async fn turn(&self) -> Result<Turn, Refusal> {
        let _waiting = self.queue.try_acquire().map_err(|_| Refusal::Busy)?;
        self.places.clone().acquire_owned().await.map(Turn).map_err(|_| Refusal::Broken)
    }
}

impl Turn {
    /// Does a job off the server's own thread. The turn lasts until the job ends, even if its client has gone.
    pub async fn work<T: Send + 'static>(
        self,
        job: impl FnOnce(Client) -> Result<T, Refusal> + Send + 'static,
    ) -> Result<T, Refusal> {
        let presence = Presence(Arc::default());
        let client = Client { gone: presence.0.clone() };
        let job = tokio::task::spawn_blocking(move || {
            let _place = self.0;
            job(client)
        });
        job.await.unwrap_or(Err(Refusal::Broken))
    }
}

/// Dropped with the request, as when the user presses Stop or closes the tab.
struct Presence(Arc<AtomicBool>);

impl Drop for Presence {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

/// Whoever waits for a job.
pub(super) struct Client {
    gone: Arc<AtomicBool>,
}

/// A world in memory, whose run ends when its client has gone.
pub(super) struct ServedHost {
    pub memory: MemoryHost,
    client: Client,
}

impl ServedHost {
    pub fn new(input: &str, client: Client) -> Self {
        Self { memory: MemoryHost::new(input), client }
    }
}

impl Host for ServedHost {
    fn read(&mut self, wanted: &str) -> Vec<u8> {
        self.memory.read(wanted)
    }

    fn write(&mut self, bytes: &[u8]) -> bool {
        self.memory.write(bytes)
    }

    fn read_file(&mut self, name: &str) -> Result<Vec<u8>, FileError> {
        self.memory.read_file(name)
    }

    fn write_file(&mut self, name: &str, bytes: &[u8], append: bool) -> Result<(), FileError> {
        self.memory.write_file(name, bytes, append)
    }

    fn keep_going(&mut self, _progress: Progress) -> bool {
        !self.client.gone.load(Ordering::Relaxed)
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::task::{Context, Poll, Waker};

    use super::*;

    #[test]
    fn jobs_wait_their_turn_and_a_full_queue_refuses() {
        let workers = Workers::new(1, 1);
        let mut context = Context::from_waker(Waker::noop());
        let first = pin!(workers.turn()).poll(&mut context);
        assert!(matches!(first, Poll::Ready(Ok(_))));
        let mut second = pin!(workers.turn());
        assert!(second.as_mut().poll(&mut context).is_pending());
        assert!(matches!(pin!(workers.turn()).poll(&mut context), Poll::Ready(Err(Refusal::Busy))));
        drop(first);
        assert!(matches!(second.poll(&mut context), Poll::Ready(Ok(_))));
    }
}
