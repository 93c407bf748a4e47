//! How likely a board is to be reached, and from that, whether the search goes on below it.
//!
//! A *line* is one sequence of spawns and moves from the root. Its chance is that of its spawns.

use std::array::from_fn;

use oddsmith_base::fearless_simd::{f32x4, prelude::*};
use oddsmith_base::{Baseline, Simd};
use oddsmith_engine::{FourChance, Tile};

use super::cutoff::Cutoff;

/// Lines are told apart by their number of 4s, from 0 to one less than this.
const LANES: usize = 4;
/// In place of a chance, where there is no line. It stays below every cutoff.
const NO_LINE: f32 = -1.0;

type Chances = f32x4<Baseline>;

#[inline(always)]
fn chances(lanes: [f32; LANES]) -> Chances {
    lanes.simd_into(Simd::BASELINE)
}

/// Several lines can reach one board. For each number of 4s spawned, this keeps the highest chance,
/// since the cutoff is tested against it.
///
/// The 4s matter where layers go by tile sum: a line with more 4s got here in fewer moves, so it has
/// more depth left. Where layers go by depth, only the first lane is used.
#[derive(Clone, Copy)]
pub(super) struct Lines(Chances);

impl Default for Lines {
    fn default() -> Self {
        Self(chances([NO_LINE; LANES]))
    }
}

impl Lines {
    /// The one certain line that reaches the root.
    pub(super) fn root() -> Self {
        Self(chances([1.0, NO_LINE, NO_LINE, NO_LINE]))
    }

    /// Adds other lines to the same board.
    #[inline(always)]
    pub(super) fn join(&mut self, other: Self) {
        self.0 = self.0.max(other.0);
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

/// The depth and the cutoff of one pass, which together decide where its lines end.
#[derive(Clone, Copy)]
pub(super) struct Horizon {
    pub(super) layering: Layering,
    /// The most spawns of a line before the one that the leaves handle: the depth less 2.
    spawns: usize,
    cutoff: f32,
    /// No spawn is likelier than this.
    best_share: f32,
}

impl Horizon {
    /// Going by sum merges more boards, so it is chosen if the cache is on (`merged`) and the cutoff
    /// ends every line before it has more 4s than [`Lines`] can count.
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

    /// The thresholds for the spawns on the afterstates of `layer`.
    #[inline(always)]
    pub(super) fn rule(self, layer: usize) -> Rule {
        let spawns_left = from_fn(|fours| (self.spawns + fours) as f32 - (layer + 1) as f32);
        let has_depth = chances(spawns_left).simd_gt(0.0);
        // The least chance from which the likeliest next spawn still passes the cutoff. It is rounded
        // down, so that no line is given up too early.
        let hopeful = (self.cutoff / self.best_share).next_down().next_down();
        let hopeful = chances([hopeful.max(self.cutoff); LANES]);
        let never = chances([f32::INFINITY; LANES]);
        Rule {
            layering: self.layering,
            branching: chances([self.cutoff; LANES]),
            open: has_depth.select(hopeful, never),
            at_depth: has_depth.select(never, hopeful),
        }
    }
}

/// The chances that a line needs in one layer, after its spawn, to go on. Each lane is for one number
/// of 4s, and holds infinity where no chance is enough.
pub(super) struct Rule {
    layering: Layering,
    branching: Chances,
    open: Chances,
    at_depth: Chances,
}

impl Rule {
    /// Whether the replies to the spawn are searched further.
    #[inline(always)]
    pub(super) fn branches(&self, lines: Lines) -> bool {
        lines.0.simd_ge(self.branching).any_true()
    }

    /// Whether the search may go on for another layer below those replies.
    #[inline(always)]
    pub(super) fn is_open(&self, lines: Lines) -> bool {
        lines.0.simd_ge(self.open).any_true()
    }

    /// Whether some line is likely enough for that, but has no depth left.
    #[inline(always)]
    pub(super) fn meets_depth(&self, lines: Lines) -> bool {
        lines.0.simd_ge(self.at_depth).any_true()
    }

    /// The lines that the replies to `spawn` inherit: the open ones, moved up a lane by a 4.
    #[inline(always)]
    pub(super) fn onward(&self, Lines(lines): Lines, spawn: Tile) -> Lines {
        let open = lines
            .simd_ge(self.open)
            .select(lines, chances([NO_LINE; LANES]));
        let [a, b, c, _] = open.to_array();
        match (self.layering, spawn) {
            (Layering::BySum, Tile::FOUR) => Lines(chances([NO_LINE, a, b, c])),
            _ => Lines(open),
        }
    }
}
