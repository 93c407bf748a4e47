//! What the rules let the player do at each moment of a turn, and what a fixed policy does there.

use num_traits::Zero;

use super::game::Game;
use super::node::{Action, Node, Pawn, Phase, Status};
use crate::{Effect, Error, Move, Policy, Result, Situation};

impl Game<'_> {
    /// What the policy may do, in the order in which ties are broken.
    pub(super) fn actions(&self, node: Node) -> Result<Vec<Action>> {
        match self.policy {
            _ if self.is_target(&node) => Ok(Vec::new()),
            Policy::Optimal { .. } => self.options(node),
            _ => Ok(vec![self.fixed_action(node)?]),
        }
    }

    /// All that the rules allow, in the order in which ties are broken.
    pub(super) fn options(&self, node: Node) -> Result<Vec<Action>> {
        if let Phase::Thrown(throw) = node.phase {
            let rerolls = 0..self.cup(node.pawn.cell).throws[throw].rerolls.len();
            let keep = [Action::Proceed].into_iter();
            return Ok(keep.chain(rerolls.map(Action::Reroll)).collect());
        }
        let mut moves = self.moves(node)?;
        moves.sort_by_key(|option| self.walk.targets.distance(option.landing));
        let proceed = (moves.is_empty() || self.may_decline(node)).then_some(Action::Proceed);
        Ok(proceed
            .into_iter()
            .chain(moves.into_iter().map(Action::Move))
            .collect())
    }

    /// What a policy other than the optimal one does.
    pub(super) fn fixed_action(&self, node: Node) -> Result<Action> {
        let rule = self.policy.rule().ok_or(Error::NeedsFixedPolicy)?;
        let moves = self.moves(node)?;
        let situation = Situation {
            targets: &self.walk.targets,
            cell: node.pawn.cell,
            moves: &moves,
        };
        let chosen = match node.phase {
            _ if moves.is_empty() => None,
            _ if self.may_decline(node) => rule.accept(&situation),
            _ => Some(rule.choose(&situation)),
        };
        match chosen {
            Some(chosen) if !moves.contains(&chosen) => Err(Error::IllegalMove(node.pawn.cell)),
            _ => Ok(chosen.map_or(Action::Proceed, Action::Move)),
        }
    }

    /// Whether the player may refuse all the moves. Staying in a trial that cannot be passed gains
    /// nothing, so no policy does that.
    fn may_decline(&self, Node { pawn, phase }: Node) -> bool {
        match (phase, pawn.status) {
            (Phase::Retreat, Status::Retreating) => false,
            (Phase::Retreat, Status::OnTrial { test, .. }) => {
                !self.walk.board.trial_chances(pawn.cell)[test as usize].is_zero()
            }
            _ => matches!(phase, Phase::Retreat | Phase::Offered),
        }
    }

    /// The moves to choose from. There are none where nothing is chosen, as after one double too many.
    fn moves(&self, Node { pawn, phase }: Node) -> Result<Vec<Move>> {
        let board = &self.walk.board;
        let roll = match (phase, pawn.status) {
            (Phase::Offered, Status::Offered(index)) => {
                let cells = board.offers(pawn.cell)[index as usize].iter();
                return Ok(cells.map(|&cell| Move::to(cell)).collect());
            }
            (Phase::Retreat, _) => return Ok(board.retreats(pawn.cell).map(Move::to).collect()),
            (Phase::Moving(roll), _) if self.penalty(pawn, roll).is_none() => roll,
            _ => return Ok(Vec::new()),
        };
        let steps = self.cup(pawn.cell).rolls[roll].0.steps();
        let too_low = steps.partition_point(|&steps| pawn.is_held_with(steps));
        let mut moves = board.moves(pawn.cell, &steps[too_low..])?;
        if moves.is_empty() {
            moves.push(Move::wasted(pawn.cell, steps[steps.len() - 1]));
        }
        Ok(moves)
    }

    /// The penalty, if this roll is one double too many.
    pub(super) fn penalty(&self, pawn: Pawn, roll: usize) -> Option<Effect> {
        let (limit, penalty) = self.walk.board.doubles()?.penalty()?;
        (self.cup(pawn.cell).rolls[roll].1 && pawn.doubles + 1 >= limit).then_some(penalty)
    }

    /// The doubles in a row after this roll. Without a penalty, there is no need to count past one.
    pub(super) fn doubles_after(&self, pawn: Pawn, roll: usize) -> u32 {
        match self.walk.board.doubles() {
            Some(rule) if self.cup(pawn.cell).rolls[roll].1 => {
                rule.penalty().map_or(1, |_| pawn.doubles + 1)
            }
            _ => 0,
        }
    }
}
