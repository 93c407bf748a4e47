//! The probability of landing on a target by each turn, from one start or from many.

use oddsmith::ring::{BigRational, Cell, Expectation, Walk};
use serde::{Deserialize, Serialize};

use super::rules::{Assumptions, Rules, with_fixed_policy};
use crate::{Context, Question, Result, as_text};

const DEFAULT_TURNS: usize = 5;

/// Asks how likely a landing is by each turn, and how long it takes.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Odds {
    /// The board and the player.
    #[serde(flatten)]
    pub rules: Rules,
    /// The last turn to list. The default is 5.
    pub turns: Option<usize>,
    /// Whether to add the estimate that treats the turns as independent. It needs a fixed policy,
    /// which the whole answer then follows.
    pub estimate: bool,
}

/// The answer to [`Odds`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct OddsAnswer {
    /// The probability of having landed by turn 0, 1, ...
    #[serde(serialize_with = "as_text::list")]
    pub within: Vec<BigRational>,
    /// The estimate for each turn, or nothing if it was not asked for.
    #[serde(
        serialize_with = "as_text::list",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub independent_estimate: Vec<BigRational>,
    /// The expected number of turns to land.
    pub expected_turns: Expectation,
    /// The variance of that number.
    pub variance: Expectation,
    /// What the answer assumes.
    #[serde(flatten)]
    pub assumptions: Assumptions,
}

impl Question for Odds {
    type Answer = OddsAnswer;

    fn answer(&self, context: &Context) -> Result<OddsAnswer> {
        let walk = comparable(self.rules.walk(None, context)?, self.estimate)?;
        let (from, turns) = (
            self.rules.start(&walk)?,
            self.turns.unwrap_or(DEFAULT_TURNS),
        );
        let estimate = self
            .estimate
            .then(|| walk.independent_estimate(from, turns))
            .transpose()?;
        // The expected value has the tighter limit on cells, so its refusal comes before any long work.
        let duration = walk.duration(from)?;
        Ok(OddsAnswer {
            within: walk.within(from, turns)?,
            independent_estimate: estimate.unwrap_or_default(),
            expected_turns: duration.mean,
            variance: duration.variance,
            assumptions: self.rules.assumptions(&walk, &[from]),
        })
    }
}

/// The true probabilities must follow the same policy as an estimate beside them.
fn comparable(walk: Walk, estimate: bool) -> Result<Walk> {
    if estimate {
        with_fixed_policy(walk)
    } else {
        Ok(walk)
    }
}

/// Asks how likely a landing is by each turn, from many starts. The default target of a ring is cell 0.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    /// The board and the player, without a start.
    #[serde(flatten)]
    pub rules: Rules,
    /// The last turn to list. The default is 5.
    pub turns: Option<usize>,
    /// On a single ring, whether to list starts all the way round, and not only half way.
    pub full: bool,
    /// As in [`Odds::estimate`].
    pub estimate: bool,
}

/// The answer to [`Table`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct TableAnswer {
    /// The start of each row. On a single ring there is no list: row `n` starts `n` cells before
    /// the lowest target.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Vec<Cell>>,
    /// For each start, the probability of having landed by turn 0, 1, ...
    #[serde(serialize_with = "as_text::table")]
    pub rows: Vec<Vec<BigRational>>,
    /// The estimate for each of those, or nothing if it was not asked for.
    #[serde(
        serialize_with = "as_text::table",
        skip_serializing_if = "Vec::is_empty"
    )]
    pub independent_estimate: Vec<Vec<BigRational>>,
    /// What the answer assumes.
    #[serde(flatten)]
    pub assumptions: Assumptions,
}

impl Question for Table {
    type Answer = TableAnswer;

    fn answer(&self, context: &Context) -> Result<TableAnswer> {
        self.rules.refuse_start()?;
        let walk = comparable(self.rules.walk(Some(Cell(0)), context)?, self.estimate)?;
        let starts = if self.full {
            walk.all_starts_by_distance()
        } else {
            walk.starts_by_distance()
        };
        let turns = self.turns.unwrap_or(DEFAULT_TURNS);
        let estimate = self
            .estimate
            .then(|| walk.estimate_table(&starts, turns))
            .transpose()?;
        Ok(TableAnswer {
            rows: walk.table(&starts, turns)?,
            independent_estimate: estimate.unwrap_or_default(),
            cells: (!walk.board().is_single_ring()).then_some(starts),
            assumptions: self.rules.assumptions(&walk, &[]),
        })
    }
}
