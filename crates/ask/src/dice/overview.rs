//! Rolls in a bounded number of rows, with numbers that a client can plot without doing arithmetic.

use std::collections::{BTreeMap, BTreeSet};

use oddsmith::dice::Total;
use oddsmith::exact::{BigRational, ToPrimitive};
use serde::{Deserialize, Serialize};

use super::{Pair, RollOdds, Rolls, one_or_many};
use crate::{Context, Probability, Question, Result, as_text};

/// The same question as [`Rolls`], for a chart and a short table.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Overview {
    /// The rolls, in the dice language. In JSON this is one string or a list.
    #[serde(deserialize_with = "one_or_many")]
    pub dice: Vec<String>,
    /// The value of each parameter.
    #[serde(default)]
    pub set: BTreeMap<String, i64>,
}

impl Overview {
    /// More totals than this, in all rolls together, are grouped into ranges of equal width.
    pub const MAX_ROWS: usize = 200;
}

/// The answer to [`Overview`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OverviewAnswer {
    /// One for each roll of the request, in order.
    pub rolls: Vec<RollOverview>,
    /// Each roll against each later one.
    pub pairs: Vec<PairOverview>,
    /// How many totals each row covers. All rolls use the same ranges.
    pub width: i64,
}

/// One roll of an [`OverviewAnswer`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RollOverview {
    /// The roll as it was written.
    pub dice: String,
    /// What is rolled, in English.
    pub words: String,
    /// Whether there is no cut-off. If there is one, show no fraction as exact.
    pub exact: bool,
    /// The probability of the explosions that were not followed to the end.
    pub cut_off: Option<Probability>,
    /// For a yes-or-no question, the probability of yes. Show it in place of the rows.
    pub probability: Option<Probability>,
    /// The expected total.
    pub mean: Mean,
    /// The standard deviation.
    pub deviation: f64,
    /// The ranges that have a possible total, in ascending order.
    pub rows: Vec<Row>,
}

/// An expected value, as a fraction and as a float.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Mean {
    /// The fraction.
    #[serde(serialize_with = "as_text::one")]
    pub exact: BigRational,
    /// The nearest float.
    pub value: f64,
}

/// A range of totals.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// Its lowest total.
    pub from: i64,
    /// Its highest total.
    pub to: i64,
    /// The probability of a total in the range.
    pub exactly: Probability,
    /// The probability of at least `from`.
    pub at_least: Probability,
    /// The probability of at most `to`.
    pub at_most: Probability,
}

/// A [`Pair`] of an [`OverviewAnswer`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct PairOverview {
    /// The position of one roll in the request, counted from 0.
    pub first: usize,
    /// The position of the other.
    pub second: usize,
    /// The probability that the first roll is higher.
    pub higher: Probability,
    /// The probability of a tie.
    pub equal: Probability,
    /// The probability that the first roll is lower.
    pub lower: Probability,
}

impl Question for Overview {
    type Answer = OverviewAnswer;

    fn answer(&self, context: &Context) -> Result<OverviewAnswer> {
        let (dice, set) = (self.dice.clone(), self.set.clone());
        let answer = Rolls { dice, set }.answer(context)?;
        let outcomes = answer
            .rolls
            .iter()
            .flat_map(|roll| roll.odds.outcomes().outcomes());
        let totals: BTreeSet<i64> = outcomes.filter_map(|total| total.known()).collect();
        let [least, most] =
            [totals.first(), totals.last()].map(|total| total.copied().unwrap_or_default());
        let width = match totals.len() {
            ..=Self::MAX_ROWS => 1,
            _ => (most - least) / Self::MAX_ROWS as i64 + 1,
        };
        let roll = |roll: RollOdds| {
            context.control().check()?;
            Ok(RollOverview {
                rows: rows(&roll, least, most, width),
                dice: roll.dice,
                words: roll.words,
                exact: roll.cut_off.is_none(),
                cut_off: roll.cut_off.map(Probability),
                probability: roll.probability.map(Probability),
                mean: Mean {
                    value: float(&roll.mean),
                    exact: roll.mean,
                },
                deviation: float(&roll.variance).sqrt(),
            })
        };
        let pair = |pair: Pair| PairOverview {
            first: pair.first,
            second: pair.second,
            higher: Probability(pair.higher),
            equal: Probability(pair.equal),
            lower: Probability(pair.lower),
        };
        Ok(OverviewAnswer {
            rolls: answer.rolls.into_iter().map(roll).collect::<Result<_>>()?,
            pairs: answer.pairs.into_iter().map(pair).collect(),
            width,
        })
    }
}

fn rows(roll: &RollOdds, least: i64, most: i64, width: i64) -> Vec<Row> {
    let range_of = |total: &Total| {
        total.known().map_or(*total, |total| {
            Total::Known(total - (total - least) % width)
        })
    };
    let ranges = roll.odds.outcomes().map(range_of);
    let columns = ranges.iter().zip(ranges.at_least()).zip(ranges.at_most());
    let rows = columns.filter_map(|(((from, exactly), (_, at_least)), (_, at_most))| {
        let from = from.known()?;
        let [exactly, at_least, at_most] = [exactly, at_least, at_most].map(Probability);
        Some(Row {
            from,
            to: most.min(from + width - 1),
            exactly,
            at_least,
            at_most,
        })
    });
    rows.collect()
}

fn float(value: &BigRational) -> f64 {
    value.to_f64().unwrap_or(f64::NAN)
}
