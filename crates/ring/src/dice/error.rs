/// Why a dice expression was refused.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiceError {
    /// The text is not dice notation.
    #[error(
        "expected {expected} {}; dice look like d6, 2d6 or d4+d6+1",
        place(found)
    )]
    Syntax {
        /// What would have been understood.
        expected: &'static str,
        /// The start of the text that was there instead; empty at the end.
        found: String,
    },
    /// A die such as `d0`.
    #[error("a die needs at least one face")]
    NoFaces,
    /// A term such as `0d6`.
    #[error("a roll needs at least one die")]
    NoDice,
    /// The expression is past one of the [`limits`](crate::limits).
    #[error("the dice are too large: the limit is {limit} {what}")]
    TooLarge {
        /// What there is too much of.
        what: &'static str,
        /// How much is allowed.
        limit: usize,
    },
}

impl DiceError {
    pub(super) fn check(what: &'static str, amount: usize, limit: usize) -> Result<(), Self> {
        if amount > limit {
            return Err(Self::TooLarge { what, limit });
        }
        Ok(())
    }
}

fn place(found: &str) -> String {
    match found {
        "" => "at the end".to_owned(),
        _ => format!("at `{}`", found.escape_debug()),
    }
}
