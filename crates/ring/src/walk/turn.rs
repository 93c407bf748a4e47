//! Folds all that happens in one turn, or after one roll, into one step of a chain.

use super::game::Game;
use super::node::{Action, Node, Phase, Status};
use super::outcome::Outcome;
use crate::limits::MAX_TANGLE;
use crate::markov::limits::MAX_STATES;
use crate::markov::{Chain, Distribution};
use crate::{Error, Result};

/// A policy that has been decided.
pub(super) type Decide<'a> = &'a dyn Fn(Node) -> Result<Action>;

/// What a chain does on reaching a target.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum AtTarget {
    Stay,
    WalkOn,
}

impl Game<'_> {
    pub(super) fn fixed_chain(&self, starts: &[Node], at_target: AtTarget) -> Result<Chain<Node>> {
        self.policy.rule().ok_or(Error::NeedsFixedPolicy)?;
        self.chain(starts, at_target, &|node| self.fixed_action(node))
    }

    /// The chain from turn to turn, or from roll to roll if the game counts rolls.
    pub(super) fn chain(
        &self,
        starts: &[Node],
        at_target: AtTarget,
        decide: Decide,
    ) -> Result<Chain<Node>> {
        let mut folder = Folder {
            game: self,
            decide,
            tangle: 0,
        };
        let chain = Chain::try_explore(starts.iter().copied(), MAX_STATES, |&node| {
            match at_target == AtTarget::Stay && self.is_target(&node) {
                true => Ok(Distribution::certain(node)),
                false => folder.after(node),
            }
        })?;
        Ok(chain
            .with_control(self.walk.control.clone())
            .with_simd(self.walk.simd))
    }
}

struct Folder<'a> {
    game: &'a Game<'a>,
    decide: Decide<'a>,
    /// The work so far, as [`MAX_TANGLE`] counts it.
    tangle: u64,
}

impl Folder<'_> {
    /// Whether `node` is a state of the chain, and not a moment inside one of its steps.
    fn is_state(&self, node: &Node) -> bool {
        if !self.game.counts_rolls {
            return node.is_resting();
        }
        // A trial belongs to the roll that led to it, but a step back counts as a roll of its own.
        let retreats = || {
            matches!(
                (self.decide)(node.pawn.at(Phase::Retreat)),
                Ok(Action::Move(_))
            )
        };
        let is_on_trial = matches!(node.pawn.status, Status::OnTrial { .. }) && !retreats();
        node.phase == Phase::Rolling || node.is_resting() && !is_on_trial
    }

    /// Where one step of the chain leads from `start`.
    fn after(&mut self, start: Node) -> Result<Distribution<Node>> {
        let first = Distribution::from(self.through_choices(start)?);
        if first.outcomes().all(|node| self.is_state(node)) {
            return Ok(first);
        }
        // Effects can lead back to one another, so what they come to takes a chain of its own.
        // It begins at `None`, which keeps the start apart from a step that comes back to it.
        let effects = Chain::try_explore([None], MAX_STATES, |state| match *state {
            None => Ok::<_, Error>(first.map(|&next| Some(next))),
            Some(node) if self.is_state(&node) => Ok(Distribution::certain(*state)),
            Some(node) => Ok(Distribution::from(self.through_choices(node)?).map(|&n| Some(n))),
        })?;
        let inside = effects
            .states()
            .flatten()
            .filter(|n| !self.is_state(n))
            .count();
        self.tangle += inside as u64 * effects.states().len() as u64;
        let what = "links among the effects of all turns";
        Error::check(what, self.tangle, MAX_TANGLE)?;

        let effects = effects
            .with_control(self.game.walk.control.clone())
            .with_simd(self.game.walk.simd);
        let ends = effects.first_hit(&None, |state| state.is_some_and(|n| self.is_state(&n)))?;
        let ends = ends.into_iter();
        let ends = ends.filter_map(|(end, chance)| Some(((*end)?, chance)));
        Distribution::new(ends).map_err(|error| match error {
            oddsmith_exact::Error::BadSum(_) => Error::EndlessTurn(start.pawn.cell),
            other => other.into(),
        })
    }

    /// From `node` through the player's choices, to the next rest or effect.
    fn through_choices(&self, node: Node) -> Result<Outcome> {
        self.game.walk.control.check()?;
        let onwards = |&node: &Node| match node.is_choice() {
            true => self.through_choices(node),
            false => Ok(Outcome::Sure(node)),
        };
        let next = match self.game.outcome(node, (self.decide)(node)?) {
            Outcome::Sure(next) => return onwards(&next),
            Outcome::ByChance(next) if next.outcomes().any(Node::is_choice) => next,
            settled => return Ok(settled),
        };
        let ends = next.outcomes().map(onwards).collect::<Result<Vec<_>>>()?;
        let sure = ends.iter().map(|end| match end {
            Outcome::Sure(node) => Some(*node),
            Outcome::ByChance(_) => None,
        });
        // Both `map` and `and_then` visit the outcomes in order, and the first is much the cheaper.
        Ok(Outcome::ByChance(
            if sure.clone().all(|end| end.is_some()) {
                let mut ends = sure.flatten();
                next.map(|&node| ends.next().unwrap_or(node))
            } else {
                let mut ends = ends.into_iter();
                next.and_then(|&node| ends.next().unwrap_or(Outcome::Sure(node)).into())
            },
        ))
    }
}
