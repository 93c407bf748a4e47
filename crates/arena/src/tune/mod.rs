//! Tuning a player's parameters by playing games.

mod checkpoint;
mod run;

use std::fmt;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use oddsmith_base::Control;
use oddsmith_engine::{Player, Tile};

use crate::{Arena, ArenaError, Identity, Shard, Summary};

/// What tuning maximises.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The mean score.
    #[default]
    Score,
    /// The share of games that reach this tile. Games stop there, and the score breaks ties.
    Reach(Tile),
}

impl Goal {
    /// The win rate: the share of games that reach 2048.
    pub const WIN: Self = Self::Reach(Tile::WINNING);

    /// The figure of `summary` that this goal is about.
    pub fn measure(self, summary: &Summary) -> f64 {
        match self {
            Self::Score => summary.mean_score(),
            Self::Reach(tile) => summary.reached(tile),
        }
    }

    /// What the optimiser raises. Candidates that reach the tile equally often are ranked by their
    /// score, scaled to weigh less than one more success.
    fn fitness(self, summary: &Summary) -> f64 {
        const ABOVE_ANY_SCORE: f64 = 1e7;
        let less_than_a_game = summary.mean_score() / ABOVE_ANY_SCORE / summary.games() as f64;
        match self {
            Self::Score => self.measure(summary),
            Self::Reach(_) => self.measure(summary) + less_than_a_game,
        }
    }
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score => f.pad("score"),
            Self::Reach(tile) => tile.fmt(f),
        }
    }
}

/// An event in the run of a [`Tuner`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum TuneEvent {
    /// The checkpoint already had this many generations.
    Resumed(u32),
    /// A generation has ended, and is in the checkpoint.
    #[non_exhaustive]
    Generation {
        /// Which one, counted from 1.
        number: u32,
        /// The goal's figure, averaged over the candidates.
        average: f64,
        /// The scale of the next generation's spread.
        step: f64,
    },
}

/// The result of tuning, measured on games that tuning never saw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Tuned {
    /// The mean of the last generation, or the starting parameters if that mean did worse in the
    /// test. The best single candidate is not used, because it was mostly lucky.
    pub parameters: Vec<f64>,
    /// The test games with the starting parameters.
    pub before: Summary,
    /// The same games with `parameters`.
    pub after: Summary,
    /// The same games with the mean of the last generation, if it did worse and was discarded.
    pub rejected: Option<Summary>,
}

/// Tunes any `Fn(&[f64]) -> Player` with CMA-ES.
///
/// The candidates of a generation play the same games, and each generation has new ones. Their
/// indices lie beyond [`Arena::MAX_GAMES`], so no arena of any seed plays a game that tuning saw.
/// The number of threads does not change the result.
///
/// ```
/// use oddsmith_arena::{Arena, Tuner};
/// use oddsmith_engine::{Board, Direction, Player};
///
/// /// Plays the legal direction that it likes best.
/// struct Habit(Vec<f64>);
///
/// impl Player for Habit {
///     fn choose(&mut self, board: &Board) -> Option<Direction> {
///         board.legal_moves().max_by(|a, b| self.0[a.index()].total_cmp(&self.0[b.index()]))
///     }
/// }
///
/// let tuner = Tuner::new(Arena::new(200)?).with_generations(5).with_step(1.0);
/// let tuned = tuner.tune(&[0.3, 0.2, 0.1, 0.0], |liking| Habit(liking.to_vec()), |_| {})?;
/// assert!(tuned.after.mean_score() > 2.0 * tuned.before.mean_score());
/// # Ok::<(), oddsmith_arena::ArenaError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tuner {
    test: Arena,
    goal: Goal,
    generations: u32,
    population: u32,
    games: u32,
    step: f64,
    checkpoint: Option<(PathBuf, Identity)>,
}

