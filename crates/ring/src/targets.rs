//! The cells that end a walk, and how far every other cell is from them.

use std::collections::{BTreeMap, VecDeque};

use num_traits::Zero;

use crate::{Board, Cell, Direction, Effect, Region, Result, Ring};

/// A distance is the fewest steps to a target, or the size of the board if there is no way.
#[derive(Debug, Clone)]
pub(crate) struct Targets {
    pub(crate) ring: Ring,
    /// In ascending order, without repeats.
    pub(crate) cells: Vec<Cell>,
    distances: Vec<u32>,
    /// The same for a player who never goes anticlockwise.
    distances_forwards: Vec<u32>,
}

impl Targets {
    pub(crate) fn new(board: &Board, cells: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let ring = board.ring();
        let cells = cells.into_iter().map(|cell| ring.check(cell));
        let mut cells = cells.collect::<Result<Vec<_>>>()?;
        cells.sort_unstable();
        cells.dedup();
        let walks = |region: &Region, from, way| region.directions(from).contains(&way);
        let any_way = |region: &Region, from, way| {
            walks(region, from, way) || region.retreat_directions(from).contains(&way)
        };
        let forwards =
            |region: &Region, from, way| way == Direction::Clockwise && walks(region, from, way);
        Ok(Self {
            ring,
            distances: distances(board, &cells, any_way, &BTreeMap::new()),
            distances_forwards: distances(board, &cells, forwards, &BTreeMap::new()),
            cells,
        })
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.distances[cell.0] == 0
    }

    pub(crate) fn distance(&self, cell: Cell) -> usize {
        self.distances
            .get(cell.0)
            .map_or(self.ring.size(), |&steps| steps as usize)
    }

    pub(crate) fn distance_forwards(&self, cell: Cell) -> usize {
        self.distances_forwards[cell.0] as usize
    }

    /// The distance of each cell if every region could be walked both ways, and if every jump and
    /// offer of a cell were certain and free. No real route is shorter.
    pub(crate) fn optimistic_distances(&self, board: &Board) -> Vec<u32> {
        let mut jumps = BTreeMap::<Cell, Vec<Cell>>::new();
        for (from, effect) in board.all_effects() {
            let offered = match effect {
                Effect::Offer { index } => &board.offers(from)[index as usize][..],
                _ => &[],
            };
            for &to in offered.iter().chain(&effect.destination()) {
                jumps.entry(to).or_default().push(from);
            }
        }
        distances(board, &self.cells, |_, _, _| true, &jumps)
    }
}

/// A breadth-first search backwards from the `targets`. A step along a region must satisfy
/// `may_step`. The `jumps` list where a player can come to each cell from without taking a step.
fn distances(
    board: &Board,
    targets: &[Cell],
    may_step: impl Fn(&Region, Cell, Direction) -> bool,
    jumps: &BTreeMap<Cell, Vec<Cell>>,
) -> Vec<u32> {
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
        for &from in jumps.get(&cell).into_iter().flatten() {
            pending.push_front((from, distance));
        }
        let region = board.region_at(cell);
        let walked_from = Direction::ALL.into_iter().filter_map(|way| {
            region
                .neighbour(cell, way.reversed())
                .filter(|&from| may_step(region, from, way))
        });
        let crossed_from = entrances.get(&cell).into_iter().flatten().copied();
        pending.extend(
            walked_from
                .chain(crossed_from)
                .map(|from| (from, distance + 1)),
        );
    }
    distances
}
