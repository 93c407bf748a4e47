//! Files of hand-made evaluators' weights.

use oddsmith::eval::{MatrixWeights, ScoreWeights, Tunable};
use serde::{Deserialize, Serialize};

use super::matrix_file;
use crate::error::{Error, Result};

const FORMAT: &str = "oddsmith-weights";
const VERSION: i64 = 1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Weights {
    Score(ScoreWeights),
    Matrices(MatrixWeights),
}

impl Weights {
    pub(crate) fn to_toml(&self) -> Result<String> {
        let (score, matrices) = match self.clone() {
            Self::Score(score) => (Some(score), None),
            Self::Matrices(matrices) => (None, Some(matrices)),
        };
        let document = Document {
            format: Some(FORMAT.to_owned()),
            version: Some(VERSION),
            score,
            matrices,
        };
        toml::to_string(&document).map_err(Error::failure)
    }
}

impl Tunable for Weights {
    fn parameter_count(&self) -> usize {
        match self {
            Self::Score(score) => score.parameter_count(),
            Self::Matrices(matrices) => matrices.parameter_count(),
        }
    }

    fn adjusted(&self, offsets: &[f64]) -> Self {
        match self {
            Self::Score(score) => Self::Score(score.adjusted(offsets)),
            Self::Matrices(matrices) => Self::Matrices(matrices.adjusted(offsets)),
        }
    }
}

/// A file that people write may leave out both.
#[derive(Deserialize)]
struct Label {
    format: Option<String>,
    version: Option<i64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Document {
    format: Option<String>,
    version: Option<i64>,
    score: Option<ScoreWeights>,
    matrices: Option<MatrixWeights>,
}

/// Reads TOML, or a bare 4x4 matrix.
pub(super) fn parse(text: &str) -> Result<Weights> {
    let text = &without_web_marks(text);
    let label: Label = match toml::from_str(text) {
        Ok(label) => label,
        Err(error) => {
            let is_setting = |line: &str| line.contains('=') && !line.starts_with("sep=");
            if text.lines().any(is_setting) {
                return Err(Error::input(error));
            }
            return matrix_file::parse(text).map(Weights::Matrices);
        }
    };
    if let Some(format) = label.format.filter(|format| format != FORMAT) {
        return Err(Error::input(format!(
            "its format is `{format}`, not `{FORMAT}`"
        )));
    }
    if let Some(version) = label.version.filter(|&version| version != VERSION) {
        return Err(Error::input(format!(
            "it is in version {version} of its format, but this release reads version {VERSION}"
        )));
    }
    let document: Document = toml::from_str(text).map_err(Error::input)?;
    match (document.score, document.matrices) {
        (Some(score), None) => Ok(Weights::Score(score)),
        (None, Some(matrices)) => Ok(Weights::Matrices(matrices)),
        _ => Err(Error::input(
            "a file of weights has either a [score] or a [matrices] table",
        )),
    }
}

/// Drops the code fence and the non-breaking spaces of a pasted text. Lines keep their numbers.
fn without_web_marks(text: &str) -> String {
    let lines = text
        .lines()
        .map(|line| if line.starts_with("```") { "" } else { line });
    lines.collect::<Vec<_>>().join("\n").replace('\u{A0}', " ")
}
