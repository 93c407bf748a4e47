//! A shape compiled into the look-up tables that the kernels read.
//!
//! All weights lie in one array: stage after stage, and within a stage pattern after pattern.

use oddsmith_engine::{Size, Symmetry};

use crate::shape::LEAST_LARGE_TILE;
use crate::{Pattern, Shape};

/// The exponent that bit 0 of a set of large tiles stands for.
pub(crate) const LEAST_LARGE: u8 = LEAST_LARGE_TILE.ilog2() as u8;

/// In place of a cell, where a pattern has no more. A byte shuffle reads it as zero.
pub(crate) const NO_CELL: u8 = 0x80;

/// The place in a pattern's table of the weight for these exponents.
///
/// The low two bits of all exponents make up its lower half, and the high two its upper half. Boards
/// with tiles of similar sizes then share cache lines and pages, which is most of the speed.
#[inline(always)]
pub(crate) fn index(exponents: impl Iterator<Item = u8>, half_bits: u32) -> u32 {
    let digit = |exponent: u8| u32::from(exponent & 3) | u32::from(exponent >> 2) << half_bits;
    let digits = exponents
        .enumerate()
        .map(|(place, e)| digit(e) << (2 * place));
    digits.sum()
}

/// Where each weight of a shape lies. No place is above `i32::MAX`, which unsafe code relies on.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    readers: Vec<Reader>,
    views: Option<Box<[View; 256]>>,
    len: usize,
}

/// One pattern under all symmetries.
#[derive(Clone, Debug)]
#[repr(C, align(32))]
pub(crate) struct Reader {
    /// For each symmetry the first four cells, and then for each symmetry the others.
    pub(crate) cells: [[[u8; 4]; 8]; 2],
    /// Where the pattern's table begins within a stage.
    pub(crate) start: u32,
    /// Half the width of an [`index`].
    pub(crate) half_bits: u32,
}

/// How a board with a certain set of large tiles is seen.
#[derive(Clone, Debug)]
pub(crate) struct View {
    /// What each exponent is read as.
    pub(crate) exponents: [u8; 16],
    /// Where the stage's tables begin.
    pub(crate) start: u32,
}

impl Layout {
    pub(crate) fn new(shape: &Shape) -> Self {
        assert!(
            i32::try_from(shape.weight_count() - 1).is_ok(),
            "`Shape::MAX_WEIGHTS` keeps every place within the signed index of a vector gather"
        );
        let readers = shape.patterns().iter().scan(0, |start, pattern| {
            let reader = Reader::new(pattern, *start);
            *start += pattern.weight_count() as u32;
            Some(reader)
        });
        let large_tiles_matter = shape.ranked_from().is_some() || !shape.stages().is_empty();
        let views = || Box::new(std::array::from_fn(|large| View::new(shape, large as u8)));
        Self {
            readers: readers.collect(),
            views: large_tiles_matter.then(views),
            len: shape.weight_count(),
        }
    }

    #[inline(always)]
    pub(crate) fn readers(&self) -> &[Reader] {
        &self.readers
    }

    /// By the set of large tiles on the board; `None` if that never matters.
    #[inline(always)]
    pub(crate) fn views(&self) -> Option<&[View; 256]> {
        self.views.as_deref()
    }

    /// The number of weights.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.len
    }
}

impl Reader {
    fn new(pattern: &Pattern, start: u32) -> Self {
        let mut cells = [[[NO_CELL; 4]; 8]; 2];
        for (lane, symmetry) in Symmetry::ALL.into_iter().enumerate() {
            let source = |&cell| symmetry.inverse().cell(cell, Size::STANDARD);
            for (place, cell) in pattern.digits().iter().filter_map(source).enumerate() {
                cells[place / 4][lane][place % 4] = cell.index() as u8;
            }
        }
        Self {
            cells,
            start,
            half_bits: 2 * pattern.cells().len() as u32,
        }
    }
}

impl View {
    fn new(shape: &Shape, large: u8) -> Self {
        let mut exponents = std::array::from_fn(|exponent| exponent as u8);
        let present = || (LEAST_LARGE..16).filter(|e| large >> (e - LEAST_LARGE) & 1 == 1);
        if let Some(least) = shape.ranked_from().map(|tile| tile.exponent()) {
            for (exponent, rank) in present().filter(|&e| e >= least).zip(least..) {
                exponents[usize::from(exponent)] = rank;
            }
        }
        let sum: u32 = present().map(|e| 1 << exponents[usize::from(e)]).sum();
        Self {
            exponents,
            start: (shape.stage_at(sum) * shape.weights_per_stage()) as u32,
        }
    }
}
