//! Files of weights: the TOML that tuning writes, or a bare 4x4 matrix.

mod error;
mod matrix;

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::str::FromStr;

use oddsmith_base::{Destination, WriteError, text};
use serde::{Deserialize, Serialize};

pub use self::error::WeightsFileError;
use crate::{MatrixWeights, ScoreWeights, Weights};

const FORMAT: &str = "oddsmith-weights";
const VERSION: i64 = 1;

/// Read before the rest, so that a later version is named as that and not by an unknown field. A
/// file that people write may leave out both.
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

impl Weights {
    /// The longest file that is read.
    pub const MAX_FILE_BYTES: u64 = 1 << 20;

    /// [Reads](Self::read) the file at `path`, such as one that `oddsmith tune` wrote.
    ///
    /// # Errors
    ///
    /// As for [`read`](Self::read).
    pub fn open(path: impl AsRef<Path>) -> Result<Self, WeightsFileError> {
        Self::read(File::open(path)?)
    }

    /// Reads TOML, or four rows of four cell weights, in any usual text encoding.
    ///
    /// ```
    /// use oddsmith_eval::Weights;
    ///
    /// let corner = Weights::read(&b"4 3 2 1\n3 2 1 0\n2 1 0 0\n1 0 0 0"[..])?;
    /// assert!(matches!(corner, Weights::Matrices(_)));
    /// assert_eq!(corner.to_toml().parse::<Weights>()?, corner);
    /// # Ok::<(), oddsmith_eval::WeightsFileError>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If it is neither. The values are checked when an evaluator is made from them.
    pub fn read(input: impl Read) -> Result<Self, WeightsFileError> {
        let mut bytes = Vec::new();
        let length = input
            .take(Self::MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)?;
        if length as u64 > Self::MAX_FILE_BYTES {
            return Err(WeightsFileError::TooLarge);
        }
        text::decode(&bytes)?.parse()
    }

    /// Whether a file that begins with `head` holds weights in TOML.
    pub fn recognises(head: &[u8]) -> bool {
        let text = String::from_utf8_lossy(head);
        let label = format!("format = \"{FORMAT}\"");
        let is_table = |line: &str| line.starts_with("[score") || line.starts_with("[matrices");
        text.lines().any(|line| line.trim() == label)
            || text.lines().any(is_table) && Self::read(head).is_ok()
    }

    /// Writes [`to_toml`](Self::to_toml) to the file at `path`, atomically replacing earlier weights.
    ///
    /// # Errors
    ///
    /// If the write fails, or `path` holds something other than weights.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), WriteError> {
        let destination =
            Destination::new(path)?.only_over("a file of weights", Self::recognises)?;
        destination.write(self.to_toml())
    }

    /// The text of a file of these weights.
    pub fn to_toml(&self) -> String {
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
        toml::to_string(&document).expect("TOML can hold every float, string and list")
    }
}

impl FromStr for Weights {
    type Err = WeightsFileError;

    fn from_str(text: &str) -> Result<Self, WeightsFileError> {
        let text = &without_web_marks(text);
        let malformed = |error: toml::de::Error| WeightsFileError::Toml(error.to_string());
        let is_setting = |line: &str| line.contains('=') && !line.starts_with("sep=");
        let label: Label = match toml::from_str(text) {
            Ok(label) => label,
            Err(error) if text.lines().any(is_setting) => return Err(malformed(error)),
            Err(_) => return matrix::parse(text).map(Self::Matrices),
        };
        if let Some(format) = label.format.filter(|format| format != FORMAT) {
            return Err(WeightsFileError::Format(format));
        }
        if let Some(version) = label.version.filter(|&version| version != VERSION) {
            return Err(WeightsFileError::Version(version));
        }
        let document: Document = toml::from_str(text).map_err(malformed)?;
        match (document.score, document.matrices) {
            (Some(score), None) => Ok(Self::Score(score)),
            (None, Some(matrices)) => Ok(Self::Matrices(matrices)),
            _ => Err(WeightsFileError::Tables),
        }
    }
}

/// Drops the code fence and the non-breaking spaces of a pasted text. Lines keep their numbers.
fn without_web_marks(text: &str) -> String {
    let lines = text
        .lines()
        .map(|line| if line.starts_with("```") { "" } else { line });
    lines.collect::<Vec<_>>().join("\n").replace('\u{A0}', " ")
}
