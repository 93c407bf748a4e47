//! Boards: named cells in regions, the links between them, and what landing on a cell does.
//!
//! A board keeps its rules as they were given, with their dice and parameters. After each change,
//! `resolve` works out the exact probabilities that follow from them, and a walk reads only those.

mod build;
mod doubles;
mod effect;
mod encounter;
mod endless;
#[cfg(feature = "toml")]
mod file;
mod link;
mod lookup;
mod moves;
mod names;
#[cfg(feature = "toml")]
mod presets;
mod region;
mod resolve;
#[cfg(feature = "serde")]
mod serial;
mod words;

use std::collections::BTreeMap;

pub use self::doubles::Doubles;
pub use self::effect::Effect;
pub use self::encounter::{Chance, Encounter};
pub use self::link::Link;
pub use self::moves::Move;
use self::names::Names;
pub use self::region::{End, Region, Shape};
use crate::markov::Distribution;
use crate::{BigRational, Cell, Dice, Error, Expression, PolicyName, Result, Ring};

/// Cells that may have names and effects on landing. They form one [`Ring`], unless they are
/// divided into [`Region`]s that [`Link`]s join.
///
/// ```
/// use oddsmith_ring::markov::Distribution;
/// use oddsmith_ring::{Board, Cell, Effect, Walk};
///
/// let board = Board::preset("talisman-outer").unwrap();
/// let tavern = board.cell("Tavern")?;
/// let drunk = Distribution::weighted([(Effect::LoseTurns(1), 1), (Effect::Nothing, 5)])?;
/// let board = board.with_encounters([(tavern, drunk.into())])?;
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
    names: Names,
    regions: Vec<Region>,
    links: Vec<Link>,
    parameters: BTreeMap<String, i64>,
    /// The rules of the cells for which a table of effects does not say everything.
    encounters: BTreeMap<Cell, Encounter>,
    tables: BTreeMap<Cell, Table>,
    doubles: Option<Doubles>,
    dice: Option<Expression>,
    policy: Option<PolicyName>,
    assumptions: String,
    resolved: Resolved,
}

/// The effects of one cell, and the lists that [`Effect::Offer`] and [`Effect::Trials`] point into.
#[derive(Debug, Clone, PartialEq, Eq)]
struct Table {
    effects: Distribution<Effect>,
    lists: Lists,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Lists {
    offers: Vec<Vec<Cell>>,
    trial_chances: Vec<BigRational>,
    /// For each trial, the total of the innermost [`Encounter::RollOnce`] around it.
    trial_totals: Vec<Option<i64>>,
}

/// What the dice and links come to with the present parameters.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
struct Resolved {
    dice: Option<Dice>,
    /// By the index of the region.
    region_dice: BTreeMap<usize, Dice>,
    link_chances: Vec<BigRational>,
    /// The indices of the links that start on each cell.
    exits: BTreeMap<Cell, Vec<u16>>,
}

impl From<Ring> for Board {
    fn from(ring: Ring) -> Self {
        Self {
            ring,
            names: Names::default(),
            regions: vec![Region::new(Shape::Ring, ring.size())],
            links: Vec::new(),
            parameters: BTreeMap::new(),
            encounters: BTreeMap::new(),
            tables: BTreeMap::new(),
            doubles: None,
            dice: None,
            policy: None,
            assumptions: String::new(),
            resolved: Resolved::default(),
        }
    }
}

impl Board {
    /// The ring of all its cells. On a board with regions, it only gives their numbers.
    pub fn ring(&self) -> Ring {
        self.ring
    }

    /// Its regions, in the order of their cells. There is at least one.
    pub fn regions(&self) -> &[Region] {
        &self.regions
    }

    /// The region that `cell` is in, or `None` if it is off the board.
    pub fn region_of(&self, cell: Cell) -> Option<&Region> {
        Some(self.region_at(cell)).filter(|region| region.contains(cell))
    }

    /// Whether its cells form one ring, without links.
    pub fn is_single_ring(&self) -> bool {
        matches!(&self.regions[..], [only] if only.shape() == Shape::Ring) && self.links.is_empty()
    }

