//! A question for the solver.

use std::{fmt, num::NonZeroU32};

use oddsmith_base::{Classify, ErrorKind};
use oddsmith_engine::{Cell, FourChance, Rules, Size, Tile};

use crate::formation::LOCKED;
use crate::{Formation, Goal};

const MAX_CELLS: usize = 9;
/// A smaller tile could be spawned instead of made.
const MIN_FORMATION_GOAL: u32 = 8;

/// A question for the [`Solver`](crate::Solver): a whole game on a small board, or a formation.
///
/// ```
/// use oddsmith_engine::{Cell, FourChance, Tile};
/// use oddsmith_solve::Problem;
///
/// let snake = "xxxx xxxx 1112 0011".parse()?;
/// let problem = Problem::formation(snake, Tile::from_value(64)?, FourChance::STANDARD)?
///     .on_cell(Cell::from_index(11).expect("a board has 16 cells"))?;
/// assert_eq!(problem.to_string(), "64 on cell 11 from xxxxxxxx11120011");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Problem {
    rules: Rules,
    goal: Goal,
    start: Option<Formation>,
    cell: Option<Cell>,
    width: Option<NonZeroU32>,
}

/// Why a [`Problem`] is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProblemError {
    /// The board has more than nine cells.
    #[error("a {0} board is too large to solve whole: the limit is 9 cells, as in 3x3 and 2x4")]
    BoardTooLarge(Size),
    /// The goal is an empty cell.
    #[error("the goal must be a tile, not 0")]
    EmptyGoal,
    /// The goal of a formation is below 8 or above 16384.
    #[error("the goal of a formation is a tile from 8 to 16384, not {0}")]
    GoalOutOfRange(Tile),
    /// The formation has a free tile as large as the goal.
    #[error("the formation already holds a {0}: lock it with x, or aim higher")]
    AlreadyMade(Tile),
    /// The formation has fewer than two free cells.
    #[error("a formation needs at least two cells that are not locked")]
    NoRoom,
    /// The goal is to be made on a locked cell.
    #[error("cell {} is locked, so no tile can be made there", .0.index())]
    LockedCell(Cell),
    /// A cell or pruning was asked of a whole game.
    #[error("only a formation can be pruned or have a goal cell")]
    NotAFormation,
}

impl Classify for ProblemError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::BoardTooLarge(_) => ErrorKind::OverLimit,
            _ => ErrorKind::BadInput,
        }
    }
}

impl Problem {
    /// A width for [`Problem::pruned`] that loses little with up to eleven free cells.
    pub const USUAL_WIDTH: NonZeroU32 = NonZeroU32::new(400_000).unwrap();

    /// The whole game under `rules`, from every opening. The board has at most nine cells.
    ///
    /// # Errors
    ///
    /// If the board is larger, or the goal is an empty cell.
    pub fn game(rules: Rules, goal: Goal) -> Result<Self, ProblemError> {
        if rules.size().cells().len() > MAX_CELLS {
            return Err(ProblemError::BoardTooLarge(rules.size()));
        }
        if goal == Goal::Tile(Tile::EMPTY) {
            return Err(ProblemError::EmptyGoal);
        }
        Ok(Self {
            rules,
            goal,
            start: None,
            cell: None,
            width: None,
        })
    }

    /// Making `goal` anywhere from `start`, where the player is to move.
    ///
    /// A formation without a free tile opens as a game does, with two spawns.
    ///
    /// # Errors
    ///
    /// If `goal` is not from 8 to 16384 or is already made, or fewer than two cells are free.
    pub fn formation(start: Formation, goal: Tile, four: FourChance) -> Result<Self, ProblemError> {
        if goal.value() < MIN_FORMATION_GOAL || goal >= LOCKED {
            return Err(ProblemError::GoalOutOfRange(goal));
        }
        if start.frame().empty_cells(Size::STANDARD).len() < 2 {
            return Err(ProblemError::NoRoom);
        }
        let largest = start.free_tiles().max_tile();
        if largest >= goal {
            return Err(ProblemError::AlreadyMade(largest));
        }
        Ok(Self {
            rules: Rules::new(Size::STANDARD, four),
            goal: Goal::Tile(goal),
            start: Some(start),
            cell: None,
            width: None,
        })
    }

    /// Counts the goal of a formation only on `cell`. Making it elsewhere fails.
    ///
    /// # Errors
    ///
    /// If the problem is a whole game, or `cell` is locked.
    pub fn on_cell(mut self, cell: Cell) -> Result<Self, ProblemError> {
        let start = self.start.ok_or(ProblemError::NotAFormation)?;
        start.tile(cell).ok_or(ProblemError::LockedCell(cell))?;
        self.cell = Some(cell);
        Ok(self)
    }

    /// Keeps only about `width` afterstates of a formation for each tile sum, the least cluttered
    /// ones, as a beam search of that width does. The rest count as lost, so every value is a
    /// [lower bound](crate::Value::AtLeast).
    ///
    /// # Errors
    ///
    /// If the problem is a whole game.
    #[doc(alias = "beam search")]
    pub fn pruned(mut self, width: NonZeroU32) -> Result<Self, ProblemError> {
        self.start.ok_or(ProblemError::NotAFormation)?;
        self.width = Some(width);
        Ok(self)
    }

    /// The board size and the probability of a 4.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// What the values mean.
    pub const fn goal(&self) -> Goal {
        self.goal
    }

    /// The formation, or `None` for a whole game.
    pub const fn start(&self) -> Option<Formation> {
        self.start
    }

    /// Where the goal has to be made, if that matters.
    pub const fn cell(&self) -> Option<Cell> {
        self.cell
    }

    /// The beam width that the formation is [pruned](Problem::pruned) to.
    #[doc(alias = "beam width")]
    pub const fn width(&self) -> Option<NonZeroU32> {
        self.width
    }

    /// Whether the values are only lower bounds.
    pub const fn is_pruned(&self) -> bool {
        self.width.is_some()
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.goal)?;
        if let Some(cell) = self.cell {
            write!(f, " on cell {}", cell.index())?;
        }
        match self.start {
            Some(start) => write!(f, " from {start}")?,
            None => write!(f, " on {}", self.rules.size())?,
        }
        if self.rules.four() != FourChance::STANDARD {
            write!(f, ", 4s at {}", self.rules.four())?;
        }
        if self.is_pruned() {
            f.write_str(", pruned")?;
        }
        Ok(())
    }
}
