//! Collecting the afterstates of a layer, each board once as far as the cache remembers.

use std::{fmt, hint::select_unpredictable};

use oddsmith_engine::Bitboard;

use super::{
    memory::{grown, prefetch},
    odds::Nodes,
};

#[derive(Clone, Copy, Default)]
#[repr(C, packed(4))]
struct Slot {
    after: Bitboard,
    /// Nodes are numbered on from layer to layer, so a slot of an earlier one is known by its number.
    number: u32,
}

#[derive(Clone, Default)]
pub(super) struct Cache {
    slots: Vec<Slot>,
    /// Above the number in every slot.
    next_number: u32,
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache")
            .field("slots", &self.slots.len())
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
    slots: &'a mut [Slot],
    shift: u32,
    /// The number of place 0.
    first_number: u32,
    layer: &'a mut Layer,
}

impl<'a> Collector<'a> {
    /// Empties `layer` for the replies to `spawns` spawns.
    pub(super) fn new(cache: Option<&'a mut Cache>, layer: &'a mut Layer, spawns: usize) -> Self {
        grown(&mut layer.afterstates, 1);
        grown(&mut layer.chances, 1);
        layer.len = 1;
        let Some(cache) = cache else {
            return Self {
                slots: &mut [],
                shift: 0,
                first_number: 0,
                layer,
            };
        };

        let numbers = 4 * spawns as u32 + 1;
        if cache.next_number.checked_add(numbers + 1).is_none() {
            *cache = Cache::default();
        }
        let first_number = cache.next_number + 1;
        cache.next_number += numbers + 1;
        // As small as the layer allows, so that it stays near the CPU.
        let count = (spawns + spawns / 2).next_power_of_two().max(1 << 10);
        let slots = grown(&mut cache.slots, 1 + count);
        slots[0] = Slot {
            number: first_number,
            ..Slot::default()
        };
        Self {
            slots,
            shift: u32::BITS - count.ilog2(),
            first_number,
            layer,
        }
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
        let len = if self.slots.is_empty() {
            self.number_all(replies.as_flattened(), links.as_flattened_mut())
        } else {
            self.number_new(replies.as_flattened(), links.as_flattened_mut())
        };
        let afterstates = grown(&mut self.layer.afterstates, len);
        let best_chances = grown(&mut self.layer.chances, len);
        best_chances[self.layer.len..].fill(0.0);
        for ((replies, links), &chance) in replies.iter().zip(links).zip(chances) {
            for (&after, &mut place) in replies.iter().zip(links) {
                let best = &mut best_chances[place as usize];
                *best = if *best > chance { *best } else { chance };
                afterstates[place as usize] = after;
            }
        }
        self.layer.len = len;
    }

    /// Gives every legal reply a place of its own, and returns the number of places taken.
    fn number_all(&self, replies: &[Bitboard], links: &mut [u32]) -> usize {
        let mut len = self.layer.len;
        for (&after, link) in replies.iter().zip(links) {
            let legal = after != Bitboard::EMPTY;
            *link = if legal { len as u32 } else { 0 };
            len += usize::from(legal);
        }
        len
    }

    /// The same for the replies that are not in the cache. Nothing branches on that, since it cannot be
    /// predicted.
    #[inline(always)]
    fn number_new(&mut self, replies: &[Bitboard], links: &mut [u32]) -> usize {
        /// How many look-ups ahead a slot is fetched.
        const LEAD: usize = 40;
        let (slots, shift, first_number) = (&mut *self.slots, self.shift, self.first_number);
        let mut places = [0; 4 * BURST + LEAD];
        for (slot, &after) in places.iter_mut().zip(replies) {
            *slot = (hash(after) >> shift) + u32::from(after != Bitboard::EMPTY);
        }
        for &slot in &places[..LEAD] {
            prefetch(slots.as_ptr().wrapping_add(slot as usize));
        }
        let mut len = self.layer.len as u32;
        for (((&after, link), &slot), &later) in
            replies.iter().zip(links).zip(&places).zip(&places[LEAD..])
        {
            prefetch(slots.as_ptr().wrapping_add(later as usize));
            let slot = &mut slots[slot as usize];
            // The number of an earlier layer wraps round to more than any place.
            let known = slot.number.wrapping_sub(first_number);
            let place = select_unpredictable({ slot.after } == after, known, u32::MAX);
            *link = place.min(len);
            *slot = Slot {
                after,
                number: first_number + *link,
            };
            len += u32::from(place >= len);
        }
        len as usize
    }
}

/// Spreads a board over the high bits, in products that AVX2 has. The empty board has the hash 0.
#[inline(always)]
fn hash(board: Bitboard) -> u32 {
    let (low, high) = (board.bits() & 0xffff_ffff, board.bits() >> 32);
    let mixed = (low * 0x9e37_79b1).wrapping_add(high * 0x85eb_ca6b);
    (mixed ^ mixed >> 32) as u32
}
