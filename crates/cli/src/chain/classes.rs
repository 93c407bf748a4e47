//! `chain classes`.

use std::collections::BTreeMap;

use oddsmith::markov::Class;
use oddsmith::markov::format::Dynamics;
use serde::{Serialize, Serializer};

use super::input::Input;
use super::report;
use crate::context::Context;
use crate::error::Result;
use crate::output;
use crate::table::Table;

#[derive(Serialize)]
struct Named<'a> {
    closed: bool,
    period: Option<usize>,
    states: Vec<&'a str>,
}

/// Serialises as a list without building one, since there can be millions of classes.
struct Streamed<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

pub(super) fn run(input: Input, context: &Context) -> Result {
    let model = input.read(context)?;
    let (classes, seconds) = report::timed(|| {
        Ok(match model.dynamics() {
            Dynamics::Chain(chain) => chain.classes(),
            Dynamics::Process(process) => process.classes(),
        })
    })?;
    let names: Vec<String> = model.names().collect();
    let classes = classes.iter().map(|class: &Class<usize>| Named {
        closed: class.closed,
        period: class.period,
        states: class.states.iter().map(|&&s| names[s].as_str()).collect(),
    });
    if context.json {
        return report::json(
            &model,
            seconds,
            BTreeMap::from([("classes", Streamed(classes))]),
        );
    }
    let mut table = Table::new(["class", "period", "states"]).left(2);
    for class in classes {
        let kind = if class.closed { "closed" } else { "transient" };
        let period = class
            .period
            .map_or("none".to_owned(), |period| period.to_string());
        table.row([kind.to_owned(), period, class.states.join(", ")]);
    }
    output::line(table)
}
