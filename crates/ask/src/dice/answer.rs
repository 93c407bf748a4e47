//! The full answer for some rolls.

use std::collections::BTreeMap;

use oddsmith::dice::{Expression, Odds, Total};
use oddsmith::exact::BigRational;
use oddsmith::exact::integer::{UBig, quotient};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::as_text::{self, Text};

/// The answer to [`Rolls`](super::Rolls).
///
/// One roll serialises as its own fields and `seconds`. Several serialise as `rolls`, `pairs` and
/// `seconds`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RollsAnswer {
    /// One for each roll of the request, in order.
    pub rolls: Vec<RollOdds>,
    /// Each roll against each later one.
    pub pairs: Vec<Pair>,
    /// How long the work took.
    pub seconds: f64,
}

/// The odds of one roll.
///
/// It serialises as `dice`, `words`, `exact`, any `cut_off` and `probability`, the maps `chances`,
/// `at_least` and `at_most` from totals to fractions, `mean` and `variance`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct RollOdds {
    /// The roll as it was written.
    pub dice: String,
    /// What is rolled, in English, with the values of its parameters.
    pub words: String,
    /// The probability of the explosions that were not followed to the end; `None` if the answer is
    /// exact. No probability of this roll is off by more.
    pub cut_off: Option<BigRational>,
    /// For a yes-or-no question, the probability of yes.
    pub probability: Option<BigRational>,
    /// The expected total, among the rolls that were not cut off.
    pub mean: BigRational,
    /// The variance of the total, among the same rolls.
    pub variance: BigRational,
    /// The distribution itself.
    pub odds: Odds,
}

/// Which probability of each total is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Column {
    /// That of the total itself.
    Exactly,
    /// That of the total or a higher one.
    AtLeast,
    /// That of the total or a lower one.
    AtMost,
}

impl RollOdds {
    pub(super) fn new(expression: &Expression, odds: Odds, set: &BTreeMap<String, i64>) -> Self {
        let value = |name: &str| set.iter().rfind(|(given, _)| given.to_lowercase() == name);
        let values = expression
            .parameters()
            .filter_map(|name| Some(format!("{name} = {}", value(name)?.1)));
        let words = match values.collect::<Vec<_>>().join(", ") {
            values if values.is_empty() => expression.in_words(),
            values => format!("{} ({values})", expression.in_words()),
        };
        let known = odds.known();
        Self {
            dice: expression.to_string().trim().to_owned(),
            words,
            cut_off: odds.cut_off(),
            probability: expression
                .is_comparison()
                .then(|| odds.outcomes().chance_of(&Total::Known(1))),
            mean: known.mean(|&total| total),
            variance: known.variance(|&total| total),
            odds,
        }
    }

    /// Each total in ascending order, with one of its probabilities in lowest terms.
    pub fn column(&self, column: Column) -> Vec<(i64, BigRational)> {
        let known = |(total, chance): (&Total, BigRational)| Some((total.known()?, chance));
        let outcomes = self.odds.outcomes();
        match column {
            Column::Exactly => outcomes.iter().filter_map(known).collect(),
            Column::AtLeast => outcomes.at_least().filter_map(known).collect(),
            Column::AtMost => outcomes.at_most().filter_map(known).collect(),
        }
    }

    /// The totals with their numbers of ways, and the number of all ways.
    fn ways(&self) -> (impl Iterator<Item = (i64, &UBig)>, UBig) {
        let weights = || self.odds.outcomes().weights();
        let known = weights().filter_map(|(total, ways)| Some((total.known()?, ways)));
        (known, weights().map(|(_, ways)| ways).sum())
    }
}

/// How two independent rolls compare. Rolls that were cut off count for none of the three.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Pair {
    /// The position of one roll in the request, counted from 0.
    pub first: usize,
    /// The position of the other.
    pub second: usize,
    /// The probability that the first roll is higher.
    #[serde(serialize_with = "as_text::one")]
    pub higher: BigRational,
    /// The probability of a tie.
    #[serde(serialize_with = "as_text::one")]
    pub equal: BigRational,
    /// The probability that the first roll is lower.
    #[serde(serialize_with = "as_text::one")]
    pub lower: BigRational,
    /// Whether neither roll has a cut-off.
    pub exact: bool,
}

impl Pair {
    pub(super) fn new(rolls: &[RollOdds], first: usize, second: usize) -> Self {
        let (a, b) = (&rolls[first], &rolls[second]);
        let ((own, own_ways), (others, other_ways)) = (a.ways(), b.ways());
        let mut others = others.peekable();
        let [mut higher, mut equal, mut below] = [UBig::ZERO; 3];
        for (total, ways) in own {
            while let Some((_, passed)) = others.next_if(|&(other, _)| other < total) {
                below += passed;
            }
            higher += ways * &below;
            if let Some(&(_, tied)) = others.peek().filter(|&&(other, _)| other == total) {
                equal += ways * tied;
            }
        }
        let known = |roll: &RollOdds| roll.ways().0.map(|(_, ways)| ways).sum::<UBig>();
        let (lower, all) = (
            known(a) * known(b) - &higher - &equal,
            own_ways * other_ways,
        );
        let [higher, equal, lower] = [higher, equal, lower].map(|ways| quotient(&ways, &all));
        Self {
            first,
            second,
            higher,
            equal,
            lower,
            exact: a.cut_off.is_none() && b.cut_off.is_none(),
        }
    }
}

impl RollOdds {
    fn serialize_fields<M: SerializeMap>(&self, map: &mut M) -> Result<(), M::Error> {
        struct Fractions(Vec<(i64, BigRational)>);

        impl Serialize for Fractions {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_map(self.0.iter().map(|(total, chance)| (total, Text(chance))))
            }
        }

        map.serialize_entry("dice", &self.dice)?;
        map.serialize_entry("words", &self.words)?;
        map.serialize_entry("exact", &self.cut_off.is_none())?;
        for (name, value) in [
            ("cut_off", &self.cut_off),
            ("probability", &self.probability),
        ] {
            value
                .iter()
                .try_for_each(|value| map.serialize_entry(name, &Text(value)))?;
        }
        for (name, column) in [
            ("chances", Column::Exactly),
            ("at_least", Column::AtLeast),
            ("at_most", Column::AtMost),
        ] {
            map.serialize_entry(name, &Fractions(self.column(column)))?;
        }
        map.serialize_entry("mean", &Text(&self.mean))?;
        map.serialize_entry("variance", &Text(&self.variance))
    }
}

impl Serialize for RollOdds {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        self.serialize_fields(&mut map)?;
        map.end()
    }
}

impl Serialize for RollsAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        if let [roll] = &self.rolls[..] {
            roll.serialize_fields(&mut map)?;
        } else {
            map.serialize_entry("rolls", &self.rolls)?;
            map.serialize_entry("pairs", &self.pairs)?;
        }
        map.serialize_entry("seconds", &self.seconds)?;
        map.end()
    }
}
