//! Judges the numbers of one row: a distribution, one that can be repaired, or neither.

use num_traits::{Signed, Zero};

use super::numbers::Numbers;
use super::quote;
use super::rounding::{Fit, evident, fit, from_float, restored, unrounded};
use crate::integer::UBig;
use crate::{BigRational, Distribution, Result};

/// How many entries of one row a message shows.
const SHOWN: usize = 6;

/// What a file says about its numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Precision {
    #[default]
    Unknown,
    Exact,
    /// A model checker printed them from floats.
    Floats,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Exact,
    /// Floats, read as the fractions that they stand for.
    Floats,
    /// Decimals whose rounding errors cancel, as in 0.6666667 + 0.3333333.
    Rounded,
    Repairable,
    Wrong,
}

pub(super) struct Verdict {
    pub(super) kind: Kind,
    /// The weight of each entry, by its position in the row. None if the state stays put.
    pub(super) weights: Vec<(usize, UBig)>,
    /// What is wrong, and what a repair does about it. Each continues a sentence about the row.
    pub(super) problem: String,
    pub(super) repair: String,
}

pub(super) struct Judge {
    pub(super) repair: bool,
    pub(super) precision: Precision,
    /// Whether whole numbers may be rates, which must not be divided like counts.
    pub(super) may_hold_rates: bool,
}

impl Judge {
    /// `row` holds indices into `numbers`, none of them for zero.
    pub(super) fn verdict(&self, numbers: &Numbers, row: &[u32]) -> Result<Verdict> {
        let values: Vec<BigRational> = row
            .iter()
            .map(|&index| numbers.value(index).clone())
            .collect();
        let verdict = |kind, values: &[BigRational], problem, repair| {
            let weights = match values {
                [] => Vec::new(),
                _ => Distribution::proportional(values.iter().cloned().enumerate())?
                    .into_weights()
                    .collect(),
            };
            Ok(Verdict {
                kind,
                weights,
                problem,
                repair,
            })
        };
        let wrong = |problem| verdict(Kind::Wrong, &[], problem, String::new());
        let are_floats = self.precision == Precision::Floats;
        if let Some(entry) = values.iter().find(|value| value.is_negative()) {
            return wrong(format!("has the negative entry {entry}"));
        } else if let Some(exact) = are_floats.then(|| restored(&values, from_float)).flatten() {
            return verdict(Kind::Floats, &exact, String::new(), show(&exact));
        }
        let sum = match Distribution::new(values.iter().cloned().enumerate()) {
            Err(oddsmith_exact::Error::BadSum(sum)) => *sum,
            written => {
                let weights = written?.into_weights().collect();
                let may_be_rounded = self.repair || self.precision == Precision::Unknown;
                let Some(exact) = may_be_rounded.then(|| restored(&values, evident)).flatten()
                else {
                    return Ok(Verdict {
                        weights,
                        ..verdict(Kind::Exact, &[], String::new(), String::new())?
                    });
                };
                let problem = format!("looks rounded from {}", show(&exact));
                let repair = format!("was rounded: read it as {}", show(&exact));
                return verdict(
                    Kind::Rounded,
                    if self.repair { &exact } else { &values },
                    problem,
                    repair,
                );
            }
        };
        let repairable = |values: &[BigRational], remark: &str, change: &str| {
            verdict(
                Kind::Repairable,
                values,
                format!("sums to {sum}{remark}"),
                format!("summed to {sum}: {change}"),
            )
        };
        let is_grouped = |&index: &u32| has_thousands_separator(numbers.text(index));
        // `12.000 4.000` are plainly decimals, but `1.200 300` may be counts.
        let are_counts = values.iter().all(BigRational::is_integer);
        let grouped = row
            .iter()
            .find(|index| is_grouped(index))
            .filter(|_| !are_counts || !row.iter().all(is_grouped));
        let doubt = match (fit(&values), grouped) {
            _ if sum.is_zero() => return repairable(&[], "", "the state now stays put"),
            (Fit::Near, _) => match unrounded(&values) {
                Some(exact) => {
                    return repairable(
                        &exact,
                        &format!(" (rounded from {}?)", show(&exact)),
                        &format!("read it as {}", show(&exact)),
                    );
                }
                None => None,
            },
            (fit, _) if self.may_hold_rates && (are_floats || fit == Fit::Far) => {
                Some("if these are rates, the model is continuous-time".to_owned())
            }
            (Fit::Far, Some(&index)) => Some(format!(
                "if `{}` is a count, write it without the separator",
                quote(numbers.text(index))
            )),
            (Fit::Far, None) if !are_counts => {
                Some("neither rounding nor counts explain that".to_owned())
            }
            _ => None,
        };
        match doubt {
            Some(doubt) => wrong(format!("sums to {sum} ({doubt})")),
            None => repairable(&values, "", "divided it by that"),
        }
    }
}

fn has_thousands_separator(text: &str) -> bool {
    let parts = text.split_once([',', '.']);
    parts.is_some_and(|(head, tail)| {
        matches!(head.as_bytes(), [b'1'..=b'9', ..]) && head.len() <= 3 && tail.len() == 3
    })
}

fn show(values: &[BigRational]) -> String {
    let shown = values.iter().take(SHOWN).map(ToString::to_string);
    Vec::from_iter(shown.chain((values.len() > SHOWN).then(|| "…".to_owned()))).join(", ")
}
