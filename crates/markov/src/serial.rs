//! Stored values hold exact fractions as text, and pass the same checks as new ones.

use std::hash::Hash;

use indexmap::IndexMap;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::chain::distribution;
use crate::limits::MAX_STATES;
use crate::{BigRational, Chain, Distribution, Error, Expectation, State, as_text};

#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Chance(#[serde(with = "as_text")] BigRational);

impl Serialize for Expectation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Expectation {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match String::deserialize(deserializer)?.as_str() {
            "inf" => Ok(Self::Infinite),
            text => as_text::parse(text).map(Self::Finite),
        }
    }
}

/// A list of pairs, since the keys of a map are only strings in most formats.
impl<T: Serialize> Serialize for Distribution<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(
            self.iter()
                .map(|(outcome, chance)| (outcome, Chance(chance))),
        )
    }
}

impl<'de, T: Deserialize<'de> + Eq + Hash> Deserialize<'de> for Distribution<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pairs = Vec::<(T, Chance)>::deserialize(deserializer)?.into_iter();
        Self::new(pairs.map(|(outcome, Chance(chance))| (outcome, chance)))
            .map_err(D::Error::custom)
    }
}

/// Each state in order, with where one step from it leads.
impl<T: Serialize + State> Serialize for Chain<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let next = |index| distribution(&self.states, self.rows.row(index));
        serializer.collect_seq(
            self.states()
                .enumerate()
                .map(|(index, state)| (state, next(index))),
        )
    }
}

impl<'de, T: Deserialize<'de> + State> Deserialize<'de> for Chain<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut rows = IndexMap::new();
        for (state, next) in Vec::<(T, Distribution<T>)>::deserialize(deserializer)? {
            if rows.insert(state, next).is_some() {
                return Err(D::Error::custom(Error::DuplicateState));
            }
        }
        let step = |state: &T| rows.get(state).cloned().ok_or(Error::UnknownState);
        Self::try_explore(rows.keys().cloned(), MAX_STATES, step).map_err(D::Error::custom)
    }
}
