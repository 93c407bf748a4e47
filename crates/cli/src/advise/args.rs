//! The flags of `advise`.

use std::path::PathBuf;

use oddsmith::engine::{BoardForm, BoardReading};
use oddsmith_ask::coach::AdviceOptions;

use crate::error::Result;
use crate::player::PlayerArgs;
use crate::rules::RuleArgs;

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("input").required(true))]
pub(crate) struct Args {
    /// Rows of tiles such as "2 4 . . / . 8 . . / . . . . / . . . 2", packed notation, or JSON
    #[arg(group = "input", allow_hyphen_values = true)]
    pub(super) board: Option<String>,
    /// Read the board from a file; - is standard input
    #[arg(long, value_name = "F", group = "input")]
    pub(super) file: Option<PathBuf>,
    /// Advise on every line of a file; - is standard input
    #[arg(long, value_name = "F", group = "input")]
    pub(super) batch: Option<PathBuf>,
    /// How the board is written: packed, rows, lists or saved [default: by its content]
    #[arg(long)]
    form: Option<BoardForm>,
    /// Show the line of play that is expected after each move, and how its last board is valued
    #[arg(long)]
    explain: bool,
    /// Count the further moves that no new tiles can prevent, up to the depth of the search
    #[arg(long)]
    safety: bool,
    #[command(flatten)]
    pub(super) player: PlayerArgs,
    #[command(flatten)]
    pub(super) rules: RuleArgs,
}

impl Args {
    pub(super) fn read(&self, text: &str) -> Result<BoardReading> {
        Ok(self.rules.settings().read_board(text, self.form)?)
    }

    pub(super) fn options(&self) -> AdviceOptions {
        AdviceOptions {
            explain: self.explain,
            safety: self.safety,
        }
    }
}
