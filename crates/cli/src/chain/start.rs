//! `--from`: the state in which a chain starts, or a distribution over such states.

use oddsmith::markov::format::Model;
use oddsmith::markov::{Distribution, parse_number};

use super::input::select;
use crate::error::{Error, Result};
use crate::output;

#[derive(Debug, clap::Args)]
pub(super) struct Start {
    /// The state to start in, or several with their chances: rain=1/3,snow=2/3 [default: the first]
    #[arg(long, value_name = "STATE", allow_hyphen_values = true)]
    from: Option<String>,
}

impl Start {
    pub(super) fn distribution(&self, model: &Model) -> Result<Distribution<usize>> {
        let Some(text) = &self.from else {
            if let Ok(starts) = model.select("init")
                && !starts.iter().eq(&[0])
            {
                let advice = if starts.len() == 1 {
                    "--from init starts there"
                } else {
                    "name a start with --from"
                };
                output::message(format_args!(
                    "warning: starting in the first state, though `init` marks another; {advice}"
                ));
            }
            return Ok(Distribution::certain(0));
        };
        // The whole text is tried first, as a name can hold a comma or an equals sign.
        match state(model, text) {
            Err(_) if text.contains('=') => listed(model, text),
            found => found.map(Distribution::certain),
        }
        .map_err(|error| error.at("--from"))
    }
}

fn listed(model: &Model, text: &str) -> Result<Distribution<usize>> {
    let entry = |entry: &str| {
        let missing = || Error::input(format!("write `{}` as STATE=CHANCE", entry.trim()));
        let (name, chance) = entry.rsplit_once('=').ok_or_else(missing)?;
        let chance = parse_number(chance.trim()).map_err(Error::input)?;
        Ok((state(model, name)?, chance))
    };
    let entries = text.trim_end_matches(',').split(',').map(entry);
    Distribution::new(entries.collect::<Result<Vec<_>>>()?).map_err(Error::input)
}

fn state(model: &Model, name: &str) -> Result<usize> {
    match Vec::from_iter(select(model, name)?)[..] {
        [only] => Ok(only),
        _ => Err(Error::input(
            "a start must be one state, but several have that label",
        )),
    }
}
