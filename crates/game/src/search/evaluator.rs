//! The user's guess at what a state is worth.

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
}

impl<G: Game, F: Fn(&G::State) -> f32> Evaluator<G> for F {
    #[inline]
    fn evaluate(&self, state: &G::State) -> f32 {
        self(state)
    }
}
