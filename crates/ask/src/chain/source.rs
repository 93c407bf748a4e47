//! The file that a question about a chain reads, and what every answer says about that file.

use std::sync::Arc;

use oddsmith::markov::format::{Form, Model, ReadOptions, Reading};
use serde::{Deserialize, Deserializer, Serialize};

use crate::Result;

/// The text of a model, and how to read it.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Source {
    /// A matrix, an edge list, or the content of a `.drn`, `.tra` or `.mtx` file.
    pub text: String,
    /// Whether to fix rows that were rounded or that hold counts.
    pub repair: bool,
    /// Whether each column, not each row, holds the transitions out of one state.
    pub transpose: bool,
    /// The form of the text. By default, its content decides.
    #[serde(deserialize_with = "form")]
    pub form: Option<Form>,
    /// A model that was already read or built. It takes the place of the text.
    #[serde(skip)]
    pub model: Option<Arc<Model>>,
}

fn form<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Form>, D::Error> {
    let keyword = Option::<String>::deserialize(deserializer)?;
    let form = keyword.map(|keyword| keyword.parse()).transpose();
    form.map_err(serde::de::Error::custom)
}

impl Source {
    /// Reads the model.
    ///
    /// # Errors
    ///
    /// If the text is malformed, ambiguous or over a limit.
    pub fn read(&self) -> Result<Model> {
        if let Some(model) = &self.model {
            return Ok(Model::clone(model));
        }
        let options = ReadOptions::default()
            .with_repair(self.repair)
            .with_transpose(self.transpose)
            .with_form(self.form);
        Ok(Model::parse_with(&self.text, options)?)
    }
}

/// What every answer about a chain says of its model.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct About {
    /// The names of the states, in the order of all lists in the answer.
    pub states: Vec<String>,
    /// Each change that was made to the numbers of the file.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub repairs: Vec<String>,
    /// How the file was read.
    pub reading: Option<ReadingSummary>,
}

impl About {
    /// Describes `model`, for an answer that lists these `states`.
    pub(super) fn with_states(model: &Model, states: Vec<String>) -> Self {
        Self {
            states,
            repairs: model.repairs().iter().map(ToString::to_string).collect(),
            reading: model.reading().map(ReadingSummary::of),
        }
    }
}

/// How a file was read.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReadingSummary {
    /// The [keyword](Form::keyword) of its form.
    pub form: &'static str,
    /// One line for the user.
    pub summary: String,
    /// The titles and notes, as line numbers from 1.
    pub skipped_lines: Vec<usize>,
    /// The columns that the model does not use.
    pub warnings: Vec<String>,
}

impl ReadingSummary {
    fn of(reading: &Reading) -> Self {
        Self {
            form: reading.form().keyword(),
            summary: reading.to_string(),
            skipped_lines: reading.skipped_lines().to_vec(),
            warnings: reading.warnings().to_vec(),
        }
    }
}
