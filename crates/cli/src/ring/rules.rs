//! The flags that every `ring` command shares.

use std::path::{Path, PathBuf};

use oddsmith::ring::limits::MAX_BOARD_FILE;
use oddsmith::ring::{Board, Cell, Dice, Policy, Ring, Walk};

use crate::error::{Error, Result};
use crate::exact::find_listed;
use crate::files;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct Rules {
    /// The number of cells
    #[arg(long, value_name = "N", default_value_t = 24)]
    size: usize,
    /// talisman-outer, talisman-middle, or a TOML board file
    #[arg(long, value_name = "PRESET|FILE", conflicts_with = "size")]
    board: Option<PathBuf>,
    /// The dice of one turn, such as d6, 2d6+1, 3d6kh2, pick(2d6) or {1:2,6:1}
    #[arg(long, default_value = "d6", allow_hyphen_values = true)]
    dice: Dice,
    /// How the player chooses [default: nearest, or optimal with re-rolls and for advice]
    #[arg(long, value_enum)]
    policy: Option<PolicyName>,
    /// Tokens for the whole journey, each of which re-rolls one die
    #[arg(long, value_name = "N", default_value_t = 0)]
    rerolls: u32,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
pub(super) enum PolicyName {
    /// Land as near to a target as possible
    Nearest,
    /// Always go clockwise
    Forward,
    /// Whatever is best for the question asked
    Optimal,
}

impl Rules {
    /// The walk to the cells listed in `to`, or to cell 0, under the policy given or else the `usual` one.
    pub(super) fn walk(self, to: Option<&str>, usual: PolicyName) -> Result<Walk> {
        let policy = match (self.policy, usual, self.rerolls) {
            (Some(PolicyName::Optimal), _, rerolls)
            | (None, PolicyName::Optimal, rerolls)
            | (None, _, rerolls @ 1..) => Policy::Optimal { rerolls },
            (_, _, 1..) => return Err(Error::input("--rerolls needs --policy optimal")),
            (Some(PolicyName::Forward), ..) => Policy::Forward,
            _ => Policy::Nearest,
        };
        let board = match &self.board {
            Some(path) => read_board(path)?,
            None => Ring::new(self.size)?.into(),
        };
        let targets = to.map_or(Ok(vec![Cell(0)]), |to| {
            find_listed(to, |name| board.cells(name))
        })?;
        Ok(Walk::new(board, self.dice, targets)?.with_policy(policy))
    }
}

fn read_board(path: &Path) -> Result<Board> {
    if let Some(preset) = path.to_str().and_then(Board::preset) {
        return Ok(preset);
    }
    if !files::is_stdin(path) && !path.exists() {
        let presets = Board::presets().collect::<Vec<_>>().join(", ");
        return Err(
            Error::input(format!("no such file, and not one of {presets}")).at(path.display()),
        );
    }
    let text = files::read_text(path, MAX_BOARD_FILE as u64)?;
    Board::from_toml(&text).map_err(|error| Error::from(error).at(files::name(path)))
}

/// A cell's number, and its name if it has one.
pub(super) fn describe(board: &Board, cell: Cell) -> String {
    board
        .name(cell)
        .map_or(cell.to_string(), |name| format!("{cell} {name}"))
}
