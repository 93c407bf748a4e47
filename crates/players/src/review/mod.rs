//! Game review: where did the player go wrong?

mod adviser;
mod judge;
mod verdict;

use std::fmt;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use oddsmith_engine::{FourChance, GameId, Replay, Rules};
use oddsmith_search::{Cancel, Depth, Search, SearchError};
use oddsmith_solve::{Goal, Table, TableError};
use rayon::ThreadPoolBuilder;

pub use self::adviser::Adviser;
use self::judge::Numbered;
pub use self::verdict::{Basis, Review, Verdict};

/// The depth of the first, quick look at every move.
const GLANCE: Depth = Depth::clamped(2);

/// Compares every move of a [`Replay`] with the best one.
///
/// A table judges the boards that it covers, and a search the others. In a long game the search first
/// glances at every move, and then spends its [close looks](Self::with_close_looks) on the most
/// suspect ones.
///
/// ```
/// use oddsmith_engine::{Direction, Replay};
/// use oddsmith_players::Reviewer;
/// use oddsmith_search::Random;
/// use oddsmith_solve::{Goal, Problem, Solver};
/// # use oddsmith_engine::{FourChance, Rules};
///
/// let replay: Replay = "2x2-1_00000g001".parse()?;
/// let rules = Rules::new(replay.board().size(), FourChance::STANDARD);
/// let table = Solver::new().table(&Problem::game(rules, Goal::Score)?)?;
/// let review = Reviewer::new().with_table(&table).review(&replay, Random::new)?;
/// let verdict = review.verdicts()[0];
/// assert!(verdict.played == Direction::Down && verdict.basis.is_exact());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Reviewer<'a> {
    four: FourChance,
    tables: Vec<&'a Table>,
    close_looks: usize,
    threads: NonZeroUsize,
    cancel: Cancel,
    progress: &'a (dyn Fn() + Sync),
}

/// How far a review has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewProgress {
    /// The looks at a board so far. Each move gets one or two.
    pub looks: u64,
}

/// Why a review failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The search cannot value the game's boards.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// A table is damaged.
    #[error(transparent)]
    Table(#[from] TableError),
}

impl<'a> Reviewer<'a> {
    /// The standard chance of a 4, no tables, 5,000 close looks, and all cores.
    pub fn new() -> Self {
        Self {
            four: FourChance::STANDARD,
            tables: Vec::new(),
            close_looks: 5000,
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            cancel: Cancel::new(),
            progress: &|| {},
        }
    }

    /// Sets the chance of a 4 in the game, which a replay does not record.
    #[must_use]
    pub fn with_four(self, four: FourChance) -> Self {
        Self { four, ..self }
    }

    /// Adds a table. The first that covers a board judges it; one for other rules is never asked.
    #[must_use]
    pub fn with_table(mut self, table: &'a Table) -> Self {
        self.tables.push(table);
        self
    }

    /// Sets how many moves get the full search at most.
    #[must_use]
    pub fn with_close_looks(self, close_looks: usize) -> Self {
        Self {
            close_looks,
            ..self
        }
    }

    /// Judges this many moves at a time. The verdicts stay the same.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Once `cancel` is raised, the moves that are left get a glance only.
    #[must_use]
    pub fn with_cancel(self, cancel: Cancel) -> Self {
        Self { cancel, ..self }
    }

    /// Calls `progress` after each look at a board, from any thread.
    #[deprecated(note = "use `review_with_progress`, whose callback can also stop the review")]
    #[must_use]
    pub fn with_progress(self, progress: &'a (dyn Fn() + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// `search`, made to give hints that agree with this reviewer's tables of the best mean score.
    pub fn adviser<S>(&self, search: S) -> Adviser<'a, S> {
        let tables = self.tables.iter().copied().filter(|table| {
            let problem = table.problem();
            problem.goal() == Goal::Score
                && !problem.is_pruned()
                && problem.rules().four() == self.four
        });
        let tables = tables.collect();
        Adviser { tables, search }
    }

    /// Reviews `replay`. Each thread calls `new_search` for a search of its own.
    ///
    /// # Errors
    ///
    /// If the search does not support the board, or a table is damaged.
    pub fn review<S: Search>(
        &self,
        replay: &Replay,
        new_search: impl Fn() -> S + Sync,
    ) -> Result<Review, ReviewError> {
        self.review_with_progress(replay, new_search, |_| ControlFlow::Continue(()))
    }

