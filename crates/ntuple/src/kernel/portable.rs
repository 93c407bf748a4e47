//! The kernel for any CPU.

use oddsmith_base::Baseline;
use oddsmith_engine::Bitboard;

use super::{Kernel, Places};
use crate::layout::{LEAST_LARGE, Layout, Reader, index};
use crate::memory::SharedFloat;

// SAFETY: a place is the start of a stage, plus the start of a pattern's table within it, plus an
// `index` of four bits for each of the pattern's cells, which is below the size of that table.
#[allow(unsafe_code)]
unsafe impl Kernel for Baseline {
    #[inline]
    fn locate(self, layout: &Layout, board: Bitboard, places: &mut [Places]) {
        let seen = Seen::new(layout, board);
        for (places, reader) in places.iter_mut().zip(layout.readers()) {
            *places = seen.places(reader);
        }
    }

    #[inline]
    unsafe fn add(self, total: f32, weights: &[SharedFloat], place: u32) -> f32 {
        total + weights[place as usize].get()
    }

    #[inline]
    fn sum_steps(self, layout: &Layout, steps: &[i16], board: Bitboard) -> i32 {
        let seen = Seen::new(layout, board);
        let places = layout
            .readers()
            .iter()
            .flat_map(|reader| seen.places(reader));
        places.map(|place| i32::from(steps[place as usize])).sum()
    }
}

/// A board as the network sees it.
struct Seen {
    /// The exponent on each cell, and then the zero that stands for no cell.
    exponents: [u8; 17],
    stage_start: u32,
}

impl Seen {
    #[inline]
    fn new(layout: &Layout, board: Bitboard) -> Self {
        let (mut exponents, mut stage_start) = ([0; 17], 0);
        exponents[..16].copy_from_slice(&board.tiles().map(|tile| tile.exponent()));
        if let Some(views) = layout.views() {
            let present = exponents.iter().fold(0u16, |set, e| set | 1 << e);
            let view = &views[usize::from(present >> LEAST_LARGE)];
            exponents = exponents.map(|exponent| view.exponents[usize::from(exponent)]);
            stage_start = view.start;
        }
        Self {
            exponents,
            stage_start,
        }
    }

    #[inline]
    fn places(&self, reader: &Reader) -> Places {
        let [low, high] = &reader.cells;
        std::array::from_fn(|lane| {
            let cells = low[lane].iter().chain(&high[lane]);
            let exponents = cells.map(|&cell| self.exponents[usize::from(cell).min(16)]);
            self.stage_start + reader.start + index(exponents, reader.half_bits)
        })
    }
}
