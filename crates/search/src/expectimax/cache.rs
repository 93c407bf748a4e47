//! Collecting the afterstates of a layer, each board once as far as the cache remembers.

use std::{fmt, hint::select_unpredictable};

use oddsmith_engine::Bitboard;

use super::{
    memory::{grown, prefetch},
    odds::Nodes,
};

#[derive(Clone, Copy, Default)]
#[repr(align(16))]
struct Slot {
    after: Bitboard,
    /// Nodes are numbered on from layer to layer, so a slot of an earlier one is known by its number.
    number: u32,
    chance: f32,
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

/// The replies to one spawn, with an empty board for an illegal move.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrivals {
    pub(super) replies: [Bitboard; 4],
    pub(super) chance: f32,
}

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
            shift: u64::BITS - count.ilog2(),
            first_number,
            layer,
        }
    }

    #[inline(always)]
    fn slot(shift: u32, after: Bitboard) -> usize {
        (crate::hash(after) >> shift) as usize + usize::from(after != Bitboard::EMPTY)
    }

    /// Starts to fetch the slots that `arrivals` will need.
    #[inline(always)]
    pub(super) fn expect(&self, arrivals: &Arrivals) {
        for after in arrivals.replies {
            prefetch(
                self.slots
                    .as_ptr()
                    .wrapping_add(Self::slot(self.shift, after)),
            );
        }
    }

    /// Adds the boards that are new, and writes the place of each reply to `links`.
    ///
    /// Whether a board is new cannot be predicted, so nothing branches on that.
    #[inline(always)]
    pub(super) fn place(&mut self, arrivals: &[Arrivals], links: &mut [[u32; 4]]) {
        let Self {
            shift,
            first_number,
            ..
        } = *self;
        let (slots, room) = (&mut *self.slots, self.layer.len + 4 * arrivals.len());
        let (afterstates, chances) = (
            grown(&mut self.layer.afterstates, room),
            grown(&mut self.layer.chances, room),
        );
        let mut len = self.layer.len as u32;
        for (arrivals, links) in arrivals.iter().zip(links) {
            for (after, link) in arrivals.replies.into_iter().zip(links) {
                let (mut place, mut chance) = (len, arrivals.chance);
                if let Some(slot) = slots.get_mut(Self::slot(shift, after)) {
                    // The number of an earlier layer wraps round to more than any place.
                    let known = slot.number.wrapping_sub(first_number).min(len);
                    place = select_unpredictable(slot.after == after, known, len);
                    // Positive floats are in the order of their bits.
                    let known_chance = select_unpredictable(place == len, 0, slot.chance.to_bits());
                    chance = f32::from_bits(known_chance.max(chance.to_bits()));
                    *slot = Slot {
                        after,
                        number: first_number + place,
                        chance,
                    };
                } else if after == Bitboard::EMPTY {
                    place = 0;
                }
                (afterstates[place as usize], chances[place as usize], *link) =
                    (after, chance, place);
                len += u32::from(place == len);
            }
        }
        self.layer.len = len as usize;
    }
}
