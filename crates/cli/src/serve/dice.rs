//! The route of the dice tab: the chance of each total of an expression.

use std::time::Duration;

use axum::Json;
use oddsmith::base::Control;
use oddsmith::dice::Expression;
use serde::Deserialize;
use serde_json::{Value, json};

use super::chance::chance;
use super::request::{Asked, within};
use super::server::State;
use crate::error::{Error, Result};
use crate::exact;

const MAX_NOTATION: usize = 500;
const TIME: Duration = Duration::from_secs(8);

/// More totals than this are grouped into ranges of equal width.
const MAX_ROWS: usize = 200;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    dice: String,
}

pub(super) async fn totals(server: State, Asked(question): Asked<Question>) -> Result<Json<Value>> {
    within("characters of dice", question.dice.len(), 1..=MAX_NOTATION)?;
    let work = move |cancel| answer(&question.dice, &cancel).map(Json);
    server.jobs.run(TIME, work).await
}

fn answer(notation: &str, cancel: &Control) -> Result<Value> {
    let go_on = || match cancel.is_cancelled() {
        true => Err(Error::failure("stopped")),
        false => Ok(()),
    };
    let expression: Expression = notation.parse().map_err(Error::input)?;
    let totals = expression.totals().map_err(Error::input)?;
    go_on()?;
    let least = totals.outcomes().min().copied().unwrap_or_default();
    let most = totals.outcomes().max().copied().unwrap_or_default();
    let width = match totals.outcomes().len() {
        ..=MAX_ROWS => 1,
        _ => (most - least) / MAX_ROWS as i64 + 1,
    };
    let ranges = totals.map(|total| total - (total - least) % width).sorted();
    let columns = ranges.iter().zip(ranges.at_least()).zip(ranges.at_most());
    let rows = columns.map(|(((&from, share), (_, at_least)), (_, at_most))| {
        go_on()?;
        Ok(json!({
            "from": from,
            "to": most.min(from + width - 1),
            "chance": chance(&share),
            "at_least": exact::percent(&at_least),
            "at_most": exact::percent(&at_most),
        }))
    });
    let rows = rows.collect::<Result<Value>>()?;
    let mean = totals.mean(|&total| total);
    Ok(json!({
        "rows": rows,
        "width": width,
        "mean": { "exact": mean.to_string(), "value": exact::float(&mean) },
        "deviation": exact::float(&totals.variance(|&total| total)).sqrt(),
        "holds": expression.is_comparison().then(|| chance(&totals.chance_of(&1))),
        "notes": Value::from_iter(expression.notes().iter().map(ToString::to_string)),
    }))
}
