//! Stored values pass the same checks as new ones.

use std::collections::BTreeSet;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::markov::Distribution;
use crate::{Board, Cell, Effect, Ring};

impl Serialize for Ring {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.size().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ring {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::new(usize::deserialize(deserializer)?).map_err(D::Error::custom)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
struct Parts {
    size: Ring,
    /// One for each cell, or none.
    #[serde(default)]
    names: Vec<String>,
    #[serde(default)]
    effects: Vec<(Cell, Distribution<Effect>)>,
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let effect = |cell| Some((cell, self.effect(cell)?.clone()));
        let parts = Parts {
            size: self.ring(),
            names: self.names.written.clone(),
            effects: self.ring().cells().filter_map(effect).collect(),
        };
        parts.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Parts {
            size,
            names,
            effects,
        } = Parts::deserialize(deserializer)?;
        let mut seen = BTreeSet::new();
        if let Some((cell, _)) = effects.iter().find(|&&(cell, _)| !seen.insert(cell)) {
            return Err(D::Error::custom(format!(
                "cell {cell} is given an effect twice"
            )));
        }
        let board = match (names.len(), size.size()) {
            (0, _) => Ok(size.into()),
            (count, cells) if count == cells => Self::named(names),
            (count, cells) => {
                return Err(D::Error::custom(format!("{count} names for {cells} cells")));
            }
        };
        board
            .and_then(|board| board.with_effects(effects))
            .map_err(D::Error::custom)
    }
}
