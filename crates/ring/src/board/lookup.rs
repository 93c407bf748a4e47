//! From what a user types to cells, and back.

use std::collections::BTreeSet;

use super::names::key;
use crate::{Board, Cell, Error, Region, Result};

impl Board {
    /// The name of a cell, if it has one.
    pub fn name(&self, cell: Cell) -> Option<&str> {
        self.names.of(cell)
    }

    /// A cell's number, and its name if it has one, such as `18 Tavern`.
    pub fn label(&self, cell: Cell) -> String {
        let named = |name| format!("{cell} {name}");
        self.name(cell).map_or_else(|| cell.to_string(), named)
    }

    /// The cells that `name` stands for, in any letter case. The first reading that fits is taken:
    ///
    /// | Text | Cells |
    /// |---|---|
    /// | `Hills` | Every cell with that name |
    /// | `27` | The cell with that number |
    /// | `middle` | Every cell of the region with that name |
    /// | `middle/Hills`, `middle/3` | Those with that name in the region, or its cell 3, counted from 0 |
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn cells(&self, name: &str) -> Result<Vec<Cell>> {
        if let Some(cells) = self.names.find(name) {
            return Ok(cells.to_vec());
        }
        if let Ok(number) = name.trim().parse() {
            return Ok(vec![self.ring.check(Cell(number))?]);
        }
        let cells = match self.region(name) {
            Some(region) => Some(region.cells().collect()),
            None => self.cells_in_region(name),
        };
        cells.ok_or_else(|| {
            let regions = self.regions.iter().filter_map(Region::name);
            Error::UnknownCell {
                name: name.trim().to_owned(),
                known: regions
                    .map(str::to_owned)
                    .chain(self.names.distinct())
                    .collect(),
            }
        })
    }

    /// All the [`cells`](Self::cells) of a comma-separated list, in order and each once. The whole
    /// is tried as one name first, as a name can hold a comma.
    ///
    /// # Errors
    ///
    /// If an item of the list stands for no cell.
    pub fn listed_cells(&self, list: &str) -> Result<Vec<Cell>> {
        self.cells(list).or_else(|_| {
            let mut all = BTreeSet::new();
            for name in list
                .trim_end_matches(',')
                .split(',')
                .collect::<BTreeSet<_>>()
            {
                all.extend(self.cells(name)?);
            }
            Ok(all.into_iter().collect())
        })
    }

    /// The one cell that [`cells`](Self::cells) finds.
    ///
    /// # Errors
    ///
    /// If there is none, or several share the name.
    pub fn cell(&self, name: &str) -> Result<Cell> {
        let candidates = self.cells(name)?;
        match candidates[..] {
            [only] => Ok(only),
            _ => Err(Error::AmbiguousCell {
                name: name.trim().to_owned(),
                candidates,
            }),
        }
    }

    /// The first region with this name.
    pub(super) fn region(&self, name: &str) -> Option<&Region> {
        let wanted = key(name);
        let mut regions = self.regions.iter();
        regions.find(|region| region.name().is_some_and(|name| key(name) == wanted))
    }

    /// Reads `region/cell`.
    fn cells_in_region(&self, text: &str) -> Option<Vec<Cell>> {
        let (region, name) = text.split_once('/')?;
        let region = self.region(region)?;
        let named = self.names.find(name).unwrap_or_default().iter().copied();
        let named: Vec<Cell> = named.filter(|&cell| region.contains(cell)).collect();
        if !named.is_empty() {
            return Some(named);
        }
        Some(vec![region.cells().nth(name.trim().parse().ok()?)?])
    }
}
