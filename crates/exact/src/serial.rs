//! Stored values hold exact fractions as text, and pass the same checks as new ones.

use std::hash::Hash;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{BigRational, Bounds, Distribution, Expectation, as_text};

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

/// The two ends, as decimal strings.
impl<V> Serialize for Bounds<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.decimals().serialize(serializer)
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
