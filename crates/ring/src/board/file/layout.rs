//! The keys that lay a board out: its cells, regions and links.

use serde::Deserialize;
use toml::{Table, Value};

use super::keys::read;
use super::values::{Count, Flag, Parsed, at, cell, expected, fault, keyword};
use crate::{Board, Chance, End, Expression, Link, Region, Result, Ring, Shape};

const SHAPES: [(&str, Shape); 2] = [("ring", Shape::Ring), ("line", Shape::Line)];
const ENDS: [(&str, End); 3] = [
    ("stay", End::Stay),
    ("bounce", End::Bounce),
    ("pass", End::Pass),
];

#[derive(Deserialize)]
pub(super) struct RegionKeys {
    pub(super) name: Option<String>,
    pub(super) size: Option<Count>,
    pub(super) cells: Option<Vec<Value>>,
    pub(super) shape: Option<String>,
    pub(super) one_way: Option<Flag>,
    pub(super) end: Option<String>,
    pub(super) dice: Option<Parsed<Expression>>,
}

#[derive(Deserialize)]
struct CellKeys {
    #[serde(default)]
    name: String,
    #[serde(rename = "*")]
    effect: Table,
}

#[derive(Deserialize)]
struct LinkKeys {
    from: Value,
    to: Value,
    #[serde(default)]
    one_way: Flag,
    test: Option<Parsed<Chance>>,
    #[serde(default)]
    ends_move: Flag,
}

/// The regions that have been read so far.
#[derive(Default)]
pub(super) struct Layout {
    pub(super) regions: Vec<Region>,
    pub(super) size: usize,
    /// Those of the cells up to the last that is listed.
    pub(super) names: Vec<String>,
    /// The effects that are written inside their cells, by the cell's number.
    pub(super) effects: Vec<(usize, Table)>,
}

impl Layout {
    pub(super) fn add(&mut self, keys: RegionKeys) -> Result<()> {
        let size = match (keys.size, keys.cells.as_ref().map(Vec::len)) {
            (Some(Count(size)), Some(listed)) if size != listed => {
                return Err(fault(format!(
                    "`size` is {size}, but `cells` lists {listed}"
                )));
            }
            (Some(Count(size)), _) | (_, Some(size)) => Ring::new(size)?.size(),
            (None, None) => return Err(fault("a board needs `cells` or `size`")),
        };
        let first = self.size;
        self.size = Ring::new(first + size)?.size();
        for (number, cell) in (first..).zip(keys.cells.into_iter().flatten()) {
            self.add_cell(number, cell)
                .map_err(at(format!("cell {number}")))?;
        }

        let shape = keys.shape.map(|word| keyword("shape", &word, &SHAPES));
        let end = keys.end.map(|word| keyword("end", &word, &ENDS));
        let one_way = keys.one_way.map(|flag| flag.0);
        let shape = match (shape.transpose()?, end.transpose()?, one_way) {
            (Some(Shape::Ring), Some(_), _) | (_, Some(_), Some(false)) => {
                return Err(fault(
                    "`end` makes a track, which is a line that is walked one way",
                ));
            }
            (_, Some(end), _) => Shape::Track(end),
            (shape, None, _) => shape.unwrap_or(Shape::Ring),
        };
        let mut region = Region::new(shape, size).named(&keys.name.unwrap_or_default());
        if one_way == Some(true) {
            region = region.one_way();
        }
        region.dice = keys.dice.map(|dice| dice.0);
        self.regions.push(region);
        Ok(())
    }

    fn add_cell(&mut self, number: usize, cell: Value) -> Result<()> {
        let (name, effect) = match cell {
            Value::String(name) => (name, Table::new()),
            Value::Table(keys) => read(keys).map(|CellKeys { name, effect }| (name, effect))?,
            other => return Err(expected("a name in quotes", &other)),
        };
        self.names.resize(number, String::new());
        self.names.push(name);
        self.effects
            .extend((!effect.is_empty()).then_some((number, effect)));
        Ok(())
    }
}

/// The link that `keys` describe, and the way back unless it is one-way.
pub(super) fn links(board: &Board, keys: Table) -> Result<Vec<Link>> {
    let keys: LinkKeys = read(keys)?;
    let from = cell(board, "from", keys.from)?;
    let to = cell(board, "to", keys.to).map_err(at(format!("from cell {}", board.label(from))))?;
    let mut link = Link::new(from, to);
    if let Some(Parsed(test)) = keys.test {
        link = link.with_test(test);
    }
    if keys.ends_move.0 {
        link = link.ending_move();
    }
    let back = (!keys.one_way.0).then(|| link.reversed());
    Ok([link].into_iter().chain(back).collect())
}
