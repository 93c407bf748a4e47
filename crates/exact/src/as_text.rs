//! Stores a [`BigRational`] as a string such as `"91/216"`. Needs the feature `serde`.
//!
//! ```
//! use oddsmith_exact::BigRational;
//!
//! #[derive(serde::Serialize, serde::Deserialize)]
//! struct Answer {
//!     #[serde(with = "oddsmith_exact::as_text")]
//!     chance: BigRational,
//! }
//! ```

use serde::{Deserialize, Deserializer, Serializer, de};

use crate::limits::MAX_DIGITS;
use crate::number::parse_up_to;
use crate::{BigRational, Error};

/// Writes `value` as a fraction, or as a whole number.
pub fn serialize<S: Serializer>(value: &BigRational, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(value)
}

/// Reads any form that [`parse_number`](crate::parse_number) does, at the length of any answer.
pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<BigRational, D::Error> {
    parse(&String::deserialize(deserializer)?)
}

pub(crate) fn parse<E: de::Error>(text: &str) -> Result<BigRational, E> {
    const LONGEST: usize = 2 * MAX_DIGITS + "-/".len();
    Error::check("digits in a fraction", text.len() as u64, LONGEST as u64).map_err(E::custom)?;
    parse_up_to(text, LONGEST).map_err(E::custom)
}
