//! A stored chain holds exact fractions as text, and passes the same checks as a new one.

use indexmap::IndexMap;
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::chain::distribution;
use crate::limits::MAX_STATES;
use crate::{Chain, Distribution, Error, State};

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
