//! Play from the table of a whole game.

use std::sync::Arc;

use oddsmith_engine::{Board, Direction, Player, Size};

use crate::Table;

/// Plays the best move of a [`Table`].
///
/// Where the table has no answer, it plays the first legal move. In a game under the table's own
/// rules, that is only after a goal tile has been made, or if [`Table::verify`] would fail.
///
/// ```
/// use oddsmith_engine::{FourChance, Game, GameId, Rules};
/// use oddsmith_solve::{Goal, PerfectPlayer, Problem, Solver};
///
/// let rules = Rules::new("2x3".parse()?, FourChance::STANDARD);
/// let table = Solver::new().table(&Problem::game(rules, Goal::Forced)?)?;
/// let mut game = Game::new(rules, GameId::new(1, 0));
/// game.play_out(&mut PerfectPlayer::new(table))?;
/// assert!(game.board().max_tile().value() >= 16);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct PerfectPlayer {
    table: Arc<Table>,
}

impl PerfectPlayer {
    /// The player of `table`. Its clones share the table.
    pub fn new(table: impl Into<Arc<Table>>) -> Self {
        Self {
            table: table.into(),
        }
    }
}

impl Player for PerfectPlayer {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        match self.table.moves(board) {
            Ok(Some(moves)) => moves.best().map(|(direction, _)| direction),
            Ok(None) | Err(_) => board.legal_moves().next(),
        }
    }

    fn supports(&self, size: Size) -> bool {
        size == self.table.problem().rules().size()
    }
}
