//! Exact values, proved bounds and optimal policies, from the same rules that search uses.

pub use oddsmith_markov::games::Solution;
use oddsmith_markov::games::{GameSolver, Outcome, Position};
pub use oddsmith_markov::{BigRational, Bounds, Error, ratio};
use oddsmith_markov::{Control, Goal};

use crate::{Chance, Game, Turn};

/// Solves a whole game: the mean payoff of every state under best play, and what to play there.
///
/// The game may have cycles. Fractions suit some thousands of states, or more if they stay short,
/// and [`bounds`](Self::bounds) suit millions.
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
#[derive(Clone, Debug)]
pub struct Solver<G> {
    game: G,
    chance: Chance,
    engine: GameSolver,
}

impl<G: Game> Solver<G> {
    /// A solver for `game`, in which events are random.
    pub fn new(game: G) -> Self {
        const {
            assert!(
                G::SEATS == 2,
                "only games for one or two players can be solved"
            )
        };
        Self {
            engine: GameSolver::new().with_endless(game.endless()),
            chance: Chance::Random,
            game,
        }
    }

    /// Lets a player pick the events. A solution then names the event to pick, as it does an action.
    #[must_use]
    pub fn with_chance(self, chance: Chance) -> Self {
        Self { chance, ..self }
    }

    /// Refuses a game with more states than this. The most, and the default, is ten million.
    #[must_use]
    pub fn with_max_states(self, states: usize) -> Self {
        let engine = self.engine.with_max_states(states);
        Self { engine, ..self }
    }

    /// Reports progress to `control`, and stops with [`Error::Cancelled`] once it is cancelled.
    #[must_use]
    pub fn with_control(self, control: Control) -> Self {
        let engine = self.engine.with_control(control);
        Self { engine, ..self }
    }

    /// The exact values of `start` and of the states that follow it.
    ///
    /// A random event right after an action counts as part of that action. So the state between
    /// the two is not stored, and has no value of its own in the solution.
    ///
    /// # Errors
    ///
    /// If the game or its fractions are too large, or the solve is stopped. If endless play can
    /// collect rewards of both signs, or makes the payoff of `start` infinite.
    pub fn exact(&self, start: &G::State) -> Result<Solution<G::State, G::Action>, Error> {
        self.engine.exact(start.clone(), |state, position| {
            self.describe(state, position)
        })
    }

    /// Proved bounds on the same values, at most `10^-digits` apart.
    ///
    /// # Errors
    ///
    /// Those of [`exact`](Self::exact), though far larger games fit.
    pub fn bounds(
        &self,
        start: &G::State,
        digits: usize,
    ) -> Result<Solution<G::State, G::Action, Bounds>, Error> {
        self.engine.bounds(
            start.clone(),
            |state, position| self.describe(state, position),
            digits,
        )
    }

    fn describe(
        &self,
        state: &G::State,
        position: Position<'_, G::State, G::Action>,
    ) -> Result<(), Error> {
        let game = &self.game;
        let events = || {
            game.events(state)
                .into_iter()
                .filter(|&(_, weight)| weight > 0)
        };
        let picked = || events().map(|(event, _)| event);
        match (game.turn(state), self.chance) {
            (Turn::Over(result), _) => {
                let payoff = game.payoff(state, result, 0);
                position.over_with_fraction(payoff.numerator(), payoff.denominator())
            }
            (Turn::Max, _) => self.choose(Goal::Max, state, game.actions(state), position),
            (Turn::Min, _) => self.choose(Goal::Min, state, game.actions(state), position),
            (Turn::Chance, Chance::Max) => self.choose(Goal::Max, state, picked(), position),
            (Turn::Chance, Chance::Min) => self.choose(Goal::Min, state, picked(), position),
            (Turn::Chance, Chance::Random) => {
                position
                    .choice(Goal::Max)
                    .add(None, 0, self.outcomes(state))
            }
        }
    }

    fn choose(
        &self,
        goal: Goal,
        state: &G::State,
        actions: impl IntoIterator<Item = G::Action>,
        position: Position<'_, G::State, G::Action>,
    ) -> Result<(), Error> {
        let mut moves = position.choice(goal);
        for action in actions {
            let (next, reward) = (
                self.game.play(state, action),
                self.game.reward(state, action),
            );
            if self.chance == Chance::Random && self.game.turn(&next) == Turn::Chance {
                moves.add(Some(action), reward, self.outcomes(&next))?;
            } else {
                moves.add(Some(action), reward, [Outcome::new(next, 1)])?;
            }
        }
        Ok(())
    }

    fn outcomes(&self, state: &G::State) -> impl Iterator<Item = Outcome<G::State>> {
        let possible = self
            .game
            .events(state)
            .into_iter()
            .filter(|&(_, weight)| weight > 0);
        possible.map(move |(event, weight)| {
            Outcome::new(self.game.play(state, event), weight)
                .with_reward(self.game.reward(state, event))
        })
    }
}
