//! Shares the states of a stage among threads, for the games that allow it.
//!
//! A [`Game`] need not be `Sync`. [`Workers::parallel`] asks for that, and records the functions
//! that rely on it, so that the rest of the solver has no such bound. Results always come back in
//! the order of the states, so the number of threads changes no answer.

use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Error;
use super::explore::Found;
use super::interval::Interval;
use super::program::Block;
use super::rules::Rules;
use super::table::{Stage, Table};
use crate::{Control, Game};

/// The states that one thread takes at a time.
pub(super) const CHUNK: usize = 256;

/// The chunks for each thread between two progress reports.
const CHUNKS_IN_BATCH: usize = 32;

/// What all threads read while they work on one stage.
pub(super) struct Shared<'a, G: Game> {
    pub(super) rules: &'a Rules<G>,
    pub(super) table: &'a Table<G::State>,
    pub(super) stage: &'a Stage<G::State>,
    pub(super) control: &'a Control,
    pub(super) pool: Option<&'a ThreadPool>,
}

type Task<G, T> = fn(&Shared<'_, G>, &[<G as Game>::State]) -> Result<T, Error>;

/// Runs a task on each chunk of a range of the stage's states.
type Spread<G, T> = fn(&Shared<'_, G>, Range<usize>, Task<G, T>) -> Result<Vec<T>, Error>;

pub(super) struct Workers<G: Game> {
    pub(super) pool: Option<Arc<ThreadPool>>,
    pub(super) discover: Spread<G, Found<G::State>>,
    pub(super) evaluate: Spread<G, Vec<Interval>>,
    pub(super) compile: Spread<G, Block>,
}

impl<G: Game> Workers<G> {
    pub(super) fn one() -> Self {
        Self {
            pool: None,
            discover: in_turn,
            evaluate: in_turn,
            compile: in_turn,
        }
    }

    /// Where no threads can be started, as in WebAssembly, the caller's thread does the work.
    pub(super) fn parallel(threads: usize) -> Self
    where
        G: Send + Sync,
        G::State: Send + Sync,
    {
        let builder = (threads != 1).then(|| ThreadPoolBuilder::new().num_threads(threads));
        Self {
            pool: builder
                .and_then(|builder| builder.build().ok())
                .map(Arc::new),
            discover: in_parallel,
            evaluate: in_parallel,
            compile: in_parallel,
        }
    }

    pub(super) fn threads(&self) -> usize {
        self.pool
            .as_ref()
            .map_or(1, |pool| pool.current_num_threads())
    }

    /// The next states to work on, when `done` of `len` are finished.
    pub(super) fn batch(&self, done: usize, len: usize) -> Range<usize> {
        done..len.min(done + self.threads() * CHUNKS_IN_BATCH * CHUNK)
    }
}

impl<G: Game> Clone for Workers<G> {
    fn clone(&self) -> Self {
        Self {
            pool: self.pool.clone(),
            ..*self
        }
    }
}

fn in_turn<G: Game, T>(
    shared: &Shared<'_, G>,
    range: Range<usize>,
    task: Task<G, T>,
) -> Result<Vec<T>, Error> {
    let chunks = shared.stage.states[range].chunks(CHUNK);
    chunks.map(|states| task(shared, states)).collect()
}

fn in_parallel<G, T: Send>(
    shared: &Shared<'_, G>,
    range: Range<usize>,
    task: Task<G, T>,
) -> Result<Vec<T>, Error>
where
    G: Game + Send + Sync,
    G::State: Send + Sync,
{
    let Some(pool) = shared.pool.filter(|_| range.len() > CHUNK) else {
        return in_turn(shared, range, task);
    };
    let chunks = shared.stage.states[range].par_chunks(CHUNK);
    // Collecting the results first makes the error the same as on one thread.
    let results: Vec<_> = pool.install(|| chunks.map(|states| task(shared, states)).collect());
    results.into_iter().collect()
}
