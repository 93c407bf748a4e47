//! The value and the best action of any state, from intervals for the stored states.

use super::fault::Fault;
use super::interval::{Interval, Tally};
use super::rules::{Role, Rules, Step};
use super::walk::{Fold, Walk};
use crate::{Game, Payoff};

/// Computes intervals, given a function that finds those of the stored states.
pub(super) struct Evaluate<F>(pub(super) F);

impl<S, F: Fn(&S) -> Option<Interval>> Fold<S> for Evaluate<F> {
    type Value = Interval;
    type Node = Tally;

    #[inline]
    fn stored(&mut self, form: S) -> Result<Interval, Fault> {
        (self.0)(&form).ok_or(Fault::UnknownState)
    }

    fn payoff(&mut self, payoff: Payoff) -> Interval {
        Interval::of_payoff(payoff)
    }

    #[inline]
    fn open(&mut self, role: Role) -> Tally {
        Tally::new(role)
    }

    #[inline(always)]
    fn add(&mut self, tally: &mut Tally, next: Interval, step: Step) {
        tally.add(next, step);
    }

    #[inline]
    fn close(&mut self, tally: Tally) -> Interval {
        tally.finish()
    }
}

pub(super) struct Lookahead<'a, G: Game, F> {
    pub(super) rules: &'a Rules<G>,
    pub(super) stored: F,
}

impl<G: Game, F: Fn(&G::State) -> Option<Interval>> Lookahead<'_, G, F> {
    pub(super) fn value(&self, state: &G::State) -> Option<Interval> {
        let stored = self.rules.is_stored(state).then(|| {
            let (form, swap) = self.rules.form(state);
            Some((self.stored)(&form)?.swapped(swap))
        });
        stored.flatten().or_else(|| self.walk().value(state).ok())
    }

    pub(super) fn action_values(&self, state: &G::State) -> Vec<(G::Action, Interval)> {
        self.walk().action_values(state)
    }

    /// The first action with the best bound on the player's own side, which is the policy for which
    /// the bounds are proved. There is none unless every action has a value.
    pub(super) fn action(&self, state: &G::State) -> Option<G::Action> {
        let turn = self.rules.game.turn(state);
        let (values, mut moves) = (self.action_values(state), 0);
        let counted = self.rules.moves::<Fault>(state, turn, |_, _| {
            moves += 1;
            Ok(())
        });
        if counted.is_err() || moves != values.len() {
            return None;
        }
        let guarantee = |&(_, value): &(G::Action, Interval)| match self.rules.role(turn) {
            Role::Min => -value.upper,
            _ => value.lower,
        };
        let better = |best, next| {
            if guarantee(&next) > guarantee(&best) {
                next
            } else {
                best
            }
        };
        Some(values.into_iter().reduce(better)?.0)
    }

    fn walk(&self) -> Walk<'_, G, Evaluate<&F>> {
        Walk::new(self.rules, Evaluate(&self.stored))
    }
}
