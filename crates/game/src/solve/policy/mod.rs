//! Saves a solution, and plays from it without solving again.

mod error;
mod file;
mod fingerprint;

use std::fmt;
use std::io::Read;
use std::path::Path;

pub use self::error::PolicyError;
use self::file::{Entry, File, Header, MAGIC};
use super::fault::Fault;
use super::interval::Interval;
use super::lookahead::Lookahead;
use super::rules::Rules;
use super::solution::Values;
use super::{Bounds, Solution, Solver};
use crate::Game;

/// A saved value is a pair of 64-bit floats, which have about this many digits.
const MOST_DIGITS: usize = 15;

/// Two states share a 64-bit hash by accident so seldom that a few seeds are enough.
const SEEDS: u32 = 8;

/// A solution that was saved and then [loaded](Solver::load): the same actions, and bounds on the
/// same values.
///
/// It holds a 64-bit hash of each stored state in place of the state, so a game needs no
/// serialisation code. Fractions and very long bounds are rounded outwards to 64-bit floats.
pub struct Policy<G: Game> {
    rules: Rules<G>,
    file: File,
    start: Bounds,
}

impl<G: Game> Policy<G> {
    /// The value of the start.
    pub fn value(&self) -> Bounds {
        self.start.clone()
    }

    /// The value of `state`, as in [`Solution::value_of`].
    pub fn value_of(&self, state: &G::State) -> Option<Bounds> {
        self.lookahead().value(state)?.bounds(self.digits())
    }

    /// The best action in `state`, as in [`Solution::action`].
    pub fn action(&self, state: &G::State) -> Option<G::Action> {
        if self.rules.uses_hints {
            return self.lookahead().action(state);
        }
        let index = self.entry(state)?.action;
        moves(&self.rules, state).get(index as usize).copied()
    }

    /// The value of each action in `state`, as in [`Solution::action_values`].
    pub fn action_values(&self, state: &G::State) -> Vec<(G::Action, Bounds)> {
        let values = self.lookahead().action_values(state).into_iter();
        let bounded = |(action, value): (_, Interval)| Some((action, value.bounds(self.digits())?));
        values.filter_map(bounded).collect()
    }

    fn digits(&self) -> usize {
        self.file.header.digits as usize
    }

    fn entry(&self, form: &G::State) -> Option<Entry> {
        self.file
            .find(fingerprint::of_state(form, self.file.header.seed))
    }

    fn lookahead(&self) -> Lookahead<'_, G, impl Fn(&G::State) -> Option<Interval>> {
        let value = |form: &G::State| Some(self.entry(form)?.value);
        Lookahead {
            rules: &self.rules,
            stored: move |form: &G::State| value(form).filter(|value| value.width().is_finite()),
        }
    }
}

impl<G: Game> Solver<G> {
    /// Loads the policy that [`Solution::to_bytes`] or `Solution::save` made from a solve of `start`.
    ///
    /// The rules are compared by a fingerprint of their first 524,288 moves, which is all of a small
    /// game and a sample from all stages of a large one. A change that affects only a few states of
    /// a large game can escape it, so give each version of such rules a [label](Self::with_label).
    ///
    /// # Errors
    ///
    /// If the file cannot be read, is not a policy, is damaged, or belongs to other rules.
    pub fn load(&self, start: &G::State, path: impl AsRef<Path>) -> Result<Policy<G>, PolicyError> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let read = std::fs::File::open(path).and_then(|mut file| {
            // Another kind of file may be huge, so look at its head first.
            (&mut file)
                .take(MAGIC.len() as u64)
                .read_to_end(&mut bytes)?;
            if bytes == MAGIC {
                file.read_to_end(&mut bytes)?;
            }
            Ok(())
        });
        let path = path.to_owned();
        read.map_err(|cause| PolicyError::Unreadable { path, cause })?;
        self.load_bytes(start, bytes)
    }

    /// Like [`load`](Self::load), for a policy that was downloaded or built into the program.
    ///
    /// # Errors
    ///
    /// If the bytes are not a policy, are damaged, or belong to other rules.
    pub fn load_bytes(
        &self,
        start: &G::State,
        bytes: impl Into<Vec<u8>>,
    ) -> Result<Policy<G>, PolicyError> {
        let file = File::new(bytes.into())?;
        let header = file.header;
        let rules = self.rules.with_hints(header.uses_hints);
        if fingerprint::of_rules(&rules, start) != Ok(header.rules) {
            return Err(PolicyError::OtherRules);
        }
        let start = header
            .start
            .bounds(header.digits as usize)
            .ok_or(PolicyError::Damaged)?;
        Ok(Policy { rules, file, start })
    }
}

