//! How a file was read, so that a user can see that it was understood.

use std::fmt;
use std::str::FromStr;

use super::{FormatError, quote};

/// How many skipped lines the summary lists.
const SHOWN: usize = 8;

/// A way to write a model down. It parses from its [keyword](Self::keyword).
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Form {
    /// A row for each state: with separators, aligned with spaces, or in brackets.
    #[default]
    Matrix,
    /// A line for each transition: from, to and probability.
    Edges,
    /// The Matrix Market exchange format, `.mtx`.
    MatrixMarket,
    /// The transition files of PRISM and Storm, `.tra`.
    Tra,
    /// Storm's explicit format, `.drn`.
    Drn,
}

impl Form {
    /// Every form.
    pub const ALL: &[Self] = &[
        Self::Matrix,
        Self::Edges,
        Self::MatrixMarket,
        Self::Tra,
        Self::Drn,
    ];

    /// `matrix`, `edges`, `mtx`, `tra` or `drn`.
    pub fn keyword(self) -> &'static str {
        ["matrix", "edges", "mtx", "tra", "drn"][self as usize]
    }
}

impl FromStr for Form {
    type Err = FormatError;

    fn from_str(text: &str) -> Result<Self, FormatError> {
        let mut all = Self::ALL.iter().copied();
        let found = all
            .clone()
            .find(|form| form.keyword().eq_ignore_ascii_case(text));
        found.ok_or_else(|| FormatError::UnknownName {
            kind: "form",
            name: text.to_owned(),
            known: all.by_ref().map(|form| form.keyword().to_owned()).collect(),
        })
    }
}

/// How a file was read. It prints as one line.
///
/// ```
/// use oddsmith_markov::format::Model;
///
/// let model = Model::parse("Weather\n,rain,sun,Total\nrain,0.5,0.5,1\nsun,0.1,0.9,1\n")?;
/// assert_eq!(
///     model.reading().unwrap().to_string(),
///     "a matrix with commas: 2 states, named by its rows and columns; \
///      skipped line 1 and the margin `Total`"
/// );
/// # Ok::<(), oddsmith_markov::format::FormatError>(())
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Reading {
    pub(super) form: Form,
    /// What the summary says after the form, such as ` with commas`.
    pub(super) style: &'static str,
    pub(super) states: usize,
    /// Where the names of the states came from, if they have any.
    pub(super) naming: Option<&'static str>,
    pub(super) is_by_columns: bool,
    pub(super) skipped_lines: Vec<usize>,
    pub(super) skipped_parts: Vec<String>,
    warnings: Vec<String>,
}

impl Reading {
    /// The form that the file was taken to have.
    pub fn form(&self) -> Form {
        self.form
    }

    /// The titles and notes of a matrix or an edge list, as line numbers from 1.
    pub fn skipped_lines(&self) -> &[usize] {
        &self.skipped_lines
    }

    /// The columns that hold data which the model does not use, each in a sentence.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    pub(super) fn leave_out(&mut self, column: &str) {
        let column = format!("the column `{}`", quote(column));
        self.warnings.push(format!("{column} is not used"));
        self.skipped_parts.push(column);
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let form = match self.form {
            Form::Matrix => "a matrix",
            Form::Edges => "an edge list",
            Form::MatrixMarket => "a Matrix Market file",
            Form::Tra => "a .tra file",
            Form::Drn => "a DRN model",
        };
        let naming = self.naming.map_or("numbered from 0".to_owned(), |source| {
            format!("named by {source}")
        });
        let orientation = if self.is_by_columns {
            ", by columns"
        } else {
            ""
        };
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let lines = &self.skipped_lines;
        let shown: Vec<String> = lines.iter().take(SHOWN).map(usize::to_string).collect();
        let more = if lines.len() > SHOWN { ", …" } else { "" };
        let listed = format!("line{} {}{more}", plural(lines.len()), shown.join(", "));
        let mut skipped = Vec::from_iter((!lines.is_empty()).then_some(listed.as_str()));
        skipped.extend(self.skipped_parts.iter().map(String::as_str));
        let skipped = if skipped.is_empty() {
            "nothing".to_owned()
        } else {
            skipped.join(" and ")
        };
        let (style, states) = (self.style, self.states);
        write!(
            f,
            "{form}{style}{orientation}: {states} state{}, {naming}; skipped {skipped}",
            plural(states)
        )
    }
}
