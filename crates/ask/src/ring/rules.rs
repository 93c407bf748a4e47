//! What all requests about a board share, and its defaults.

use std::collections::BTreeMap;

use oddsmith::ring::{Board, Cell, Expression, Policy, PolicyName, Ring, Walk};
use serde::{Deserialize, Serialize};

use crate::{Context, Error, Result};

/// Where a board comes from.
#[derive(Clone, Debug, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    /// The name of a built-in board.
    Preset(String),
    /// A plain ring with this many cells.
    Size(usize),
    /// The content of a board file.
    File(String),
}

/// The default is a ring of 24 cells, like Talisman's outer region.
impl Default for Source {
    fn default() -> Self {
        Self::Size(24)
    }
}

impl Source {
    /// Builds the board.
    ///
    /// # Errors
    ///
    /// If the preset is unknown, or the board is invalid or over a limit.
    pub fn board(&self) -> Result<Board> {
        Ok(match self {
            Self::Preset(name) => Board::from_toml(preset_file(name)?)?,
            Self::Size(cells) => Ring::new(*cells)?.into(),
            Self::File(text) => Board::from_toml(text)?,
        })
    }
}

pub(super) fn preset_file(name: &str) -> Result<&'static str> {
    Board::preset_file(name).ok_or_else(|| {
        let known = Vec::from_iter(Board::presets()).join(", ");
        Error::bad_input(format!(
            "no preset is called {name:?}; the presets are {known}"
        ))
    })
}

/// One or more cells.
#[derive(Clone, Debug, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a cell's name, its number from 0, or a list"
)]
pub enum Cells {
    /// The cell with this number, counted from 0.
    Number(usize),
    /// Names or numbers, separated by commas. A name takes precedence over a number.
    Text(String),
    /// Several of either.
    List(Vec<Cells>),
}

impl From<&str> for Cells {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl Cells {
    /// Every cell that any item stands for.
    fn all(&self, board: &Board) -> Result<Vec<Cell>> {
        match self {
            Self::Number(number) => Ok(vec![Cell(*number)]),
            Self::Text(list) => Ok(board.listed_cells(list)?),
            Self::List(items) => items
                .iter()
                .map(|item| item.all(board))
                .collect::<Result<Vec<_>>>()
                .map(|all| all.concat()),
        }
    }

    /// One cell for each item, in order.
    fn each(&self, board: &Board) -> Result<Vec<Cell>> {
        match self {
            Self::Number(number) => Ok(vec![Cell(*number)]),
            // A name can hold a comma.
            Self::Text(name) if board.cells(name).is_ok() => Ok(vec![board.cell(name)?]),
            Self::Text(list) => list.split(',').map(|name| Ok(board.cell(name)?)).collect(),
            Self::List(items) => items
                .iter()
                .map(|item| item.each(board))
                .collect::<Result<Vec<_>>>()
                .map(|all| all.concat()),
        }
    }

    pub(super) fn only(&self, board: &Board) -> Result<Cell> {
        match self.each(board)?[..] {
            [only] => Ok(only),
            _ => Err(Error::bad_input(
                "give one cell; only a race can have several starts",
            )),
        }
    }
}

/// A board, and how a player moves on it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Rules {
    /// The board.
    pub board: Source,
    /// New values for the board's parameters.
    pub set: BTreeMap<String, i64>,
    /// The dice of a move. The default is the board's dice, or a d6.
    pub dice: Option<String>,
    /// How the player chooses. The default is the board's policy, or else best play.
    pub policy: Option<PolicyName>,
    /// Tokens for the whole game, each of which re-rolls one die.
    pub rerolls: u32,
    /// The start. The default is cell 0.
    pub from: Option<Cells>,
    /// The targets. The default is the finish of a track.
    pub to: Option<Cells>,
    /// Whether only landings after the start count.
    pub again: bool,
}

impl Rules {
    /// The board, with the request's parameters and dice.
    ///
    /// # Errors
    ///
    /// If one of those is invalid. The error names the [field](Error::field).
    pub fn board(&self) -> Result<Board> {
        let mut board = self.board.board().map_err(in_field("board"))?;
        if !self.set.is_empty() {
            board = board
                .with_values(self.set.clone())
                .map_err(in_field("set"))?;
        }
        let Some(notation) = &self.dice else {
            return Ok(board);
        };
        let dice = notation.parse::<Expression>().map_err(Into::into);
        dice.and_then(|dice| board.with_dice(dice))
            .map_err(in_field("dice"))
    }