    /// The last cell of each track.
    pub fn finishes(&self) -> Vec<Cell> {
        let is_track = |region: &&Region| matches!(region.shape(), Shape::Track(_));
        let tracks = self.regions.iter().filter(is_track);
        tracks
            .filter_map(|track| track.cells().next_back())
            .collect()
    }

    /// Its links, each of which leads one way.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// For each of the [`links`](Self::links), the probability of getting across.
    pub fn link_chances(&self) -> &[BigRational] {
        &self.resolved.link_chances
    }

    /// Each parameter with its value, in alphabetical order.
    pub fn parameters(&self) -> impl ExactSizeIterator<Item = (&str, i64)> {
        let parameters = self.parameters.iter();
        parameters.map(|(name, &value)| (name.as_str(), value))
    }

    /// What landing on a cell does, if anything.
    pub fn effect(&self, cell: Cell) -> Option<&Distribution<Effect>> {
        self.tables.get(&cell).map(|table| &table.effects)
    }

    /// The cells that landing on `cell` can send the player straight to, each with its probability.
    pub fn jumps(&self, cell: Cell) -> Vec<(Cell, BigRational)> {
        let destinations = self
            .effect(cell)
            .map(|table| table.map(|e| e.destination()));
        let chances = destinations.iter().flat_map(Distribution::iter);
        chances
            .filter_map(|(&to, chance)| Some((to?, chance)))
            .collect()
    }

    /// The offers that a cell can make: for each, the cells that the player may go to.
    pub fn offers(&self, cell: Cell) -> &[Vec<Cell>] {
        self.tables
            .get(&cell)
            .map_or(&[], |table| &table.lists.offers)
    }

    /// For each test in the trials of a cell, the probability of passing it once.
    pub fn trial_chances(&self, cell: Cell) -> &[BigRational] {
        self.tables
            .get(&cell)
            .map_or(&[], |table| &table.lists.trial_chances)
    }

    /// Its rule for doubles, if it has one.
    pub fn doubles(&self) -> Option<Doubles> {
        self.doubles
    }

    /// The dice of the regions that have none of their own, if the board names any.
    pub fn dice(&self) -> Option<&Dice> {
        self.resolved.dice.as_ref()
    }

    /// The dice of the region that `cell` is in, if it has its own.
    pub fn region_dice(&self, cell: Cell) -> Option<&Dice> {
        self.region_of(cell)?;
        self.resolved.region_dice.get(&self.region_index(cell))
    }

    /// The policy that the board names, if any.
    pub fn policy(&self) -> Option<PolicyName> {
        self.policy
    }

    /// What the board leaves out of the real game, in its designer's words.
    pub fn assumptions(&self) -> Option<&str> {
        Some(self.assumptions.as_str()).filter(|text| !text.is_empty())
    }

    /// The region of a cell that is known to be on the board.
    pub(crate) fn region_at(&self, cell: Cell) -> &Region {
        &self.regions[self.region_index(cell)]
    }

    pub(crate) fn trial_totals(&self, cell: Cell) -> &[Option<i64>] {
        self.tables
            .get(&cell)
            .map_or(&[], |table| &table.lists.trial_totals)
    }

    /// Every effect that each cell can have.
    pub(crate) fn all_effects(&self) -> impl Iterator<Item = (Cell, Effect)> {
        let tables = self.tables.iter();
        tables
            .flat_map(|(&cell, table)| table.effects.outcomes().map(move |&effect| (cell, effect)))
    }

    pub(crate) fn region_index(&self, cell: Cell) -> usize {
        self.regions.partition_point(|r| r.first <= cell.0) - 1
    }

    pub(crate) fn has_effect(&self, effect: Effect) -> bool {
        self.all_effects().any(|(_, other)| other == effect)
    }

    fn parameter(&self, name: &str) -> Result<i64> {
        let unknown = || Error::UnknownParameter {
            name: name.to_owned(),
            known: self.parameters.keys().cloned().collect(),
        };
        self.parameters.get(name).copied().ok_or_else(unknown)
    }
}
