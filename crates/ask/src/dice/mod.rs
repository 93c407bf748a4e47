//! Questions about rolls of dice.
//!
//! [`Rolls`] gives every probability of one or more rolls. [`Overview`] gives the same in a bounded
//! number of rows, for a chart.
//!
//! ```
//! use oddsmith::exact::ratio;
//! use oddsmith_ask::dice::Rolls;
//! use oddsmith_ask::{Context, Question};
//!
//! let answer = Rolls::new(["2d6", "d12"]).answer(&Context::new())?;
//! assert_eq!(answer.rolls[0].mean, ratio(7, 1));
//! assert_eq!(answer.pairs[0].higher, ratio(1, 2));
//! # Ok::<(), oddsmith_ask::Error>(())
//! ```

mod answer;
mod overview;

use std::collections::BTreeMap;

pub use answer::{Column, Pair, RollOdds, RollsAnswer};
use oddsmith::dice::{Evaluator, Expression, ExpressionError};
pub use overview::{Mean, Overview, OverviewAnswer, PairOverview, RollOverview, Row};
use serde::{Deserialize, Deserializer};
use web_time::Instant;

use crate::{Context, Error, Question, Result, Span};

/// The most rolls that one request compares.
pub const MAX_ROLLS: usize = 12;

/// The probability of each total of one or more independent rolls.
///
/// An error in a roll has the [field](Error::field) `dice`, and a [span](Error::span).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Rolls {
    /// The rolls, in the dice language. In JSON this is one string or a list.
    #[serde(deserialize_with = "one_or_many")]
    pub dice: Vec<String>,
    /// The value of each parameter. Each must be used by some roll.
    #[serde(default)]
    pub set: BTreeMap<String, i64>,
}

impl Rolls {
    /// A request for these rolls, without parameters.
    pub fn new(dice: impl IntoIterator<Item: Into<String>>) -> Self {
        Self {
            dice: dice.into_iter().map(Into::into).collect(),
            set: BTreeMap::new(),
        }
    }

    fn refusal(&self, index: usize, error: ExpressionError) -> Error {
        let characters = |bytes: usize| self.dice[index][..bytes].chars().count();
        let (start, end) = (
            characters(error.place().start),
            characters(error.place().end),
        );
        Error::from(error)
            .in_field("dice")
            .in_span(Span { index, start, end })
    }

    fn expressions(&self) -> Result<Vec<Expression>> {
        match self.dice.len() {
            0 => return Err(Error::bad_input("give a roll, such as 2d6").in_field("dice")),
            1..=MAX_ROLLS => {}
            _ => {
                return Err(
                    Error::over_limit(format!("the limit is {MAX_ROLLS} rolls at a time"))
                        .in_field("dice"),
                );
            }
        }
        let parse = |(index, text): (usize, &String)| {
            text.parse().map_err(|error| self.refusal(index, error))
        };
        let expressions: Vec<Expression> = self
            .dice
            .iter()
            .enumerate()
            .map(parse)
            .collect::<Result<_>>()?;
        let is_used = |name: &str| {
            expressions
                .iter()
                .flat_map(Expression::parameters)
                .any(|used| used == name)
        };
        match self.set.keys().find(|name| !is_used(&name.to_lowercase())) {
            Some(name) => Err(
                Error::bad_input(format!("the dice have no parameter `{name}`")).in_field("set"),
            ),
            None => Ok(expressions),
        }
    }
}

impl Question for Rolls {
    type Answer = RollsAnswer;

    fn answer(&self, context: &Context) -> Result<RollsAnswer> {
        let started = Instant::now();
        let parameters = self.set.iter().map(|(name, &value)| (name, value));
        let evaluator = Evaluator::new()
            .with_parameters(parameters)
            .with_control(context.control().clone());
        let mut rolls = Vec::new();
        for (index, expression) in self.expressions()?.iter().enumerate() {
            let odds = evaluator
                .odds(expression)
                .map_err(|error| self.refusal(index, error))?;
            rolls.push(RollOdds::new(expression, odds, &self.set));
        }
        let mut pairs = Vec::new();
        for first in 0..rolls.len() {
            for second in first + 1..rolls.len() {
                context.control().check()?;
                pairs.push(Pair::new(&rolls, first, second));
            }
        }
        Ok(RollsAnswer {
            rolls,
            pairs,
            seconds: started.elapsed().as_secs_f64(),
        })
    }
}

fn one_or_many<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "dice in quotes, or a list of them")]
    enum Texts {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Texts::deserialize(deserializer)? {
        Texts::One(text) => vec![text],
        Texts::Many(texts) => texts,
    })
}
