//! Boards as TOML files. This is the top level of a file; the submodules read its parts.

mod effects;
mod keys;
mod layout;
mod values;

use std::collections::BTreeMap;

use serde::Deserialize;
use serde::de::IgnoredAny;
use toml::{Table, Value};

use self::effects::EffectReader;
use self::keys::read;
use self::layout::{Layout, RegionKeys};
use self::values::{Count, Flag, Integer, Parsed, at, fault, keyword};
use super::names::key;
use crate::limits::MAX_BOARD_FILE;
use crate::{Board, Cell, Doubles, Effect, Encounter, Error, Expression, PolicyName, Result, Ring};

#[derive(Deserialize)]
struct BoardKeys {
    /// A title, which is only for the reader of the file.
    #[serde(rename = "name")]
    _title: Option<IgnoredAny>,
    size: Option<Count>,
    cells: Option<Vec<Value>>,
    shape: Option<String>,
    one_way: Option<Flag>,
    end: Option<String>,
    dice: Option<Parsed<Expression>>,
    policy: Option<String>,
    #[serde(default)]
    parameters: BTreeMap<String, Integer>,
    regions: Option<Vec<Table>>,
    #[serde(default)]
    links: Vec<Table>,
    #[serde(default)]
    effects: Table,
    doubles: Option<Value>,
}

#[derive(Deserialize)]
struct DoublesKeys {
    limit: Option<Count>,
    penalty: Option<Table>,
}

impl Board {
    /// Reads a board file. The [presets](Self::preset_file) show most of its keys.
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
    /// If the text is not TOML, has a key or value that boards do not have, or describes a board
    /// that cannot work.
    pub fn from_toml(text: &str) -> Result<Self> {
        let what = "bytes in a board file";
        Error::check(what, text.len() as u64, MAX_BOARD_FILE as u64)?;
        read::<BoardKeys>(parse(text)?)?
            .into_board()
            .map_err(|error| match error {
                Error::InCell { .. } | Error::BadRule(_) => fault(error.to_string()),
                other => other,
            })
    }
}

/// Reads TOML, or failing that, TOML that has been through a web page or a word processor.
fn parse(text: &str) -> Result<Table> {
    let text = text.trim_start_matches('\u{FEFF}');
    text.parse().or_else(|error: toml::de::Error| {
        let unfenced: Vec<&str> = text.lines().filter(|l| !l.starts_with("```")).collect();
        let plain = unfenced
            .join("\n")
            .replace('\u{A0}', " ")
            .replace(['“', '”'], "\"");
        let before = error.span().and_then(|span| text.get(..span.start));
        let line = before.unwrap_or(text).matches('\n').count() + 1;
        plain
            .parse()
            .map_err(|_| fault(format!("line {line} is not TOML: {}", error.message())))
    })
}

impl BoardKeys {
    fn into_board(mut self) -> Result<Board> {
        let mut layout = self.layout()?;
        let mut board = if layout.names.is_empty() {
            Ring::new(layout.size)?.into()
        } else {
            layout.names.resize(layout.size, String::new());
            Board::named(layout.names)?
        };
        let mut parameters = BTreeMap::new();
        for (name, Integer(value)) in self.parameters {
            if parameters.insert(key(&name), value).is_some() {
                return Err(fault(format!("the parameter {name:?} is given twice")));
            }
        }
        board = board
            .with_parameters(parameters)?
            .with_regions(layout.regions)?;
        if let Some(Parsed(dice)) = self.dice {
            board = board.with_dice(dice).map_err(at("`dice`"))?;
        }
        if let Some(word) = self.policy {
            let known = PolicyName::ALL.map(|policy| (policy.name(), policy));
            board = board.with_policy(keyword("policy", &word, &known)?);
        }
        if let Some(keys) = self.doubles {
            board = with_doubles(board, keys).map_err(at("[doubles]"))?;
        }
        let mut links = Vec::new();
        for (number, keys) in (1..).zip(self.links) {
            links.extend(layout::links(&board, keys).map_err(at(format!("link {number}")))?);
        }
        let encounters = encounters(&board, layout.effects, self.effects)?;
        board.with_links(links)?.with_encounters(encounters)
    }

    /// Reads the listed regions, or else the keys of the only one, which stand at the top level.
    fn layout(&mut self) -> Result<Layout> {
        let only = RegionKeys {
            name: None,
            size: self.size,
            cells: self.cells.take(),
            shape: self.shape.take(),
            one_way: self.one_way,
            end: self.end.take(),
            dice: None,
        };
        let mut layout = Layout::default();
        let Some(regions) = self.regions.take() else {
            return layout.add(only).map(|()| layout);
        };
        let misplaced = [
            ("size", only.size.is_some()),
            ("cells", only.cells.is_some()),
            ("shape", only.shape.is_some()),
            ("one_way", only.one_way.is_some()),
            ("end", only.end.is_some()),
        ];
        if let Some((key, _)) = misplaced.iter().find(|(_, given)| *given) {
            return Err(fault(format!(
                "on a board with regions, `{key}` belongs in a region"
            )));
        }
        for (number, keys) in (1..).zip(regions) {
            let added = read(keys).and_then(|keys| layout.add(keys));
            added.map_err(at(format!("region {number}")))?;
        }
        Ok(layout)
    }
}

/// The effects that are written inside cells, and those under `[effects]`.
fn encounters(
    board: &Board,
    inline: Vec<(usize, Table)>,
    by_name: Table,
) -> Result<BTreeMap<Cell, Encounter>> {
    let inline = inline.into_iter();
    let inline = inline.map(|(number, keys)| Ok((vec![Cell(number)], Value::Table(keys))));
    let by_name = by_name.into_iter();
    let by_name = by_name.map(|(name, keys)| board.listed_cells(&name).map(|cells| (cells, keys)));
    let place = |cell| move |error| at(format!("cell {}", board.label(cell)))(error);
    let (mut reader, mut all) = (EffectReader::new(board), BTreeMap::new());
    for entry in inline.chain(by_name) {
        let (cells, keys) = entry.map_err(at("[effects]"))?;
        let encounter = reader.encounter(keys).map_err(place(cells[0]))?;
        reader.count(&encounter, cells.len() - 1)?;
        for cell in cells {
            if all.insert(cell, encounter.clone()).is_some() {
                return Err(place(cell)(fault("it is given an effect twice")));
            }
        }
    }
    Ok(all)
}

/// Reads `doubles = true`, or a table with a limit and a penalty.
fn with_doubles(board: Board, value: Value) -> Result<Board> {
    if !value.is_table() {
        let Flag(wanted) = Flag::try_from(value)?;
        return if wanted {
            board.with_doubles(Doubles::default())
        } else {
            Ok(board)
        };
    }
    let DoublesKeys { limit, penalty } = read(value)?;
    let penalty = penalty.map(|keys| EffectReader::new(&board).encounter(keys));
    let doubles = match (limit.map(Count::saturated), penalty.transpose()?) {
        (None, None) => Doubles::default(),
        (None, Some(_)) => return Err(fault("`penalty` needs `limit` beside it")),
        (Some(limit), None) => Doubles::with_penalty(limit, Effect::Nothing),
        (Some(limit), Some(Encounter::Effect(effect))) if effect != Effect::MoveAgain => {
            Doubles::with_penalty(limit, effect)
        }
        _ => {
            return Err(fault(
                "a penalty is one of go_to, lose_turns, roll_again, hold_until",
            ));
        }
    };
    board.with_doubles(doubles)
}
