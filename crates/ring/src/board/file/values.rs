//! The values in a board file, as people type them: `2`, `2.0` and `"2"` are the same number.

use std::collections::BTreeSet;

use serde::Deserialize;
use toml::Value;

use crate::markov::parse_number;
use crate::{BigRational, Board, Cell, Chance, Error, Expression, Result};

/// A whole number from 0.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Count(pub(super) usize);

/// A whole number of either sign.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Integer(pub(super) i64);

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(try_from = "Value")]
pub(super) struct Flag(pub(super) bool);

/// A [`Chance`] or an [`Expression`], in quotes or as a bare number.
#[derive(Deserialize)]
#[serde(try_from = "Value", bound = "Self: TryFrom<Value, Error = Error>")]
pub(super) struct Parsed<T>(pub(super) T);

impl Count {
    /// A count that is too large for this is past every limit too.
    pub(super) fn saturated(self) -> u32 {
        u32::try_from(self.0).unwrap_or(u32::MAX)
    }
}

impl TryFrom<Value> for Count {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        let count = whole(&value)?.and_then(|number| number.try_into().ok());
        count
            .map(Self)
            .ok_or_else(|| expected("a whole number from 0", &value))
    }
}

impl TryFrom<Value> for Integer {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        whole(&value)?
            .map(Self)
            .ok_or_else(|| expected("a whole number", &value))
    }
}

impl TryFrom<Value> for Flag {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        let spelt = || value.as_str()?.to_lowercase().parse().ok();
        let flag = value.as_bool().or_else(spelt);
        flag.map(Self)
            .ok_or_else(|| expected("true or false", &value))
    }
}

impl TryFrom<Value> for Parsed<Chance> {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        text(&value, "a number, or a test in quotes")?
            .parse()
            .map(Self)
    }
}

impl TryFrom<Value> for Parsed<Expression> {
    type Error = Error;

    fn try_from(value: Value) -> Result<Self> {
        Ok(Self(text(&value, "dice in quotes")?.parse()?))
    }
}

fn text(value: &Value, wanted: &str) -> Result<String> {
    // A float prints as the shortest decimal that reads back the same, which is what was typed.
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        Value::Float(number) => Ok(number.to_string()),
        _ => Err(expected(wanted, value)),
    }
}

/// `None` for a number that is not whole, or is huge.
fn whole(value: &Value) -> Result<Option<i64>> {
    let number = parse_number(&text(value, "a number")?).map_err(|e| fault(e.to_string()))?;
    let whole = Some(number).filter(BigRational::is_integer);
    Ok(whole.and_then(|number| number.numer().try_into().ok()))
}

/// The meaning of `word`, which is the value of `key`, and must be one of those `known`.
pub(super) fn keyword<T: Copy>(key: &str, word: &str, known: &[(&str, T)]) -> Result<T> {
    let found = known
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    found.map(|&(_, meaning)| meaning).ok_or_else(|| {
        let names: Vec<_> = known.iter().map(|(name, _)| format!("{name:?}")).collect();
        fault(format!(
            "`{key}` is one of {}, not {word:?}",
            names.join(", ")
        ))
    })
}

/// The one cell that the value of `key` names or numbers.
pub(super) fn cell(board: &Board, key: &str, value: Value) -> Result<Cell> {
    if let Value::String(name) = value {
        return board.cell(&name);
    }
    let Count(number) = Count::try_from(value)?;
    // Where cells are named "1", "2", ..., a bare 1 could mean either of two cells.
    match board.names.find(&number.to_string()) {
        Some(named) if !named.contains(&Cell(number)) => Err(fault(format!(
            "`{key} = {number}` could mean the cell numbered {number} from 0, or the one named \
             \"{number}\"; give the name of the cell that you mean, in quotes"
        ))),
        _ => board.ring.check(Cell(number)),
    }
}

/// All the cells that the value of `key` stands for: a name, a number, or a list of those.
pub(super) fn cells(board: &Board, key: &str, value: Value) -> Result<Vec<Cell>> {
    let mut all = BTreeSet::new();
    for value in one_or_many(value) {
        match value {
            Value::String(name) => all.extend(board.cells(&name)?),
            number => all.extend([cell(board, key, number)?]),
        }
    }
    Ok(all.into_iter().collect())
}

pub(super) fn one_or_many(value: Value) -> Vec<Value> {
    match value {
        Value::Array(values) => values,
        value => vec![value],
    }
}

pub(super) fn fault(message: impl Into<String>) -> Error {
    Error::BoardFile(message.into())
}

pub(super) fn expected(what: &str, found: &Value) -> Error {
    let found: String = found.to_string().chars().take(60).collect();
    fault(format!("expected {what}, not {found}"))
}

/// Says where in the file an error is.
pub(super) fn at(place: impl std::fmt::Display) -> impl FnOnce(Error) -> Error {
    move |error| fault(format!("{place}: {error}"))
}
