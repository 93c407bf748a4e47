//! One question's model. It resolves the names in a request, and records what was assumed.

use std::collections::BTreeSet;
use std::ops::Range;

use oddsmith::exact::parse_number;
use oddsmith::markov::format::{self, Action, Dynamics, Model};
use oddsmith::markov::{self, BigRational, Chain, Distribution, Goal, Values};
use web_time::Instant;

use super::{About, Answer, Assumptions, Rewards, Source, Start, Target};
use crate::{Context, Error, Result};

/// Evaluates `$answer` with `$query` bound to the exact or the bounded query of `$model`. The two
/// have different types, so no closure can do this.
macro_rules! evaluate {
    ($model:expr, $digits:expr, |$query:ident| $answer:expr) => {
        match $digits {
            None => {
                let $query = $model.exact();
                $answer.map_err($crate::chain::session::suggest_digits)
            }
            Some(digits) => {
                let $query = $model.bounded(digits)?;
                $answer.map_err($crate::Error::from)
            }
        }
    };
}
pub(super) use evaluate;

/// The refusal of an exact question, with a pointer to bounds if they may succeed.
pub(super) fn suggest_digits(error: markov::Error) -> Error {
    if error.bounds_may_help() {
        return Error::over_limit(format_args!(
            "{error}\n--digits 9 gives proved bounds instead"
        ));
    }
    error.into()
}

/// The states for which a question about a target is answered.
pub(super) enum Scope {
    /// All, of which there are so many.
    All(usize),
    From(Distribution<usize>),
}

impl Scope {
    /// Applies `only_from` to a query, if there is one start.
    pub(super) fn narrow<Q>(
        &self,
        query: Q,
        only_from: impl FnOnce(Q, &Distribution<usize>) -> markov::Result<Q>,
    ) -> markov::Result<Q> {
        match self {
            Self::All(_) => Ok(query),
            Self::From(start) => only_from(query, start),
        }
    }

    pub(super) fn list<V>(&self, values: &Values<usize, V>) -> Vec<V> {
        match self {
            Self::All(_) => values.to_vec(),
            Self::From(_) => vec![values.start()],
        }
    }

    /// The states whose actions an answer lists. A random start has no one action.
    pub(super) fn acting(&self) -> Option<Range<usize>> {
        match self {
            Self::All(states) => Some(0..*states),
            Self::From(start) => match Vec::from_iter(start.outcomes())[..] {
                [&only] => Some(only..only + 1),
                _ => None,
            },
        }
    }
}

/// A reward whose name has been looked up.
#[derive(Clone, Copy)]
pub(super) enum Reward<'a> {
    Own(&'a format::Reward),
    Listed {
        amounts: &'a [Vec<BigRational>],
        is_averaged: bool,
    },
}

impl Reward<'_> {
    pub(super) fn of_step(self, state: usize) -> BigRational {
        match self {
            Self::Own(reward) => reward.of_step(state),
            Self::Listed { amounts, .. } => listed(amounts, state, 0),
        }
    }

    pub(super) fn of_action(self, state: usize, action: &Action) -> BigRational {
        match self {
            Self::Own(reward) => reward.of_action(action),
            Self::Listed { amounts, .. } => listed(amounts, state, action.index()),
        }
    }

    pub(super) fn is_averaged(self) -> bool {
        match self {
            Self::Own(reward) => reward.is_averaged(),
            Self::Listed { is_averaged, .. } => is_averaged,
        }
    }
}

fn listed(amounts: &[Vec<BigRational>], state: usize, action: usize) -> BigRational {
    let amount = amounts.get(state).and_then(|actions| actions.get(action));
    amount.cloned().unwrap_or_default()
}

pub(super) struct Session<'a> {
    pub(super) model: &'a Model,
    /// The name of the only start, if the answer does not list every state.
    only: Option<String>,
    assumptions: Assumptions,
}

impl<'a> Session<'a> {
    /// Reads the model, and times what `solve` does with it.
    pub(super) fn run<T>(
        source: &Source,
        context: &Context,
        solve: impl FnOnce(&mut Session) -> Result<T>,
    ) -> Result<Answer<T>> {
        let model = source.read()?;
        let model = model
            .with_control(context.control().clone())
            .with_simd(context.simd());
        let mut session = Session {
            only: None,
            model: &model,
            assumptions: Assumptions::default(),
        };
        let started = Instant::now();
        let result = solve(&mut session)?;
        let seconds = started.elapsed().as_secs_f64();
        Ok(Answer {
            about: match session.only {
                Some(start) => About::with_states(&model, vec![start]),
                None => About::with_states(&model, model.names().collect()),
            },
            assumptions: session.assumptions,
            result,
            seconds,
        })
    }

