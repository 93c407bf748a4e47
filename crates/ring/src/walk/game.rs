//! The rules of a walk, as a graph of every moment at which chance or the player acts.

use num_traits::One;

use super::cup::Cup;
use super::node::{Action, Node, Pawn, Phase, Status};
use crate::limits::{MAX_MOVES, MAX_OPTIMAL_WORK, MAX_REROLLS};
use crate::markov::limits::MAX_STATES;
use crate::markov::{DecisionProcess, Distribution};
use crate::{BigRational, Cell, Effect, Error, Move, Policy, Result, Situation, Walk};

pub(super) struct Game<'a> {
    pub(super) walk: &'a Walk,
    /// One for each different set of dice.
    pub(super) cups: Vec<Cup<'a>>,
    /// For each region, the index of its cup.
    region_cups: Vec<usize>,
    /// Whether any effect needs to know the steps of the last move.
    remembers_stride: bool,
    /// Whether only rolls are counted: targets then do no more than steer, and no turn is sat out.
    pub(super) counts_rolls: bool,
}

impl<'a> Game<'a> {
    pub(super) fn new(walk: &'a Walk) -> Result<Self> {
        let (board, tokens) = (&walk.board, walk.policy.rerolls());
        Error::check("re-roll tokens", tokens.into(), MAX_REROLLS.into())?;
        let mut game = Self {
            walk,
            cups: Vec::new(),
            region_cups: Vec::new(),
            remembers_stride: board.has_effect(Effect::MoveAgain),
            counts_rolls: false,
        };
        let mut moves = 0;
        for region in board.regions() {
            let dice = region
                .cells()
                .next()
                .map_or(&walk.dice, |cell| walk.dice_at(cell));
            let steps: usize = dice.rolls().outcomes().map(|roll| roll.steps().len()).sum();
            moves += region.size() as u64 * steps as u64;
            Error::check("cells times rolls", moves, MAX_MOVES as u64)?;
            let known = game.cups.iter().position(|cup| cup.dice == dice);
            game.region_cups.push(known.unwrap_or(game.cups.len()));
            if known.is_none() {
                game.cups
                    .push(Cup::new(dice, board.doubles().is_some(), tokens > 0)?);
            }
        }
        let what = "states to find the optimal policy";
        Error::check(what, game.optimal_states(), MAX_STATES as u64)?;
        Ok(game)
    }

    /// About how many states the search for the optimal policy has; none under a fixed one.
    fn optimal_states(&self) -> u64 {
        let Policy::Optimal { rerolls } = self.walk.policy else {
            return 0;
        };
        let regions = self.walk.board.regions().iter().zip(&self.region_cups);
        let states = regions.map(|(region, &cup)| {
            let [rolls, throws] = [self.cups[cup].rolls.len(), self.cups[cup].throws.len()];
            let for_each_token = (throws + 2 * rolls + 1) as u64;
            region.size() as u64 * (rolls as u64 + 1 + u64::from(rerolls) * for_each_token)
        });
        states.sum()
    }

    /// Refuses at once an optimal mean that the solver would give up on only after much work.
    pub(super) fn check_mean(&self) -> Result<()> {
        let work = self.optimal_states() * self.walk.targets.farthest() as u64;
        let what = "states times cells to the nearest target, to find the optimal mean";
        Error::check(what, work, MAX_OPTIMAL_WORK)
    }

    /// The index of the cup that is used on `cell`.
    pub(super) fn cup_index(&self, cell: Cell) -> usize {
        self.region_cups[self.walk.board.region_index(cell)]
    }

