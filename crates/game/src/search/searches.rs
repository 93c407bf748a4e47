//! The two searches that users call, and their settings.

use std::{fmt, ops::RangeInclusive};

use super::{
    analysis::Analysis,
    evaluator::Evaluator,
    root::{Goal, analyse},
    scoring::{Reached, Scoring},
};
use crate::{
    limits::Limits,
    play::SearchPlayer,
    rules::{Chance, Game},
    tree::{Memory, Pruned, TableSize, Unpruned, Window},
};

/// Alpha-beta search, which in a game with chance is expectiminimax.
///
/// It gives the values of [`Minimax`], bit for bit, without the lines that cannot change them. It
/// deepens iteratively, orders actions by a transposition table, killer moves and the evaluator, and
/// tries all but the first in a null window. Given a [range](Self::with_range), it prunes at chance
/// nodes too. An answer never depends on earlier searches.
///
/// ```
/// use oddsmith_game::{AlphaBeta, Game, Limits, Turn};
///
/// /// Take one to three matches. Whoever takes the last one wins.
/// struct Matches;
///
/// impl Game for Matches {
///     type State = (u32, Turn);
///     type Action = u32;
///
///     fn turn(&self, &(left, turn): &(u32, Turn)) -> Turn {
///         match (left, turn) {
///             (0, Turn::Max) => Turn::Over(-1),
///             (0, _) => Turn::Over(1),
///             _ => turn,
///         }
///     }
///
///     fn actions(&self, &(left, _): &(u32, Turn)) -> impl IntoIterator<Item = u32> {
///         1..=left.min(3)
///     }
///
///     fn play(&self, &(left, turn): &(u32, Turn), taken: u32) -> (u32, Turn) {
///         (left - taken, if turn == Turn::Max { Turn::Min } else { Turn::Max })
///     }
/// }
///
/// let mut search = AlphaBeta::new(Matches, |_: &(u32, Turn)| 0.0);
/// let analysis = search.search(&(22, Turn::Max), &Limits::depth(30));
/// assert_eq!((analysis.best(), analysis.value()), (Some(2), 1.0));
/// assert!(analysis.is_exact());
/// ```
#[doc(alias = "Expectiminimax", alias = "Expectimax", alias = "Negamax")]
#[doc(alias = "Star1", alias = "Star2", alias = "PVS")]
#[derive(Clone)]
pub struct AlphaBeta<G: Game, E> {
    scoring: Scoring<G, E>,
    memory: Memory<Reached<G::State>, G::Action>,
    table_bytes: usize,
}

/// Plain minimax, which in a game with chance is expectiminimax. It tries every line.
///
/// [`AlphaBeta`] finds the same values and the same best action much faster. This is its reference.
#[derive(Clone, Debug)]
pub struct Minimax<G, E> {
    scoring: Scoring<G, E>,
}

const FINITE: Window = Window {
    alpha: f32::MIN,
    beta: f32::MAX,
};

fn scoring<G: Game, E>(game: G, evaluator: E) -> Scoring<G, E> {
    const { assert!(G::SEATS == 2, "use `Mcts` for three or more seats") };
    Scoring {
        game,
        evaluator,
        chance: Chance::Random,
        range: FINITE,
        cutoff: 0.0,
    }
}

impl<G: Game, E: Evaluator<G>> AlphaBeta<G, E> {
    /// Searches `game`, and asks `evaluator` where it has to stop.
    pub fn new(game: G, evaluator: E) -> Self {
        Self {
            scoring: scoring(game, evaluator),
            memory: Memory::default(),
            table_bytes: 64 << 20,
        }
    }

    /// Lets the transposition table grow to `bytes` and not to 64 MB; 0 turns it off. What a state
    /// keeps on the heap comes on top. The size changes no value.
    #[must_use]
    pub fn with_table_size(mut self, bytes: usize) -> Self {
        (self.memory, self.table_bytes) = (Memory::default(), bytes);
        self
    }

