//! Reads request fields in the notation that people type, where a number may also be a JSON number.

use std::fmt::Display;
use std::str::FromStr;

use serde::de::Error;
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(untagged)]
enum Written {
    Text(String),
    Number(f64),
}

pub(super) fn parsed<'de, D: Deserializer<'de>, T: FromStr<Err: Display>>(
    deserializer: D,
) -> Result<Option<T>, D::Error> {
    let parse = |written| match written {
        Written::Text(text) => text.parse(),
        Written::Number(number) => number.to_string().parse(),
    };
    let parsed = Option::deserialize(deserializer)?.map(parse).transpose();
    parsed.map_err(D::Error::custom)
}
