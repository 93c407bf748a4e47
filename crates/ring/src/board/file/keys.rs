//! Reads a TOML table into a derived struct, however its keys are spelt.
//!
//! `lose_turns`, `lose-turns` and `loseTurns` are one key. A key that the struct does not have is
//! refused, unless the struct has a field renamed to `*`, which then gets a table of all such keys.

use serde::de::{DeserializeOwned, Error as _, Visitor};
use serde::{Deserializer, forward_to_deserialize_any};
use toml::{Table, Value};

use super::values::{expected, fault};
use crate::Result;

const OTHERS: &str = "*";

pub(super) fn read<T: DeserializeOwned>(value: impl Into<Value>) -> Result<T> {
    match value.into() {
        // The message names the key on a line of its own.
        Value::Table(table) => T::deserialize(AnySpelling(table))
            .map_err(|error| fault(error.to_string().trim_end().replace('\n', " "))),
        other => Err(expected("a table such as { lose_turns = 1 }", &other)),
    }
}

struct AnySpelling(Table);

impl<'de> Deserializer<'de> for AnySpelling {
    type Error = toml::de::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        let plain = |key: &str| key.to_lowercase().replace(['_', '-', ' '], "");
        let (mut known, mut others) = (Table::new(), Table::new());
        for (key, value) in self.0 {
            let wanted = plain(&key);
            let is_meant = |field: &&&str| **field != OTHERS && plain(field) == wanted;
            let replaced = match fields.iter().find(is_meant) {
                Some(&field) => known.insert(field.to_owned(), value),
                None if fields.contains(&OTHERS) => others.insert(key.clone(), value),
                None => {
                    let fields = fields.join(", ");
                    let fault = format!("unknown key {key:?}; expected {fields}");
                    return Err(Self::Error::custom(fault));
                }
            };
            if replaced.is_some() {
                return Err(Self::Error::custom(format!("{key:?} is given twice")));
            }
        }
        if fields.contains(&OTHERS) {
            known.insert(OTHERS.to_owned(), others.into());
        }
        Self(known).deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Self::Error> {
        Value::Table(self.0).deserialize_any(visitor)
    }

    forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}