    fn analyse(
        &mut self,
        state: &G::State,
        limits: &Limits,
        goal: Goal,
    ) -> Vec<Analysis<G::Action>> {
        let root = Reached::root(state.clone());
        self.memory.begin_decision();
        analyse(&self.scoring, state, limits, |guide, pass, budget| {
            let (nodes, most_bytes) = (budget.nodes(), self.table_bytes);
            let table = TableSize::Growing { nodes, most_bytes };
            let tree = Pruned::new(guide, budget, &mut self.memory, pass.depth, table);
            pass.run(guide, tree, &root, goal)
        })
    }
}

impl<G: Game, E: Evaluator<G>> Minimax<G, E> {
    /// Searches `game`, and asks `evaluator` where it has to stop.
    pub fn new(game: G, evaluator: E) -> Self {
        let scoring = scoring(game, evaluator);
        Self { scoring }
    }

    fn analyse(
        &mut self,
        state: &G::State,
        limits: &Limits,
        goal: Goal,
    ) -> Vec<Analysis<G::Action>> {
        let root = Reached::root(state.clone());
        analyse(&self.scoring, state, limits, |guide, pass, budget| {
            pass.run(guide, Unpruned::new(guide, budget), &root, goal)
        })
    }
}

macro_rules! common_methods {
    ($($search:ident),*) => {$(
        impl<G: Game, E: Evaluator<G>> $search<G, E> {
            /// Lets a player pick the chance events, in place of averaging over them.
            #[must_use]
            pub fn with_chance(mut self, chance: Chance) -> Self {
                self.scoring.chance = chance;
                self
            }

            /// States the least and the most that a line can be worth, rewards included. A value
            /// outside counts as the nearer end. The tighter the range, the more can be pruned.
            #[must_use]
            pub fn with_range(mut self, range: RangeInclusive<f32>) -> Self {
                let start = range.start().max(FINITE.alpha).min(FINITE.beta);
                let end = range.end().min(FINITE.beta).max(FINITE.alpha);
                self.scoring.range = Window { alpha: start.min(end), beta: start.max(end) };
                self
            }

            /// Evaluates a state before a random event, and looks no further, once the events on the
            /// way to it are together less likely than `cutoff`.
            #[must_use]
            pub fn with_cutoff(mut self, cutoff: f64) -> Self {
                self.scoring.cutoff = cutoff as f32;
                self
            }

            /// Makes this search a [`Player`](crate::Player) that decides each action within `limits`.
            pub fn into_player(self, limits: Limits) -> SearchPlayer<Self> {
                SearchPlayer { search: self, limits }
            }

            /// The rules.
            pub fn game(&self) -> &G {
                &self.scoring.game
            }

            /// The evaluator at the leaves.
            pub fn evaluator(&self) -> &E {
                &self.scoring.evaluator
            }

            /// The value of `state`, and the best line from it.
            ///
            /// Of equal actions, the one that was best in the pass before stays so, and else the
            /// earliest. That picks the quickest win and the slowest loss, to within one action.
            pub fn search(&mut self, state: &G::State, limits: &Limits) -> Analysis<G::Action> {
                self.analyse(state, limits, Goal::Best).swap_remove(0)
            }

            /// The value and line of each legal action, best first; none unless it is a player's
            /// turn. This takes longer than finding only the best.
            #[doc(alias = "multipv")]
            pub fn search_each(
                &mut self,
                state: &G::State,
                limits: &Limits,
            ) -> Vec<Analysis<G::Action>> {
                self.analyse(state, limits, Goal::Each)
            }
        }
    )*};
}

common_methods!(AlphaBeta, Minimax);

impl<G: Game + fmt::Debug, E: fmt::Debug> fmt::Debug for AlphaBeta<G, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_tuple("AlphaBeta");
        fields.field(&self.scoring).field(&self.memory).finish()
    }
}
