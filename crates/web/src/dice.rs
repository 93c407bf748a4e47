//! The routes of the Dice tab.

use std::collections::BTreeSet;

use oddsmith::dice::Expression;
use oddsmith_ask::Result;
use oddsmith_ask::dice::Overview;

use crate::route::{Request, Route, json};

/// Every route of the tab. The limits on a roll are those of the dice language.
pub const ROUTES: &[Route] = &[
    Route::new("dice", Request::ask::<Overview>),
    Route::new("dice/parameters", parameters),
];

/// The names in a list of rolls that need a value. The route `dice` reports any roll that does not parse.
fn parameters(request: &Request<'_>) -> Result<String> {
    let texts: Vec<String> = request.read()?;
    let rolls = Vec::from_iter((texts.iter()).filter_map(|text| text.parse::<Expression>().ok()));
    json(&BTreeSet::from_iter(
        rolls.iter().flat_map(Expression::parameters),
    ))
}