    pub(super) fn dynamics(&self) -> &'a Dynamics {
        self.model.dynamics()
    }

    pub(super) fn chain(&self) -> Result<&'a Chain> {
        match self.dynamics() {
            Dynamics::Chain(chain) => Ok(chain),
            Dynamics::Process(_) => Err(Error::bad_input(
                "this is a decision process, where the answer depends on the policy; try reach or steps",
            )),
        }
    }

    pub(super) fn name(&self, state: usize) -> String {
        self.model.name(state)
    }

    /// The goal of a decision process, which has no default.
    pub(super) fn goal(&mut self, goal: Option<Goal>) -> Result<Goal> {
        self.assumptions.goal = goal;
        goal.ok_or_else(|| Error::bad_input("a decision process needs --goal min or --goal max"))
    }

    /// The reward that was asked for. Without one, a discounted total adds up the file's own reward.
    pub(super) fn reward<'b>(
        &mut self,
        rewards: Option<&'b Rewards>,
        discounted: bool,
    ) -> Result<Option<Reward<'b>>>
    where
        'a: 'b,
    {
        let name = match rewards {
            Some(&Rewards::Listed {
                ref amounts,
                is_averaged,
            }) => {
                return Ok(Some(Reward::Listed {
                    amounts,
                    is_averaged,
                }));
            }
            Some(Rewards::Named(name)) => Some(name.as_str()),
            None if discounted => self.model.discounted_reward()?,
            None => None,
        };
        self.assumptions.reward = name.map(str::to_owned);
        Ok(name
            .map(|name| self.model.reward(name))
            .transpose()?
            .map(Reward::Own))
    }

    /// For each state, whether the `given` target includes it.
    pub(super) fn target(&self, given: Option<&Target>) -> Result<Vec<bool>> {
        let mut target = vec![false; self.model.names().len()];
        let mut mark =
            |states: BTreeSet<usize>| states.into_iter().for_each(|state| target[state] = true);
        if let Some(Target::States(states)) = given {
            self.check_indices(states)?;
            mark(states.iter().copied().collect());
        } else if let Some(Target::Named(list)) = given {
            // The whole text is tried first, as a name can hold a comma.
            match self.model.select(list) {
                Ok(states) => mark(states),
                Err(_) => {
                    for name in list.trim_end_matches(',').split(',') {
                        mark(self.model.select(name)?);
                    }
                }
            }
        }
        Ok(target)
    }

    /// The start that `from` describes, or else the file's own.
    pub(super) fn start(&mut self, from: Option<&Start>) -> Result<Distribution<usize>> {
        let start = match from {
            None => Distribution::certain(self.model.start()?),
            Some(Start::Drawn(start)) => {
                self.check_indices(start.outcomes())?;
                start.clone()
            }
            // The whole text is tried first, as a name can hold an equals sign.
            Some(Start::Named(text)) => match self.state(text) {
                Err(_) if text.contains('=') => self.random_start(text),
                found => found.map(Distribution::certain),
            }
            .map_err(|error| error.at("--from"))?,
        };
        let describe = |(&state, chance)| match start.outcomes().len() {
            1 => self.name(state),
            _ => format!("{}={chance}", self.name(state)),
        };
        self.assumptions.start = Some(start.iter().map(describe).collect::<Vec<_>>().join(","));
        Ok(start)
    }

    /// The states that an answer lists: the start that `from` describes, or else all.
    pub(super) fn scope(&mut self, from: Option<&Start>) -> Result<Scope> {
        let Some(from) = from else {
            return Ok(Scope::All(self.model.names().len()));
        };
        let start = self.start(Some(from))?;
        self.only.clone_from(&self.assumptions.start);
        Ok(Scope::From(start))
    }

    fn check_indices<'b>(&self, states: impl IntoIterator<Item = &'b usize>) -> Result<()> {
        match states.into_iter().max() {
            Some(&last) if last >= self.model.names().len() => {
                Err(markov::Error::UnknownState.into())
            }
            _ => Ok(()),
        }
    }

    fn random_start(&self, text: &str) -> Result<Distribution<usize>> {
        let entry = |entry: &str| {
            let missing = || Error::bad_input(format!("write `{}` as STATE=CHANCE", entry.trim()));
            let (name, chance) = entry.rsplit_once('=').ok_or_else(missing)?;
            Ok((self.state(name)?, parse_number(chance)?))
        };
        let entries = text.trim_end_matches(',').split(',').map(entry);
        Ok(Distribution::new(entries.collect::<Result<Vec<_>>>()?)?)
    }

    fn state(&self, name: &str) -> Result<usize> {
        match Vec::from_iter(self.model.select(name)?)[..] {
            [only] => Ok(only),
            ref several => Err(Error::bad_input(format_args!(
                "a start must be one state, but {} have that label",
                several.len()
            ))),
        }
    }
}
