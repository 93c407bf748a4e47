//! Exact values in the cells of a table.

use num_traits::{ToPrimitive, Zero};
use oddsmith::exact::{BigRational, Decimal, Expectation};
use oddsmith_ask::Probability;

/// A table leaves a fraction of more bits than this to `--json`.
const LONGEST_IN_TABLE: u64 = 400;

pub(crate) fn float(value: &BigRational) -> f64 {
    value.to_f64().unwrap_or(f64::NAN)
}

pub(crate) fn fraction(value: &BigRational) -> String {
    if value.numer().bits() + value.denom().bits() > LONGEST_IN_TABLE {
        return "(long: see --json)".to_owned();
    }
    value.to_string()
}

/// The two cells of a table for a probability.
pub(crate) fn chance_cells(chance: &BigRational) -> [String; 2] {
    [Probability::percent(chance), fraction(chance)]
}

/// The two cells of a table for an expected value or a variance.
pub(crate) fn expectation_cells(value: &Expectation) -> [String; 2] {
    let Some(finite) = value.finite() else {
        return [value.to_string(), value.to_string()];
    };
    let rounded = if finite.is_zero() || (1e-3..1e12).contains(&float(finite).abs()) {
        format!("{:.4}", Decimal(finite))
    } else {
        format!("{:.4e}", Decimal(finite))
    };
    [rounded, fraction(finite)]
}
