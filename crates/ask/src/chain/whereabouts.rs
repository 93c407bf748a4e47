//! Where a chain spends its time, from a given start.

use oddsmith::markov::{BigRational, Expectation};
use serde::Deserialize;

use super::session::{Session, evaluate};
use super::{Answer, Source, Start, StateValues};
use crate::{Context, Question, Result};

/// Asks for the expected number of visits to each state, the start included.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Visits {
    /// The model, which must be a chain.
    pub source: Source,
    /// The start, as for [`Length`](super::Length).
    pub from: Option<Start>,
    /// Gives proved bounds with this many digits in place of fractions.
    pub digits: Option<usize>,
}

impl Question for Visits {
    type Answer = Answer<StateValues<Expectation>>;

    fn answer(&self, context: &Context) -> Result<Self::Answer> {
        Session::run(&self.source, context, |session| {
            let (chain, start) = (session.chain()?, session.start(self.from.as_ref())?);
            evaluate!(chain, self.digits, |query| {
                let visits = query.visits(&start);
                visits.map(|visits| StateValues::new(visits.to_vec(), None))
            })
        })
    }
}

/// Asks for the probability of being in each state after some steps.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct After {
    /// The model, which must be a chain.
    pub source: Source,
    /// The start, as for [`Length`](super::Length).
    pub from: Option<Start>,
    /// The number of steps.
    pub turns: usize,
    /// Gives proved bounds with this many digits in place of fractions.
    pub digits: Option<usize>,
}

impl Question for After {
    type Answer = Answer<StateValues<BigRational>>;

    fn answer(&self, context: &Context) -> Result<Self::Answer> {
        Session::run(&self.source, context, |session| {
            let (chain, start) = (session.chain()?, session.start(self.from.as_ref())?);
            evaluate!(chain, self.digits, |query| {
                let chances = query.distribution_after(&start, self.turns);
                chances.map(|chances| StateValues::new(chances.to_vec(), None))
            })
        })
    }
}
