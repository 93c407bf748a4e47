//! Spreads jobs of very unequal length, such as games, over a rayon pool.

use std::io;
use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::ArenaError;

pub(crate) fn pool(threads: usize) -> Result<ThreadPool, ArenaError> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| ArenaError::Thread(io::Error::other(error)))
}

/// Runs `work` on every job, and hands the results to `collect` as they arrive.
///
/// Each thread makes one `state` and keeps it, so that need not be `Send`. The threads draw from a
/// queue because a parallel iterator would let one that waits inside a player steal a second game,
/// and charge its time to the first. The first error stops all threads after their present jobs.
pub(crate) fn for_each<J, S, T>(
    jobs: impl Iterator<Item = J> + Send,
    threads: NonZeroUsize,
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, J) -> Result<T, ArenaError> + Sync,
    collect: impl FnMut(T) -> Result<(), ArenaError> + Send,
) -> Result<(), ArenaError> {
    let threads = threads.get().min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let (queue, collect) = (Mutex::new(Some(jobs)), Mutex::new(collect));
    let next_job = || lock(&queue).as_mut()?.next();
    let worker = || {
        let _close = CloseOnDrop(&queue);
        let mut own = None;
        while let Some(job) = next_job() {
            let result = work(own.get_or_insert_with(&state), job)?;
            lock(&collect)(result)?;
        }
        Ok(())
    };
    match threads {
        // The caller's thread will do, and on WebAssembly there is no other.
        0 | 1 => worker(),
        _ => pool(threads)?.broadcast(|_| worker()).into_iter().collect(),
    }
}

/// Empties the queue however a thread ends: out of jobs, by an error or by a panic.
struct CloseOnDrop<'a, I>(&'a Mutex<Option<I>>);

impl<I> Drop for CloseOnDrop<'_, I> {
    fn drop(&mut self) {
        *lock(self.0) = None;
    }
}

/// Rayon passes a panic on to the caller, so poison needs no report of its own.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
