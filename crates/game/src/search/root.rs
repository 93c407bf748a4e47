//! The depths of the passes, and the choice at the root.

use std::ops::ControlFlow;

use super::{
    analysis::Analysis,
    evaluator::Evaluator,
    scoring::{Scored, Scoring},
};
use crate::{
    limits::Limits,
    rules::{Game, Turn},
    tree::{Budget, Guide, Side, Tree, deepen},
};

/// Which of the root's actions need a value and a line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    Best,
    Each,
}

/// A value, and the line that leads to it.
pub(super) type Variation<A> = (f32, Vec<A>);

/// One search of the root to one depth.
pub(super) struct Pass<A> {
    pub(super) depth: u8,
    /// The best action of the last pass.
    favourite: Option<A>,
}

/// The depths of the passes from `root`.
///
/// Where only the last pass counts and two players take turns, every other depth is left out: it
/// ends on the other player's action, and so orders the next pass worse than the one before it.
fn depths<G: Game>(
    game: &G,
    root: &G::State,
    limits: &Limits,
) -> impl Iterator<Item = u8> + use<G> {
    let hands_over = |action| {
        matches!(
            (game.turn(root), game.turn(&game.play(root, action))),
            (Turn::Max, Turn::Min) | (Turn::Min, Turn::Max)
        )
    };
    let goes_by_rounds = !limits.can_interrupt()
        && Side::to_act(game.turn(root)).is_some()
        && game.actions(root).into_iter().all(hands_over);
    let last = limits.depth_for(&());
    (1..=last).filter(move |&depth| depth == 1 || !goes_by_rounds || depth % 2 == last % 2)
}

/// Runs `search` deeper and deeper, and answers from the last pass that was completed.
pub(super) fn analyse<G: Game, E: Evaluator<G>>(
    scoring: &Scoring<G, E>,
    root: &G::State,
    limits: &Limits,
    mut search: impl FnMut(
        &Scored<'_, G, E>,
        &Pass<G::Action>,
        &Budget<'_>,
    ) -> Vec<Variation<G::Action>>,
) -> Vec<Analysis<G::Action>> {
    let is_players_turn = Side::to_act(scoring.game.turn(root)).is_some();
    let pass = |depth, previous: &Vec<Analysis<G::Action>>, budget: &Budget<'_>| {
        let favourite = previous.first().and_then(Analysis::best);
        let guide = Scored::new(scoring);
        let variations = search(&guide, &Pass { depth, favourite }, budget);
        let analysis = |(value, line)| Analysis {
            value,
            line,
            is_players_turn,
            depth,
            nodes: 0,
            is_exact: !guide.has_guessed.get(),
        };
        let analyses = variations.into_iter().map(analysis).collect();
        match guide.can_deepen.get() {
            true => ControlFlow::Continue(analyses),
            false => ControlFlow::Break(analyses),
        }
    };
    let mut deepest = deepen(limits, depths(&scoring.game, root, limits), pass);
    for analysis in &mut deepest.result {
        analysis.nodes = deepest.nodes;
    }
    deepest.result
}

impl<A: Copy + Eq> Pass<A> {
    /// The variations that `goal` asks for, best first. For [`Goal::Best`] there is always one.
    ///
    /// The favourite goes first and keeps its place on a tie. So of two wins the quicker is chosen,
    /// having been seen at a lesser depth, and of two losses the slower.
    pub(super) fn run<G: Guide<Action = A>>(
        &self,
        guide: &G,
        mut tree: impl Tree<G>,
        root: &G::State,
        goal: Goal,
    ) -> Vec<Variation<A>> {
        let range = guide.range(self.depth);
        let mut rated: Vec<(f32, A, G::State)> = Vec::new();
        if let Some(side) = Side::to_act(guide.turn(root)) {
            let mut successors: Vec<_> = guide.successors(root).collect();
            successors.sort_by_key(|&(action, _)| Some(action) != self.favourite);
            for (action, next) in successors {
                let value = match rated.first() {
                    Some(&(best, ..)) if goal == Goal::Best => {
                        if range.is_cut(side, best) {
                            break;
                        }
                        tree.challenge(&next, side, self.depth - 1, range.narrowed(side, best))
                    }
                    _ => tree.value(&next, self.depth - 1, range),
                };
                let rank = rated.partition_point(|other| !side.prefers(value, other.0));
                if rank == 0 || goal == Goal::Each {
                    rated.insert(rank, (value, action, next));
                }
            }
        }
        if goal == Goal::Best {
            if rated.is_empty() {
                let value = tree.value(root, self.depth, range);
                return vec![(value, tree.line(root, self.depth))];
            }
            rated.truncate(1);
        }
        let variation = |(value, action, next)| {
            let mut line = vec![action];
            line.extend(tree.line(&next, self.depth - 1));
            (value, line)
        };
        rated.into_iter().map(variation).collect()
    }
}
