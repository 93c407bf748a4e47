//! The flags that set the rules of 2048.

use oddsmith::engine::{FourChance, Rules, Size};
use oddsmith_ask::coach::RuleSettings;

#[derive(Clone, Copy, Debug, clap::Args)]
#[command(next_help_heading = "Rules")]
pub(crate) struct RuleArgs {
    /// Rows x columns, each from 2 to 8 [default: 4x4, or that of a given board]
    #[arg(long, value_name = "RxC")]
    pub(crate) size: Option<Size>,
    /// The probability that a new tile is a 4 [default: 0.1]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    pub(crate) four: Option<FourChance>,
}

impl RuleArgs {
    pub(crate) fn settings(self) -> RuleSettings {
        let Self { size, four } = self;
        RuleSettings { size, four }
    }

    pub(crate) fn rules(self) -> Rules {
        self.settings().rules()
    }
}
