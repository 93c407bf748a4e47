//! What alpha-beta remembers: the transposition table and the killer moves.

use std::fmt;

use super::window::{Known, Window};

#[derive(Clone)]
struct Entry<K, A> {
    key: K,
    known: Known,
    pass: u32,
    depth: u8,
    best: Option<A>,
}

/// The memory of one thread, for keys `K` and actions `A`.
///
/// A *decision* is a series of *passes*, each deeper than the last. Bounds hold for one pass and one depth, so
/// the table never changes a value. Best actions hold for the decision.
#[derive(Clone)]
pub struct Memory<K, A> {
    entries: Vec<Option<Entry<K, A>>>,
    /// The part in use has `2^bits` entries, as a small search is faster in a table that stays in
    /// the CPU's cache. 0 turns the table off.
    bits: u32,
    pass: u32,
    first_pass_of_decision: u32,
    /// By depth, the action that last cut a search short.
    pub(super) killers: Vec<Option<A>>,
    pub(super) root_depth: u8,
}

impl<K: Clone + Eq, A: Copy> Memory<K, A> {
    /// Forgets everything, without touching the entries.
    pub fn begin_decision(&mut self) {
        if self.pass > u32::MAX - u32::from(u8::MAX) {
            *self = Self::default();
        }
        self.first_pass_of_decision = self.pass + 1;
        self.killers.clear();
        self.bits = 0;
    }

    /// Starts a search to `depth`, with a table of `2^bits` entries, or none for 0 bits.
    pub fn begin_pass(&mut self, depth: u8, bits: u32) {
        (self.pass, self.root_depth, self.bits) = (self.pass + 1, depth, bits);
        self.killers.resize(usize::from(depth) + 1, None);
        if self.entries.len() < 1 << bits {
            self.entries.resize(1 << bits, None);
        }
    }

    /// The same with a table that grows with the `nodes` searched so far, up to `most_bytes`. It moves
    /// the entries to where the larger table will look for them.
    pub fn begin_growing_pass(&mut self, depth: u8, nodes: u64, most_bytes: usize) {
        let most_entries = (most_bytes / size_of::<Option<Entry<K, A>>>()).max(1) as u64;
        let (old_bits, bits) = (self.bits, (nodes / 4).max(256).min(most_entries).ilog2());
        self.begin_pass(depth, bits);
        if (1..bits).contains(&old_bits) {
            for slot in (0..1 << bits).rev() {
                self.entries[slot] = self.entries[slot >> (bits - old_bits)].clone();
            }
        }
    }

    /// Where the entry with `hash` goes; `None` without a table.
    #[inline(always)]
    pub(super) fn slot(&self, hash: u64) -> Option<usize> {
        (self.bits > 0).then(|| (hash >> (64 - self.bits)) as usize)
    }

    /// The bounds on a state at `depth`, and its best action at any depth.
    #[inline(always)]
    pub(super) fn get(&self, slot: Option<usize>, key: &K, depth: u8) -> (Known, Option<A>) {
        let unknown = Known::within(Window::ALL);
        match slot.and_then(|slot| self.entries[slot].as_ref()) {
            Some(entry) if entry.key == *key && entry.pass >= self.first_pass_of_decision => {
                let holds = entry.pass == self.pass && entry.depth == depth;
                (if holds { entry.known } else { unknown }, entry.best)
            }
            _ => (unknown, None),
        }
    }

    /// Whether `slot` has an entry of this pass that took more than `depth` to find.
    #[inline(always)]
    pub(super) fn holds_deeper(&self, slot: usize, depth: u8) -> bool {
        let entry = self.entries[slot].as_ref();
        entry.is_some_and(|entry| entry.pass == self.pass && entry.depth > depth)
    }

    #[inline(always)]
    pub(super) fn put(&mut self, slot: usize, key: K, depth: u8, known: Known, best: Option<A>) {
        self.entries[slot] = Some(Entry {
            key,
            known,
            pass: self.pass,
            depth,
            best,
        });
    }
}

impl<K, A> Default for Memory<K, A> {
    fn default() -> Self {
        Self {
            entries: Vec::new(),
            bits: 0,
            pass: 0,
            first_pass_of_decision: 0,
            killers: Vec::new(),
            root_depth: 0,
        }
    }
}

impl<K, A> fmt::Debug for Memory<K, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Memory")
            .field("entries", &self.entries.len())
            .finish()
    }
}
