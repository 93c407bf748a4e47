//! The cells that end a walk, and how far every other cell is from them.

use std::collections::{BTreeMap, VecDeque};

use num_traits::Zero;

use crate::{Board, Cell, Direction, Result, Ring};

/// A distance is the fewest steps to a target, or the size of the board if there is no way.
#[derive(Debug, Clone)]
pub(crate) struct Targets {
    pub(crate) ring: Ring,
    distances: Vec<u32>,
    /// The same for a player who never goes anticlockwise.
    distances_forwards: Vec<u32>,
}

impl Targets {
    pub(crate) fn new(board: &Board, cells: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let ring = board.ring();
        let cells = cells.into_iter().map(|cell| ring.check(cell));
        let cells = cells.collect::<Result<Vec<_>>>()?;
        Ok(Self {
            ring,
            distances: distances(board, &cells, &Direction::ALL),
            distances_forwards: distances(board, &cells, &[Direction::Clockwise]),
        })
    }

    /// The target with the lowest number.
    pub(crate) fn first(&self) -> Option<Cell> {
        self.ring.cells().find(|&cell| self.contains(cell))
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.distances[cell.0] == 0
    }

    pub(crate) fn distance(&self, cell: Cell) -> usize {
        let wrapped = || &self.distances[cell.0 % self.ring.size()];
        *self.distances.get(cell.0).unwrap_or_else(wrapped) as usize
    }

    pub(crate) fn distance_forwards(&self, cell: Cell) -> usize {
        self.distances_forwards[cell.0] as usize
    }

    /// The largest distance of any cell.
    pub(crate) fn farthest(&self) -> usize {
        self.distances.iter().max().map_or(0, |&most| most as usize)
    }
}

/// A breadth-first search backwards from the `targets`, for a player who walks in the `directions`.
fn distances(board: &Board, targets: &[Cell], directions: &[Direction]) -> Vec<u32> {
    let mut entrances = BTreeMap::<Cell, Vec<Cell>>::new();
    for (link, chance) in board.links().iter().zip(board.link_chances()) {
        if !chance.is_zero() {
            entrances.entry(link.to()).or_default().push(link.from());
        }
    }
    let no_way = board.ring().size() as u32;
    let mut distances = vec![no_way; board.ring().size()];
    let mut pending: VecDeque<_> = targets.iter().map(|&cell| (cell, 0)).collect();
    while let Some((cell, distance)) = pending.pop_front() {
        if distance >= distances[cell.0] {
            continue;
        }
        distances[cell.0] = distance;
        let region = board.region_of(cell);
        let open = directions
            .iter()
            .filter(|way| region.directions().contains(way));
        let walked_from = open.filter_map(|way| region.neighbour(cell, way.reversed()));
        let crossed_from = entrances.get(&cell).into_iter().flatten().copied();
        pending.extend(
            walked_from
                .chain(crossed_from)
                .map(|from| (from, distance + 1)),
        );
    }
    distances
}
