//! The target, start and reward of a request: named in text, or given by a program that built the model.

use std::sync::Arc;

use oddsmith::markov::{BigRational, Distribution};
use serde::Deserialize;

macro_rules! from_text {
    ($($given:ident),*) => {$(
        impl From<String> for $given {
            fn from(text: String) -> Self {
                Self::Named(text)
            }
        }

        impl From<&str> for $given {
            fn from(text: &str) -> Self {
                Self::Named(text.to_owned())
            }
        }
    )*};
}

from_text!(Target, Start, Rewards);

/// The states to reach.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub enum Target {
    /// States or labels, separated by commas.
    Named(String),
    /// The indices of the states.
    States(Vec<usize>),
}

impl Default for Target {
    fn default() -> Self {
        Self::Named(String::new())
    }
}

/// Where a model starts.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub enum Start {
    /// A state, or several with their probabilities: `rain=1/3,snow=2/3`.
    Named(String),
    /// The probability of each index of a state.
    Drawn(Distribution<usize>),
}

/// What is added up in place of the steps.
#[derive(Clone, Debug, Deserialize)]
#[serde(from = "String")]
pub enum Rewards {
    /// One of the model's own rewards.
    Named(String),
    /// For each state, what each of its actions collects. A state of a chain has one action. Whatever
    /// is not listed collects nothing.
    Listed {
        /// The amounts.
        amounts: Arc<Vec<Vec<BigRational>>>,
        /// Whether they are the means of amounts that depend on the next state.
        is_averaged: bool,
    },
}
