//! The value of `--depth`.

use std::fmt;
use std::str::FromStr;

use oddsmith::search::{Depth, Limits, SearchError};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum DepthChoice {
    Fixed(Depth),
    /// Deeper the more different tiles there are.
    Auto,
}

impl DepthChoice {
    pub(super) fn limits(self) -> Limits {
        match self {
            Self::Fixed(depth) => Limits::depth(depth),
            Self::Auto => Limits::adaptive(Depth::by_distinct_tiles),
        }
    }
}

impl FromStr for DepthChoice {
    type Err = SearchError;

    fn from_str(text: &str) -> Result<Self, SearchError> {
        if text.eq_ignore_ascii_case("auto") {
            Ok(Self::Auto)
        } else {
            text.parse().map(Self::Fixed)
        }
    }
}

impl fmt::Display for DepthChoice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(depth) => depth.fmt(f),
            Self::Auto => f.write_str("auto"),
        }
    }
}
