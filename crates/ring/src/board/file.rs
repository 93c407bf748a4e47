//! Boards as TOML files.

use std::collections::BTreeMap;

use num_traits::Signed;
use toml::Value;

use crate::limits::{MAX_BOARD_FILE, MAX_EFFECTS, MAX_WEIGHT_DIGITS};
use crate::markov::{BigRational, Distribution, parse_number, ratio};
use crate::{Board, Cell, Effect, Error, Result, Ring};

/// A table whose keys are in lower case, without the `_`, `-` or spaces between their words.
type Fields = BTreeMap<String, (String, Value)>;

const EFFECTS: &str = "go_to, lose_turns, roll_again";

impl Board {
    /// Reads a board file. Needs the feature `toml`.
    ///
    /// ```
    /// let board = oddsmith_ring::Board::from_toml(r#"
    ///     cells = ["Start", "Well", { name = "Bridge", go_to = "Inn" }, "Inn", "Goose"]
    ///
    ///     [effects]
    ///     Goose = { roll_again = true }
    ///     Well = { by_chance = [{ chance = "1/3", lose_turns = 2 }] }
    /// "#)?;
    /// assert_eq!(board.ring().size(), 5);
    /// # Ok::<(), oddsmith_ring::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the text is not TOML, has a key or value that boards do not have, or describes a board that
    /// [`with_effects`](Self::with_effects) refuses.
    pub fn from_toml(text: &str) -> Result<Self> {
        Error::check(
            "bytes in a board file",
            text.len() as u64,
            MAX_BOARD_FILE as u64,
        )?;
        let mut top = fields(parse(text)?)?;
        top.remove("name");
        let [size, cells, effects] = ["size", "cells", "effects"].map(|key| take(&mut top, key));
        finish(top, "name, size, cells, effects")?;

        let (board, inline) = layout(size, cells)?;
        let mut described: Vec<_> = board
            .ring
            .cells()
            .map(|cell| vec![cell])
            .zip(inline)
            .collect();
        described.retain(|(_, effect)| !effect.is_empty());
        match effects {
            Some(Value::Table(effects)) => {
                for (name, effect) in effects {
                    let entry = board
                        .cells(&name)
                        .and_then(|cells| Ok((cells, fields(effect)?)));
                    described.push(entry.map_err(at("[effects]"))?);
                }
            }
            Some(other) => return Err(expected("`effects` to be a table", &other)),
            None => {}
        }

        let (mut effects, mut count) = (BTreeMap::new(), 0);
        for (cells, effect) in described {
            let place = |cell: Cell| at(format!("cell {cell} {}", board.name(cell).unwrap_or("")));
            let table = effect_table(&board, effect).map_err(place(cells[0]))?;
            count += cells.len() as u64 * table.outcomes().len() as u64;
            Error::check("effects", count, MAX_EFFECTS as u64)?;
            for cell in cells {
                if effects.insert(cell, table.clone()).is_some() {
                    return Err(place(cell)(fault("it is given an effect twice")));
                }
            }
        }
        board.with_effects(effects)
    }
}

/// Reads TOML, or failing that, TOML that has been through a web page or a word processor.
fn parse(text: &str) -> Result<Value> {
    let text = text.trim_start_matches('\u{FEFF}');
    let table = text.parse().or_else(|error: toml::de::Error| {
        let lines: Vec<&str> = text
            .lines()
            .filter(|line| !line.starts_with("```"))
            .collect();
        let plain = lines
            .join("\n")
            .replace('\u{A0}', " ")
            .replace(['“', '”'], "\"");
        let before = error
            .span()
            .and_then(|span| text.get(..span.start))
            .unwrap_or(text);
        let line = before.matches('\n').count() + 1;
        plain
            .parse()
            .map_err(|_| fault(format!("line {line} is not TOML: {}", error.message())))
    });
    table.map(Value::Table)
}

/// The board without effects, and what else the file says inside each of its cells.
fn layout(size: Option<Value>, cells: Option<Value>) -> Result<(Board, Vec<Fields>)> {
    let size = size
        .map(|size| whole(&size))
        .transpose()
        .map_err(at("size"))?;
    let cells = match (cells, size) {
        (Some(Value::Array(cells)), _) => cells,
        (Some(other), _) => return Err(expected("`cells` to be a list", &other)),
        (None, Some(size)) => return Ok((Ring::new(size)?.into(), Vec::new())),
        (None, None) => return Err(fault("a board needs `cells` or `size`")),
    };
    if let Some(size) = size.filter(|&size| size != cells.len()) {
        return Err(fault(format!(
            "`size` is {size}, but `cells` lists {}",
            cells.len()
        )));
    }
    let named = cells.into_iter().enumerate().map(|(index, cell)| {
        let (name, rest) = match cell {
            Value::Table(_) => fields(cell).map(|mut rest| (take(&mut rest, "name"), rest))?,
            name => (Some(name), Fields::new()),
        };
        match name {
            Some(Value::String(name)) => Ok((name, rest)),
            None => Ok((String::new(), rest)),
            Some(other) => Err(at(format!("cell {index}"))(expected(
                "a name in quotes",
                &other,
            ))),
        }
    });
    let (names, rests): (Vec<_>, _) = named.collect::<Result<_>>()?;
    Ok((Board::named(names)?, rests))
}

