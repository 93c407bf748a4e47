//! Boards under serde. Stored values pass the same checks as new ones.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::Error;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::markov::Distribution;
use crate::{
    Board, Cell, Chance, Doubles, Effect, Encounter, Expression, Link, PolicyName, Region, Ring,
};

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

impl Serialize for Chance {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Chance {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        text.parse().map_err(D::Error::custom)
    }
}

#[derive(Deserialize)]
#[serde(rename = "Board", deny_unknown_fields)]
struct Parts {
    size: Ring,
    /// One for each cell, or none.
    #[serde(default)]
    names: Vec<String>,
    #[serde(default)]
    effects: Vec<(Cell, Distribution<Effect>)>,
    #[serde(default)]
    rules: Option<Rules>,
}

/// All that a board has beyond one ring with tables of effects.
#[derive(PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Rules {
    parameters: BTreeMap<String, i64>,
    regions: Vec<Region>,
    links: Vec<Link>,
    encounters: Vec<(Cell, Encounter)>,
    doubles: Option<Doubles>,
    dice: Option<Expression>,
    policy: Option<PolicyName>,
    #[serde(default)]
    assumptions: String,
}

impl Rules {
    fn of(board: &Board) -> Self {
        Self {
            parameters: board.parameters.clone(),
            regions: board.regions.clone(),
            links: board.links.clone(),
            encounters: board.encounters.clone().into_iter().collect(),
            doubles: board.doubles,
            dice: board.dice.clone(),
            policy: board.policy,
            assumptions: board.assumptions.clone(),
        }
    }

    fn apply(self, board: Board) -> crate::Result<Board> {
        let board = Board {
            dice: self.dice,
            policy: self.policy,
            ..board
        };
        let board = board
            .with_assumptions(&self.assumptions)
            .with_parameters(self.parameters)?
            .with_regions(self.regions)?
            .with_links(self.links)?
            .with_encounters(self.encounters)?;
        self.doubles
            .into_iter()
            .try_fold(board, Board::with_doubles)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tables = self.tables.iter();
        let plain = tables.filter(|(cell, _)| !self.encounters.contains_key(cell));
        let effects: Vec<_> = plain.map(|(cell, table)| (cell, &table.effects)).collect();
        let rules = Some(Rules::of(self)).filter(|rules| *rules != Rules::of(&self.ring.into()));
        // A compact format knows its fields by position, so none can be left out there.
        let writes_rules = rules.is_some() || !serializer.is_human_readable();
        let mut parts = serializer.serialize_struct("Board", 3 + usize::from(writes_rules))?;
        parts.serialize_field("size", &self.ring)?;
        parts.serialize_field("names", &self.names.written)?;
        parts.serialize_field("effects", &effects)?;
        if writes_rules {
            parts.serialize_field("rules", &rules)?;
        }
        parts.end()
    }
}

impl<'de> Deserialize<'de> for Board {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let parts = Parts::deserialize(deserializer)?;
        let plain = parts.effects.iter().map(|&(cell, _)| cell);
        let others = parts.rules.iter().flat_map(|rules| &rules.encounters);
        let mut seen = BTreeSet::new();
        let mut cells = plain.chain(others.map(|&(cell, _)| cell));
        if let Some(cell) = cells.find(|&cell| !seen.insert(cell)) {
            let fault = format!("cell {cell} is given an effect twice");
            return Err(D::Error::custom(fault));
        }
        let board = match (parts.names.len(), parts.size.size()) {
            (0, _) => Ok(parts.size.into()),
            (count, cells) if count == cells => Self::named(parts.names),
            (count, cells) => {
                return Err(D::Error::custom(format!("{count} names for {cells} cells")));
            }
        };
        board
            .and_then(|board| {
                parts
                    .rules
                    .into_iter()
                    .try_fold(board, |b, rules| rules.apply(b))
            })
            .and_then(|board| {
                board.with_encounters(
                    parts
                        .effects
                        .into_iter()
                        .map(|(cell, table)| (cell, table.into())),
                )
            })
            .map_err(D::Error::custom)
    }
}
