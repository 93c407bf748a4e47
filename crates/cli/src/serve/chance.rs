//! An exact chance as the page shows it.

use oddsmith::markov::BigRational;
use serde_json::{Value, json};

use crate::exact;

pub(super) fn chance(chance: &BigRational) -> Value {
    json!({ "exact": chance.to_string(), "value": exact::float(chance), "percent": exact::percent(chance) })
}
