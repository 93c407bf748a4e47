//! Game review: comparing each move of a recorded game with the best one.

mod adviser;
mod judge;
mod spawns;
mod verdict;

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use oddsmith_base::{Cancelled, Classify, Control, ErrorKind, Progress};
use oddsmith_engine::{FourChance, GameId, Replay, Rules};
use oddsmith_search::{Search, SearchError};
use oddsmith_solve::{Goal, Table, TableError};
use rayon::ThreadPoolBuilder;

pub use self::adviser::Adviser;
use self::judge::Numbered;
pub use self::verdict::{Basis, Review, Verdict};

/// Compares every move of a [`Replay`] with the best one.
///
/// A table judges the boards that it covers, and a search judges all others.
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
#[derive(Clone, Debug)]
pub struct Reviewer<'a> {
    four: FourChance,
    allows_unlikely_spawns: bool,
    tables: Vec<&'a Table>,
    threads: NonZeroUsize,
    control: Control,
}

/// Why a review failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReviewError {
    /// The search cannot evaluate the game's boards.
    #[error(transparent)]
    Search(#[from] SearchError),
    /// A table is damaged.
    #[error(transparent)]
    Table(#[from] TableError),
    /// The game was clearly played with a different probability of a 4.
    #[error(
        "{fours} of the game's {spawns} new tiles are 4s, which contradicts a probability of {assumed}"
    )]
    #[non_exhaustive]
    Spawns {
        /// The number of new tiles that are 4s.
        fours: usize,
        /// The number of new tiles, one for each move.
        spawns: usize,
        /// The probability of a 4 that the reviewer was given.
        assumed: FourChance,
    },
    /// The review was cancelled through its [`Control`].
    #[error(transparent)]
    Cancelled(#[from] Cancelled),
}

impl Classify for ReviewError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Search(_) | Self::Table(_) | Self::Spawns { .. } => ErrorKind::BadInput,
            Self::Cancelled(_) => ErrorKind::Cancelled,
        }
    }
}

impl<'a> Reviewer<'a> {
    /// A reviewer for the standard probability of a 4, without tables, on all cores.
    pub fn new() -> Self {
        Self {
            four: FourChance::STANDARD,
            allows_unlikely_spawns: false,
            tables: Vec::new(),
            threads: std::thread::available_parallelism().unwrap_or(NonZeroUsize::MIN),
            control: Control::new(),
        }
    }

    /// Sets the probability of a 4, which a replay does not record. A game is refused if its new
    /// tiles are over 10,000 times more likely under some other probability.
    #[must_use]
    pub fn with_four(self, four: FourChance) -> Self {
        Self { four, ..self }
    }

    /// Accepts new tiles that are unlikely under the probability of a 4, such as those that an
    /// opponent chose. Impossible ones are still refused.
    #[must_use]
    pub fn allowing_unlikely_spawns(mut self) -> Self {
        self.allows_unlikely_spawns = true;
        self
    }

    /// Adds a table. The first table that covers a board judges it. Tables for other rules are
    /// ignored.
    #[must_use]
    pub fn with_table(mut self, table: &'a Table) -> Self {
        self.tables.push(table);
        self
    }

    /// Judges this many moves at a time, which does not change the verdicts.
    #[must_use]
    pub fn with_threads(self, threads: NonZeroUsize) -> Self {
        Self { threads, ..self }
    }

    /// Reports the number of `"moves"` judged to `control`, and checks it after each move.
    #[must_use]
    pub fn with_control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// Wraps `search`, so that its hints agree with this reviewer's tables of the best mean score.
    pub fn adviser<S>(&self, search: S) -> Adviser<'a, S> {
        let tables = self.tables.iter().copied().filter(|table| {
            let problem = table.problem();
            problem.goal() == Goal::Score
                && !problem.is_pruned()
                && problem.rules().four() == self.four
        });
        Adviser {
            tables: tables.collect(),
            search,
            fault: None,
        }
    }

    /// Reviews `replay`. Each thread calls `new_search` once.
    ///
    /// # Errors
    ///
    /// If the new tiles contradict the [probability of a 4](Self::with_four), the search does not
    /// support the board, a table is damaged, or the review is cancelled.
    pub fn review<S: Search>(
        &self,
        replay: &Replay,
        new_search: impl Fn() -> S + Sync,
    ) -> Result<Review, ReviewError> {
        spawns::check(replay, self.four, self.allows_unlikely_spawns)?;
        let rules = Rules::new(replay.board().size(), self.four);
        let steps: Vec<Numbered> = (1..).zip(replay.steps()).collect();

        // A search is costly to build, so each thread keeps one and draws moves from a counter.
        let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let work = || {
            let (mut search, mut verdicts) = (new_search(), Vec::new());
            while let Some(step) = steps.get(next.fetch_add(1, Relaxed)) {
                let verdict = self.judge(&mut search, rules, step);
                verdicts.push(verdict.inspect_err(|_| next.store(steps.len(), Relaxed))?);
                let done = done.fetch_add(1, Relaxed) as u64 + 1;
                (self.control).report(Progress::new("moves", done, steps.len() as u64))?;
            }
            Ok(verdicts)
        };
        // The pool is the review's own, so that a long review holds up no other work.
        let pool = ThreadPoolBuilder::new().num_threads(self.threads.get().min(steps.len().max(1)));
        let parts: Result<Vec<_>, ReviewError> = match pool.build() {
            Ok(pool) => pool.broadcast(|_| work()).into_iter().collect(),
            // Some platforms have no threads.
            Err(_) => work().map(|all| vec![all]),
        };
        let mut verdicts = parts?.concat();
        verdicts.sort_by_key(|verdict| verdict.number);
        Ok(Review { verdicts })
    }

    fn judge(
        &self,
        search: &mut impl Search,
        rules: Rules,
        step: &Numbered,
    ) -> Result<Verdict, ReviewError> {
        let tables = self.tables.iter();
        for table in tables.filter(|table| table.problem().rules() == rules) {
            if let Some(verdict) = judge::by_table(table, step)? {
                return Ok(verdict);
            }
        }
        search.start(rules, GameId::new(0, step.0 as u64));
        Ok(judge::by_search(search, step)?)
    }
}

impl Default for Reviewer<'_> {
    fn default() -> Self {
        Self::new()
    }
}
