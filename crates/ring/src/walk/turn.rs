//! Folds all that happens in one turn into one step of a chain.

use super::game::{Action, Game, Node};
use crate::limits::MAX_TANGLE;
use crate::markov::limits::MAX_STATES;
use crate::markov::{self, Chain, Distribution};
use crate::{Cell, Error, Result};

/// A policy that has been decided.
pub(super) type Decide<'a> = &'a dyn Fn(Node) -> Result<Action>;

impl Game<'_> {
    pub(super) fn fixed_chain(&self, starts: &[Node], stop: bool) -> Result<Chain<Node>> {
        self.walk.policy.rule().ok_or(Error::NeedsFixedPolicy)?;
        self.chain(starts, stop, &|node| Ok(self.actions(node)?[0]))
    }

    /// The chain from rest to rest, which stays on a target if it is to `stop` there.
    pub(super) fn chain(&self, starts: &[Node], stop: bool, decide: Decide) -> Result<Chain<Node>> {
        let mut turns = Turns::new(self, decide);
        let chain = Chain::try_explore(starts.iter().copied(), MAX_STATES, |&node| match node {
            Node::Resting(at, _) if !(stop && self.is_target(&node)) => turns.after(node, at.cell),
            _ => Ok(Distribution::certain(node)),
        })?;
        Ok(chain.with_stop(self.walk.stop.clone()))
    }
}

struct Turns<'a> {
    game: &'a Game<'a>,
    decide: Decide<'a>,
    /// The sum, over the turns so far, of the effects met times the states met.
    tangle: u64,
}

impl<'a> Turns<'a> {
    fn new(game: &'a Game<'a>, decide: Decide<'a>) -> Self {
        Self {
            game,
            decide,
            tangle: 0,
        }
    }

    /// Where the player rests after one turn from `node`, which is at rest on `cell`.
    fn after(&mut self, node: Node, cell: Cell) -> Result<Distribution<Node>> {
        let first = self.step(node)?;
        if first.outcomes().all(is_resting) {
            return Ok(first);
        }
        // Effects can lead back to one another, so what they come to takes a chain of its own.
        let effects = Chain::try_explore([None], MAX_STATES, |state| match *state {
            None => Ok(first.map(|&next| Some(next))),
            Some(node) if is_resting(&node) => Ok(Distribution::certain(*state)),
            Some(node) => self.step(node).map(|next| next.map(|&next| Some(next))),
        })?;
        let inside = effects
            .states()
            .flatten()
            .filter(|node| !is_resting(node))
            .count();
        self.tangle += (inside * effects.states().len()) as u64;
        Error::check(
            "links among the effects of all turns",
            self.tangle,
            MAX_TANGLE,
        )?;
        let effects = effects.with_stop(self.game.walk.stop.clone());
        let ends = effects.first_hit(&None, |state| state.as_ref().is_some_and(is_resting))?;
        let ends = ends
            .into_iter()
            .filter_map(|(end, chance)| Some(((*end)?, chance)));
        Distribution::new(ends).map_err(|error| match error {
            markov::Error::BadSum(_) => Error::EndlessTurn(cell),
            other => other.into(),
        })
    }

    /// From `node` through the player's choices, to the next rest or effect.
    fn step(&self, node: Node) -> Result<Distribution<Node>> {
        self.game.walk.stop.check()?;
        let next = self.game.outcome(node, (self.decide)(node)?);
        let is_choice = |node: &Node| matches!(node, Node::Thrown(..) | Node::Moving(..));
        if !next.outcomes().any(is_choice) {
            return Ok(next);
        }
        next.try_and_then(|&node| match is_choice(&node) {
            true => self.step(node),
            false => Ok(Distribution::certain(node)),
        })
    }
}

fn is_resting(node: &Node) -> bool {
    matches!(node, Node::Resting(..))
}
