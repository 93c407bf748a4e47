//! What both recursions offer, and the principal variation that follows from it.

use super::{
    guide::{Guide, possible, total_weight},
    window::{Side, Window},
};
use crate::rules::{Chance, Turn};

/// Values the states of a game. Once its [`Budget`](super::Budget) is exhausted, all results are invalid.
pub trait Tree<G: Guide> {
    /// The game.
    fn guide(&self) -> &G;

    /// The value of `state`, `depth` actions from the horizon. It need be exact only in `window`.
    fn value(&mut self, state: &G::State, depth: u8, window: Window) -> f32;

    /// The same for a state that `side` probably does not prefer to what it is sure of.
    fn challenge(&mut self, state: &G::State, side: Side, depth: u8, window: Window) -> f32 {
        let _ = side;
        self.value(state, depth, window)
    }

    /// The best action or event for `side`, which picks it, at a depth of 1 or more.
    fn best(&mut self, state: &G::State, side: Side, depth: u8) -> Option<G::Action>;

    /// The principal variation: best play from `state` to the horizon or the end of the game. Where
    /// chance is random, it takes the likeliest event.
    ///
    /// Each step searches again, which costs little while the table holds the search of `state`. So
    /// the search itself keeps no lines, and an entry that was overwritten cuts none short.
    fn line(&mut self, state: &G::State, mut depth: u8) -> Vec<G::Action> {
        let (mut state, mut line) = (state.clone(), Vec::new());
        while !self.guide().is_horizon(&state, depth) {
            let turn = self.guide().turn(&state);
            let step = match (turn, self.guide().chance()) {
                (Turn::Over(_), _) => None,
                (Turn::Chance, Chance::Random) => likeliest(self.guide(), &state),
                (_, chance) => Side::to_act(turn)
                    .or(Side::behind(chance))
                    .and_then(|side| self.best(&state, side, depth))
                    .map(|action| (action, self.guide().play(&state, action))),
            };
            let Some((action, next)) = step else { break };
            if turn != Turn::Chance || self.guide().turn(&next) == Turn::Chance {
                depth -= 1;
            }
            line.push(action);
            state = next;
        }
        line
    }
}

/// The first event of the highest weight, and the state after it.
fn likeliest<G: Guide>(guide: &G, state: &G::State) -> Option<(G::Action, G::State)> {
    let (event, weight) =
        possible(guide, state).reduce(|best, other| if other.1 > best.1 { other } else { best })?;
    let chance = weight / total_weight(guide, state);
    Some((event, guide.happen(state, event, chance)))
}
