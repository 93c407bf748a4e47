//! Solves a game in long arithmetic, through `oddsmith-markov`. This ignores the hints.

use oddsmith_markov::Goal;
use oddsmith_markov::games::{self, GameSolver, Outcome, Position};

use super::fault::Fault;
use super::rules::{Role, Rules, Step};
use super::walk::Fold;
use super::{BigRational, Bounds, Error, Solver, ratio};
use crate::{Game, Payoff, Turn};

/// About what a state takes, with its transitions and its numbers, beyond its own size.
const BYTES_PER_STATE: u64 = 350;

/// A lower and an upper bound, which are equal for an exact value.
pub(super) type Ends = [BigRational; 2];

#[derive(Clone)]
pub(super) enum Long<S, A> {
    Exact(games::Solution<S, A>),
    Bounded(games::Solution<S, A, Bounds>),
}

impl<S: oddsmith_markov::State, A> Long<S, A> {
    pub(super) fn ends(&self, state: &S) -> Option<Ends> {
        match self {
            Self::Exact(exact) => exact.value_of(state).map(|value| [value.clone(), value]),
            Self::Bounded(bounded) => {
                let bounds = bounded.value_of(state)?;
                Some([bounds.lower().clone(), bounds.upper().clone()])
            }
        }
    }

    pub(super) fn action(&self, state: &S) -> Option<&A> {
        match self {
            Self::Exact(exact) => exact.action(state),
            Self::Bounded(bounded) => bounded.action(state),
        }
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::Exact(exact) => exact.states().len(),
            Self::Bounded(bounded) => bounded.states().len(),
        }
    }

    pub(super) fn state(&self, number: usize) -> &S {
        let state = match self {
            Self::Exact(exact) => exact.states().nth(number),
            Self::Bounded(bounded) => bounded.states().nth(number),
        };
        state.expect("the number is below `len`")
    }
}

impl<G: Game> Solver<G> {
    /// The most states that long arithmetic may take on.
    pub(super) fn max_long_states(&self) -> usize {
        let fitting = self.max_memory / (BYTES_PER_STATE + size_of::<G::State>() as u64);
        let most = self
            .max_states
            .min(oddsmith_markov::limits::MAX_GAME_STATES);
        fitting.min(most as u64) as usize
    }

    /// Bounds with so many `digits`, or else fractions.
    pub(super) fn solve_long(
        &self,
        start: &G::State,
        digits: Option<usize>,
    ) -> Result<Long<G::State, G::Action>, Error> {
        let engine = GameSolver::new()
            .with_endless(self.rules.game.endless())
            .with_max_states(self.max_long_states())
            .with_control(self.control.clone());
        let rules =
            |state: &G::State, position: Position<'_, _, _>| describe(&self.rules, state, position);
        Ok(match digits {
            None => Long::Exact(engine.exact(start.clone(), rules)?),
            Some(digits) => Long::Bounded(engine.bounds(start.clone(), rules, digits)?),
        })
    }
}

fn describe<G: Game>(
    rules: &Rules<G>,
    state: &G::State,
    position: Position<'_, G::State, G::Action>,
) -> Result<(), Error> {
    let game = &*rules.game;
    let turn = game.turn(state);
    let goal = match (turn, rules.role(turn)) {
        (Turn::Over(result), _) => {
            let payoff = rules.payoff(state, result);
            return position.over_with_fraction(payoff.numerator(), payoff.denominator());
        }
        (_, Role::Mean) => {
            return position
                .choice(Goal::Max)
                .add(None, 0, outcomes(game, state));
        }
        (_, Role::Max) => Goal::Max,
        (_, Role::Min) => Goal::Min,
    };
    let mut moves = position.choice(goal);
    rules.moves(state, turn, |action, _| {
        let (next, reward) = (game.play(state, action), game.reward(state, action));
        match rules.is_random(&next) {
            true => moves.add(Some(action), reward, outcomes(game, &next)),
            false => moves.add(Some(action), reward, [Outcome::new(next, 1)]),
        }
    })
}

fn outcomes<G: Game>(game: &G, state: &G::State) -> impl Iterator<Item = Outcome<G::State>> {
    let events = game.events(state).into_iter();
    events
        .filter(|&(_, weight)| weight > 0)
        .map(move |(event, weight)| {
            Outcome::new(game.play(state, event), weight).with_reward(game.reward(state, event))
        })
}

/// Looks ahead in fractions. No state is merged here, so no step swaps the players.
impl<S: oddsmith_markov::State, A> Fold<S> for &Long<S, A> {
    type Value = Ends;
    /// The role, and the weight and value of each move.
    type Node = (Role, Vec<(u32, Ends)>);

    fn stored(&mut self, state: S) -> Result<Ends, Fault> {
        self.ends(&state).ok_or(Fault::UnknownState)
    }

    fn payoff(&mut self, payoff: Payoff) -> Ends {
        [0, 1].map(|_| ratio(payoff.numerator(), payoff.denominator().into()))
    }

    fn open(&mut self, role: Role) -> Self::Node {
        (role, Vec::new())
    }

    fn add(&mut self, (_, moves): &mut Self::Node, next: Ends, step: Step) {
        moves.push((step.weight, next.map(|end| end + ratio(step.reward, 1))));
    }

    fn close(&mut self, (role, moves): Self::Node) -> Ends {
        let total: i64 = moves.iter().map(|&(weight, _)| i64::from(weight)).sum();
        [0, 1].map(|side| {
            let ends = moves.iter().map(|(_, ends)| &ends[side]);
            let weighted = moves
                .iter()
                .map(|(weight, ends)| &ends[side] * ratio((*weight).into(), total));
            match role {
                Role::Max => ends.max().cloned().unwrap_or_default(),
                Role::Min => ends.min().cloned().unwrap_or_default(),
                Role::Mean => weighted.sum(),
            }
        })
    }
}
