//! The flags that set the rules of 2048.

use oddsmith::engine::{FourChance, Rules, Size};

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleArgs {
    /// Rows x columns, each from 2 to 8 [default: 4x4, or that of a given board]
    #[arg(long, value_name = "RxC")]
    pub(crate) size: Option<Size>,
    /// The chance that a new tile is a 4
    #[arg(
        long,
        value_name = "P",
        default_value = "0.1",
        allow_negative_numbers = true
    )]
    pub(crate) four: FourChance,
}

impl RuleArgs {
    pub(crate) fn rules(self) -> Rules {
        Rules::new(self.size.unwrap_or_default(), self.four)
    }
}
