//! The lines of play that lead to a board, and how far they go on.

use std::array::from_fn;

use oddsmith_engine::{FourChance, Tile};
use wide::{CmpGe, CmpGt, f32x4};

use super::Cutoff;

const LANES: usize = 4;
/// In place of a chance, where there is no line. It stays below every cutoff.
const NO_LINE: f32 = -1.0;

/// Of the lines to a board that may go on, the chance of the likeliest with no 4, with one, and so on.
/// Layers of one depth do not count the 4s.
#[derive(Clone, Copy)]
pub(super) struct Lines(f32x4);

impl Default for Lines {
    fn default() -> Self {
        Self(f32x4::splat(NO_LINE))
    }
}

impl Lines {
    pub(super) const ROOT: Self = Self(f32x4::new([1.0, NO_LINE, NO_LINE, NO_LINE]));

    #[inline(always)]
    pub(super) fn join(&mut self, other: Self) {
        self.0 = self.0.fast_max(other.0);
    }

    /// These lines after a spawn with the chance `share`, which is not 0.
    #[inline(always)]
    pub(super) fn times(self, share: f32) -> Self {
        Self(self.0 * share)
    }
}

/// What the boards of a layer have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layering {
    /// The number of spawns since the root.
    ByDepth,
    /// The sum of the tiles, so that a 4 skips a layer. A board that one 4 and two 2s both lead to is
    /// then searched once, and as far as either line goes.
    BySum,
}

/// Where the lines of a pass end.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    pub(super) layering: Layering,
    /// The most spawns of a line whose replies are searched further.
    spawns: usize,
    cutoff: f32,
    /// No spawn is likelier than this.
    best_share: f32,
}

impl Horizon {
    /// Layers go by sum where they are `merged`, and the cutoff ends every line with too many 4s.
    pub(super) fn new(spawns: usize, cutoff: Cutoff, four: FourChance, merged: bool) -> Self {
        let (cutoff, two, four) = (cutoff.get() as f32, 1.0 - four.to_f64(), four.to_f64());
        let best_share = two.max(four) as f32;
        let many_fours = (0..LANES).fold(1.0, |chance, _| chance * four as f32);
        let layering = if merged && many_fours * best_share < cutoff {
            Layering::BySum
        } else {
            Layering::ByDepth
        };
        Self {
            layering,
            spawns,
            cutoff,
            best_share,
        }
    }

    /// The most layers below the root's.
    pub(super) fn layers(self) -> usize {
        match self.layering {
            Layering::ByDepth => self.spawns,
            Layering::BySum => 2 * self.spawns,
        }
    }

    #[inline(always)]
    pub(super) fn rule(self, layer: usize) -> Rule {
        let spawns_left = from_fn(|fours| (self.spawns + fours) as f32 - (layer + 1) as f32);
        let has_depth = f32x4::new(spawns_left).cmp_gt(f32x4::ZERO);
        // Rounded down, so that no line is given up too early.
        let hopeful = (self.cutoff / self.best_share).next_down().next_down();
        let hopeful = f32x4::splat(hopeful.max(self.cutoff));
        let never = f32x4::splat(f32::INFINITY);
        Rule {
            layering: self.layering,
            branching: f32x4::splat(self.cutoff),
            open: has_depth.blend(hopeful, never),
            at_depth: has_depth.blend(never, hopeful),
        }
    }
}

/// What becomes of the lines through a spawn in one layer. Each threshold is the least chance.
pub(super) struct Rule {
    layering: Layering,
    branching: f32x4,
    open: f32x4,
    at_depth: f32x4,
}

impl Rule {
    /// Whether the replies to the spawn are searched further.
    #[inline(always)]
    pub(super) fn branches(&self, lines: Lines) -> bool {
        lines.0.cmp_ge(self.branching).any()
    }

    /// Whether the replies to the next spawn may be, too.
    #[inline(always)]
    pub(super) fn is_open(&self, lines: Lines) -> bool {
        lines.0.cmp_ge(self.open).any()
    }

    /// Whether it is the depth that rules this out for a line.
    #[inline(always)]
    pub(super) fn meets_depth(&self, lines: Lines) -> bool {
        lines.0.cmp_ge(self.at_depth).any()
    }

    /// The lines to the replies to `spawn`, as far as they may go on.
    #[inline(always)]
    pub(super) fn onward(&self, Lines(chances): Lines, spawn: Tile) -> Lines {
        let open = (chances.cmp_ge(self.open)).blend(chances, f32x4::splat(NO_LINE));
        let [a, b, c, _] = open.to_array();
        match (self.layering, spawn) {
            (Layering::BySum, Tile::FOUR) => Lines(f32x4::new([NO_LINE, a, b, c])),
            _ => Lines(open),
        }
    }
}
