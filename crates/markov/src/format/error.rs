//! Why a file is refused.

use oddsmith_base::{Classify, ErrorKind};

use crate::error::list;
use crate::format::quote;
use crate::{Error, NumberError};

/// Why a file was refused, or a name was not found in it. Lines and columns count from 1.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FormatError {
    /// Nothing in the text looks like a model.
    #[error(
        "found no matrix of numbers, no edge list with columns for from, to and probability, and no header of DRN, .tra or Matrix Market"
    )]
    NoModel,
    /// A line does not fit the format.
    #[error("line {line}: {problem}")]
    Malformed {
        /// Where it is.
        line: usize,
        /// What is wrong with it.
        problem: String,
    },
    /// Something that should be a number is not.
    #[error("line {line}{}: {cause}", column.map(|c| format!(", column {c}")).unwrap_or_default())]
    Number {
        /// Its line.
        line: usize,
        /// Its column, in a matrix.
        column: Option<usize>,
        /// What is wrong with it.
        cause: NumberError,
    },
    /// The matrix has more rows than columns, or fewer.
    #[error("a transition matrix is square, but this one has {rows} rows and {columns} columns")]
    NotSquare {
        /// The rows of numbers.
        rows: usize,
        /// The columns of numbers.
        columns: usize,
    },
    /// Some rows are not distributions.
    #[error("every row must hold probabilities that sum to 1, but {}{remedy}", list(rows, *more))]
    NotStochastic {
        /// The first ten such rows, each described with its place and exact sum.
        rows: Vec<String>,
        /// How many others there are.
        more: usize,
        /// The end of the message, which names the option that would fix the rows, if one would.
        remedy: &'static str,
    },
    /// The file has two readings that give different answers. The message says how to choose one.
    #[error("{0}")]
    Ambiguous(String),
    /// A model of a kind that has no exact answers here.
    #[error("{0} models are not supported, only DTMC and MDP with plain numbers")]
    Unsupported(String),
    /// A matrix cannot hold a decision process.
    #[error("a decision process has several rows for a state, so it is not one matrix")]
    NotAChain,
    /// The model has no state, label or reward of this name.
    #[error("no {kind} is called {name:?}; {}", choices(known))]
    UnknownName {
        /// What was looked for.
        kind: &'static str,
        /// The name asked for.
        name: String,
        /// Some of the names that there are.
        known: Vec<String>,
    },
    /// The model is too large.
    #[error(transparent)]
    Model(#[from] Error),
}

impl Classify for FormatError {
    fn kind(&self) -> ErrorKind {
        match self {
            Self::Model(error) => error.kind(),
            _ => ErrorKind::BadInput,
        }
    }
}

impl FormatError {
    pub(super) fn at(line: usize, problem: impl Into<String>) -> Self {
        Self::Malformed {
            line,
            problem: problem.into(),
        }
    }

    /// Compares a count that a header declares with the one found by the end of the file, at `line`.
    pub(super) fn check_count(
        line: usize,
        what: &str,
        declared: u64,
        found: u64,
    ) -> Result<(), Self> {
        if declared == found {
            return Ok(());
        }
        Err(Self::at(
            line,
            format!("the header declares {declared} {what}, but the file ends after {found}"),
        ))
    }

    /// Whether a model checker's kind of model has choices, if it is supported at all.
    pub(super) fn check_kind(kind: &str) -> Result<bool, Self> {
        match kind.to_uppercase().as_str() {
            "DTMC" => Ok(false),
            "MDP" => Ok(true),
            "CTMC" | "MA" | "MARKOV AUTOMATON" => {
                Err(Self::Unsupported(format!("continuous-time ({kind})")))
            }
            _ => Err(Self::Unsupported(format!("`{}`", quote(kind)))),
        }
    }
}

fn choices(known: &[String]) -> String {
    match known {
        [] => "the model has none".to_owned(),
        _ => format!("there are {}", known.join(", ")),
    }
}
