//! The flags that all questions about a board share, and the lines that state their assumptions.

use std::fmt::Display;
use std::path::{Path, PathBuf};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use oddsmith::ring::limits::MAX_BOARD_FILE;
use oddsmith::ring::{Board, Cell, PolicyName};
use oddsmith_ask::Question;
use oddsmith_ask::ring::{Assumptions, Cells, Rules, Source};

use crate::context::Context;
use crate::error::{Error, Result};
use crate::{files, output, progress};

/// The most cells that the assumptions name in one list.
const LISTED_CELLS: usize = 6;

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct BoardFlags {
    /// The number of cells of a plain ring [default: 24]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// talisman, talisman-outer, talisman-middle, monopoly, snakes-and-ladders, or a TOML board file
    #[arg(long, value_name = "PRESET|FILE", conflicts_with = "size")]
    board: Option<PathBuf>,
    /// The dice of one move, such as d6, 2d6+1, 3d6kh2, pick(2d6) or {1:2,6:1} [default: the board's, or d6]
    #[arg(long, allow_hyphen_values = true)]
    dice: Option<String>,
    /// Change a parameter of the board, such as strength=7
    #[arg(long, value_name = "NAME=N", value_delimiter = ',', value_parser = parse_setting)]
    set: Vec<(String, i64)>,
}

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(super) struct PlayFlags {
    #[command(flatten)]
    pub(super) board: BoardFlags,
    /// How the player chooses [default: the board's policy, or else optimal]
    #[arg(long, value_parser = policy_parser())]
    policy: Option<PolicyName>,
    /// Tokens for the whole game, each of which re-rolls one die
    #[arg(long, value_name = "N", default_value_t = 0)]
    rerolls: u32,
    /// The cells to land on, separated by commas [default: the finish of a track]
    #[arg(long, value_name = "CELLS")]
    to: Option<String>,
}

/// A walk from one cell to some others.
#[derive(Debug, clap::Args)]
pub(super) struct Route {
    /// The cell to start on, by name or number [default: cell 0]
    #[arg(long, value_name = "CELL")]
    from: Option<String>,
    /// Count only landings after the start, which matters if the start is a target
    #[arg(long)]
    again: bool,
    #[command(flatten)]
    play: PlayFlags,
}

fn parse_setting(text: &str) -> Result<(String, i64), &'static str> {
    let (name, value) = text.split_once('=').unwrap_or((text, ""));
    let value = value.trim().parse();
    let value = value.map_err(|_| "expected a name and a whole number, such as strength=7")?;
    Ok((name.to_owned(), value))
}

fn policy_meaning(policy: PolicyName) -> &'static str {
    match policy {
        PolicyName::Nearest => "lands as near to a target as possible",
        PolicyName::Forward => "always goes clockwise",
        _ => "makes the best choices",
    }
}

fn policy_parser() -> impl TypedValueParser<Value = PolicyName> {
    let value = |policy: PolicyName| {
        PossibleValue::new(policy.name()).help(format!("The player {}", policy_meaning(policy)))
    };
    let named = |name: String| {
        PolicyName::ALL
            .into_iter()
            .find(|policy| policy.name() == name)
    };
    PossibleValuesParser::new(PolicyName::ALL.map(value))
        .try_map(move |name| named(name).ok_or("no such policy"))
}

impl BoardFlags {
    /// Answers the question that `ask` makes of these flags.
    pub(super) fn answer<Q: Question>(
        &self,
        context: &Context,
        ask: impl FnOnce(Rules) -> Q,
    ) -> Result<Q::Answer> {
        let board = match &self.board {
            Some(path) => source(path)?,
            None => self.size.map(Source::Size).unwrap_or_default(),
        };
        let (set, dice) = (self.set.iter().cloned().collect(), self.dice.clone());
        let question = ask(Rules {
            board,
            set,
            dice,
            ..Rules::default()
        });
        let context = oddsmith_ask::Context::from(context).with_control(progress::control());
        Ok(question
            .answer(&context)
            .map_err(|error| match (error.field(), &self.board) {
                (Some("board"), Some(path)) => error.at(files::name(path)),
                (Some(field @ ("dice" | "set" | "from" | "to")), _) => {
                    error.at(format!("--{field}"))
                }
                _ => error,
            })?)
    }
}

impl PlayFlags {
    pub(super) fn answer<Q: Question>(
        &self,
        context: &Context,
        ask: impl FnOnce(Rules) -> Q,
    ) -> Result<Q::Answer> {
        let (policy, rerolls, to) = (self.policy, self.rerolls, self.to.clone().map(Cells::Text));
        self.board.answer(context, |rules| {
            ask(Rules {
                policy,
                rerolls,
                to,
                ..rules
            })
        })
    }
}

impl Route {
    pub(super) fn answer<Q: Question>(
        &self,
        context: &Context,
        ask: impl FnOnce(Rules) -> Q,
    ) -> Result<Q::Answer> {
        let (from, again) = (self.from.clone().map(Cells::Text), self.again);
        self.play.answer(context, |rules| {
            ask(Rules {
                from,
                again,
                ..rules
            })
        })
    }
}

fn source(path: &Path) -> Result<Source> {
    if let Some(name) = path
        .to_str()
        .filter(|name| Board::preset_file(name).is_some())
    {
        return Ok(Source::Preset(name.to_owned()));
    }
    if !files::is_stdin(path) && !path.exists() {
        let presets = Vec::from_iter(Board::presets()).join(", ");
        return Err(
            Error::input(format!("no such file, and not one of {presets}")).at(path.display()),
        );
    }
    Ok(Source::File(files::read_text(path, MAX_BOARD_FILE as u64)?))
}

/// Prints an answer as text, with its assumptions below it.
pub(super) fn print(answer: impl Display, assumptions: &Assumptions) -> Result {
    output::line(format_args!("{answer}\n\n{}", describe(assumptions)))
}

pub(super) fn describe(assumptions: &Assumptions) -> String {
    let Assumptions {
        policy,
        rerolls,
        dice,
        board,
        ..
    } = assumptions;
    let mut rules = vec![format!("dice {dice}")];
    for (word, cells) in [("from", &assumptions.from), ("to", &assumptions.to)] {
        rules.extend((!cells.is_empty()).then(|| format!("{word} {}", labels(board, cells))));
    }
    rules.extend(
        assumptions
            .again
            .then(|| "the start does not count".to_owned()),
    );
    rules.extend((*rerolls > 0).then(|| format!("re-roll tokens: {rerolls}")));
    rules.extend(
        board
            .parameters()
            .map(|(name, value)| format!("{name} = {value}")),
    );
    let mut lines = vec![
        format!("Policy: {policy} (the player {})", policy_meaning(*policy)),
        format!("Rules: {}", rules.join("; ")),
    ];
    lines.extend(board.assumptions().map(|text| format!("Assumes: {text}")));
    lines.join("\n")
}

fn labels(board: &Board, cells: &[Cell]) -> String {
    let listed = cells
        .iter()
        .take(LISTED_CELLS)
        .map(|&cell| board.label(cell));
    let more =
        (cells.len() > LISTED_CELLS).then(|| format!("and {} more", cells.len() - LISTED_CELLS));
    Vec::from_iter(listed.chain(more)).join(", ")
}
