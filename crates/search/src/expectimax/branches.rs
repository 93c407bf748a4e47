//! Sorting the spawns of a layer into those that end a line and those that are searched further.

use oddsmith_engine::Bitboard;

use super::{
    leaves::{BATCH, Ends, members},
    lines::{Horizon, Lines},
    odds::{Odds, SPAWNS},
};

/// All spawns of one tile (a 2 or a 4) on one afterstate. They are equally likely, so the cutoff
/// keeps or drops them together.
#[derive(Clone, Copy, Default)]
pub(super) struct Branch {
    pub(super) after: Bitboard,
    /// The index of `after` in its layer.
    node: u32,
    /// What these spawns add to its value.
    pub(super) value: f32,
}

/// The branches of one layer with one tile.
#[derive(Default)]
pub(super) struct Branches<'a> {
    /// The index of the tile in [`SPAWNS`].
    pub(super) tile: usize,
    /// The branches below which the search may go on for more than one further move.
    pub(super) open: &'a mut [Branch],
    /// For each open branch, the chances of reaching its replies.
    pub(super) lines: &'a [Lines],
    /// The branches whose replies are sure to go to the leaves.
    pub(super) last: &'a mut [Branch],
}

impl<'a> Branches<'a> {
    pub(super) fn is_empty(&self) -> bool {
        self.open.is_empty() && self.last.is_empty()
    }

    #[inline(always)]
    pub(super) fn spawns(&self, odds: &Odds) -> usize {
        let spawns = |branches: &[Branch]| {
            let cells = |branch: &Branch| odds.empty_cells(branch.after).len();
            branches.iter().map(cells).sum::<usize>()
        };
        spawns(self.open) + spawns(self.last)
    }

    pub(super) fn reborrow(&mut self) -> Branches<'_> {
        Branches {
            open: self.open,
            last: self.last,
            ..*self
        }
    }

    pub(super) fn halves(self) -> [Self; 2] {
        let lines = self.lines.split_at(self.open.len() / 2);
        let open = self.open.split_at_mut(lines.0.len());
        let last = self.last.split_at_mut(self.last.len() / 2);
        let half = |open, lines, last| Self {
            tile: self.tile,
            open,
            lines,
            last,
        };
        [half(open.0, lines.0, last.0), half(open.1, lines.1, last.1)]
    }

    /// Adds the value of each branch to that of its afterstate.
    pub(super) fn add_to(&self, values: &mut [f32]) {
        for branch in self.open.iter().chain(&*self.last) {
            values[branch.node as usize] += branch.value;
        }
    }
}

/// The spawns of a layer, sorted.
pub(super) struct Sorted<'a> {
    /// For the 2s and for the 4s.
    pub(super) branches: [Branches<'a>; 2],
    /// Which spawns go to the leaves, batch by batch. In any batch beyond these, all of them do.
    pub(super) ends: &'a [Ends],
    /// Whether the depth, and not the cutoff, ended some line.
    pub(super) meets_depth: bool,
}

/// The buffers behind a [`Sorted`].
#[derive(Clone, Default)]
pub(super) struct Sorter {
    lists: [Lists; 2],
    ends: Vec<Ends>,
}

/// The buffers behind one [`Branches`].
#[derive(Clone, Default)]
struct Lists {
    open: Vec<Branch>,
    lines: Vec<Lines>,
    last: Vec<Branch>,
}

impl Sorter {
    /// Sorts the spawns on those `afterstates` of `layer` that have `lines`. The rest are leaves.
    #[inline(always)]
    pub(super) fn sort(
        &mut self,
        (afterstates, lines): (&[Bitboard], &[Lines]),
        layer: usize,
        (odds, horizon): (&Odds, Horizon),
    ) -> Sorted<'_> {
        let (rule, mut meets_depth) = (horizon.rule(layer), false);
        self.ends.clear();
        self.lists.iter_mut().for_each(Lists::clear);
        let batches = afterstates.chunks(BATCH).zip(lines.chunks(BATCH));
        for (first, (afterstates, lines)) in (0..).step_by(BATCH).zip(batches) {
            let mut shares = [[0.0; 2]; BATCH];
            for (shares, &after) in shares.iter_mut().zip(&afterstates[..lines.len()]) {
                *shares = odds.shares(after);
            }
            let branch = |place: usize| Branch {
                after: afterstates[place],
                node: first + place as u32,
                value: 0.0,
            };
            let mut ends = [0; 2];
            for &spawn in odds.spawned.tiles() {
                let tile = usize::from(spawn == SPAWNS[1]);
                let after_spawn = |place: usize| lines[place].times(shares[place][tile]);
                // Collect the verdicts as bit sets and fill the lists from those: a branch for each
                // afterstate would often be mispredicted.
                let (mut branching, mut open) = (0, 0);
                for place in (0..lines.len().min(BATCH)).rev() {
                    let lines = after_spawn(place);
                    branching = 2 * branching + u64::from(rule.branches(lines));
                    open = 2 * open + u64::from(rule.is_open(lines));
                    meets_depth |= rule.meets_depth(lines);
                }
                let lists = &mut self.lists[tile];
                lists.open.extend(members(open).map(branch));
                lists.last.extend(members(branching & !open).map(branch));
                let onward = |place| rule.onward(after_spawn(place), spawn);
                lists.lines.extend(members(open).map(onward));
                ends[tile] = !branching;
            }
            self.ends.push(ends);
        }
        let [twos, fours] = &mut self.lists;
        Sorted {
            branches: [twos.branches(0), fours.branches(1)],
            ends: &self.ends,
            meets_depth,
        }
    }
}

impl Lists {
    fn clear(&mut self) {
        self.open.clear();
        self.lines.clear();
        self.last.clear();
    }

    fn branches(&mut self, tile: usize) -> Branches<'_> {
        Branches {
            tile,
            open: &mut self.open,
            lines: &self.lines,
            last: &mut self.last,
        }
    }
}
