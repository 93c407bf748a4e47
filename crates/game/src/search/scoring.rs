//! Joins a game and an evaluator into the [`Guide`] that the recursion searches.

use std::{
    cell::Cell,
    hash::{BuildHasher, Hash, Hasher},
};

use rustc_hash::FxBuildHasher;

use super::evaluator::Evaluator;
use crate::{
    rules::{Chance, Game, Turn},
    tree::{Guide, Meter, Side, Window},
};

/// The settings that decide what a state is worth, which all searches share.
#[derive(Clone, Debug)]
pub(super) struct Scoring<G, E> {
    pub(super) game: G,
    pub(super) evaluator: E,
    pub(super) chance: Chance,
    /// Finite, so that a mean is never that of two opposite infinities.
    pub(super) range: Window,
    pub(super) cutoff: f32,
}

/// A state, with what its value depends on of the way from the root.
#[derive(Clone)]
pub(super) struct Reached<S> {
    state: S,
    rewards: f32,
    /// The chance of the events on the way. It stays 1 without a cutoff, so that more lines meet.
    likelihood: f32,
}

impl<S> Reached<S> {
    pub(super) fn root(state: S) -> Self {
        Self {
            state,
            rewards: 0.0,
            likelihood: 1.0,
        }
    }

    #[inline(always)]
    fn way(&self) -> u64 {
        u64::from(self.rewards.to_bits()) << 32 | u64::from(self.likelihood.to_bits())
    }
}

impl<S: PartialEq> PartialEq for Reached<S> {
    #[inline(always)]
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.way() == other.way()
    }
}

impl<S: Eq> Eq for Reached<S> {}

impl<S: Hash> Hash for Reached<S> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (&self.state, self.way()).hash(hasher);
    }
}

/// The game as one pass of a search sees it.
pub(super) struct Scored<'a, G, E> {
    scoring: &'a Scoring<G, E>,
    /// Whether any value came from the evaluator, or was a result that the range cut off.
    pub(super) has_guessed: Cell<bool>,
    /// Whether any line ran out of depth, so that a deeper pass could differ.
    pub(super) can_deepen: Cell<bool>,
}

impl<'a, G: Game, E: Evaluator<G>> Scored<'a, G, E> {
    pub(super) fn new(scoring: &'a Scoring<G, E>) -> Self {
        Self {
            scoring,
            has_guessed: false.into(),
            can_deepen: false.into(),
        }
    }

    /// The value of a line that will pay `to_come` after `reached`.
    #[inline(always)]
    fn total(&self, reached: &Reached<G::State>, to_come: f32) -> f32 {
        let Window { alpha, beta } = self.scoring.range;
        let value = reached.rewards + to_come;
        // Unlike `clamp`, this also turns NaN into the lowest value.
        let value = if value > alpha { value } else { alpha };
        if value < beta { value } else { beta }
    }

    #[inline(always)]
    fn evaluate(&self, reached: &Reached<G::State>, meter: &mut Meter<'_>) -> f32 {
        meter.count(1);
        self.total(reached, self.scoring.evaluator.evaluate(&reached.state))
    }
}

impl<G: Game, E> Game for Scored<'_, G, E> {
    type State = Reached<G::State>;
    type Action = G::Action;

    #[inline(always)]
    fn turn(&self, reached: &Self::State) -> Turn {
        self.scoring.game.turn(&reached.state)
    }

    #[inline(always)]
    fn actions(&self, reached: &Self::State) -> impl IntoIterator<Item = G::Action> {
        self.scoring.game.actions(&reached.state)
    }

    #[inline(always)]
    fn events(&self, reached: &Self::State) -> impl IntoIterator<Item = (G::Action, u32)> {
        self.scoring.game.events(&reached.state)
    }

    #[inline(always)]
    fn play(&self, reached: &Self::State, action: G::Action) -> Self::State {
        let game = &self.scoring.game;
        Reached {
            state: game.play(&reached.state, action),
            rewards: reached.rewards + game.reward(&reached.state, action) as f32,
            likelihood: reached.likelihood,
        }
    }

    fn endless(&self) -> i64 {
        self.scoring.game.endless()
    }
}

impl<'a, G: Game, E: Evaluator<G>> Guide for Scored<'a, G, E> {
    type Key = Self::State;

    #[inline(always)]
    fn key(&self, reached: &Self::State) -> Self::Key {
        reached.clone()
    }

    /// With cycles a state comes up at many depths, and each needs an entry of its own.
    #[inline(always)]
    fn hash(&self, key: &Self::Key, ply: u8) -> u64 {
        // `FxHasher` mixes its low bits best, and the table goes by the high ones.
        let hash = FxBuildHasher.hash_one((key, ply));
        hash.wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }

    #[inline(always)]
    fn chance(&self) -> Chance {
        self.scoring.chance
    }

    #[inline(always)]
    fn range(&self, _: u8) -> Window {
        self.scoring.range
    }

    #[inline(always)]
    fn is_horizon(&self, reached: &Self::State, depth: u8) -> bool {
        depth == 0 || reached.likelihood < self.scoring.cutoff && self.turn(reached) == Turn::Chance
    }

    #[inline(always)]
    fn estimate(&self, reached: &Self::State, depth: u8, meter: &mut Meter<'_>) -> f32 {
        self.has_guessed.set(true);
        self.can_deepen.set(self.can_deepen.get() || depth == 0);
        self.evaluate(reached, meter)
    }

    #[inline(always)]
    fn ended(&self, reached: &Self::State, result: i64, _: u8) -> f32 {
        let game = &self.scoring.game;
        let payoff = match game.turn(&reached.state) {
            Turn::Over(_) => game.payoff(&reached.state, result, 0).to_f64() as f32,
            _ => result as f32,
        };
        let value = self.total(reached, payoff);
        if value != reached.rewards + payoff {
            self.has_guessed.set(true);
        }
        value
    }

    #[inline(always)]
    fn by_promise<'s>(
        &'s self,
        reached: &'s Self::State,
        side: Side,
        meter: &mut Meter<'_>,
    ) -> impl Iterator<Item = (G::Action, Self::State)> + use<'s, 'a, G, E> {
        let mut rated = Vec::with_capacity(8);
        for (action, next) in self.successors(reached) {
            let value = match self.turn(&next) {
                Turn::Over(result) => self.ended(&next, result, 0),
                _ => self.evaluate(&next, meter),
            };
            rated.push((if side == Side::Max { -value } else { value }, action));
        }
        rated.sort_by(|a, b| a.0.total_cmp(&b.0));
        let actions = rated.into_iter().map(|(_, action)| action);
        actions.map(move |action| (action, self.play(reached, action)))
    }

    #[inline(always)]
    fn happen(&self, reached: &Self::State, event: G::Action, chance: f64) -> Self::State {
        let mut next = self.play(reached, event);
        if self.scoring.cutoff > 0.0 {
            next.likelihood *= chance as f32;
        }
        next
    }
}
