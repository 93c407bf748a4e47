//! Rings whose cells have names and effects.

mod effects;
#[cfg(feature = "toml")]
mod file;
mod names;
mod presets;

use std::collections::BTreeMap;

pub use self::effects::Effect;
use self::names::Names;
use crate::markov::Distribution;
use crate::{Cell, Error, Result, Ring};

/// A [`Ring`] whose cells may have names, and effects on landing.
///
/// ```
/// use oddsmith_ring::markov::Distribution;
/// use oddsmith_ring::{Board, Cell, Effect, Walk};
///
/// let board = Board::preset("talisman-outer").unwrap();
/// let tavern = board.cell("Tavern")?;
/// let drunk = Distribution::weighted([(Effect::LoseTurns(1), 1), (Effect::Nothing, 5)])?;
/// let board = board.with_effects([(tavern, drunk)])?;
///
/// let woods = board.cells("Woods")?;
/// assert_eq!(woods, [Cell(3), Cell(10), Cell(16)]);
/// let walk = Walk::new(board, "d6".parse()?, woods)?;
/// assert_eq!(walk.within(tavern, 1)?[1].to_string(), "1/6");
/// # Ok::<(), oddsmith_ring::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Board {
    ring: Ring,
    pub(crate) names: Names,
    effects: BTreeMap<Cell, Distribution<Effect>>,
}

impl From<Ring> for Board {
    fn from(ring: Ring) -> Self {
        Self {
            ring,
            names: Names::default(),
            effects: BTreeMap::new(),
        }
    }
}

impl Board {
    /// A board with one cell for each name, clockwise from 0. An empty name leaves a cell unnamed.
    ///
    /// # Errors
    ///
    /// If there are no names, or too many.
    pub fn named(names: impl IntoIterator<Item: AsRef<str>>) -> Result<Self> {
        let names = Names::new(names);
        let ring = Ring::new(names.len())?;
        Ok(Self {
            names,
            ..ring.into()
        })
    }

    /// Gives cells their effects, each a table by chance, in place of any that they had.
    ///
    /// # Errors
    ///
    /// If a cell is off the board, too many turns are lost, or the effects can never end.
    pub fn with_effects(
        mut self,
        effects: impl IntoIterator<Item = (Cell, Distribution<Effect>)>,
    ) -> Result<Self> {
        self.effects.extend(effects);
        let nothing = Distribution::certain(Effect::Nothing);
        effects::check(&self)?;
        self.effects.retain(|_, effect| *effect != nothing);
        Ok(self)
    }

    /// The ring of its cells.
    pub fn ring(&self) -> Ring {
        self.ring
    }

    /// The name of a cell, if it has one.
    pub fn name(&self, cell: Cell) -> Option<&str> {
        self.names.of(cell)
    }

    /// What landing on a cell does, if anything.
    pub fn effect(&self, cell: Cell) -> Option<&Distribution<Effect>> {
        self.effects.get(&cell)
    }

    /// Every cell with this name, in any letter case; failing that, the cell with this number.
    ///
    /// # Errors
    ///
    /// If there is none.
    pub fn cells(&self, name: &str) -> Result<Vec<Cell>> {
        match (self.names.find(name), name.trim().parse()) {
            (Some(cells), _) => Ok(cells.to_vec()),
            (None, Ok(number)) => Ok(vec![self.ring.check(Cell(number))?]),
            (None, Err(_)) => Err(Error::UnknownCell {
                name: name.trim().to_owned(),
                known: self.names.distinct(),
            }),
        }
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
}