    pub(super) fn cup(&self, cell: Cell) -> &Cup<'a> {
        &self.cups[self.cup_index(cell)]
    }

    /// The player before the first turn. With `again`, to start on a target is not to be there yet.
    pub(super) fn start(&self, cell: Cell, again: bool) -> Result<Node> {
        let pawn = Pawn {
            cell: self.walk.board.ring().check(cell)?,
            status: Status::Free,
            tokens: self.walk.policy.rerolls(),
            may_reroll: false,
            doubles: 0,
            yet_to_land: again && self.walk.targets.contains(cell),
        };
        Ok(pawn.rest(0))
    }

    pub(super) fn is_target(&self, node: &Node) -> bool {
        node.has_arrived(&self.walk.targets)
    }

    /// What the policy may do, in the order in which ties are broken.
    pub(super) fn actions(&self, node: Node) -> Result<Vec<Action>> {
        match self.walk.policy {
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
        let proceed = (moves.is_empty() || node.phase == Phase::Offered).then_some(Action::Proceed);
        Ok(proceed
            .into_iter()
            .chain(moves.into_iter().map(Action::Move))
            .collect())
    }

    /// What a policy other than the optimal one does.
    pub(super) fn fixed_action(&self, node: Node) -> Result<Action> {
        let rule = self.walk.policy.rule().ok_or(Error::NeedsFixedPolicy)?;
        let moves = self.moves(node)?;
        let situation = Situation {
            targets: &self.walk.targets,
            cell: node.pawn.cell,
            moves: &moves,
        };
        let chosen = match node.phase {
            _ if moves.is_empty() => None,
            Phase::Offered => rule.accept(&situation),
            _ => Some(rule.choose(&situation)),
        };
        match chosen {
            Some(chosen) if !moves.contains(&chosen) => Err(Error::IllegalMove(node.pawn.cell)),
            _ => Ok(chosen.map_or(Action::Proceed, Action::Move)),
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
            (Phase::Moving(roll), _) if self.penalty(pawn, roll).is_none() => roll,
            _ => return Ok(Vec::new()),
        };
        let steps = self.cup(pawn.cell).rolls[roll].0.steps();
        let too_low = steps.partition_point(|&steps| holds(pawn.status, steps));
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

    /// Where an action leads.
    pub(super) fn outcome(&self, node: Node, action: Action) -> Distribution<Node> {
        let (pawn, board) = (node.pawn, &self.walk.board);
        let free = Pawn {
            status: Status::Free,
            doubles: 0,
            ..pawn
        };
        Distribution::certain(match (node.phase, action) {
            (Phase::Resting(waiting @ 1..), _) => pawn.rest(waiting - 1),
            (Phase::Resting(_), _) => return self.go_on(pawn.starting_turn()),
            (Phase::Rolling | Phase::Trying, _) => return self.go_on(pawn),
            (Phase::Offered, Action::Move(taken)) => self.land(free, taken.landing, 0),
            (Phase::Offered, _) => return self.go_on(pawn.with(Status::Free)),
            (Phase::Thrown(throw), Action::Reroll(index)) => {
                let (_, rolls) = &self.cup(pawn.cell).throws[throw].rerolls[index];
                return rolls.map(|&roll| pawn.after_reroll().at(Phase::Moving(roll)));
            }
            (Phase::Thrown(throw), _) => {
                pawn.at(Phase::Moving(self.cup(pawn.cell).throws[throw].roll))
            }
            (Phase::Moving(_), Action::Move(chosen)) if holds(pawn.status, chosen.steps) => {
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
                Some(effects) => return effects.map(|&effect| self.meet(pawn, effect, stride)),
                None => pawn.settle(),
            },
            (Phase::Asked(_), _) => node,
        })
    }

    /// Does what comes next for a player whose turn it is: a trial, an offer, or a roll.
    fn go_on(&self, pawn: Pawn) -> Distribution<Node> {
        let cup = self.cup(pawn.cell);
        match (pawn.status, &cup.throw_chances) {
            (Status::OnTrial { test, left }, _) => {
                let passed = match left - 1 {
                    0 => pawn.with(Status::Free).settle(),
                    left => pawn.with(Status::OnTrial { test, left }).at(Phase::Trying),
                };
                let chance = &self.walk.board.trial_chances(pawn.cell)[test as usize];
                coin(chance).map(|&passes| if passes { passed } else { pawn.rest(0) })
            }
            (Status::Offered(_), _) => Distribution::certain(pawn.at(Phase::Offered)),
            (_, Some(throws)) if pawn.may_reroll => throws.map(|&i| pawn.at(Phase::Thrown(i))),
            _ => cup.roll_chances.map(|&roll| pawn.at(Phase::Moving(roll))),
        }
    }

    /// Makes a move, which ends at the first test on its way that is failed.
    fn travel(&self, pawn: Pawn, chosen: Move) -> Distribution<Node> {
        if chosen.is_wasted() {
            return Distribution::certain(pawn.settle());
        }
        let board = &self.walk.board;
        let arrived = Distribution::certain(self.land(pawn, chosen.landing, chosen.stride()));
        chosen.tests().rfold(arrived, |onwards, link| {
            let stopped = self.land(pawn, board.links()[link].from(), 0);
            coin(&board.link_chances()[link]).and_then(|&passes| match passes {
                true => onwards.clone(),
                false => Distribution::certain(stopped),
            })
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

    /// The process from the `starts` to the targets. [`Phase::Asked`] leads where `asked` says.
    pub(super) fn process(
        &self,
        starts: &[Node],
        asked: &[Distribution<Node>],
    ) -> Result<DecisionProcess<Node, Action>> {
        let process = DecisionProcess::try_explore(starts.iter().copied(), MAX_STATES, |&node| {
            self.walk.stop.check()?;
            let actions = if self.is_target(&node) {
                Vec::new()
            } else {
                self.actions(node)?
            };
            Ok::<_, Error>(actions.into_iter().map(move |action| match node.phase {
                Phase::Asked(index) => (action, asked[index].clone()),
                _ => (action, self.outcome(node, action)),
            }))
        })?;
        Ok(process
            .with_stop(self.walk.stop.clone())
            .with_instant_actions(|node, _| !node.is_resting()))
    }
}

/// Whether a roll of `steps` is too low to free the player.
pub(super) fn holds(status: Status, steps: i64) -> bool {
    matches!(status, Status::Held(least) if steps < least.into())
}

/// True with the given chance.
pub(super) fn coin(chance: &BigRational) -> Distribution<bool> {
    let sides = [(true, chance.clone()), (false, BigRational::one() - chance)];
    Distribution::new(sides).expect("the board has checked its chances")
}
