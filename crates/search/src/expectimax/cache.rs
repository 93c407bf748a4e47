//! Collecting the afterstates of a layer, each board once as far as the cache remembers.

use std::fmt;

use oddsmith_engine::Bitboard;

use super::{
    memory::{grown, prefetch},
    odds::Nodes,
};

/// The low bits of a slot hold a place in the layer, and the others a tag from its board's hash.
const PLACE_BITS: u32 = 22;

/// The most spawns whose replies fit a layer.
pub(super) const MOST_SPAWNS: usize = (1 << PLACE_BITS) / 4 - 1;

/// Slots of four bytes, so that many stay near the CPU. A slot only suggests a place.
#[derive(Clone, Default)]
pub(super) struct Cache(Vec<u32>);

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
    chances: Vec<f32>,
    /// What lies beyond is left over from earlier layers.
    len: usize,
}

impl Layer {
    /// The nodes from place 1 on.
    pub(super) fn nodes(&self) -> Nodes<'_> {
        Nodes {
            afterstates: &self.afterstates[1..self.len],
            chances: &self.chances[1..self.len],
        }
    }
}

pub(super) struct Collector<'a> {
    /// Slot 0 is for the empty board, and a power of two more for all others. None without a cache.
    slots: &'a mut [u32],
    layer: &'a mut Layer,
}

/// Matches no tag, or suggests a place beyond any layer.
const VACANT: u32 = u32::MAX;

impl<'a> Collector<'a> {
    /// Empties `layer` for the replies to `spawns` spawns.
    pub(super) fn new(cache: Option<&'a mut Cache>, layer: &'a mut Layer, spawns: usize) -> Self {
        grown(&mut layer.afterstates, 1);
        grown(&mut layer.chances, 1);
        layer.len = 1;
        let slots = cache.map_or(&mut [][..], |Cache(slots)| {
            // As small as the layer allows.
            let slots = grown(slots, 1 + (2 * spawns).next_power_of_two().max(1 << 8));
            slots.fill(VACANT);
            slots[0] = 0;
            slots
        });
        Self { slots, layer }
    }

    /// Adds the afterstates in `replies` that are new, and writes the place of each to `links`. An empty
    /// board stands for an illegal move, and `chances` has the chance of each spawn.
    ///
    /// Each loop does one thing, so that none waits for the memory or the stores of another.
    #[inline(always)]
    pub(super) fn place(
        &mut self,
        replies: &[[Bitboard; 4]],
        chances: &[f32],
        links: &mut [[u32; 4]],
    ) {
        let (old_len, room) = (self.layer.len, self.layer.len + 4 * replies.len() + 1);
        let afterstates = grown(&mut self.layer.afterstates, room);
        let mut len = suggest_places(
            self.slots,
            replies.as_flattened(),
            links.as_flattened_mut(),
            afterstates,
            old_len,
        );

        let best_chances = grown(&mut self.layer.chances, room);
        best_chances[old_len..len].fill(0.0);
        for ((replies, links), &chance) in replies.iter().zip(links).zip(chances) {
            for (&after, link) in replies.iter().zip(links) {
                if afterstates[*link as usize] != after {
                    // Another board had the same slot and tag.
                    (afterstates[len], best_chances[len], *link) = (after, 0.0, len as u32);
                    len += 1;
                }
                let best = &mut best_chances[*link as usize];
                *best = if *best > chance { *best } else { chance };
            }
        }
        self.layer.len = len;
    }
}

/// Links each reply to the place that its slot suggests, or else adds it to the `len` afterstates.
/// Returns their new number. Nothing branches on which it is, since that cannot be predicted.
#[inline(always)]
fn suggest_places(
    slots: &mut [u32],
    replies: &[Bitboard],
    links: &mut [u32],
    afterstates: &mut [Bitboard],
    len: usize,
) -> usize {
    /// How many look-ups ahead a slot is fetched.
    const LEAD: usize = 32;
    let (mut len, first_new) = (len as u32, len);
    if slots.is_empty() {
        for (&after, link) in replies.iter().zip(&mut *links) {
            *link = if after == Bitboard::EMPTY { 0 } else { len };
            len += u32::from(*link == len);
        }
    } else {
        let (shift, mut indices) = (u32::BITS - slots.len().ilog2(), [0; 4 * BURST + LEAD]);
        for ((index, tag), &after) in indices.iter_mut().zip(&mut *links).zip(replies) {
            let hash = hash(after);
            (*index, *tag) = (
                (hash >> shift) + u32::from(after != Bitboard::EMPTY),
                hash << PLACE_BITS,
            );
        }
        for &index in &indices[..LEAD] {
            prefetch(slots.as_ptr().wrapping_add(index as usize));
        }
        for ((link, &index), &later) in links[..replies.len()]
            .iter_mut()
            .zip(&indices)
            .zip(&indices[LEAD..])
        {
            prefetch(slots.as_ptr().wrapping_add(later as usize));
            let (slot, tag) = (&mut slots[index as usize], *link);
            // Another tag leaves high bits set, and so is beyond every place.
            let suggested = *slot ^ tag;
            *link = suggested.min(len);
            *slot = tag | *link;
            len += u32::from(suggested >= len);
        }
    }
    let mut next = first_new;
    for (&after, &link) in replies.iter().zip(&*links) {
        afterstates[next] = after;
        next += usize::from(link as usize == next);
    }
    len as usize
}

/// Spreads a board over the high bits, in products that AVX2 has. The empty board has the hash 0.
#[inline(always)]
fn hash(board: Bitboard) -> u32 {
    let (low, high) = (board.bits() & 0xffff_ffff, board.bits() >> 32);
    let mixed = (low * 0x9e37_79b1).wrapping_add(high * 0x85eb_ca6b);
    (mixed ^ mixed >> 32) as u32
}
