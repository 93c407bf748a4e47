//! Running the work of requests, so that a slow one holds up no other.

use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use oddsmith::base::Control;
use tokio::sync::{Semaphore, oneshot};
use tokio::time::timeout;

use crate::error::{Error, Result};

/// A job that runs longer than this is slow, and gives its turn to the next.
const TURN: Duration = Duration::from_millis(50);

/// The slow jobs that may run beside those that have a turn.
const MAX_SLOW: usize = 64;

/// How long a job may take to stop once it is cancelled.
const GRACE: Duration = Duration::from_secs(2);

/// Quick jobs take turns on as many threads as there are cores, which keeps the memory small.
pub(super) struct Jobs {
    turns: Arc<Semaphore>,
    slow: Arc<Semaphore>,
}

impl Jobs {
    pub(super) fn new(threads: NonZeroUsize) -> Self {
        Self {
            turns: Arc::new(Semaphore::new(threads.get())),
            slow: Arc::new(Semaphore::new(MAX_SLOW)),
        }
    }

    /// Runs `work` on a thread. Its control is cancelled after `time`, or when the client leaves.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        time: Duration,
        work: impl FnOnce(Control) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let turn = self
            .turns
            .clone()
            .acquire_owned()
            .await
            .map_err(Error::failure)?;
        let (signal, slow) = (CancelOnDrop(Control::new()), self.slow.clone());
        let (control, (sender, mut answer)) = (signal.0.clone(), oneshot::channel());
        // The job keeps its place until it really ends, even if nobody waits for it any more.
        tokio::spawn(async move {
            let mut job = tokio::task::spawn_blocking(move || drop(sender.send(work(control))));
            if timeout(TURN, &mut job).await.is_err() {
                let place = slow.try_acquire_owned();
                if place.is_ok() {
                    drop(turn);
                }
                let _ = job.await;
            }
        });
        let outcome = match timeout(time, &mut answer).await {
            Ok(outcome) => outcome,
            Err(_) => {
                drop(signal);
                // A search still answers once it is stopped, and exact work fails.
                match timeout(GRACE, answer).await {
                    Ok(Ok(Err(_))) | Err(_) => {
                        return Err(Error::input(format!(
                            "this takes longer than the server's limit of {time:?}"
                        )));
                    }
                    Ok(outcome) => outcome,
                }
            }
        };
        outcome.map_err(|_| Error::failure("the job failed"))?
    }
}

struct CancelOnDrop(Control);

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.cancel();
    }
}
