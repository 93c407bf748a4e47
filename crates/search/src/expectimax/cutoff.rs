//! The probability below which a line is not searched further.

use std::{fmt, str::FromStr};

use crate::SearchError;

/// Expectimax values an afterstate directly once the spawns that lead to it are less likely than this.
#[doc(alias = "probability threshold", alias = "forward pruning")]
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub struct Cutoff(f64);

impl Cutoff {
    /// Every line is searched to the full depth.
    pub const NONE: Self = Self(0.0);

    /// The cutoff at `probability`, from 0 to 1.
    ///
    /// # Errors
    ///
    /// If it is outside that range.
    pub fn new(probability: f64) -> Result<Self, SearchError> {
        if (0.0..=1.0).contains(&probability) {
            Ok(Self(probability))
        } else {
            Err(SearchError::Cutoff(probability.to_string()))
        }
    }

    /// The cutoff at a probability of one in `odds`, or no cutoff if `odds` is 0.
    pub const fn one_in(odds: u32) -> Self {
        if odds == 0 {
            Self::NONE
        } else {
            Self(1.0 / odds as f64)
        }
    }

    /// The probability.
    pub const fn get(self) -> f64 {
        self.0
    }
}

impl fmt::Display for Cutoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Cutoff {
    type Err = SearchError;

    fn from_str(text: &str) -> Result<Self, SearchError> {
        let cutoff = text
            .trim()
            .parse()
            .ok()
            .and_then(|probability| Self::new(probability).ok());
        cutoff.ok_or_else(|| SearchError::Cutoff(text.into()))
    }
}
