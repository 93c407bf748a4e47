//! The user's estimate of what a state is worth.

use crate::rules::Game;

/// Estimates the payoff of a game that search cannot follow to its end.
///
/// Any `Fn(&State) -> f32` is an evaluator.
#[doc(alias = "heuristic")]
pub trait Evaluator<G: Game> {
    /// The payoff still to come after `state`, on the scale of the game's results. Higher is better
    /// for Max, whoever's turn it is. Search adds the rewards on the way to `state`.
    ///
    /// The game is not over in `state`, but it may be chance's turn. NaN counts as the lowest value.
    fn evaluate(&self, state: &G::State) -> f32;

    /// The payoff still to come for `seat`. A game with three or more [seats](Game::SEATS) needs this
    /// method, and does not compile with the default. With two, it is asked only about seat 0.
    #[inline]
    fn evaluate_seat(&self, state: &G::State, seat: usize) -> f32 {
        const {
            assert!(
                G::SEATS == 2,
                "with three or more seats, implement `evaluate_seat`"
            )
        };
        let _ = seat;
        self.evaluate(state)
    }
}

impl<G: Game, F: Fn(&G::State) -> f32> Evaluator<G> for F {
    #[inline]
    fn evaluate(&self, state: &G::State) -> f32 {
        self(state)
    }
}
