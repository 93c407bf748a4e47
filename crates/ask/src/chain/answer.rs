//! The parts that the answers about chains share.

use std::fmt::Display;

use oddsmith::markov::format::Action;
use oddsmith::markov::{Bounds, Goal};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::About;
use crate::as_text::{self, Text};

/// The answer to a question about a chain or decision process.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Answer<T> {
    /// The model that was read.
    #[serde(flatten)]
    pub about: About,
    /// What the answer depends on, apart from the model and the target.
    #[serde(flatten)]
    pub assumptions: Assumptions,
    /// What was asked for.
    #[serde(flatten)]
    pub result: T,
    /// The time from the parsed model to the finished answer.
    pub seconds: f64,
}

impl<T> Answer<T> {
    /// The same answer with another result.
    pub fn map<U>(self, f: impl FnOnce(T) -> U) -> Answer<U> {
        Answer {
            about: self.about,
            assumptions: self.assumptions,
            result: f(self.result),
            seconds: self.seconds,
        }
    }
}

/// The settings that an answer depends on, whether they were given or taken from the file.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Assumptions {
    /// The name of the start, or a list such as `rain=1/3,snow=2/3`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub start: Option<String>,
    /// In a decision process, whether the policy minimises or maximises.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub goal: Option<Goal>,
    /// The name of the reward that is added up in place of the steps.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reward: Option<String>,
}

/// A list of exact numbers, or of proved bounds on them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Numbers<V> {
    /// Fractions, which serialise as strings.
    Exact(Vec<V>),
    /// Bounds, which serialise as pairs of strings.
    Bounded(Vec<Bounds<V>>),
}

impl<V> Numbers<V> {
    /// The name of the JSON field that holds these numbers.
    pub(super) fn field(&self, if_exact: &'static str) -> &'static str {
        match self {
            Self::Exact(_) => if_exact,
            Self::Bounded(_) => "bounds",
        }
    }
}

impl<V> From<Vec<V>> for Numbers<V> {
    fn from(values: Vec<V>) -> Self {
        Self::Exact(values)
    }
}

impl<V> From<Vec<Bounds<V>>> for Numbers<V> {
    fn from(bounds: Vec<Bounds<V>>) -> Self {
        Self::Bounded(bounds)
    }
}

impl<V: Display> Serialize for Numbers<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Exact(values) => as_text::list(values, serializer),
            Self::Bounded(bounds) => bounds.serialize(serializer),
        }
    }
}

/// A number for each of the answer's states.
#[derive(Clone, Debug, Serialize)]
#[serde(bound = "V: Display")]
#[non_exhaustive]
pub struct StateValues<V> {
    /// The numbers. In JSON they are `values` if exact, and otherwise `bounds`.
    #[serde(flatten, serialize_with = "values_or_bounds")]
    pub values: Numbers<V>,
    /// The variances, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub variances: Option<Numbers<V>>,
    /// In a decision process, the actions that achieve the numbers.
    #[serde(flatten)]
    pub policy: Option<Policy>,
}

impl<V> StateValues<V> {
    pub(super) fn new(values: impl Into<Numbers<V>>, policy: Option<Policy>) -> Self {
        Self {
            values: values.into(),
            variances: None,
            policy,
        }
    }
}

fn values_or_bounds<V: Display, S: Serializer>(
    numbers: &Numbers<V>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map([(numbers.field("values"), numbers)])
}

/// The action to take in each of the answer's states.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Policy {
    /// The actions. With a limit on turns, they are those with all turns in hand.
    pub actions: Vec<Action>,
    /// With a limit on turns, the index of each action with 1, 2, ... turns left. It is left out
    /// past a million entries.
    pub indices_by_turns_left: Option<Vec<Vec<usize>>>,
}

impl Policy {
    pub(super) fn of<'a>(actions: impl Iterator<Item = Option<&'a Action>>) -> Option<Self> {
        Some(Self {
            actions: actions
                .map(Option::<&Action>::cloned)
                .collect::<Option<_>>()?,
            indices_by_turns_left: None,
        })
    }
}

impl Serialize for Policy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names: Vec<_> = self.actions.iter().map(Text).collect();
        let indices: Vec<_> = self.actions.iter().map(Action::index).collect();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("policy", &names)?;
        map.serialize_entry("policy_indices", &indices)?;
        if let Some(schedule) = &self.indices_by_turns_left {
            map.serialize_entry("policy_indices_by_turns_left", schedule)?;
        }
        map.end()
    }
}
