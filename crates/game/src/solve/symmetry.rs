//! Checks `Game::canonical` against a solution.
//!
//! A state that was merged into a canonical form was never expanded. Expanding it now must lead
//! only to stored states, and give a value that agrees with that of the form. Checking them all
//! would cost more than the hint saves, so a large game gets a sample from all of its stages.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::fault::Fault;
use super::interval::{Interval, Tally};
use super::rules::{Role, Step};
use super::table::Table;
use super::walk::{Fold, Walk};
use super::{Error, Solver};
use crate::{Game, Payoff};

/// The check follows this many moves, or one in `SHARE` of the game's moves if that is more.
const LEAST_MOVES: u64 = 1 << 20;
const SHARE: u64 = 64;

/// A prime above the number of states, so that its multiples visit each state once.
const STRIDE: u64 = 2_654_435_761;

impl<G: Game> Solver<G> {
    pub(super) fn check_forms(
        &self,
        table: &Table<G::State>,
        start: &G::State,
        moves: u64,
    ) -> Result<(), Error> {
        let (rules, len) = (&self.rules, table.len() as u64);
        let stored = |form: &G::State| table.value(rules.game.stage(form), form);
        let audit = Audit {
            stored,
            seen: FxHashSet::default(),
            merged: VecDeque::from_iter(rules.is_stored(start).then(|| start.clone())),
            moves: 0,
        };
        let mut walk = Walk::new(rules, audit);
        let mut sample = (0..len).map(|index| table.state((index * STRIDE % len) as usize));
        // Merged states lead to further ones, which wait until every stored state has had its turn.
        let mut later = VecDeque::new();
        while walk.fold.moves < LEAST_MOVES.max(moves / SHARE) {
            self.control.check()?;
            for state in std::mem::take(&mut walk.fold.merged) {
                let (form, swap) = rules.form(&state);
                if swap.is_none() && form == state {
                    continue;
                }
                let (found, claimed) = (walk.value(&state).ok(), stored(&form));
                if !found
                    .zip(claimed)
                    .is_some_and(|(found, claimed)| found.overlaps(claimed.swapped(swap)))
                {
                    return Err(Fault::UnequalForms.into());
                }
            }
            later.append(&mut walk.fold.merged);
            if let Some(state) = sample.next() {
                walk.value(state)?;
            } else if let Some(state) = later.pop_front() {
                walk.fold.merged.push_back(state);
            } else {
                break;
            }
        }
        Ok(())
    }
}

/// Computes intervals, and notes the merged states on the way.
struct Audit<S, F> {
    stored: F,
    seen: FxHashSet<S>,
    merged: VecDeque<S>,
    moves: u64,
}

impl<S: Clone + Eq + std::hash::Hash, F: Fn(&S) -> Option<Interval>> Fold<S> for Audit<S, F> {
    type Value = Interval;
    type Node = Tally;

    fn stored(&mut self, form: S) -> Result<Interval, Fault> {
        (self.stored)(&form).ok_or(Fault::UnknownState)
    }

    fn merged(&mut self, state: S) {
        if self.seen.insert(state.clone()) {
            self.merged.push_back(state);
        }
    }

    fn payoff(&mut self, payoff: Payoff) -> Interval {
        Interval::of_payoff(payoff)
    }

    fn open(&mut self, role: Role) -> Tally {
        Tally::new(role)
    }

    fn add(&mut self, tally: &mut Tally, next: Interval, step: Step) {
        self.moves += 1;
        tally.add(next, step);
    }

    fn close(&mut self, tally: Tally) -> Interval {
        tally.finish()
    }
}
