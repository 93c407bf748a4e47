//! How a state relates to the one that a solver stores in its place.

/// The answer of [`Game::canonical`](crate::Game::canonical).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Canonical<S> {
    /// The state is its own canonical form.
    Itself,
    /// The state has the same value as this one, such as a rotation of the board.
    Same(S),
    /// The state is this one with the players exchanged.
    Swapped {
        /// The canonical form.
        state: S,
        /// The sum of the values of the two states: 1 if a win pays 1 and a loss pays 0, and 0 if a
        /// loss pays -1.
        total: i64,
    },
}