    /// The walk to the targets. Without any, it ends on a track's finish, or else on `fallback`.
    ///
    /// # Errors
    ///
    /// If the rules are invalid, or nothing ends the walk.
    pub fn walk(&self, fallback: Option<Cell>, context: &Context) -> Result<Walk> {
        let board = self.board()?;
        let targets = match (&self.to, board.finishes(), fallback) {
            (Some(to), ..) => to.all(&board).map_err(in_field("to"))?,
            (None, finishes, _) if !finishes.is_empty() => finishes,
            (None, _, Some(cell)) => vec![cell],
            _ => {
                return Err(Error::bad_input(
                    "this board has no finish; give the cells to land on with --to",
                ));
            }
        };
        self.configure(Walk::on(board, targets)?, context)
    }

    pub(super) fn configure(&self, mut walk: Walk, context: &Context) -> Result<Walk> {
        if let Some(name) = self
            .policy
            .or((self.rerolls > 0).then_some(PolicyName::Optimal))
        {
            walk = walk.with_policy(Policy::named(name, self.rerolls)?);
        }
        let walk = walk
            .with_control(context.control().clone())
            .with_simd(context.simd());
        Ok(if self.again { walk.again() } else { walk })
    }

    /// The one cell on which the player starts.
    ///
    /// # Errors
    ///
    /// If `from` is not one cell of the board.
    pub fn start(&self, walk: &Walk) -> Result<Cell> {
        let start = self.from.as_ref().map(|from| from.only(walk.board()));
        start.unwrap_or(Ok(Cell(0))).map_err(in_field("from"))
    }

    pub(super) fn starts(&self, walk: &Walk) -> Result<Vec<Cell>> {
        let starts = self.from.as_ref().map(|from| from.each(walk.board()));
        starts
            .unwrap_or_else(|| Ok(vec![Cell(0)]))
            .map_err(in_field("from"))
    }

    /// Refuses a start in a question that covers all starts, where it would be ignored.
    pub(super) fn refuse_start(&self) -> Result<()> {
        match self.from {
            Some(_) => Err(Error::bad_input(
                "this question covers every start, so it takes no `from`",
            )),
            None => Ok(()),
        }
    }

    pub(super) fn assumptions(&self, walk: &Walk, from: &[Cell]) -> Assumptions {
        let board = walk.board();
        Assumptions {
            policy: walk
                .policy()
                .name()
                .expect("a request names only built-in policies"),
            rerolls: self.rerolls,
            dice: walk.dice().to_string(),
            from: from.to_vec(),
            to: walk.targets().to_vec(),
            again: self.again,
            parameters: parameters(board),
            assumes: board.assumptions().map(str::to_owned),
            board: board.clone(),
        }
    }
}

/// The same walk under the policy for questions that have no best play.
pub(super) fn with_fixed_policy(walk: Walk) -> Result<Walk> {
    let policy = walk.fixed_policy()?;
    Ok(walk.with_policy(policy))
}

pub(super) fn parameters(board: &Board) -> BTreeMap<String, i64> {
    board
        .parameters()
        .map(|(name, value)| (name.to_owned(), value))
        .collect()
}

fn in_field<E: Into<Error>>(field: &'static str) -> impl Fn(E) -> Error {
    move |error| error.into().in_field(field)
}

/// The rules under which an answer holds, with all defaults filled in.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Assumptions {
    /// How the player chooses.
    pub policy: PolicyName,
    /// The player's re-roll tokens.
    pub rerolls: u32,
    /// The dice of the regions that have none of their own.
    pub dice: String,
    /// The start of each player. It is empty if the answer covers all starts.
    pub from: Vec<Cell>,
    /// The targets.
    pub to: Vec<Cell>,
    /// Whether only landings after the start count.
    pub again: bool,
    /// The values of the board's parameters.
    pub parameters: BTreeMap<String, i64>,
    /// What the board leaves out of the real game.
    pub assumes: Option<String>,
    /// The board, which has the names of the cells.
    #[serde(skip)]
    pub board: Board,
}
