//! The settings of a solve, and the two ways to run it.

use std::fmt;
use std::sync::Arc;

use oddsmith_markov::limits::{MAX_BOUND_DIGITS, MAX_GAME_TRANSITIONS};

use super::explore::within;
use super::rules::Rules;
use super::solution::Values;
use super::table::Table;
use super::workers::{Shared, Workers};
use super::{Bounds, Error, Solution};
use crate::{Chance, Control, Game, Turn};

const DEFAULT_MEMORY: u64 = 4_000_000_000;

/// The most sweeps over a component, if long arithmetic could take over and if it could not.
const SHORT_PATIENCE: usize = 2_000;
const LONG_PATIENCE: usize = 1_000_000;

/// Solves a whole game: the expected payoff of every state under best play, and what to play there.
///
/// The game may have cycles. [`exact`](Self::exact) suits some thousands of states, or more if the
/// fractions stay short. [`bounds`](Self::bounds) suits as many as fit in memory, and the hints
/// [`Game::is_stored`], [`Game::canonical`] and [`Game::stage`] make far more of them fit.
///
/// ```
/// use oddsmith_game::solve::{Solver, ratio};
/// use oddsmith_game::{Game, Turn};
///
/// /// Roll a die as often as you like. Each new roll costs 1, and the last one pays what it shows.
/// struct Rerolls;
///
/// impl Game for Rerolls {
///     /// The face, which is 0 while the die is in the air, and whether it is kept.
///     type State = (u8, bool);
///     /// The next state, since there is nothing else to say about an action here.
///     type Action = (u8, bool);
///
///     fn turn(&self, &state: &Self::State) -> Turn {
///         match state {
///             (0, _) => Turn::Chance,
///             (face, true) => Turn::Over(face.into()),
///             _ => Turn::Max,
///         }
///     }
///     fn actions(&self, &(face, _): &Self::State) -> impl IntoIterator<Item = Self::Action> {
///         [(face, true), (0, false)]
///     }
///     fn events(&self, _: &Self::State) -> impl IntoIterator<Item = (Self::Action, u32)> {
///         (1..=6).map(|face| ((face, false), 1))
///     }
///     fn play(&self, _: &Self::State, next: Self::Action) -> Self::State {
///         next
///     }
///     fn reward(&self, _: &Self::State, (face, _): Self::Action) -> i64 {
///         if face == 0 { -1 } else { 0 }
///     }
/// }
///
/// let solution = Solver::new(Rerolls).exact(&(0, false))?;
/// assert_eq!(solution.value(), ratio(4, 1));
/// assert_eq!(solution.action(&(2, false)), Some(&(0, false)));
/// assert!(Solver::new(Rerolls).bounds(&(0, false), 9)?.value().contains(&ratio(4, 1)));
/// # Ok::<(), oddsmith_game::solve::Error>(())
/// ```
#[doc(alias = "strategy_iteration", alias = "value_iteration")]
pub struct Solver<G: Game> {
    pub(super) rules: Rules<G>,
    pub(super) workers: Workers<G>,
    pub(super) control: Control,
    pub(super) max_states: usize,
    pub(super) max_memory: u64,
}

impl<G: Game> Solver<G> {
    /// A solver for `game`, in which events are random. It uses one thread and at most 4 GB.
    pub fn new(game: G) -> Self {
        const {
            assert!(
                G::SEATS == 2,
                "only games for one or two players can be solved"
            )
        };
        Self {
            rules: Rules::new(game),
            workers: Workers::one(),
            control: Control::new(),
            max_states: usize::MAX,
            max_memory: DEFAULT_MEMORY,
        }
    }

    /// Computes [`bounds`](Self::bounds) on all cores. The answers are the same as on one.
    ///
    /// This is not the default only because it needs rules that threads can share.
    #[must_use]
    pub fn parallel(self) -> Self
    where
        G: Send + Sync,
        G::State: Send + Sync,
    {
        self.with_threads(0)
    }

    /// Like [`parallel`](Self::parallel), with this many threads, or with one for each core if it is 0.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self
    where
        G: Send + Sync,
        G::State: Send + Sync,
    {
        let workers = Workers::parallel(threads);
        Self { workers, ..self }
    }

    /// Lets a player pick the events. A solution then names the event to pick, as it does an action.
    /// That may break a symmetry, so [`Game::canonical`] is not used.
    #[must_use]
    pub fn with_chance(mut self, chance: Chance) -> Self {
        self.rules.chance = chance;
        self
    }

