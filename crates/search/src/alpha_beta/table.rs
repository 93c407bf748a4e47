//! The transposition table of alpha-beta.

use std::fmt;

use oddsmith_engine::Bitboard;

use super::spawns::SpawnBit;
use crate::Depth;

/// What is known of one afterstate.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    after: Bitboard,
    pass: u32,
    moves_left: u8,
    /// The worst spawn found, which is worth trying first at any depth.
    pub(super) refutation: Option<SpawnBit>,
    pub(super) at_least: f32,
    pub(super) at_most: f32,
}

impl Entry {
    const UNKNOWN: Self = Self {
        after: Bitboard::EMPTY,
        pass: 0,
        moves_left: 0,
        refutation: None,
        at_least: f32::NEG_INFINITY,
        at_most: f32::INFINITY,
    };
}

/// Bounds hold for one pass, in which a board and its depth fix the rewards on the way to it.
/// Refutations hold for one decision.
#[derive(Clone, Default)]
pub(super) struct Table {
    entries: Vec<Entry>,
    /// The part in use has `2^bits` entries: a shallow search is faster in one that stays cached.
    bits: u32,
    pass: u32,
    first_pass_of_decision: u32,
}

impl Table {
    /// Forgets everything, without touching the entries.
    pub(super) fn begin_decision(&mut self) {
        if self.pass > u32::MAX - Depth::MAX.get() {
            *self = Self::default();
        }
        self.first_pass_of_decision = self.pass + 1;
    }

    pub(super) fn begin_pass(&mut self, depth: Depth) {
        self.pass += 1;
        self.bits = match depth.get() {
            ..=4 => 12,
            5..=8 => 16,
            _ => 19,
        };
        if self.entries.len() < 1 << self.bits {
            self.entries.resize(1 << self.bits, Entry::UNKNOWN);
        }
    }

    #[inline(always)]
    fn slot(&self, after: Bitboard) -> usize {
        (after.bits().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - self.bits)) as usize
    }

    #[inline(always)]
    pub(super) fn get(&self, after: Bitboard, moves_left: u8) -> Entry {
        let (stored, blank) = (
            self.entries[self.slot(after)],
            Entry {
                after,
                pass: self.pass,
                moves_left,
                ..Entry::UNKNOWN
            },
        );
        if stored.after != after || stored.pass < self.first_pass_of_decision {
            blank
        } else if stored.pass == self.pass && stored.moves_left == moves_left {
            stored
        } else {
            Entry {
                refutation: stored.refutation,
                ..blank
            }
        }
    }

    #[inline(always)]
    pub(super) fn put(&mut self, entry: Entry) {
        let slot = self.slot(entry.after);
        self.entries[slot] = entry;
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table")
            .field("entries", &self.entries.len())
            .finish()
    }
}
