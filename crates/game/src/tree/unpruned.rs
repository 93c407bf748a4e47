//! Minimax and expectiminimax as they are defined: every line is tried.

use super::{
    budget::{Budget, Meter},
    guide::{Found, Guide, mean, possible, total_weight},
    line::Tree,
    window::{Side, Window},
};
use crate::rules::Turn;

/// Minimax: the [`Tree`] that skips nothing and remembers nothing.
#[derive(Debug)]
pub struct Unpruned<'a, G> {
    guide: &'a G,
    meter: Meter<'a>,
}

impl<'a, G: Guide> Unpruned<'a, G> {
    /// Begins a pass over the game of `guide`.
    pub fn new(guide: &'a G, budget: &'a Budget<'a>) -> Self {
        let meter = budget.meter();
        Self { guide, meter }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit(&mut self, state: &G::State, depth: u8) -> f32 {
        match self.guide.turn(state) {
            Turn::Over(result) => self.guide.ended(state, result, depth),
            _ if self.guide.is_horizon(state, depth) => {
                self.guide.estimate(state, depth, &mut self.meter)
            }
            _ if self.meter.must_stop() => 0.0,
            _ => self.guide.descend(
                #[inline(always)]
                move || self.expand(state, depth),
            ),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn expand(&mut self, state: &G::State, depth: u8) -> f32 {
        let guide = self.guide;
        if let Some(side) = Side::to_act(guide.turn(state)) {
            return self.choose_action(state, side, depth).value;
        }
        if let Some(side) = Side::behind(guide.chance()) {
            return self.choose_event(state, side, depth).value;
        }
        let total = total_weight(guide, state);
        if total == 0.0 {
            return guide.ended(state, guide.endless(), depth);
        }
        let values = possible(guide, state).map(|(event, weight)| {
            let next = guide.happen(state, event, weight / total);
            (weight, self.after_event(&next, depth))
        });
        mean(values, total)
    }

    /// An event uses up no depth unless another follows, as events alone might go on for ever.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn after_event(&mut self, state: &G::State, depth: u8) -> f32 {
        match self.guide.turn(state) {
            Turn::Over(result) => self.guide.ended(state, result, depth),
            Turn::Max => self.choose_action(state, Side::Max, depth).value,
            Turn::Min => self.choose_action(state, Side::Min, depth).value,
            Turn::Chance => self.visit(state, depth - 1),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choose_action(&mut self, state: &G::State, side: Side, depth: u8) -> Found<G::Action> {
        let (guide, mut best) = (self.guide, Found::worst_for(side));
        for (action, next) in guide.successors(state) {
            best.consider(side, action, self.visit(&next, depth - 1));
        }
        best.or_stuck(guide, state, depth)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn choose_event(&mut self, state: &G::State, side: Side, depth: u8) -> Found<G::Action> {
        let (guide, mut best) = (self.guide, Found::worst_for(side));
        for (event, _) in possible(guide, state) {
            best.consider(
                side,
                event,
                self.after_event(&guide.play(state, event), depth),
            );
        }
        best.or_stuck(guide, state, depth)
    }
}

impl<G: Guide> Tree<G> for Unpruned<'_, G> {
    fn guide(&self) -> &G {
        self.guide
    }

    fn value(&mut self, state: &G::State, depth: u8, _: Window) -> f32 {
        self.visit(state, depth)
    }

    fn best(&mut self, state: &G::State, side: Side, depth: u8) -> Option<G::Action> {
        match self.guide.turn(state) {
            Turn::Chance => self.choose_event(state, side, depth).action,
            _ => self.choose_action(state, side, depth).action,
        }
    }
}