    /// Like [`review`](Self::review), and calls `report` at each look at a board.
    /// [`ControlFlow::Break`] does what [the signal](Self::with_cancel) does.
    ///
    /// # Errors
    ///
    /// As for [`review`](Self::review).
    pub fn review_with_progress<S: Search>(
        &self,
        replay: &Replay,
        new_search: impl Fn() -> S + Sync,
        report: impl FnMut(ReviewProgress) -> ControlFlow<()> + Send,
    ) -> Result<Review, ReviewError> {
        let outer = self.cancel.clone();
        let cancel = Cancel::when(move || outer.is_cancelled());
        let reporter = Mutex::new((0, report));
        let count_look = || {
            (self.progress)();
            let (looks, report) = &mut *reporter.lock().unwrap_or_else(PoisonError::into_inner);
            *looks += 1;
            if report(ReviewProgress { looks: *looks }).is_break() {
                cancel.cancel();
            }
        };
        let rules = Rules::new(replay.board().size(), self.four);
        let steps: Vec<Numbered> = (1..).zip(replay.steps()).collect();
        let new_glancer = || {
            let mut search = new_search();
            search.set_limits(GLANCE.into());
            search
        };
        let by_search = |search: &mut S, basis, step: &Numbered| {
            search.start(rules, GameId::new(0, step.0 as u64));
            judge::by_search(search, basis, step)
        };

        let mut verdicts = self.map(&steps, new_glancer, |search, step| {
            count_look();
            for table in self
                .tables
                .iter()
                .filter(|table| table.problem().rules() == rules)
            {
                if let Some(verdict) = judge::by_table(table, step)? {
                    return Ok(verdict);
                }
            }
            Ok(by_search(search, Basis::Glance, step)?)
        })?;

        let suspects = Vec::from_iter(
            self.suspects(&verdicts)
                .into_iter()
                .map(|index| steps[index]),
        );
        let closer = self.map(&suspects, &new_search, |search, step| {
            count_look();
            let verdict = (!cancel.is_cancelled()).then(|| by_search(search, Basis::Search, step));
            // A search that was cut short is no close look.
            Ok(verdict.transpose()?.filter(|_| !cancel.is_cancelled()))
        })?;
        for verdict in closer.into_iter().flatten() {
            verdicts[verdict.number - 1] = verdict;
        }
        Ok(Review { verdicts })
    }

    /// The indices of the moves that deserve a close look, the most suspect first.
    fn suspects(&self, verdicts: &[Verdict]) -> Vec<usize> {
        let mut suspects = Vec::from_iter(
            (0..verdicts.len()).filter(|&index| verdicts[index].basis == Basis::Glance),
        );
        suspects.sort_by(|&a, &b| verdicts[b].cost().total_cmp(&verdicts[a].cost()));
        suspects.truncate(self.close_looks);
        suspects
    }

    /// Runs `judge` on each step, and returns the results in order. The pool is the review's own, so
    /// that a long review holds up no other work.
    fn map<S, T: Send>(
        &self,
        steps: &[Numbered],
        new_search: impl Fn() -> S + Sync,
        judge: impl Fn(&mut S, &Numbered) -> Result<T, ReviewError> + Sync,
    ) -> Result<Vec<T>, ReviewError> {
        // A search is costly to build, so each thread keeps one and draws the steps from a counter.
        let next = AtomicUsize::new(0);
        let work = || {
            let mut search = new_search();
            std::iter::repeat_with(|| next.fetch_add(1, Relaxed))
                .map_while(|index| Some((index, judge(&mut search, steps.get(index)?))))
                .collect::<Vec<_>>()
        };
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.get().min(steps.len().max(1)));
        let mut results = match pool.build() {
            Ok(pool) => pool.broadcast(|_| work()).into_iter().flatten().collect(),
            // Some platforms have no threads.
            Err(_) => work(),
        };
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }
}

impl Default for Reviewer<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Reviewer<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reviewer")
            .field("four", &self.four)
            .field("tables", &self.tables.len())
            .field("close_looks", &self.close_looks)
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}
