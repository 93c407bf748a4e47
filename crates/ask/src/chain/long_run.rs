//! The classes of a chain, and what happens in the long run.

use oddsmith::markov::format::Dynamics;
use oddsmith::markov::{self, BigRational, Chain, Values};
use serde::{Deserialize, Serialize, Serializer};

use super::session::{Session, evaluate};
use super::{Answer, Numbers, Source};
use crate::{Context, Error, Question, Result};

/// Closed classes times states.
const MAX_ENTRIES: usize = 4_000_000;

/// Asks for the communicating classes.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Classes {
    /// The model. In a decision process, a step counts if any action can take it.
    pub source: Source,
}

/// The answer to [`Classes`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ClassList {
    /// The classes, in the order of their first states.
    pub classes: Vec<Class>,
}

/// A largest set of states that can all reach one another.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Class {
    /// Whether no step leaves it.
    pub closed: bool,
    /// The greatest common divisor of the lengths of its cycles, if it has any.
    pub period: Option<usize>,
    /// The names of its states.
    pub states: Vec<String>,
}

impl Question for Classes {
    type Answer = Answer<ClassList>;

    fn answer(&self, context: &Context) -> Result<Self::Answer> {
        Session::run(&self.source, context, |session| {
            let classes = match session.dynamics() {
                Dynamics::Chain(chain) => chain.classes(),
                Dynamics::Process(process) => process.classes(),
            };
            let named = |class: markov::Class<usize>| Class {
                closed: class.closed,
                period: class.period,
                states: class
                    .states
                    .iter()
                    .map(|&&state| session.name(state))
                    .collect(),
            };
            let classes = classes.into_iter().map(named).collect();
            Ok(ClassList { classes })
        })
    }
}

/// Asks for the stationary distribution of each closed class.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stationary {
    /// The model, which must be a chain.
    pub source: Source,
    /// Gives proved bounds with this many digits in place of fractions.
    pub digits: Option<usize>,
}

impl Question for Stationary {
    type Answer = Answer<ByClass>;

    fn answer(&self, context: &Context) -> Result<Self::Answer> {
        ByClass::answer(&self.source, context, "distributions", |chain| {
            evaluate!(chain, self.digits, |query| query.stationary().map(lists))
        })
    }
}

/// Asks for the probability of ending in each closed class, from each state.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Absorption {
    /// The model, which must be a chain.
    pub source: Source,
    /// Gives proved bounds with this many digits in place of fractions.
    pub digits: Option<usize>,
}

impl Question for Absorption {
    type Answer = Answer<ByClass>;

    fn answer(&self, context: &Context) -> Result<Self::Answer> {
        ByClass::answer(&self.source, context, "chances", |chain| {
            evaluate!(chain, self.digits, |query| query.absorption().map(lists))
        })
    }
}

/// A probability for every state, once for each closed class. In JSON the lists are `distributions`
/// for [`Stationary`] and `chances` for [`Absorption`], or `bounds` for either.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ByClass {
    /// The index of the first state of each closed class.
    pub first_states: Vec<usize>,
    /// One list for each closed class.
    pub lists: Vec<Numbers<BigRational>>,
    field: &'static str,
}

impl ByClass {
    fn answer(
        source: &Source,
        context: &Context,
        field: &'static str,
        solve: impl FnOnce(&Chain) -> Result<Vec<Numbers<BigRational>>>,
    ) -> Result<Answer<Self>> {
        Session::run(source, context, |session| {
            let chain = session.chain()?;
            let closed = chain.classes().into_iter().filter(|class| class.closed);
            let first_states: Vec<usize> = closed.map(|class| *class.states[0]).collect();
            if first_states.len().saturating_mul(chain.states().len()) > MAX_ENTRIES {
                return Err(Error::over_limit(format_args!(
                    "too large: the limit is {MAX_ENTRIES} closed classes times states"
                )));
            }
            Ok(Self {
                first_states,
                lists: solve(chain)?,
                field,
            })
        })
    }
}

fn lists<P>(classes: Vec<Values<usize, P>>) -> Vec<Numbers<BigRational>>
where
    Vec<P>: Into<Numbers<BigRational>>,
{
    classes
        .iter()
        .map(|values| values.to_vec().into())
        .collect()
}

impl Serialize for ByClass {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let field = self
            .lists
            .first()
            .map_or(self.field, |list| list.field(self.field));
        serializer.collect_map([(field, &self.lists)])
    }
}
