//! The outcomes of a distribution with their weights, in the order of their first appearance.

use std::hash::{BuildHasher, Hash, RandomState};

use hashbrown::HashTable;

use crate::integer::UBig;

/// Up to this many outcomes, comparing each is quicker than hashing. Most rows of a chain are so short.
const SCANNED: usize = 8;

#[derive(Clone)]
pub(crate) struct Weights<T> {
    entries: Vec<(T, UBig)>,
    /// The position of each outcome, once there are more than [`SCANNED`].
    positions: HashTable<usize>,
    hasher: RandomState,
}

impl<T> Weights<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self {
            entries: Vec::with_capacity(capacity),
            positions: HashTable::new(),
            hasher: RandomState::new(),
        }
    }

    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (&T, &UBig)> + Clone {
        self.entries.iter().map(|(key, weight)| (key, weight))
    }

    pub(crate) fn values(&self) -> impl ExactSizeIterator<Item = &UBig> + Clone {
        self.entries.iter().map(|(_, weight)| weight)
    }

    pub(crate) fn values_mut(&mut self) -> impl Iterator<Item = &mut UBig> {
        self.entries.iter_mut().map(|(_, weight)| weight)
    }

    pub(crate) fn into_entries(self) -> Vec<(T, UBig)> {
        self.entries
    }

    pub(crate) fn sort(&mut self)
    where
        T: Ord,
    {
        let mut old: Vec<_> = self.entries.drain(..).enumerate().collect();
        old.sort_unstable_by(|(_, a), (_, b)| a.0.cmp(&b.0));
        let mut moved_to = vec![0; old.len()];
        for (from, entry) in old {
            moved_to[from] = self.entries.len();
            self.entries.push(entry);
        }
        for position in &mut self.positions {
            *position = moved_to[*position];
        }
    }
}

impl<T: Eq + Hash> Weights<T> {
    pub(crate) fn get(&self, outcome: &T) -> Option<&UBig> {
        Some(&self.entries[self.position(outcome)?].1)
    }

    pub(crate) fn add(&mut self, outcome: T, weight: UBig) {
        if let Some(position) = self.position(&outcome) {
            self.entries[position].1 += weight;
            return;
        }
        self.entries.push((outcome, weight));
        if self.entries.len() > SCANNED {
            let hash = |&position: &usize| self.hasher.hash_one(&self.entries[position].0);
            let unlisted = self.positions.len()..self.entries.len();
            let spare = self.entries.capacity() - self.positions.len();
            self.positions.reserve(spare, hash);
            for position in unlisted {
                self.positions
                    .insert_unique(hash(&position), position, hash);
            }
        }
    }

    fn position(&self, outcome: &T) -> Option<usize> {
        let holds = |&position: &usize| self.entries[position].0 == *outcome;
        if self.positions.is_empty() {
            return (0..self.entries.len()).find(holds);
        }
        let hash = self.hasher.hash_one(outcome);
        self.positions.find(hash, holds).copied()
    }
}
