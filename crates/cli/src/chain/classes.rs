//! `chain classes`.

use oddsmith::markov::Class;
use serde_json::json;

use super::input::{Input, chain};
use super::report;
use crate::context::Context;
use crate::error::Result;
use crate::output;
use crate::table::Table;

pub(super) fn run(input: Input, context: &Context) -> Result {
    let model = input.read()?;
    let (classes, seconds) = report::timed(|| Ok(chain(&model)?.classes()))?;
    let names: Vec<String> = model.names().collect();
    let states = |class: &Class<usize>| {
        class
            .states
            .iter()
            .map(|&&s| names[s].as_str())
            .collect::<Vec<_>>()
    };
    if context.json {
        let class = |c: &Class<usize>| json!({ "states": states(c), "closed": c.closed, "period": c.period });
        return report::json(
            &model,
            seconds,
            json!({ "classes": classes.iter().map(class).collect::<Vec<_>>() }),
        );
    }
    let mut table = Table::new(["class", "period", "states"]).left(2);
    for class in &classes {
        let kind = if class.closed { "closed" } else { "transient" };
        let period = class
            .period
            .map_or("none".to_owned(), |period| period.to_string());
        table.row([kind.to_owned(), period, states(class).join(", ")]);
    }
    output::line(table)
}
