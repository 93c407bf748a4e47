//! Expectimax: the mean over spawns.

mod branches;
mod cache;
mod cutoff;
mod layers;
mod leaves;
mod lines;
mod links;
mod memory;
mod odds;

use oddsmith_engine::Bitboard;
use oddsmith_eval::Evaluator;

pub use self::cutoff::Cutoff;
use self::{
    cache::Cache,
    layers::{Solver, Step},
    lines::Horizon,
    odds::Odds,
};
use crate::{
    Limits, Threads,
    driver::{Driver, Method, Outcome, Pass, drive},
};

/// Values a move by the mean over all spawns, each weighed by its chance.
///
/// Without a [`Cutoff`] the values are exactly those of the whole tree, with or without the cache. With
/// one, a board that several lines reach is searched once, as far as any of them goes. The
/// number of threads never changes a value.
///
/// ```
/// use oddsmith_engine::Size;
/// use oddsmith_eval::ScoreHeuristic;
/// use oddsmith_search::{Cutoff, Depth, Expectimax, Limits, Search};
///
/// let limits = Limits::adaptive(Depth::by_distinct_tiles);
/// let mut search = Expectimax::new(ScoreHeuristic::untuned(Size::STANDARD), limits)
///     .with_cutoff(Cutoff::new(0.001)?);
/// let advice = search.advise(&"100021003233a985".parse()?)?;
/// assert_eq!(advice.depth().get(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Expectimax<E>(Driver<Averaging, E>);

impl<E: Evaluator> Expectimax<E> {
    /// Expectimax on `evaluator`, within `limits` and without a cutoff.
    pub fn new(evaluator: E, limits: impl Into<Limits>) -> Self {
        let method = Averaging {
            cutoff: Cutoff::NONE,
            steps: Vec::new(),
            cache: Some(Cache::default()),
            threads: Threads::default(),
        };
        Self(Driver::new(method, evaluator, limits.into()))
    }

    /// Stops expanding lines that are less likely than `cutoff`.
    #[must_use]
    pub fn with_cutoff(mut self, cutoff: Cutoff) -> Self {
        self.set_cutoff(cutoff);
        self
    }

    /// Sets the cutoff of the decisions to come.
    pub fn set_cutoff(&mut self, cutoff: Cutoff) {
        self.0.method.cutoff = cutoff;
    }

    /// Spreads each deep search over `threads`.
    #[must_use]
    pub fn with_threads(mut self, threads: Threads) -> Self {
        self.0.method.threads = threads;
        self
    }

    /// Turns the cache off, so that a board is searched again for each line that reaches it.
    #[must_use]
    pub fn without_cache(mut self) -> Self {
        self.0.method.cache = None;
        self
    }
}

drive!(Expectimax);

#[derive(Clone, Debug)]
struct Averaging {
    cutoff: Cutoff,
    steps: Vec<Step>,
    cache: Option<Cache>,
    threads: Threads,
}

impl Method for Averaging {
    fn search<E: Evaluator>(&mut self, pass: &Pass<'_, E>) -> Outcome {
        // The first move is made at the root, and the last one by the evaluator.
        let spawns = usize::from(pass.depth.0 - 2);
        let solver = Solver {
            evaluator: pass.evaluator,
            odds: Odds::new(pass.root.size, pass.four),
            horizon: Horizon::new(spawns, self.cutoff, pass.four, self.cache.is_some()),
            simd: pass.evaluator.contract().simd(),
            budget: pass.budget,
            pool: self.threads.pool(),
            can_deepen: false.into(),
        };
        let (mut afterstates, mut means) = ([Bitboard::EMPTY; 4], [0.0; 4]);
        let count = pass.root.moves().count();
        for (after, first) in afterstates.iter_mut().zip(pass.root.moves()) {
            *after = first.after;
        }
        let (steps, cache) = (&mut self.steps, self.cache.as_mut());
        solver.solve(&afterstates[..count], &mut means[..count], steps, cache);

        let mut means = means.into_iter();
        let values = pass
            .root
            .values(|first| first.reward + means.next().unwrap_or_default());
        Outcome {
            values,
            can_deepen: solver.can_deepen.into_inner(),
        }
    }
}
