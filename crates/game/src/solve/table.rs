//! The stored states of a game, grouped by stage, and their values.

use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::interval::Interval;

/// The states that share one key.
#[derive(Clone)]
pub(super) struct Stage<S> {
    pub(super) key: u64,
    pub(super) states: Vec<S>,
    index: HashTable<u32>,
    /// The number of its first state in the whole table.
    pub(super) first: usize,
    /// Whether any of its states leads to one of the same stage.
    pub(super) is_linked: bool,
}

#[derive(Clone)]
pub(super) struct Table<S> {
    pub(super) stages: Vec<Stage<S>>,
    by_key: FxHashMap<u64, usize>,
    len: usize,
    /// One for each state, once the table is [sealed](Self::seal).
    pub(super) values: Vec<Interval>,
}

impl<S: Eq + Hash> Table<S> {
    pub(super) fn new() -> Self {
        Self {
            stages: Vec::new(),
            by_key: FxHashMap::default(),
            len: 0,
            values: Vec::new(),
        }
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// The memory of the table when it has values. An index is at least 7/16 full, at 5 bytes a slot.
    pub(super) fn bytes(&self) -> u64 {
        let state = size_of::<S>() + size_of::<Interval>() + 12;
        let stage = 2 * size_of::<Stage<S>>() + 128;
        self.len as u64 * state as u64 + self.stages.len() as u64 * stage as u64
    }

    /// Adds `state` unless it is known. If it starts a new stage, gives that stage's index.
    pub(super) fn insert(&mut self, key: u64, state: S) -> Option<usize> {
        let known = self.stages.len();
        let stage = *self.by_key.entry(key).or_insert(known);
        if stage == known {
            self.stages.push(Stage {
                key,
                states: Vec::new(),
                index: HashTable::new(),
                first: 0,
                is_linked: false,
            });
        }
        let Stage { states, index, .. } = &mut self.stages[stage];
        let hash = |&at: &u32| FxBuildHasher.hash_one(&states[at as usize]);
        let is_equal = |&at: &u32| states[at as usize] == state;
        if let Entry::Vacant(slot) = index.entry(FxBuildHasher.hash_one(&state), is_equal, hash) {
            slot.insert(states.len() as u32);
            states.push(state);
            self.len += 1;
        }
        (stage == known).then_some(stage)
    }

    /// Sorts the stages, numbers the states, and makes room for the values.
    pub(super) fn seal(&mut self) {
        self.stages.sort_by_key(|stage| stage.key);
        let mut first = 0;
        for (index, stage) in self.stages.iter_mut().enumerate() {
            self.by_key.insert(stage.key, index);
            stage.states.shrink_to_fit();
            stage.first = first;
            first += stage.states.len();
        }
        self.values = vec![Interval::default(); first];
    }

    /// The number of `state`, which means nothing until the table is sealed.
    #[inline]
    fn find(&self, key: u64, state: &S) -> Option<usize> {
        let stage = &self.stages[*self.by_key.get(&key)?];
        let is_equal = |&at: &u32| stage.states[at as usize] == *state;
        let at = stage.index.find(FxBuildHasher.hash_one(state), is_equal)?;
        Some(stage.first + *at as usize)
    }

    /// [`find`](Self::find) for many states. Each of the short loops here lets the processor wait
    /// for many cache misses at once, which is several times as fast in a large table.
    pub(super) fn find_all(&self, wanted: &[(u64, S)]) -> Vec<Option<u32>> {
        let hash = |(key, state): &(u64, S)| {
            Some((
                &self.stages[*self.by_key.get(key)?],
                FxBuildHasher.hash_one(state),
            ))
        };
        let hashes: Vec<_> = wanted.iter().map(hash).collect();
        let guess = |hashed: &Option<(&Stage<S>, u64)>| {
            hashed.and_then(|(stage, hash)| stage.index.find(hash, |_| true).copied())
        };
        let mut numbers: Vec<_> = hashes.iter().map(guess).collect();
        for ((number, hashed), (key, state)) in numbers.iter_mut().zip(hashes).zip(wanted) {
            if let Some((at, (stage, _))) = number.zip(hashed) {
                *number = match stage.states[at as usize] == *state {
                    true => Some(stage.first as u32 + at),
                    false => self.find(*key, state).map(|number| number as u32),
                };
            }
        }
        numbers
    }

    #[inline]
    pub(super) fn value(&self, key: u64, state: &S) -> Option<Interval> {
        Some(self.values[self.find(key, state)?])
    }

    pub(super) fn state(&self, number: usize) -> &S {
        let stage = &self.stages[self.stages.partition_point(|stage| stage.first <= number) - 1];
        &stage.states[number - stage.first]
    }
}
