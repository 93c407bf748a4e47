//! `--digits`: proved decimal bounds in place of fractions.

use oddsmith::markov;

use crate::error::Error;

#[derive(Debug, Clone, Copy, clap::Args)]
pub(super) struct Digits {
    /// Give proved bounds at most 10^-N apart, in place of fractions; far faster on large models
    #[arg(long, value_name = "N")]
    pub(super) digits: Option<usize>,
}

impl Digits {
    /// The refusal, with a pointer to bounds if they may succeed where fractions did not.
    pub(super) fn explain(self, error: markov::Error) -> Error {
        if self.digits.is_none() && error.bounds_may_help() {
            return Error::input(format_args!(
                "{error}\n--digits 9 gives proved bounds instead"
            ));
        }
        error.into()
    }
}
