//! The flags that make a walk: its board and policy, and where it starts and ends.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use oddsmith::ring::{Board, Cell, Policy, PolicyName, Walk};

use super::board::BoardFlags;
use crate::error::{Error, Result};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct Rules {
    #[command(flatten)]
    board: BoardFlags,
    /// How the player chooses [default: optimal with re-rolls; else the board's; else nearest, or optimal for advice]
    #[arg(long, value_parser = policy_parser())]
    policy: Option<PolicyName>,
    /// Tokens for the whole journey, each of which re-rolls one die
    #[arg(long, value_name = "N", default_value_t = 0)]
    rerolls: u32,
}

/// A walk from one cell to some others.
#[derive(Debug, clap::Args)]
pub(super) struct Route {
    /// The cell to start on, by number or name [default: cell 0]
    #[arg(long, value_name = "CELL")]
    from: Option<String>,
    /// The cells to land on, separated by commas [default: the finish of a track]
    #[arg(long, value_name = "CELLS")]
    to: Option<String>,
    /// Count only landings after the start, which matters if the start is a target
    #[arg(long)]
    again: bool,
    #[command(flatten)]
    rules: Rules,
}

/// What a command needs of its walk, which decides what missing flags stand for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Odds,
    Table,
    Advice,
    Matrix,
    Shares,
}

fn policy_parser() -> impl TypedValueParser<Value = PolicyName> {
    let values = [
        (PolicyName::Nearest, "Land as near to a target as possible"),
        (PolicyName::Forward, "Always go clockwise"),
        (
            PolicyName::Optimal,
            "Whatever is best for the question asked",
        ),
    ];
    let named = |name: String| {
        PolicyName::ALL
            .into_iter()
            .find(|policy| policy.name() == name)
    };
    PossibleValuesParser::new(
        values.map(|(policy, help)| PossibleValue::new(policy.name()).help(help)),
    )
    .try_map(move |name| named(name).ok_or("no such policy"))
}

impl Rules {
    /// The walk to the cells that are listed in `to`.
    pub(super) fn walk(self, to: Option<&str>, purpose: Purpose) -> Result<Walk> {
        let board = self.board.read()?;
        let needs_fixed_policy = matches!(purpose, Purpose::Matrix | Purpose::Shares);
        let name = (self.policy)
            .or((self.rerolls > 0).then_some(PolicyName::Optimal))
            .or(board
                .policy()
                .filter(|&own| !needs_fixed_policy || own != PolicyName::Optimal))
            .unwrap_or(match purpose {
                Purpose::Advice => PolicyName::Optimal,
                Purpose::Shares if to.is_none() => PolicyName::Forward,
                _ => PolicyName::Nearest,
            });
        let policy = Policy::named(name, self.rerolls)
            .map_err(|_| Error::input("--rerolls needs --policy optimal"))?;
        let targets = match (to, board.finishes(), purpose) {
            (Some(to), ..) => board.listed_cells(to)?,
            (None, _, Purpose::Shares) => return Ok(Walk::roaming(board)?.with_policy(policy)),
            (None, finishes, _) if !finishes.is_empty() => finishes,
            (None, _, Purpose::Table) => vec![Cell(0)],
            _ => {
                return Err(Error::input(
                    "this board has no finish: give the cells to land on with --to",
                ));
            }
        };
        Ok(Walk::on(board, targets)?.with_policy(policy))
    }
}

impl Route {
    /// The walk, and its start.
    pub(super) fn walk(self, purpose: Purpose) -> Result<(Walk, Cell)> {
        let walk = self.rules.walk(self.to.as_deref(), purpose)?;
        let from = start(walk.board(), self.from.as_deref())?;
        Ok((if self.again { walk.again() } else { walk }, from))
    }
}

pub(super) fn start(board: &Board, from: Option<&str>) -> Result<Cell> {
    Ok(from.map_or(Ok(Cell(0)), |name| board.cell(name))?)
}
