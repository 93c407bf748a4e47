//! Hints during a game that agree with its review afterwards.

use oddsmith_engine::{Board, Direction, GameId, Player, Rules, Size};
use oddsmith_search::{Advice, Depth, Limits, RatedMove, Search, SearchError};
use oddsmith_solve::{Goal, MoveValues, Table, TableError};

use super::verdict::Basis;

/// A search that first looks in a [`Reviewer`](super::Reviewer)'s tables of the best mean score. Where
/// one covers the board, it never recommends what that table calls a mistake.
///
/// ```
/// use oddsmith_engine::{Board, Direction, FourChance, Rules};
/// use oddsmith_players::Reviewer;
/// use oddsmith_search::{Random, Search};
/// use oddsmith_solve::{Goal, Problem, Solver};
///
/// let board: Board = "2 2 / 4 8".parse()?;
/// let rules = Rules::new(board.size(), FourChance::STANDARD);
/// let table = Solver::new().table(&Problem::game(rules, Goal::Score)?)?;
/// let mut adviser = Reviewer::new().with_table(&table).adviser(Random::new());
/// assert!(adviser.basis(&board).is_exact());
/// assert_eq!(adviser.advise(&board)?.best(), Some(Direction::Left));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Adviser<'a, S> {
    pub(super) tables: Vec<&'a Table>,
    pub(super) search: S,
    /// The damage that the last choice found in a table.
    pub(super) fault: Option<String>,
}

impl<S> Adviser<'_, S> {
    /// Where the values of the moves on `board` come from.
    pub fn basis(&self, board: &Board) -> Basis {
        match self.solved(board) {
            Ok(Some(_)) => Basis::Exact(Goal::Score),
            _ => Basis::Search,
        }
    }

    fn solved(&self, board: &Board) -> Result<Option<MoveValues>, TableError> {
        let mut answers = self.tables.iter().map(|table| table.moves(board));
        answers.find_map(Result::transpose).transpose()
    }
}

impl<S: Player> Player for Adviser<'_, S> {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        let solved = self.solved(board);
        self.fault = solved.as_ref().err().map(TableError::to_string);
        match solved.ok()? {
            Some(moves) => Some(moves.best()?.0),
            None => self.search.choose(board),
        }
    }

    fn fault(&self) -> Option<String> {
        self.fault.clone().or_else(|| self.search.fault())
    }

    fn start(&mut self, rules: Rules, id: GameId) {
        self.search.start(rules, id);
    }

    fn supports(&self, size: Size) -> bool {
        self.search.supports(size)
    }
}

impl<S: Search> Search for Adviser<'_, S> {
    fn advise(&mut self, board: &Board) -> Result<Advice, SearchError> {
        let damaged = |error: TableError| SearchError::Source(error.to_string());
        let Some(moves) = self.solved(board).map_err(damaged)? else {
            return self.search.advise(board);
        };
        let rated = moves.iter().filter_map(|(direction, value)| {
            let slide = board.slide(direction).ok()??;
            Some(RatedMove::new(direction, slide, value.lower_bound() as f32))
        });
        Ok(Advice::new(rated, Depth::MIN, 0))
    }

    fn set_limits(&mut self, limits: Limits) {
        self.search.set_limits(limits);
    }
}
