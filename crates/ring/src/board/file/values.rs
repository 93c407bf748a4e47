//! The tables and values of a board file, as people type them.
//!
//! `lose_turns`, `lose-turns` and `loseTurns` are one key, and `2`, `2.0` and `"2"` are one number.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use oddsmith_exact::parse_number;
use toml::{Table, Value};

use crate::{Board, Cell, Chance, Error, Expression, Result};

/// A table whose keys are taken out as they are read, so that none can be ignored.
pub(super) struct Keys {
    /// By the plain spelling of each key.
    unread: BTreeMap<String, (String, Value)>,
    expected: Vec<&'static str>,
}

impl Keys {
    pub(super) fn new(value: Value) -> Result<Self> {
        let mut unread = BTreeMap::new();
        for (key, value) in table(value)? {
            if let Some((key, _)) = unread.insert(plain(&key), (key, value)) {
                return Err(fault(format!("{key:?} is given twice")));
            }
        }
        let expected = Vec::new();
        Ok(Self { unread, expected })
    }

    /// Whether `key` is unread, and is not a switch that is off.
    pub(super) fn has(&self, key: &str) -> bool {
        let found = self.unread.get(&plain(key));
        found.is_some_and(|(_, value)| flag(value.clone()) != Ok(false))
    }

    pub(super) fn is_empty(&self) -> bool {
        self.unread.is_empty()
    }

    pub(super) fn get<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(Value) -> Result<T>,
    ) -> Result<Option<T>> {
        self.expected.push(key);
        let found = self.unread.remove(&plain(key));
        found
            .map(|(_, value)| read(value).map_err(at(format!("`{key}`"))))
            .transpose()
    }

    pub(super) fn require<T>(
        &mut self,
        key: &'static str,
        read: impl FnOnce(Value) -> Result<T>,
    ) -> Result<T> {
        self.get(key, read)?
            .ok_or_else(|| fault(format!("`{key}` is missing")))
    }

    pub(super) fn is_on(&mut self, key: &'static str) -> Result<bool> {
        Ok(self.get(key, flag)? == Some(true))
    }

    /// Refuses any key that has not been read.
    pub(super) fn finish(self) -> Result<()> {
        let Some((key, _)) = self.unread.values().next() else {
            return Ok(());
        };
        Err(fault(format!(
            "unknown key {key:?}; expected {}",
            self.expected.join(", ")
        )))
    }
}

pub(super) fn plain(key: &str) -> String {
    key.to_lowercase().replace(['_', '-', ' '], "")
}

pub(super) fn table(value: Value) -> Result<Table> {
    match value {
        Value::Table(table) => Ok(table),
        other => Err(expected("a table such as { lose_turns = 1 }", &other)),
    }
}

pub(super) fn list(value: Value) -> Result<Vec<Value>> {
    match value {
        Value::Array(values) => Ok(values),
        other => Err(expected("a list in square brackets", &other)),
    }
}

pub(super) fn one_or_many(value: Value) -> Vec<Value> {
    value.as_array().cloned().unwrap_or_else(|| vec![value])
}

pub(super) fn name(value: Value) -> Result<String> {
    let text = value.as_str().map(str::to_owned);
    text.ok_or_else(|| expected("a name in quotes", &value))
}

fn text(value: &Value) -> Result<String> {
    match value {
        Value::String(text) => Ok(text.clone()),
        Value::Integer(number) => Ok(number.to_string()),
        // A float prints as the shortest decimal that reads back the same, which is what was typed.
        Value::Float(number) => Ok(number.to_string()),
        other => Err(expected("a number, or text in quotes", other)),
    }
}

pub(super) fn integer(value: Value) -> Result<i64> {
    let number = parse_number(&text(&value)?).map_err(fault)?;
    let whole = number
        .numer()
        .try_into()
        .ok()
        .filter(|_| number.is_integer());
    whole.ok_or_else(|| expected("a whole number", &value))
}

/// A count that is too large for a `u32` becomes the largest one, which exceeds every limit too.
pub(super) fn count(value: Value) -> Result<u32> {
    match integer(value)? {
        count @ 0.. => Ok(count.try_into().unwrap_or(u32::MAX)),
        negative => Err(expected("a whole number from 0", &negative.into())),
    }
}

pub(super) fn flag(value: Value) -> Result<bool> {
    let spelt = || value.as_str()?.to_lowercase().parse().ok();
    value
        .as_bool()
        .or_else(spelt)
        .ok_or_else(|| expected("true or false", &value))
}

pub(super) fn chance(value: Value) -> Result<Chance> {
    text(&value)?.parse()
}

pub(super) fn dice(value: Value) -> Result<Expression> {
    Ok(Expression::parse_test(&text(&value)?)?)
}

pub(super) fn keyword<T: Copy>(value: Value, known: &[(&str, T)]) -> Result<T> {
    let word = text(&value)?;
    let found = known
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(word.trim()));
    let names: Vec<_> = known.iter().map(|(name, _)| format!("{name:?}")).collect();
    found
        .map(|known| known.1)
        .ok_or_else(|| expected(&format!("one of {}", names.join(", ")), &value))
}

/// The one cell that a name or a number stands for.
pub(super) fn cell(board: &Board, value: Value) -> Result<Cell> {
    if let Value::String(name) = value {
        return board.cell(&name);
    }
    let number = count(value)? as usize;
    match board.names.find(&number.to_string()) {
        Some(named) if !named.contains(&Cell(number)) => Err(fault(format!(
            "{number} could mean the cell numbered {number} from 0, or the one named \"{number}\"; \
             give the name of the cell that you mean, in quotes"
        ))),
        _ => board.ring.check(Cell(number)),
    }
}

/// All the cells that a name, a number, or a list of those stands for.
pub(super) fn cells(board: &Board, value: Value) -> Result<Vec<Cell>> {
    let mut all = BTreeSet::new();
    for value in one_or_many(value) {
        match value {
            Value::String(name) => all.extend(board.cells(&name)?),
            number => all.extend([cell(board, number)?]),
        }
    }
    Ok(all.into_iter().collect())
}

pub(super) fn fault(message: impl Display) -> Error {
    Error::BoardFile(message.to_string())
}

fn expected(what: &str, found: &Value) -> Error {
    let found: String = found.to_string().chars().take(60).collect();
    fault(format!("expected {what}, not {found}"))
}

/// Says where in the file an error is.
pub(super) fn at(place: impl Display) -> impl FnOnce(Error) -> Error {
    move |error| fault(format!("{place}: {error}"))
}