fn effect_table(board: &Board, mut effect: Fields) -> Result<Distribution<Effect>> {
    let rows = match take(&mut effect, "bychance") {
        None => return one_effect(board, effect, "by_chance").map(Distribution::certain),
        Some(Value::Array(rows)) => rows,
        Some(other) => return Err(expected("`by_chance` to be a list", &other)),
    };
    finish(effect, "by_chance, with nothing beside it")?;
    let (mut table, mut left) = (Vec::new(), ratio(1, 1));
    for row in rows {
        let mut row = fields(row)?;
        let chance = take(&mut row, "chance")
            .ok_or_else(|| fault("a row of `by_chance` has no `chance`"))?;
        let chance = number(&chance)?;
        let digits = (left.denom().bits() + chance.denom().bits() + chance.numer().bits()) / 3;
        Error::check(
            "digits in a table's chances",
            digits,
            MAX_WEIGHT_DIGITS as u64,
        )?;
        left -= &chance;
        table.push((one_effect(board, row, "chance")?, chance));
    }
    if left.is_negative() {
        return Err(fault(format!(
            "the chances sum to {}, more than 1",
            ratio(1, 1) - left
        )));
    }
    table.push((Effect::Nothing, left));
    Ok(Distribution::new(table)?)
}

fn one_effect(board: &Board, mut effect: Fields, also: &str) -> Result<Effect> {
    let mut found = Vec::new();
    match take(&mut effect, "goto") {
        Some(Value::String(name)) => found.push(Effect::GoTo(board.cell(&name)?)),
        Some(number) => found.push(Effect::GoTo(board.ring.check(Cell(whole(&number)?))?)),
        None => {}
    }
    if let Some(turns) = take(&mut effect, "loseturns") {
        let turns = u32::try_from(whole(&turns)?).unwrap_or(u32::MAX);
        found.extend((turns > 0).then_some(Effect::LoseTurns(turns)));
    }
    if let Some(again) = take(&mut effect, "rollagain") {
        found.extend(truth(&again)?.then_some(Effect::RollAgain));
    }
    finish(effect, &format!("{EFFECTS}, {also}"))?;
    match found[..] {
        [] => Ok(Effect::Nothing),
        [effect] => Ok(effect),
        _ => Err(fault(format!(
            "an effect is just one of {EFFECTS}; to go somewhere and wait, put `lose_turns` on that cell"
        ))),
    }
}

fn fields(value: Value) -> Result<Fields> {
    let Value::Table(table) = value else {
        return Err(expected("a table such as { lose_turns = 1 }", &value));
    };
    let mut fields = Fields::new();
    for (key, value) in table {
        let plain = key.to_lowercase().replace(['_', '-', ' '], "");
        if let Some((key, _)) = fields.insert(plain, (key, value)) {
            return Err(fault(format!("{key:?} is given twice")));
        }
    }
    Ok(fields)
}

fn take(fields: &mut Fields, key: &str) -> Option<Value> {
    fields.remove(key).map(|(_, value)| value)
}

fn finish(rest: Fields, known: &str) -> Result<()> {
    match rest.into_values().next() {
        Some((key, _)) => Err(fault(format!("unknown key {key:?}; expected {known}"))),
        None => Ok(()),
    }
}

fn number(value: &Value) -> Result<BigRational> {
    // A float prints as the shortest decimal that reads back the same, which is what was typed.
    let text = match value {
        Value::String(text) => text.clone(),
        Value::Integer(number) => number.to_string(),
        Value::Float(number) => number.to_string(),
        _ => return Err(expected("a number", value)),
    };
    parse_number(&text).map_err(|error| fault(error.to_string()))
}

fn whole(value: &Value) -> Result<usize> {
    let number = Some(number(value)?).filter(BigRational::is_integer);
    let whole = number.and_then(|number| usize::try_from(number.numer()).ok());
    whole.ok_or_else(|| expected("a whole number from 0", value))
}

fn truth(value: &Value) -> Result<bool> {
    let spelt = || value.as_str()?.to_lowercase().parse().ok();
    value
        .as_bool()
        .or_else(spelt)
        .ok_or_else(|| expected("true or false", value))
}

fn fault(message: impl Into<String>) -> Error {
    Error::BoardFile(message.into())
}

fn expected(what: &str, found: &Value) -> Error {
    let found: String = found.to_string().chars().take(60).collect();
    fault(format!("expected {what}, not {found}"))
}

/// Says where in the file an error is.
fn at(place: impl Into<String>) -> impl FnOnce(Error) -> Error {
    move |error| fault(format!("{}: {error}", place.into().trim_end()))
}
