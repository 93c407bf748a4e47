//! The weights that one board touches.

#![allow(unsafe_code)]

use oddsmith_engine::Bitboard;

use super::{Kernel, Places};
use crate::layout::Layout;
use crate::memory::SharedFloat;

/// The signed and the absolute sum of the errors that a weight has seen.
pub(crate) type Coherence = [SharedFloat; 2];

/// The places of the weights of one board, in any table of the right length.
///
/// They are read by scalar loads: training has to extract each place to prefetch it, and a gather
/// would race with the other threads.
#[derive(Clone, Debug)]
pub(crate) struct Footprint {
    places: Box<[Places]>,
    /// Every place is below this.
    bound: usize,
}

impl Footprint {
    pub(crate) fn new(layout: &Layout) -> Self {
        Self {
            places: vec![[0; 8]; layout.readers().len()].into(),
            bound: layout.len(),
        }
    }

    /// Moves to the weights of `board`.
    #[inline(always)]
    pub(crate) fn locate(&mut self, kernel: impl Kernel, layout: &Layout, board: Bitboard) {
        assert!(layout.len() == self.bound, "a footprint keeps its layout");
        kernel.locate(layout, board, &mut self.places);
    }

    /// For each pattern, its entries of `table` under the eight symmetries.
    #[inline(always)]
    fn entries<'a, T>(&self, table: &'a [T]) -> impl Iterator<Item = [&'a T; 8]> {
        assert!(table.len() >= self.bound, "a table covers its layout");
        // SAFETY: `Kernel` promises places below the length of the layout, which `locate` has checked
        // to be `bound`. Before the first `locate` they are 0, and no layout is empty.
        let entry = |place: u32| unsafe { table.get_unchecked(place as usize) };
        self.places.iter().map(move |places| places.map(entry))
    }

    /// Asks for the entries, which will be needed soon.
    #[inline(always)]
    pub(crate) fn prefetch<T>(&self, table: &[T]) {
        for entries in self.entries(table) {
            for entry in entries {
                prefetch(entry);
            }
        }
    }

    /// Adds up the weights. All images of a board get the same sum, rounding included.
    #[inline(always)]
    pub(crate) fn sum(&self, kernel: impl Kernel, weights: &[SharedFloat]) -> f32 {
        assert!(weights.len() >= self.bound, "a table covers its layout");
        let mut lanes = [0.0; 8];
        for places in &self.places {
            for (lane, &place) in lanes.iter_mut().zip(places) {
                // SAFETY: every place is below `bound`, as in `entries`.
                *lane = unsafe { kernel.add(*lane, weights, place) };
            }
        }
        // Turning the board permutes the lanes. Adding each lane to its transpose, and then to its
        // half turn, makes every such permutation swap only the two sides of an addition.
        let pair = |lane: usize| lanes[lane] + lanes[lane + 4];
        (pair(0) + pair(3)) + (pair(1) + pair(2))
    }

    /// Adds `step` to each weight.
    #[inline(always)]
    pub(crate) fn nudge(&self, weights: &[SharedFloat], step: f32) {
        for entries in self.entries(weights) {
            for weight in entries {
                weight.set(weight.get() + step);
            }
        }
    }

    /// Adds `step` to each weight, less so where its past steps have cancelled out.
    #[inline(always)]
    pub(crate) fn nudge_coherently(
        &self,
        weights: &[SharedFloat],
        coherence: &[Coherence],
        step: f32,
    ) {
        for (weights, records) in self.entries(weights).zip(self.entries(coherence)) {
            for (weight, [signed, absolute]) in weights.into_iter().zip(records) {
                // The least float makes the pace 1 for a weight that has taken no step yet.
                let (drift, total) = (signed.get(), absolute.get());
                let pace = (drift.abs() + f32::MIN_POSITIVE) / (total + f32::MIN_POSITIVE);
                signed.set(drift + step);
                absolute.set(total + step.abs());
                weight.set(weight.get() + step * pace);
            }
        }
    }
}

#[inline(always)]
pub(super) fn prefetch<T>(entry: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has this instruction, and it changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(entry).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = entry;
}
