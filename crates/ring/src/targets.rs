//! The cells that end a walk, and how far every other cell is from them.

use crate::{Cell, Direction, Error, Result, Ring};

#[derive(Debug, Clone)]
pub(crate) struct Targets {
    pub(crate) ring: Ring,
    /// For each cell, the steps to the next target in each direction.
    gaps: Vec<[u32; 2]>,
}

impl Targets {
    pub(crate) fn new(ring: Ring, cells: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let mut gaps = vec![[u32::MAX; 2]; ring.size()];
        let mut any = None;
        for cell in cells {
            gaps[ring.check(cell)?.0] = [0; 2];
            any = Some(cell);
        }
        let start = any.ok_or(Error::NoTarget)?;
        for direction in Direction::ALL {
            let mut gap = 0;
            for behind in 0..ring.size() as i64 {
                let entry =
                    &mut gaps[ring.advance(start, direction, -behind).0][direction as usize];
                *entry = (*entry).min(gap + 1);
                gap = *entry;
            }
        }
        Ok(Self { ring, gaps })
    }

    pub(crate) fn contains(&self, cell: Cell) -> bool {
        self.gap(cell, Direction::Clockwise) == 0
    }

    pub(crate) fn gap(&self, cell: Cell, direction: Direction) -> usize {
        self.gaps[cell.0 % self.gaps.len()][direction as usize] as usize
    }

    /// The largest distance of any cell.
    pub(crate) fn farthest(&self) -> usize {
        self.ring
            .cells()
            .map(|cell| self.distance(cell))
            .max()
            .unwrap_or(0)
    }

    pub(crate) fn distance(&self, cell: Cell) -> usize {
        let [clockwise, anticlockwise] = Direction::ALL.map(|way| self.gap(cell, way));
        clockwise.min(anticlockwise)
    }
}
