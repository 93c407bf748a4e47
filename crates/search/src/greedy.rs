//! The search that looks no further than its own slide.

use oddsmith_engine::{Board, Direction, Player, Size};
use oddsmith_eval::Evaluator;

use crate::{Advice, Depth, Forecast, Limits, Minimax, RatedMove, Search, SearchError};

/// Plays the move with the best afterstate: any tree search at depth 1.
#[derive(Clone, Debug)]
pub struct Greedy<E>(Minimax<E>);

impl<E: Evaluator> Greedy<E> {
    /// The greedy player for `evaluator`.
    pub fn new(evaluator: E) -> Self {
        Self(Minimax::new(evaluator, Depth::MIN))
    }
}

impl<E: Evaluator> Player for Greedy<E> {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        self.0.choose(board)
    }

    fn supports(&self, size: Size) -> bool {
        self.0.supports(size)
    }
}

impl<E: Evaluator> Search for Greedy<E> {
    fn advise(&mut self, board: &Board) -> Result<Advice, SearchError> {
        self.0.advise(board)
    }

    fn set_limits(&mut self, _: Limits) {}

    fn forecast(&mut self, board: &Board, rated: &RatedMove, _: Depth) -> Forecast {
        self.0.forecast(board, rated, Depth::MIN)
    }
}
