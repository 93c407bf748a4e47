//! Play from the table of a whole game.

use std::sync::Arc;

use oddsmith_engine::{Board, Direction, Player, Size};

use crate::Table;

/// Plays the best move of a [`Table`].
///
/// On a board that the table does not cover, it plays the first legal move. In a game under the
/// table's own rules, that happens only after a goal tile has been made. If the table is damaged, it
/// chooses no move, and gives the cause as its [`fault`](Player::fault).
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
    fault: Option<String>,
}

impl PerfectPlayer {
    /// The player of `table`. Its clones share the table.
    pub fn new(table: impl Into<Arc<Table>>) -> Self {
        Self {
            table: table.into(),
            fault: None,
        }
    }
}

impl Player for PerfectPlayer {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        let moves = self.table.moves(board);
        self.fault = moves.as_ref().err().map(ToString::to_string);
        match moves.ok()? {
            Some(moves) => moves.best().map(|(direction, _)| direction),
            None => board.legal_moves().next(),
        }
    }

    fn fault(&self) -> Option<String> {
        self.fault.clone()
    }

    fn supports(&self, size: Size) -> bool {
        size == self.table.problem().rules().size()
    }
}
