//! Jobs of very unequal length, spread over threads.

use std::num::NonZeroUsize;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

use crate::ArenaError;

pub(crate) fn all_cores() -> NonZeroUsize {
    thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
}

/// Runs `work` on every job, and hands the results to `collect` as they arrive.
///
/// Each thread makes one `state` and keeps it, so that need not be `Send`. Threads of our own,
/// unlike a work-stealing pool's, never take up a second game while a player's clock is running.
/// The first error stops all threads after their present jobs.
pub(crate) fn for_each<J, S, T, E>(
    jobs: impl Iterator<Item = J> + Send,
    threads: NonZeroUsize,
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, J) -> Result<T, E> + Sync,
    collect: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E>
where
    E: From<ArenaError> + Send,
{
    let threads = threads.get().min(jobs.size_hint().1.unwrap_or(usize::MAX));
    let queue = Mutex::new(Some(jobs));
    let collect = Mutex::new(collect);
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
    thread::scope(|scope| {
        let _close = CloseOnDrop(&queue);
        let others = (1..threads)
            .map(|_| thread::Builder::new().spawn_scoped(scope, worker))
            .collect::<Result<Vec<_>, _>>()
            .map_err(ArenaError::Thread)?;
        let own = worker();
        others.into_iter().fold(own, |so_far, other| {
            so_far.and(
                other
                    .join()
                    .unwrap_or_else(|cause| panic::resume_unwind(cause)),
            )
        })
    })
}

/// Empties the queue however a thread ends: out of jobs, by an error or by a panic.
struct CloseOnDrop<'a, I>(&'a Mutex<Option<I>>);

impl<I> Drop for CloseOnDrop<'_, I> {
    fn drop(&mut self) {
        *lock(self.0) = None;
    }
}

/// A panic reaches the caller through `join`, so poison needs no report of its own.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
