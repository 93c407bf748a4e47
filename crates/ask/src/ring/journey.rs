//! How long a game lasts, and who wins it.

use oddsmith::exact::Bounds;
use oddsmith::markov::limits::MAX_PLAYERS;
use oddsmith::ring::{self, BigRational, Expectation, ratio};
use serde::{Deserialize, Serialize, Serializer};

use super::rules::{Assumptions, Rules};
use crate::{Context, Error, Question, Result, as_text};

/// The most turns that are listed by default.
const LISTED_TURNS: usize = 150;

/// Asks for the distribution of a game's length. Best play minimises the expected length.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Length {
    /// The board and the player.
    #[serde(flatten)]
    pub rules: Rules,
    /// The greatest length to list. By default the list covers 99% of games, up to 150 turns.
    pub turns: Option<usize>,
}

/// The answer to [`Length`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LengthAnswer {
    /// The probability that the game lasts 0, 1, ... turns.
    #[serde(serialize_with = "as_text::list")]
    pub chances: Vec<BigRational>,
    /// The probability that it lasts longer, or never ends.
    #[serde(serialize_with = "as_text::one")]
    pub later: BigRational,
    /// The percentages 50, 90 and 99, each with the turn by which that many games are over, if there is one.
    #[serde(serialize_with = "quantiles")]
    pub quantiles: Vec<(u8, Option<usize>)>,
    /// The expected length.
    pub expected_turns: Expectation,
    /// The variance of the length.
    pub variance: Expectation,
    /// What the answer assumes.
    #[serde(flatten)]
    pub assumptions: Assumptions,
}

fn quantiles<S: Serializer>(all: &[(u8, Option<usize>)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(all.iter().map(|(percent, turns)| {
        (
            format!("{percent}%"),
            turns.map_or("inf".to_owned(), |turns| turns.to_string()),
        )
    }))
}

impl Question for Length {
    type Answer = LengthAnswer;

    fn answer(&self, context: &Context) -> Result<LengthAnswer> {
        let walk = self.rules.walk(None, context)?;
        let from = self.rules.start(&walk)?;
        let journey = walk.journey(from)?;
        let quantile = |percent: u8| Ok((percent, journey.quantile(&ratio(percent.into(), 100))?));
        let quantiles = [50, 90, 99]
            .into_iter()
            .map(quantile)
            .collect::<Result<Vec<_>>>()?;
        let nearly_all = quantiles[2].1.unwrap_or(LISTED_TURNS);
        let turns = self.turns.unwrap_or(nearly_all.min(LISTED_TURNS));
        let (length, duration) = (journey.length(turns)?, journey.duration()?);
        Ok(LengthAnswer {
            chances: (0..=turns)
                .map(|turn| length.chance_of(&Some(turn)))
                .collect(),
            later: length.chance_of(&None),
            quantiles,
            expected_turns: duration.mean,
            variance: duration.variance,
            assumptions: self.rules.assumptions(&walk, &[from]),
        })
    }
}

/// Asks how likely each player is to land first. Each follows the policy without regard to the others.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Race {
    /// The board and the policy. `from` is one cell for all players, or one for each.
    #[serde(flatten)]
    pub rules: Rules,
    /// The number of players. The default is one for each start, and at least 2.
    pub players: Option<usize>,
    /// Asks for proved bounds that are at most `10^-digits` apart, in place of fractions.
    pub digits: Option<usize>,
}

/// The answer to [`Race`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct RaceAnswer {
    /// Each player's probability of winning, in the order of play.
    #[serde(flatten)]
    pub wins: Wins,
    /// What the answer assumes.
    #[serde(flatten)]
    pub assumptions: Assumptions,
}

/// The probabilities of winning a race.
#[derive(Clone, Debug, Serialize)]
pub enum Wins {
    /// Exact fractions.
    #[serde(rename = "wins", serialize_with = "as_text::list")]
    Exact(Vec<BigRational>),
    /// Proved bounds.
    #[serde(rename = "bounds")]
    Bounded(Vec<Bounds>),
}

impl Question for Race {
    type Answer = RaceAnswer;

    fn answer(&self, context: &Context) -> Result<RaceAnswer> {
        let walk = self.rules.walk(None, context)?;
        let starts = self.rules.starts(&walk)?;
        let starts = match (&starts[..], self.players) {
            (_, Some(players)) if players > MAX_PLAYERS => {
                return Err(Error::over_limit(format!(
                    "a race can have at most {MAX_PLAYERS} players"
                )));
            }
            (_, Some(0)) | ([], _) => {
                return Err(Error::bad_input("a race needs at least one player"));
            }
            (&[start], players) => vec![start; players.unwrap_or(2)],
            (_, Some(players)) if players != starts.len() => {
                return Err(Error::bad_input(format!(
                    "there are {players} players but {} starts; give one start for all, or one for each",
                    starts.len()
                )));
            }
            _ => starts,
        };
        let suggest_bounds = |error: ring::Error| match &error {
            ring::Error::Markov(cause) if cause.bounds_may_help() => Error::over_limit(format!(
                "{error}; ask for proved bounds instead, as with --digits 12"
            )),
            _ => error.into(),
        };
        let wins = match self.digits {
            Some(digits) => Wins::Bounded(walk.race_bounds(&starts, digits)?),
            None => Wins::Exact(walk.race(&starts).map_err(suggest_bounds)?),
        };
        let assumptions = self.rules.assumptions(&walk, &starts);
        Ok(RaceAnswer { wins, assumptions })
    }
}
