//! Where each action leads: the rules of rolling, moving, landing and meeting effects.

use num_traits::One;

use super::game::Game;
use super::node::{Action, Node, Pawn, Phase, Status};
use crate::markov::Distribution;
use crate::{BigRational, Cell, Effect, Move};

/// The next moment. Most actions leave nothing to chance, and then need no distribution.
pub(super) enum Outcome {
    Sure(Node),
    ByChance(Distribution<Node>),
}

impl From<Outcome> for Distribution<Node> {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Sure(node) => Self::certain(node),
            Outcome::ByChance(nodes) => nodes,
        }
    }
}

impl Game<'_> {
    /// Where an action leads.
    pub(super) fn outcome(&self, node: Node, action: Action) -> Outcome {
        let (pawn, board) = (node.pawn, &self.walk.board);
        let free = Pawn {
            status: Status::Free,
            doubles: 0,
            ..pawn
        };
        Outcome::Sure(match (node.phase, action) {
            (Phase::Resting(waiting @ 1..), _) => pawn.rest(waiting - 1),
            (Phase::Resting(_), _) if board.retreats(pawn.cell).next().is_some() => {
                pawn.starting_turn().at(Phase::Retreat)
            }
            (Phase::Resting(_), _) => return self.go_on(pawn.starting_turn()),
            (Phase::Retreat, Action::Move(step)) => self.step_back(pawn, step.landing).rest(0),
            (Phase::Retreat | Phase::Rolling | Phase::Trying, _) => return self.go_on(pawn),
            (Phase::Offered, Action::Move(taken)) => self.land(free, taken.landing, 0),
            (Phase::Offered, _) => return self.go_on(pawn.with(Status::Free)),
            (Phase::Thrown(throw), Action::Reroll(index)) => {
                let (_, rolls) = &self.cup(pawn.cell).throws[throw].rerolls[index];
                return Outcome::ByChance(
                    rolls.map(|&roll| pawn.after_reroll().at(Phase::Moving(roll))),
                );
            }
            (Phase::Thrown(throw), _) => {
                pawn.at(Phase::Moving(self.cup(pawn.cell).throws[throw].roll))
            }
            (Phase::Moving(_), Action::Move(chosen)) if pawn.is_held_with(chosen.steps) => {
                pawn.rest(0)
            }
            (Phase::Moving(roll), Action::Move(chosen)) => {
                let doubles = self.doubles_after(pawn, roll);
                return self.travel(Pawn { doubles, ..free }, chosen);
            }
            (Phase::Moving(roll), _) => {
                self.meet(free, self.penalty(pawn, roll).unwrap_or(Effect::Nothing), 0)
            }
            (Phase::Landed(stride), _) => match board.effect(pawn.cell) {
                Some(effects) => {
                    return Outcome::ByChance(
                        effects.map(|&effect| self.meet(pawn, effect, stride)),
                    );
                }
                None => pawn.settle(),
            },
            (Phase::Asked(_), _) => node,
        })
    }

    pub(super) fn step_back(&self, pawn: Pawn, cell: Cell) -> Pawn {
        let status = match self.walk.board.retreats(cell).next() {
            Some(_) => Status::Retreating,
            None => Status::Free,
        };
        Pawn {
            cell,
            status,
            yet_to_land: false,
            ..pawn
        }
    }

    /// Does what comes next for a player whose turn it is: a trial, an offer, or a roll.
    fn go_on(&self, pawn: Pawn) -> Outcome {
        let cup = self.cup(pawn.cell);
        Outcome::ByChance(match (pawn.status, &cup.throw_chances) {
            (Status::OnTrial { test, left }, _) => {
                let passed = match left - 1 {
                    0 => pawn.with(Status::Free).settle(),
                    left => pawn.with(Status::OnTrial { test, left }).at(Phase::Trying),
                };
                let chance = &self.walk.board.trial_chances(pawn.cell)[test as usize];
                coin(chance).map(|&passes| if passes { passed } else { pawn.rest(0) })
            }
            (Status::Offered(_), _) => return Outcome::Sure(pawn.at(Phase::Offered)),
            (_, Some(throws)) if pawn.may_reroll => throws.map(|&i| pawn.at(Phase::Thrown(i))),
            _ => cup.roll_chances.map(|&roll| pawn.at(Phase::Moving(roll))),
        })
    }

    /// Makes a move, which ends at the first test on its way that is failed.
    fn travel(&self, pawn: Pawn, chosen: Move) -> Outcome {
        if chosen.is_wasted() {
            return Outcome::Sure(pawn.settle());
        }
        let board = &self.walk.board;
        let arrived = Outcome::Sure(self.land(pawn, chosen.landing, chosen.stride()));
        chosen.tests().rfold(arrived, |onwards, link| {
            let stopped = self.land(pawn, board.links()[link].from(), 0);
            let [passed, failed] = [onwards.into(), Distribution::certain(stopped)];
            let follows = |&passes: &bool| if passes { &passed } else { &failed }.clone();
            Outcome::ByChance(coin(&board.link_chances()[link]).and_then(follows))
        })
    }

    fn land(&self, pawn: Pawn, cell: Cell, stride: i64) -> Node {
        let pawn = Pawn {
            cell,
            yet_to_land: false,
            ..pawn
        };
        if self.walk.targets.contains(cell) && !self.counts_rolls {
            return pawn.rest(0);
        }
        match self.walk.board.effect(cell) {
            Some(_) => pawn.at(Phase::Landed(if self.remembers_stride {
                stride
            } else {
                0
            })),
            None => pawn.settle(),
        }
    }

    fn meet(&self, pawn: Pawn, effect: Effect, stride: i64) -> Node {
        match effect {
            Effect::Nothing => pawn.settle(),
            Effect::GoTo(cell) => self.land(pawn, cell, stride),
            Effect::EndTurnAt(cell) => self.land(Pawn { doubles: 0, ..pawn }, cell, stride),
            Effect::LoseTurns(turns) => pawn.rest(if self.counts_rolls { 0 } else { turns }),
            Effect::RollAgain => pawn.at(Phase::Rolling),
            Effect::MoveAgain => match self.walk.board.push(pawn.cell, stride) {
                Some((cell, next)) if (cell, next) != (pawn.cell, stride) => {
                    self.land(pawn, cell, next)
                }
                _ => pawn.settle(),
            },
            Effect::HoldUntil(least) => pawn.with(Status::Held(least)).rest(0),
            Effect::Offer { index } => pawn.with(Status::Offered(index)).settle(),
            Effect::Trials { test, count: left } => {
                pawn.with(Status::OnTrial { test, left }).at(Phase::Trying)
            }
        }
    }
}

/// True with the given probability.
pub(super) fn coin(chance: &BigRational) -> Distribution<bool> {
    let sides = [(true, chance.clone()), (false, BigRational::one() - chance)];
    Distribution::new(sides).expect("the board has checked its chances")
}
