//! Whatever chooses actions.

use crate::{AlphaBeta, Evaluator, Game, Limits, Mcts, Minimax, Rng};

/// Chooses actions, in a [`Match`](crate::Match) or in the rollouts of [`Mcts`].
///
/// A closure from `&State` to an action, or to an `Option` of one, is a player. So are [`Random`], and
/// each search through its method `into_player`.
#[doc(alias = "agent", alias = "bot", alias = "policy", alias = "strategy")]
pub trait Player<G: Game> {
    /// One of the legal actions in `state`, where it is this player's turn; or `None` if it has none
    /// to offer. Take any randomness from `rng`, so that a seed fixes the game.
    fn choose(&mut self, game: &G, state: &G::State, rng: &mut Rng) -> Option<G::Action>;

    /// Announces a new game, so that the player can forget the last one.
    fn start(&mut self) {}
}

impl<G: Game, F, A> Player<G> for F
where
    F: FnMut(&G::State) -> A,
    A: Into<Option<G::Action>>,
{
    #[inline]
    fn choose(&mut self, _: &G, state: &G::State, _: &mut Rng) -> Option<G::Action> {
        self(state).into()
    }
}

/// Plays each legal action with the same probability.
#[derive(Clone, Copy, Debug, Default)]
pub struct Random;

impl<G: Game> Player<G> for Random {
    #[inline(always)]
    fn choose(&mut self, game: &G, state: &G::State, rng: &mut Rng) -> Option<G::Action> {
        rng.pick(game.actions(state))
    }
}

/// A search together with the limits of each of its decisions, which makes it a [`Player`].
#[derive(Clone, Debug)]
pub struct SearchPlayer<S> {
    pub(crate) search: S,
    pub(crate) limits: Limits,
}

// The search may hold the rules in another form than the match does, such as by reference.
macro_rules! depth_limited_player {
    ($($search:ident),*) => {$(
        impl<G: Game, H, E> Player<G> for SearchPlayer<$search<H, E>>
        where
            H: Game<State = G::State, Action = G::Action>,
            E: Evaluator<H>,
        {
            fn choose(&mut self, _: &G, state: &G::State, _: &mut Rng) -> Option<G::Action> {
                self.search.search(state, &self.limits).best()
            }
        }
    )*};
}

depth_limited_player!(AlphaBeta, Minimax);

impl<G: Game, H, P, E> Player<G> for SearchPlayer<Mcts<H, P, E>>
where
    H: Game<State = G::State, Action = G::Action>,
    P: Player<H>,
    E: Evaluator<H>,
{
    fn choose(&mut self, _: &G, state: &G::State, rng: &mut Rng) -> Option<G::Action> {
        self.search.rng = rng.fork(0);
        self.search.search(state, &self.limits).best()
    }

    fn start(&mut self) {
        self.search.forget();
    }
}
