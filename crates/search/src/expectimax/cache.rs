//! The transposition table, which gives equal afterstates of a layer one index.
//!
//! It is direct-mapped and emptied for each layer. When two boards want one slot the newer wins, and
//! the older may then be listed twice, which only costs time.

use std::{fmt, hint::select_unpredictable};

use oddsmith_engine::Bitboard;

use super::{
    lines::Lines,
    memory::{grown, prefetch},
};

/// For one spawn, the index in the next layer of the reply in each direction; 0 if it is illegal.
pub(super) type Link = [u32; 4];

/// The slots of the table. The top bits of a board's hash choose its slot. The slot stores the other
/// bits (the *tag*) in its high part, and the board's index in the layer in its low part. The hash is
/// a bijection, so a matching tag proves that the board is the same.
#[derive(Clone, Default)]
pub(super) struct Cache(Vec<u64>);

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache")
            .field("slots", &self.0.len())
            .finish()
    }
}

/// The most spawns whose replies are collected in one go.
pub(super) const BURST: usize = 128;

/// The afterstates of one layer. Index 0 is a dummy that stands for every illegal move.
#[derive(Clone, Default)]
pub(super) struct Layer {
    afterstates: Vec<Bitboard>,
    /// How many of `afterstates` are in use. The rest are left over from earlier layers.
    len: usize,
    /// The chances of reaching the first afterstates. Any later ones are leaves, and need none.
    lines: Vec<Lines>,
}

impl Layer {
    /// The afterstates and their lines, without the dummy.
    pub(super) fn nodes(&self) -> (&[Bitboard], &[Lines]) {
        (&self.afterstates[1..self.len], &self.lines[1..])
    }
}

/// Fills a [`Layer`], through the cache if there is one.
pub(super) struct Collector<'a> {
    /// Slot 0 catches illegal moves, and 2^n more hold real boards. Empty without a cache.
    slots: &'a mut [u64],
    layer: &'a mut Layer,
}

/// An unused slot. Even if its tag matches, its index is too large to be taken for a real one.
const VACANT: u64 = u64::MAX;

impl<'a> Collector<'a> {
    /// Empties `layer` for the replies to `spawns` spawns.
    pub(super) fn new(cache: Option<&'a mut Cache>, layer: &'a mut Layer, spawns: usize) -> Self {
        grown(&mut layer.afterstates, 1);
        layer.lines.clear();
        layer.lines.push(Lines::default());
        layer.len = 1;
        let slots = cache.map_or(&mut [][..], |Cache(slots)| {
            // A small table gets a slot for every reply. A large one gets half as many, since it
            // no longer fits the CPU's cache, and most replies of a large layer are repeats.
            let wanted = (2 * spawns).max((4 * spawns + 2).min(1 << 14));
            let slots = grown(slots, 1 + wanted.next_power_of_two());
            slots.fill(VACANT);
            slots[0] = 0;
            slots
        });
        Self { slots, layer }
    }

    /// Adds the `replies` of a burst that are new, and writes the place of each to `links`. An empty
    /// board stands for an illegal move.
    ///
    /// Looking up and storing are separate loops, so that a cache miss in one does not stall the other.
    #[inline(always)]
    pub(super) fn place(&mut self, replies: &[[Bitboard; 4]], links: &mut [Link]) {
        let first = self.layer.len;
        // A slot has room only for indices below the number of slots. Past that, stop merging.
        self.layer.len = if first + 4 * replies.len() < self.slots.len() {
            look_up(self.slots, replies, links, first)
        } else {
            append(replies, links, first)
        };
        let afterstates = grown(&mut self.layer.afterstates, self.layer.len);
        for (&replies, &link) in replies.iter().zip(&*links) {
            // A board that was known is stored already. Writing it to the dummy instead avoids both
            // a branch and a cache miss.
            let places = link.map(|place| select_unpredictable(place as usize >= first, place, 0));
            for (after, place) in replies.into_iter().zip(places) {
                afterstates[place as usize] = after;
            }
        }
    }

    /// Records that the replies in each of `links` are reached with the chances in `lines`.
    #[inline(always)]
    pub(super) fn reach(&mut self, links: &[Link], lines: impl Iterator<Item = Lines>) {
        let known = grown(&mut self.layer.lines, self.layer.len);
        for (link, lines) in links.iter().zip(lines) {
            for &place in link {
                known[place as usize].join(lines);
            }
        }
    }
}

/// Gives every legal reply a new index, counting on from `len`. Returns the new length of the layer.
#[inline(always)]
fn append(replies: &[[Bitboard; 4]], links: &mut [Link], mut len: usize) -> usize {
    for (&after, place) in replies.as_flattened().iter().zip(links.as_flattened_mut()) {
        *place = select_unpredictable(after == Bitboard::EMPTY, 0, len as u32);
        len += usize::from(after != Bitboard::EMPTY);
    }
    len
}

/// Like [`append`], but a reply that the table knows keeps its old index. Hits and misses cannot be
/// predicted, so both take the same instructions.
#[inline(always)]
fn look_up(slots: &mut [u64], replies: &[[Bitboard; 4]], links: &mut [Link], len: usize) -> usize {
    /// How many look-ups ahead a slot is fetched.
    const LEAD: usize = 32;
    const ODD_FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
    let (bits, mut len) = (slots.len().ilog2(), len as u64);
    let (mut indices, mut tags) = ([0u32; 4 * BURST + LEAD], [0u64; 4 * BURST]);
    for ((index, tag), &after) in indices
        .iter_mut()
        .zip(&mut tags)
        .zip(replies.as_flattened())
    {
        let hash = after.bits().wrapping_mul(ODD_FACTOR);
        *index = (hash >> (64 - bits)) as u32 + u32::from(after != Bitboard::EMPTY);
        *tag = hash << bits;
    }
    for &index in &indices[..LEAD] {
        prefetch(slots.as_ptr().wrapping_add(index as usize));
    }
    let look_ups = (indices.as_chunks::<4>().0.iter())
        .zip(tags.as_chunks::<4>().0)
        .zip(indices[LEAD..].as_chunks::<4>().0);
    for (links, ((&indices, &tags), &later)) in links.iter_mut().zip(look_ups) {
        for later in later {
            prefetch(slots.as_ptr().wrapping_add(later as usize));
        }
        for ((link, index), tag) in links.iter_mut().zip(indices).zip(tags) {
            let slot = &mut slots[index as usize];
            // On a hit the tags cancel and leave the index. On a miss high bits remain, so `min`
            // picks the next free index.
            let suggested = *slot ^ tag;
            let place = suggested.min(len);
            *slot = tag | place;
            *link = place as u32;
            len += u64::from(suggested >= len);
        }
    }
    len as usize
}
