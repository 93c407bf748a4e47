//! Reads a board from a TOML file.

mod effects;
mod values;
mod version;

use std::collections::BTreeMap;

use toml::{Table, Value};

use self::effects::EffectReader;
use self::values::{
    Keys, at, cell, chance, count, dice, fault, flag, integer, keyword, list, name, table,
};
use super::names::key;
use crate::limits::MAX_BOARD_FILE;
use crate::{
    Board, Cell, Doubles, Effect, Encounter, End, Error, Link, PolicyName, Region, Result, Ring,
    Shape,
};

const SHAPES: [(&str, Shape); 2] = [("ring", Shape::Ring), ("line", Shape::Line)];
const ENDS: [(&str, End); 3] = [
    ("stay", End::Stay),
    ("bounce", End::Bounce),
    ("pass", End::Pass),
];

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
    /// If the text is not TOML, has an unknown key or a bad value, or describes an invalid board.
    pub fn from_toml(text: &str) -> Result<Self> {
        Error::check(
            "bytes in a board file",
            text.len() as u64,
            MAX_BOARD_FILE as u64,
        )?;
        let mut keys = Keys::new(version::upgraded(parse(text)?)?.into())?;
        keys.get("name", Ok)?;
        let mut parameters = BTreeMap::new();
        for (name, value) in keys.get("parameters", table)?.unwrap_or_default() {
            let value = integer(value).map_err(at(format!("parameter {name:?}")))?;
            if parameters.insert(key(&name), value).is_some() {
                return Err(fault(format!("the parameter {name:?} is given twice")));
            }
        }
        let mut layout = Layout::read(&mut keys)?;
        let mut board = layout.board(parameters)?;
        board = keys
            .get("dice", |value| board.clone().with_dice(dice(value)?))?
            .unwrap_or(board);
        board.policy = keys.get("policy", |word| {
            keyword(word, &PolicyName::ALL.map(|p| (p.name(), p)))
        })?;
        board = board.with_assumptions(&keys.get("assumes", name)?.unwrap_or_default());
        if let Some(Some(rule)) = keys.get("doubles", |value| doubles(&board, value))? {
            board = board.with_doubles(rule).map_err(at("`doubles`"))?;
        }
        let mut links = Vec::new();
        for (number, value) in (1..).zip(keys.get("links", list)?.unwrap_or_default()) {
            links.extend(link(&board, value).map_err(at(format!("link {number}")))?);
        }
        let by_name = keys.get("effects", table)?.unwrap_or_default();
        keys.finish()?;
        let encounters = encounters(&board, layout.effects, by_name)?;
        board.with_links(links)?.with_encounters(encounters)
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

/// The regions of a file, with the keys that can be read only once all cells have their names.
#[derive(Default)]
struct Layout {
    regions: Vec<Region>,
    /// The values of `towards` and `retreat_to` in each region.
    ends: Vec<[Option<Value>; 2]>,
    names: Vec<String>,
    /// The effects that are written inside their cells.
    effects: Vec<(Cell, Keys)>,
}

impl Layout {
    /// Reads the listed regions, or else the keys of the only region, which are at the top level.
    fn read(keys: &mut Keys) -> Result<Self> {
        let mut layout = Self::default();
        let Some(regions) = keys.get("regions", list)? else {
            let only = layout.region(keys)?;
            layout.regions.push(only);
            return Ok(layout);
        };
        let inner = [
            "size",
            "cells",
            "shape",
            "one_way",
            "end",
            "towards",
            "retreat_to",
        ];
        if let Some(key) = inner.iter().find(|key| keys.has(key)) {
            return Err(fault(format!(
                "on a board with regions, `{key}` belongs in a region"
            )));
        }
        for (number, value) in (1..).zip(regions) {
            let region = Keys::new(value).and_then(|mut keys| {
                let mut region = layout
                    .region(&mut keys)?
                    .named(&keys.get("name", name)?.unwrap_or_default());
                region.dice = keys.get("dice", dice)?;
                keys.finish().map(|()| region)
            });
            layout
                .regions
                .push(region.map_err(at(format!("region {number}")))?);
        }
        Ok(layout)
    }

    fn region(&mut self, keys: &mut Keys) -> Result<Region> {
        let (size, cells) = (keys.get("size", count)?, keys.get("cells", list)?);
        let size = match (size.map(|size| size as usize), cells.as_ref().map(Vec::len)) {
            (Some(size), Some(listed)) if size != listed => {
                return Err(fault(format!(
                    "`size` is {size}, but `cells` lists {listed}"
                )));
            }
            (Some(size), _) | (_, Some(size)) => Ring::new(size)?.size(),
            (None, None) => return Err(fault("a board needs `cells` or `size`")),
        };
        let first = self.names.len();
        self.names
            .resize(Ring::new(first + size)?.size(), String::new());
        for (number, value) in (first..).zip(cells.unwrap_or_default()) {
            self.names[number] = self
                .cell(Cell(number), value)
                .map_err(at(format!("cell {number}")))?;
        }
        self.ends
            .push([keys.get("towards", Ok)?, keys.get("retreat_to", Ok)?]);
        let shape = keys.get("shape", |word| keyword(word, &SHAPES))?;
        let end = keys.get("end", |word| keyword(word, &ENDS))?;
        let one_way = keys.get("one_way", flag)?;
        if end.is_some() && (shape == Some(Shape::Ring) || one_way == Some(false)) {
            return Err(fault(
                "`end` makes a track, which is a line that is walked one way",
            ));
        }
        let region = Region::new(end.map(Shape::Track).or(shape).unwrap_or(Shape::Ring), size);
        Ok(if one_way == Some(true) {
            region.one_way()
        } else {
            region
        })
    }

    /// Returns the cell's name, and keeps its effect for later.
    fn cell(&mut self, cell: Cell, value: Value) -> Result<String> {
        if !value.is_table() {
            return name(value);
        }
        let mut keys = Keys::new(value)?;
        let name = keys.get("name", name)?.unwrap_or_default();
        self.effects
            .extend((!keys.is_empty()).then_some((cell, keys)));
        Ok(name)
    }

    fn board(&mut self, parameters: BTreeMap<String, i64>) -> Result<Board> {
        let board = match self.names.iter().all(String::is_empty) {
            true => Ring::new(self.names.len())?.into(),
            false => Board::named(&self.names)?,
        };
        let board = board
            .with_parameters(parameters)?
            .with_regions(self.regions.clone())?;
        for (region, [towards, retreat]) in self.regions.iter_mut().zip(self.ends.drain(..)) {
            let find = |end: Option<Value>| end.map(|value| cell(&board, value)).transpose();
            region.goal = find(towards).map_err(at("`towards`"))?;
            region.retreat = find(retreat).map_err(at("`retreat_to`"))?;
        }
        board.with_regions(self.regions.drain(..))
    }
}

/// A link, and the way back unless it is one-way.
fn link(board: &Board, value: Value) -> Result<Vec<Link>> {
    let mut keys = Keys::new(value)?;
    let mut end = |key| keys.require(key, |value| cell(board, value));
    let mut link = Link::new(end("from")?, end("to")?);
    link.test = keys.get("test", chance)?;
    link.ends_move = keys.is_on("ends_move")?;
    let back = (!keys.is_on("one_way")?).then(|| link.reversed());
    keys.finish()?;
    Ok([link].into_iter().chain(back).collect())
}

/// The effects that are written inside cells, and those under `[effects]`.
fn encounters(
    board: &Board,
    inline: Vec<(Cell, Keys)>,
    by_name: Table,
) -> Result<BTreeMap<Cell, Encounter>> {
    let inline = inline
        .into_iter()
        .map(|(cell, keys)| (Ok(vec![cell]), Ok(keys)));
    let by_name = by_name
        .into_iter()
        .map(|(name, keys)| (board.listed_cells(&name), Keys::new(keys)));
    let place = |cell| move |error| at(format!("cell {}", board.label(cell)))(error);
    let (mut reader, mut all) = (EffectReader { board, size: 0 }, BTreeMap::new());
    for (cells, keys) in inline.chain(by_name) {
        let cells = cells.map_err(at("`effects`"))?;
        let encounter = keys
            .and_then(|keys| reader.encounter(keys))
            .map_err(place(cells[0]))?;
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
fn doubles(board: &Board, value: Value) -> Result<Option<Doubles>> {
    if !value.is_table() {
        return Ok(flag(value)?.then(Doubles::default));
    }
    let (mut keys, mut reader) = (Keys::new(value)?, EffectReader { board, size: 0 });
    let limit = keys.get("limit", count)?;
    let penalty = keys.get("penalty", |value| reader.encounter(Keys::new(value)?))?;
    keys.finish()?;
    Ok(Some(match (limit, penalty) {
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
    }))
}
