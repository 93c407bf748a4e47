//! Writes a model in another format.

use serde::{Deserialize, Serialize};

use super::session::Session;
use super::{Answer, Source};
use crate::{Context, Question, Result};

/// Converts a model to another format.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Export {
    /// The model.
    pub source: Source,
    /// The format to write.
    pub format: ExportFormat,
}

/// A format in which a model can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ExportFormat {
    /// Storm's explicit format.
    Drn,
    /// A matrix of fractions. It cannot hold a decision process.
    Csv,
    /// A Graphviz graph.
    Dot,
}

impl ExportFormat {
    /// Whether a file that begins with `head` is a model in this format, which an export may replace.
    pub fn recognises(self, head: &[u8]) -> bool {
        let head = String::from_utf8_lossy(head);
        let mut lines = head.lines().filter(|line| !line.starts_with("//"));
        let first = lines.next().unwrap_or_default();
        match self {
            Self::Drn => first.starts_with("@type"),
            Self::Dot => head.starts_with("digraph {\n  rankdir=LR\n"),
            // An export holds only fractions, below a header with an empty corner if it has names.
            Self::Csv => {
                let is_fraction = |c: char| c.is_ascii_digit() || matches!(c, '/' | ',');
                let is_row = |line: &str| {
                    let last = line.rsplit(',').next().unwrap_or_default();
                    !last.is_empty() && last.chars().all(is_fraction)
                };
                if first.starts_with(',') {
                    lines.next().is_none_or(is_row)
                } else {
                    is_row(first) && first.chars().all(is_fraction)
                }
            }
        }
    }
}

/// A model in another format.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Exported {
    /// The content of the new file.
    pub text: String,
}

/// What a front end reports in place of [`Exported`] once it has written the text to a file.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Saved {
    /// The path of the file.
    pub out: String,
}

impl Saved {
    /// The report for a file at `path`.
    pub fn to(path: &std::path::Path) -> Self {
        let out = path.to_string_lossy().into_owned();
        Self { out }
    }
}

impl Question for Export {
    type Answer = Answer<Exported>;

    fn answer(&self, context: &Context) -> Result<Self::Answer> {
        Session::run(&self.source, context, |session| {
            let text = match self.format {
                ExportFormat::Drn => session.model.to_drn(),
                ExportFormat::Csv => session.model.to_csv()?,
                ExportFormat::Dot => session.model.to_dot(),
            };
            Ok(Exported { text })
        })
    }
}
