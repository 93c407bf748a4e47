//! The built-in policies by name, as board files and flags give them.

use std::fmt;

/// A built-in [`Policy`](crate::Policy), without its re-roll tokens.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum PolicyName {
    /// [`Policy::Nearest`](crate::Policy::Nearest).
    Nearest,
    /// [`Policy::Forward`](crate::Policy::Forward).
    Forward,
    /// [`Policy::Optimal`](crate::Policy::Optimal).
    Optimal,
}

impl PolicyName {
    /// Every built-in policy.
    pub const ALL: [Self; 3] = [Self::Nearest, Self::Forward, Self::Optimal];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Nearest => "nearest",
            Self::Forward => "forward",
            Self::Optimal => "optimal",
        }
    }
}

impl fmt::Display for PolicyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
