//! Collecting the afterstates of a layer, each board once as far as the cache remembers.

use std::{fmt, hint::select_unpredictable};

use oddsmith_engine::Bitboard;

use super::{
    lines::Lines,
    links::Link,
    memory::{grown, prefetch},
};

/// The top bits of a board's hash choose its slot, which holds the other bits and then its place in the
/// layer. No two boards have one hash, so a slot is never taken for that of another board.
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

/// A layer in the making. Its place 0 stands for every illegal move.
#[derive(Clone, Default)]
pub(super) struct Layer {
    afterstates: Vec<Bitboard>,
    /// What lies beyond is left over from earlier layers.
    len: usize,
    /// For the first afterstates. The others end their lines.
    lines: Vec<Lines>,
}

impl Layer {
    /// The afterstates and their lines, from place 1 on.
    pub(super) fn nodes(&self) -> (&[Bitboard], &[Lines]) {
        (&self.afterstates[1..self.len], &self.lines[1..])
    }
}

pub(super) struct Collector<'a> {
    /// Slot 0 is for the empty board, and a power of two more for all others. None without a cache.
    slots: &'a mut [u64],
    layer: &'a mut Layer,
}

/// Matches no tag, or suggests a place beyond any layer.
const VACANT: u64 = u64::MAX;

impl<'a> Collector<'a> {
    /// Empties `layer` for the replies to `spawns` spawns.
    pub(super) fn new(cache: Option<&'a mut Cache>, layer: &'a mut Layer, spawns: usize) -> Self {
        grown(&mut layer.afterstates, 1);
        layer.lines.clear();
        layer.lines.push(Lines::default());
        layer.len = 1;
        let slots = cache.map_or(&mut [][..], |Cache(slots)| {
            // Few slots stay near the CPU, and in a large layer most replies repeat another.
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
    /// Each loop does one thing, so that none waits for the memory or the stores of another.
    #[inline(always)]
    pub(super) fn place(&mut self, replies: &[[Bitboard; 4]], links: &mut [Link]) {
        let first = self.layer.len;
        // A slot has as many bits for a place as it takes to choose the slot.
        self.layer.len = if first + 4 * replies.len() < self.slots.len() {
            look_up(self.slots, replies, links, first)
        } else {
            append(replies, links, first)
        };
        let afterstates = grown(&mut self.layer.afterstates, self.layer.len);
        for (&replies, &link) in replies.iter().zip(&*links) {
            // The others are in place already, and may be far from the CPU.
            let places = link.map(|place| select_unpredictable(place as usize >= first, place, 0));
            for (after, place) in replies.into_iter().zip(places) {
                afterstates[place as usize] = after;
            }
        }
    }

    /// Notes the `lines` that lead to each of `links`.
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

/// Links each reply to a place after the `len` that are taken, and returns their new number.
#[inline(always)]
fn append(replies: &[[Bitboard; 4]], links: &mut [Link], mut len: usize) -> usize {
    for (&after, place) in replies.as_flattened().iter().zip(links.as_flattened_mut()) {
        *place = select_unpredictable(after == Bitboard::EMPTY, 0, len as u32);
        len += usize::from(after != Bitboard::EMPTY);
    }
    len
}

/// Links each reply to the place in its slot, or else to one after the `len` that are taken. Returns
/// their new number. Nothing branches on which it is, since that cannot be predicted.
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
            // Another tag leaves high bits set, and so is beyond every place.
            let suggested = *slot ^ tag;
            let place = suggested.min(len);
            *slot = tag | place;
            *link = place as u32;
            len += u64::from(suggested >= len);
        }
    }
    len as usize
}