impl<G: Game, V> Solution<G, V> {
    /// Saves the solution for [`Solver::load`], at 24 or 28 bytes for each stored state. The file is
    /// replaced whole or not at all, and only if it is empty or another policy.
    ///
    /// # Errors
    ///
    /// Those of [`to_bytes`](Self::to_bytes), or if the file cannot be written.
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), PolicyError> {
        let destination = oddsmith_base::Destination::new(path.as_ref())?;
        let destination = destination.only_over("a policy", |head| head.starts_with(MAGIC))?;
        Ok(destination.write(self.to_bytes()?)?)
    }

    /// The contents of a saved policy, for [`Solver::load_bytes`].
    ///
    /// # Errors
    ///
    /// If the `Hash` of the states does not tell them apart.
    pub fn to_bytes(&self) -> Result<Vec<u8>, PolicyError> {
        let sorted = |seed| {
            let hashes = self
                .states()
                .map(|state| fingerprint::of_state(state, seed));
            let mut hashes: Vec<(u64, usize)> = hashes.zip(0..).collect();
            hashes.sort_unstable();
            hashes
                .is_sorted_by(|a, b| a.0 < b.0)
                .then_some((seed, hashes))
        };
        let (seed, hashes) = (0..SEEDS).find_map(sorted).ok_or(PolicyError::WeakHash)?;
        let (start, ends) = &self.start;
        let header = Header {
            uses_hints: self.rules.uses_hints,
            digits: self.digits.unwrap_or(MOST_DIGITS).min(MOST_DIGITS) as u32,
            seed,
            rules: fingerprint::of_rules(&self.rules, start)
                .map_err(|_| PolicyError::OtherRules)?,
            start: Interval::around(ends),
        };
        let entries = hashes
            .into_iter()
            .map(|(hash, number)| self.entry(hash, number));
        Ok(file::encode(header, entries))
    }

    /// In a solution from long arithmetic, play may last for ever unless ties are broken as the
    /// solver broke them, so the action is saved beside the value.
    fn entry(&self, hash: u64, number: usize) -> Entry {
        let (value, action) = match &self.values {
            Values::Floats(table) => (Some(table.values[number]), None),
            Values::Long(long) => {
                let state = long.state(number);
                let best = long.action(state);
                let action = moves(&self.rules, state)
                    .iter()
                    .position(|action| Some(action) == best);
                (long.ends(state).as_ref().map(Interval::around), action)
            }
        };
        Entry {
            hash,
            value: value.unwrap_or(Interval::new(f64::NAN, f64::NAN)),
            action: action.map_or(u32::MAX, |index| index as u32),
        }
    }
}

fn moves<G: Game>(rules: &Rules<G>, state: &G::State) -> Vec<G::Action> {
    let mut moves = Vec::new();
    let listed = rules.moves::<Fault>(state, rules.game.turn(state), |action, _| {
        moves.push(action);
        Ok(())
    });
    listed.map_or_else(|_| Vec::new(), |()| moves)
}

impl<G: Game> Clone for Policy<G> {
    fn clone(&self) -> Self {
        Self {
            rules: self.rules.clone(),
            file: self.file.clone(),
            start: self.start.clone(),
        }
    }
}

impl<G: Game> fmt::Debug for Policy<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Policy")
            .field("value", &self.start)
            .field("states", &self.file.len)
            .finish_non_exhaustive()
    }
}
