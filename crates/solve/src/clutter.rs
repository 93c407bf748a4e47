//! Which boards a pruned solve keeps: in each layer, the least cluttered.

use oddsmith_engine::{Bitboard, Cell, Row, Size};

use crate::model::Model;

/// Good play makes a tile before the small ones beside it add up to this much.
pub(crate) const SPARE_SUM: usize = 80;
/// The cut is estimated from one board in this many.
const SAMPLE: usize = 7;

// The weights come from a logistic regression that tells the boards of optimal play from the rest.
/// For each doubling by which a tile exceeds its neighbour on the side of the locked cells.
const UPHILL: i32 = 16;
/// For each value that is skipped between neighbours.
const GAP: i32 = -4;
/// The same, where both are equally far from the locked cells.
const LEVEL_GAP: i32 = 15;
/// For each doubling above 8 of two neighbours that are ready to merge.
const PAIR: i32 = -30;
/// For neighbours from 8 up, of which one is twice the other.
const STEP: i32 = -7;
/// For the first tile of each value.
const TILE: i32 = 14;
/// For each further 2, 4 and 8.
const REPEAT: [i32; 3] = [-5, -1, 2];
/// For each doubling above 8 of a further tile.
const LARGE_REPEAT: i32 = 36;
/// For each tile of a value from 8 up, after the second.
const THIRD: i32 = 12;

/// Rates the afterstates of a formation. A rating means something only within a layer.
#[derive(Debug)]
pub(crate) struct Clutter {
    /// For the four rows, and then the four columns.
    lines: Vec<[i16; Row::COUNT]>,
    /// How many tiles of each exponent a row has, in a nibble each.
    census: Vec<u64>,
    /// By exponent, and number of such tiles.
    repeats: Vec<[i16; 16]>,
}

impl Clutter {
    pub(crate) fn new(model: &Model) -> Self {
        let locked = |cell: &Cell| !model.cells.contains(cell);
        let distance = |index: usize| {
            let steps = |to: Cell| to.row().abs_diff(index / 4) + to.column().abs_diff(index % 4);
            let nearest = Size::STANDARD.cells().filter(locked).map(steps).min();
            nearest.unwrap_or(1)
        };
        let line = |line: usize| {
            let cell = |step| {
                if line < 4 {
                    4 * line + step
                } else {
                    4 * step + line - 4
                }
            };
            let distances = [0, 1, 2, 3].map(|step| distance(cell(step)));
            std::array::from_fn(|bits| {
                let tiles = Row::from_bits(bits as u16).tiles();
                let place = |step: usize| (distances[step], i32::from(tiles[step].exponent()));
                (0..3)
                    .map(|step| neighbours(place(step), place(step + 1)))
                    .sum::<i32>() as i16
            })
        };
        let census = |row: Row| {
            row.tiles()
                .map(|tile| 1u64 << (4 * tile.exponent()))
                .into_iter()
                .sum()
        };
        let repeats =
            |exponent| std::array::from_fn(|count| repeats(exponent, count as i32) as i16);
        Self {
            lines: (0..8).map(line).collect(),
            census: Row::all().map(census).collect(),
            repeats: (0..model.radix.into()).map(repeats).collect(),
        }
    }

    #[inline(always)]
    pub(crate) fn of(&self, after: Bitboard) -> i16 {
        let (rows, columns) = (after.rows(), after.columns());
        let (mut clutter, mut census) = (0, 0u64);
        for line in 0..4 {
            clutter +=
                self.lines[line][rows[line].index()] + self.lines[4 + line][columns[line].index()];
            census = census.wrapping_add(self.census[rows[line].index()]);
        }
        for by_count in &self.repeats {
            clutter += by_count[census as usize % 16];
            census /= 16;
        }
        clutter
    }
}

/// The largest rating among about the `width` lowest.
pub(crate) fn cut(ratings: &[i16], width: usize) -> i16 {
    if ratings.len() <= width {
        return i16::MAX;
    }
    let mut sample: Vec<_> = ratings.iter().copied().step_by(SAMPLE).collect();
    *sample.select_nth_unstable(width / SAMPLE).1
}

/// Each neighbour is its distance from the locked cells, and its exponent.
fn neighbours(a: (usize, i32), b: (usize, i32)) -> i32 {
    let ((near_distance, near), (far_distance, far)) = (a.min(b), a.max(b));
    if near_distance == 0 {
        return 0;
    }
    // An empty cell, a 2 and a 4 are much the same to a large tile.
    let gap = ((near.max(2) - far.max(2)).abs() - 1).max(0);
    let slope = match near_distance == far_distance {
        true => LEVEL_GAP * gap,
        false => GAP * gap + UPHILL * (far - near.max(2)).max(0),
    };
    slope
        + match (near - far).abs() {
            0 => PAIR * (near - 3).max(0),
            1 if near.min(far) >= 3 => STEP,
            _ => 0,
        }
}

fn repeats(exponent: i32, count: i32) -> i32 {
    if exponent == 0 || count == 0 {
        return 0;
    }
    let repeat = REPEAT[exponent.min(3) as usize - 1] + LARGE_REPEAT * (exponent - 3).max(0);
    let third = if exponent >= 3 { THIRD } else { 0 };
    TILE + repeat * (count - 1) + third * (count - 2).max(0)
}