    /// Makes `side`, which is [`Turn::Max`] or [`Turn::Min`], follow a fixed strategy.
    ///
    /// The solution then has the value of that strategy against the best reply. Fix both sides to
    /// value one strategy against another. The strategy is asked only where there are at least two
    /// actions. It may break a symmetry, so [`Game::canonical`] is not used.
    ///
    /// # Panics
    ///
    /// If `side` is not a player.
    #[must_use]
    #[doc(alias = "policy_evaluation", alias = "best_response")]
    pub fn with_strategy(
        mut self,
        side: Turn,
        strategy: impl Fn(&G::State) -> G::Action + Send + Sync + 'static,
    ) -> Self {
        assert!(
            matches!(side, Turn::Max | Turn::Min),
            "only Max and Min have strategies"
        );
        self.rules.strategies[usize::from(side == Turn::Min)] = Some(Arc::new(strategy));
        self
    }

    /// Names this version of the rules. A saved policy is [loaded](Self::load) only under the label
    /// with which it was solved.
    #[must_use]
    pub fn with_label(mut self, label: &str) -> Self {
        self.rules.label = label.into();
        self
    }

    /// Refuses a game that needs more than this many bytes, before solving any of it. The default
    /// is 4 GB. Memory that a state holds on the heap is not counted.
    #[must_use]
    pub fn with_max_memory(self, bytes: u64) -> Self {
        Self {
            max_memory: bytes,
            ..self
        }
    }

    /// Refuses a game with more stored states than this, even if they would fit in memory.
    #[must_use]
    pub fn with_max_states(self, states: usize) -> Self {
        Self {
            max_states: states,
            ..self
        }
    }

    /// Reports progress to `control`, and stops with [`Error::Cancelled`] once it is cancelled.
    #[must_use]
    pub fn with_control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// The exact values of `start` and of the states that follow it. This ignores the hints.
    ///
    /// # Errors
    ///
    /// If the game or its fractions are too large, or the solve is cancelled. If endless play can
    /// collect rewards of both signs, or makes the payoff of `start` infinite. If a fixed strategy
    /// chooses an illegal action.
    pub fn exact(&self, start: &G::State) -> Result<Solution<G>, Error> {
        let values = Values::Long(self.solve_long(start, None)?.into());
        Solution::new(&self.rules, values, start, None, |[value, _], _| value)
    }

    /// Proved bounds on the same values, at most `10^-digits` apart.
    ///
    /// # Errors
    ///
    /// Those of [`exact`](Self::exact), though far larger games fit. [`Error::BadRules`] if a hint
    /// is found to be wrong. [`Error::OutOfMemory`] names the hint that would help.
    pub fn bounds(&self, start: &G::State, digits: usize) -> Result<Solution<G, Bounds>, Error> {
        within("digits", digits as u64, MAX_BOUND_DIGITS as u64)?;
        let values = self.enclose(start, digits)?;
        Solution::new(
            &self.rules,
            values,
            start,
            Some(digits),
            |[lower, upper], digits| Bounds::around(&lower, &upper, digits),
        )
    }

    fn enclose(&self, start: &G::State, digits: usize) -> Result<Values<G>, Error> {
        let (mut table, census) = self.explore(start)?;
        let is_small =
            table.len() <= self.max_long_states() && census.moves <= MAX_GAME_TRANSITIONS as u64;
        let patience = if is_small {
            SHORT_PATIENCE
        } else {
            LONG_PATIENCE
        };
        match self.fill(&mut table, digits, patience) {
            Ok(()) => {}
            Err(unproved @ Error::Unproved(_)) if is_small => {
                drop(table);
                return match self.solve_long(start, Some(digits)) {
                    Err(Error::TooLarge { .. }) => Err(unproved),
                    long => Ok(Values::Long(long?.into())),
                };
            }
            Err(error) => return Err(error),
        }
        if census.has_merged || self.rules.form(start) != (start.clone(), None) {
            self.check_forms(&table, start, census.moves)?;
        }
        Ok(Values::Floats(table))
    }

    pub(super) fn share<'a>(&'a self, table: &'a Table<G::State>, stage: usize) -> Shared<'a, G> {
        Shared {
            rules: &self.rules,
            table,
            stage: &table.stages[stage],
            control: &self.control,
            pool: self.workers.pool.as_deref(),
        }
    }
}

impl<G: Game> Clone for Solver<G> {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            workers: self.workers.clone(),
            control: self.control.clone(),
            ..*self
        }
    }
}

impl<G: Game> fmt::Debug for Solver<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver")
            .field("chance", &self.rules.chance)
            .field("threads", &self.workers.threads())
            .field("max_memory", &self.max_memory)
            .finish_non_exhaustive()
    }
}