impl Tuner {
    /// A tuner that measures the parameters on `test` before and after tuning, and takes its rules,
    /// seed, threads and control from it. The defaults are [`Goal::Score`], 30 generations of 24 candidates that play 16 games
    /// each, and a step of 0.3.
    pub fn new(mut test: Arena) -> Self {
        test.keep_replay = None;
        Self {
            test: test.with_shard(Shard::WHOLE),
            goal: Goal::Score,
            generations: 30,
            population: 24,
            games: 16,
            step: 0.3,
            checkpoint: None,
        }
    }

    /// Tunes for this goal.
    #[must_use]
    pub fn with_goal(self, goal: Goal) -> Self {
        Self { goal, ..self }
    }

    /// Runs this many generations, from 1 to 100,000.
    #[must_use]
    pub fn with_generations(self, generations: u32) -> Self {
        Self {
            generations,
            ..self
        }
    }

    /// Tries this many candidates in a generation, from 4 to 4,096.
    #[must_use]
    pub fn with_population(self, population: u32) -> Self {
        Self { population, ..self }
    }

    /// Lets each candidate play this many games, from 1 to 1,000,000.
    #[must_use]
    pub fn with_games(self, games: u32) -> Self {
        Self { games, ..self }
    }

    /// Spreads the first generation by this standard deviation, from 0.000001 to 1,000,000. It is
    /// the same for all parameters, so give them similar scales.
    #[must_use]
    pub fn with_step(self, step: f64) -> Self {
        Self { step, ..self }
    }

    /// Saves each generation to `path`, and resumes from it, also for more generations than before.
    ///
    /// A checkpoint of another player or other settings is refused. If it has the player's name but
    /// no fingerprint, its first generation is played again, and must come out the same.
    #[must_use]
    pub fn with_checkpoint(self, path: impl Into<PathBuf>, player: impl Into<Identity>) -> Self {
        let checkpoint = Some((path.into(), player.into()));
        Self { checkpoint, ..self }
    }

    /// Reports the number of `"games"` played to `control`. Cancelling stops tuning within one move,
    /// and a checkpoint keeps every complete generation.
    #[must_use]
    pub fn with_control(mut self, control: Control) -> Self {
        self.test.control = control;
        self
    }

    /// Whether `head`, the first bytes of a file, is the start of a tuning checkpoint.
    pub fn recognises_checkpoint(head: &[u8]) -> bool {
        crate::journal::begins_as(checkpoint::FORMAT, head)
    }

    /// Searches from `start`, which has 1 to 1,000 parameters. `new_player` must accept any finite
    /// values. `on_event` receives the result of each generation.
    ///
    /// # Errors
    ///
    /// If a setting is out of its range, the checkpoint cannot be used, a player breaks the rules, or
    /// tuning is cancelled. It needs threads, and so fails on WebAssembly.
    pub fn tune<P: Player>(
        &self,
        start: &[f64],
        new_player: impl Fn(&[f64]) -> P + Sync,
        on_event: impl FnMut(TuneEvent),
    ) -> Result<Tuned, ArenaError> {
        self.test.require_small_board("tuning")?;
        check("the number of parameters", start.len() as f64, 1.0..=1000.0)?;
        check(
            "the number of generations",
            self.generations.into(),
            1.0..=1e5,
        )?;
        check("the population", self.population.into(), 4.0..=4096.0)?;
        check(
            "the number of games a candidate",
            self.games.into(),
            1.0..=1e6,
        )?;
        check("the step", self.step, 1e-6..=1e6)?;
        for &value in start {
            check("a starting parameter", value, -1e12..=1e12)?;
        }
        run::tune(self, start, new_player, on_event)
    }

    /// The test, stopping where the goal is settled.
    fn arena(&self) -> Arena {
        match self.goal {
            Goal::Score => self.test.clone(),
            Goal::Reach(tile) => self.test.clone().with_stop_at(tile),
        }
    }
}

fn check(name: &'static str, value: f64, range: RangeInclusive<f64>) -> Result<(), ArenaError> {
    if range.contains(&value) {
        Ok(())
    } else {
        Err(ArenaError::Setting { name, value, range })
    }
}
