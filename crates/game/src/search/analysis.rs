//! The answer of a search.

/// What a search found: a value, and the line of play that it expects.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis<A> {
    pub(crate) value: f32,
    pub(crate) line: Vec<A>,
    /// Whether the line starts with a player's action, and not with a chance event.
    pub(crate) is_players_turn: bool,
    pub(crate) depth: u8,
    pub(crate) nodes: u64,
    pub(crate) is_exact: bool,
}

impl<A: Copy> Analysis<A> {
    /// The action to take, which starts the [line](Self::line). `None` when no player has an
    /// action: the game is over, or it is chance's turn.
    pub fn best(&self) -> Option<A> {
        self.line.first().copied().filter(|_| self.is_players_turn)
    }

    /// The payoff to expect from here on. Higher is better for Max. With three or more seats, it is the
    /// payoff of the seat whose turn it is.
    pub fn value(&self) -> f32 {
        self.value
    }

    /// The principal variation: best play by both sides, chance events included, to the state that
    /// was evaluated or the end of the game. Where chance is random, it takes the likeliest event.
    #[doc(alias = "pv", alias = "principal_variation")]
    pub fn line(&self) -> &[A] {
        &self.line
    }

    /// The last depth that was completed, which the value comes from. For [`Mcts`](crate::Mcts), it is
    /// the length of the line.
    pub fn depth(&self) -> u8 {
        self.depth
    }

    /// The number of evaluations that the whole search made, at all depths. For
    /// [`Mcts`](crate::Mcts), it is a number of simulations.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Whether the search saw the end of every line that matters. The value then owes nothing to the
    /// evaluator, and is that of the game, rounded as sums of `f32` are.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }
}
