//! Exact values as JSON and for people.

use std::fmt::Display;

use num_traits::{ToPrimitive, Zero};
use oddsmith::markov::{BigRational, Decimal, Expectation};
use serde::{Serialize, Serializer};

/// A table leaves a fraction of more bits than this to `--json`.
const LONGEST_IN_TABLE: u64 = 400;

/// Serialises as the string that the value prints as.
pub(crate) struct Text<T>(pub(crate) T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

pub(crate) fn texts<T>(values: impl IntoIterator<Item = T>) -> Vec<Text<T>> {
    values.into_iter().map(Text).collect()
}

pub(crate) fn float(value: &BigRational) -> f64 {
    value.to_f64().unwrap_or(f64::NAN)
}

/// Two decimals, without rounding a possible event to 0% or an uncertain one to 100%.
pub(crate) fn percent(chance: &BigRational) -> String {
    // Lowest terms would cost a long gcd, and change no digit.
    let hundredths = BigRational::new_raw(chance.numer() * 100, chance.denom().clone());
    match format!("{:.2}%", Decimal(&hundredths)) {
        text if chance.is_integer() => text,
        text if text == "0.00%" => "<0.01%".to_owned(),
        text if text == "100.00%" => ">99.99%".to_owned(),
        text => text,
    }
}

pub(crate) fn fraction(value: &BigRational) -> String {
    if value.numer().bits() + value.denom().bits() > LONGEST_IN_TABLE {
        return "(long: see --json)".to_owned();
    }
    value.to_string()
}

/// The two cells of a table for a chance.
pub(crate) fn chance_cells(chance: &BigRational) -> [String; 2] {
    [percent(chance), fraction(chance)]
}

/// The two cells of a table for a mean or a variance.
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
