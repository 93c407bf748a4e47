//! Where a chain spends its time, from a given start.

use oddsmith::markov::{BigRational, Distribution, Expectation};
use serde::Deserialize;

use super::session::Session;
use super::{Answer, Source, StateValues};
use crate::{Context, Question, Result};

/// Asks for the expected number of visits to each state, the start included.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Visits {
    /// The model, which must be a chain.
    pub source: Source,
    /// The start, as for [`Length`](super::Length).
    pub from: Option<String>,
}

impl Question for Visits {
    type Answer = Answer<StateValues<Expectation>>;

    fn answer(&self, context: &Context) -> Result<Self::Answer> {
        Session::run(&self.source, context, |session| {
            let (chain, start) = (session.chain()?, session.start(self.from.as_deref())?);
            Ok(StateValues::new(chain.visits(&start)?.to_vec(), None))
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
    pub from: Option<String>,
    /// The number of steps.
    pub turns: usize,
}

impl Question for After {
    type Answer = Answer<StateValues<BigRational>>;

    fn answer(&self, context: &Context) -> Result<Self::Answer> {
        Session::run(&self.source, context, |session| {
            let (chain, start) = (session.chain()?, session.start(self.from.as_deref())?);
            let end = chain.distribution_after(&start, self.turns)?;
            Ok(StateValues::new(
                over_all_states(&end, chain.states().len()),
                None,
            ))
        })
    }
}

/// The probability of each of so many states, zeros included.
pub(super) fn over_all_states(
    distribution: &Distribution<usize>,
    states: usize,
) -> Vec<BigRational> {
    let mut chances = vec![BigRational::default(); states];
    for (&state, chance) in distribution.iter() {
        chances[state] = chance;
    }
    chances
}
