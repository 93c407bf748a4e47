//! The lines of a DRN file up to `@model`.

use std::collections::HashMap;
use std::iter::Peekable;

use crate::Error;
use crate::format::FormatError;
use crate::format::quote;
use crate::format::verdict::Precision;
use crate::limits::{MAX_REWARD_MODELS, MAX_STATES};

#[derive(Debug, Default)]
pub(super) struct Header {
    pub(super) has_choices: bool,
    pub(super) precision: Precision,
    pub(super) rewards: Vec<String>,
    /// Where the list of rewards has an empty word, which is how Storm writes one without a name.
    pub(super) unnamed: Option<usize>,
    /// What `$0` and the like stand for.
    pub(super) placeholders: HashMap<String, String>,
    /// The counts are only compared with what follows; nothing is allocated by them.
    pub(super) states: usize,
    pub(super) choices: Option<usize>,
    /// The line of `@model`.
    pub(super) end: usize,
}

impl Header {
    pub(super) fn read<'a>(
        lines: &mut Peekable<impl Iterator<Item = (usize, &'a str)>>,
        text: &str,
    ) -> Result<Self, FormatError> {
        let mut header = Self {
            precision: Precision::Floats,
            ..Self::default()
        };
        let (mut kind, mut states, mut rewards_line) = (None, None, None);
        loop {
            let cut = || FormatError::at(header.end, "the file ends before `@model`");
            let (number, line) = lines.next().ok_or_else(cut)?;
            header.end = number;
            if line == "@model" {
                break;
            }
            if let Some((name, value)) = line.split_once(':').filter(|_| line.starts_with('$')) {
                header
                    .placeholders
                    .insert(name.trim().to_owned(), value.trim().to_owned());
                continue;
            }
            let (key, value) = line.split_once([':', ' ', '\t']).unwrap_or((line, ""));
            let value = match value.trim_start_matches([':', ' ', '\t']) {
                "" => lines
                    .next_if(|(_, next)| !next.starts_with(['@', '$']))
                    .map_or("", |(_, next)| next),
                value => value,
            };
            let count = || {
                value
                    .parse()
                    .map_err(|_| FormatError::at(number, format!("`{key}` needs a count")))
            };
            match key {
                "@type" => kind = Some(FormatError::check_kind(value)?),
                "@value_type" => header.precision = precision(value)?,
                "@parameters" | "@placeholders" if value.is_empty() => {}
                "@parameters" | "@placeholders" => return Err(unsupported("parametric")),
                "@reward_models" => {
                    header.rewards = reward_names(number, value)?;
                    rewards_line = Some(number);
                }
                "@nr_states" => states = Some(count()?),
                "@nr_choices" => header.choices = Some(count()?),
                _ => {
                    return Err(FormatError::at(
                        number,
                        format!("`{}` is not part of a DRN header", quote(line)),
                    ));
                }
            }
        }
        // Storm ends each name with a space, so the spacing of this one line matters.
        let names = rewards_line
            .and_then(|number| text.lines().nth(number))
            .unwrap_or_default();
        header.unnamed = names.split_terminator(' ').position(str::is_empty);
        let missing = |key| FormatError::at(header.end, format!("the header has no `{key}`"));
        header.has_choices = kind.ok_or_else(|| missing("@type"))?;
        header.states = states.ok_or_else(|| missing("@nr_states"))?;
        Error::check("states", header.states as u64, MAX_STATES as u64)?;
        if header.states == 0 {
            return Err(Error::NoStates.into());
        }
        Ok(header)
    }

    /// The number that `text` is, or that it stands for.
    pub(super) fn number<'a>(&'a self, text: &'a str) -> Result<&'a str, FormatError> {
        if text.contains('[') {
            return Err(unsupported("interval"));
        }
        Ok(self
            .placeholders
            .get(text.trim())
            .map_or(text.trim(), String::as_str))
    }
}

pub(super) fn unsupported(kind: &str) -> FormatError {
    FormatError::Unsupported(kind.to_owned())
}

fn precision(kind: &str) -> Result<Precision, FormatError> {
    match kind.to_lowercase().as_str() {
        "double" => Ok(Precision::Floats),
        "rational" | "exact" => Ok(Precision::Exact),
        kind if kind.contains("interval") => Err(unsupported("interval")),
        kind if kind.contains("parametric") || kind.contains("function") => {
            Err(unsupported("parametric"))
        }
        _ => Err(unsupported(&format!("`{}`", quote(kind)))),
    }
}

fn reward_names(line: usize, text: &str) -> Result<Vec<String>, FormatError> {
    let mut names = Vec::new();
    for name in text.split_whitespace().map(str::to_owned) {
        if names.contains(&name) {
            return Err(FormatError::at(
                line,
                format!("two rewards are called `{}`", quote(&name)),
            ));
        }
        names.push(name);
        Error::check(
            "reward models",
            names.len() as u64,
            MAX_REWARD_MODELS as u64,
        )?;
    }
    Ok(names)
}
