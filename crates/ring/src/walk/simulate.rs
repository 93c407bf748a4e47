//! Plays the walk with seeded dice, as a check on the exact answers.

use std::cell::RefCell;
use std::collections::HashMap;

use super::cup::{Cup, Throw};
use super::game::Game;
use super::node::{Action, Node, Pawn, Phase, Status};
use super::outcome::coin;
use super::random::{Sampler, Stream};
use crate::limits::MAX_SIMULATED_TURNS;
use crate::markov::Goal;
use crate::markov::limits::MAX_TURNS;
use crate::{Cell, Effect, Error, Result, Walk};

/// A fixed policy always does the same at the same moment, so this many of its decisions are kept.
const REMEMBERED_DECISIONS: usize = 1 << 18;

/// Rolls, landings and effects in one turn, after which it counts as endless.
const MAX_EVENTS_IN_A_TURN: usize = 3_000_000;

impl Walk {
    /// Plays `journeys` walks, and counts those that have landed by turn 0, 1, ..., `turns`.
    ///
    /// The same seed gives the same counts everywhere. [`Policy::Optimal`](crate::Policy::Optimal)
    /// plays for the last turn, so only the last count estimates [`within`](Self::within).
    pub fn simulate(&self, from: Cell, turns: usize, journeys: u64, seed: u64) -> Result<Vec<u64>> {
        let (game, start) = self.game(&[from])?;
        Error::check("turns", turns as u64, MAX_TURNS as u64)?;
        let most = journeys.saturating_mul(turns as u64 + 1);
        Error::check("simulated turns", most, MAX_SIMULATED_TURNS)?;
        let is_optimal = game.policy.rule().is_none();
        let process = is_optimal
            .then(|| game.process_within(&start, &[], turns))
            .transpose()?;
        let plan = process
            .as_ref()
            .map(|p| p.reach_within(Goal::Max, |n| game.is_target(n), turns));
        let plan = plan.transpose()?;
        let decided = RefCell::new(HashMap::new());
        let decide = |node, turns_left| {
            if let Some(plan) = &plan {
                let action = plan.action(&node, turns_left).copied();
                return action.map_or_else(|| Ok(game.options(node)?[0]), Ok);
            }
            let mut decided = decided.borrow_mut();
            if let Some(&action) = decided.get(&node) {
                return Ok(action);
            }
            let action = game.fixed_action(node)?;
            if decided.len() < REMEMBERED_DECISIONS {
                decided.insert(node, action);
            }
            Ok(action)
        };

        let simulator = Simulator::new(&game, &decide);
        let mut landed = vec![0; turns + 1];
        for journey in 0..journeys {
            self.control.check()?;
            if let Some(turn) =
                simulator.journey(start[0].pawn, turns, &mut Stream::new(seed, journey))?
            {
                landed[turn] += 1;
            }
        }
        for turn in 1..=turns {
            landed[turn] += landed[turn - 1];
        }
        Ok(landed)
    }
}

/// The policy, given the turns left after this one.
type Decide<'a> = &'a dyn Fn(Node, usize) -> Result<Action>;

/// Follows the rules by itself, so that it also checks the graph that the exact answers use.
struct Simulator<'a> {
    game: &'a Game<'a>,
    decide: Decide<'a>,
    cups: Vec<CupSamplers>,
    effects: HashMap<Cell, Sampler<Effect>>,
    links: Vec<Sampler<bool>>,
    /// By the cell, and the index of its test.
    trials: HashMap<(Cell, u32), Sampler<bool>>,
}

struct CupSamplers {
    rolls: Sampler<usize>,
    throws: Option<Sampler<usize>>,
    /// By the throw, and the index of its re-roll.
    rerolls: Vec<Vec<Sampler<usize>>>,
}

/// What happens next in a turn. A stride is the signed steps of the last move.
enum Event {
    Roll,
    Land { cell: Cell, stride: i64 },
    Meet { effect: Effect, stride: i64 },
    Try { test: u32, left: u32 },
    EndMove,
    EndTurn { lost: u32 },
}

impl CupSamplers {
    fn new(cup: &Cup) -> Self {
        let rerolls = |throw: &Throw| throw.rerolls.iter().map(|(_, r)| Sampler::new(r)).collect();
        Self {
            rolls: Sampler::new(&cup.roll_chances),
            throws: cup.throw_chances.as_ref().map(Sampler::new),
            rerolls: cup.throws.iter().map(rerolls).collect(),
        }
    }
}

impl<'a> Simulator<'a> {
    fn new(game: &'a Game<'a>, decide: Decide<'a>) -> Self {
        let board = &game.walk.board;
        let (mut effects, mut trials) = (HashMap::new(), HashMap::new());
        for (cell, table) in board
            .ring()
            .cells()
            .filter_map(|c| Some((c, board.effect(c)?)))
        {
            effects.insert(cell, Sampler::new(table));
            for (test, chance) in (0..).zip(board.trial_chances(cell)) {
                trials.insert((cell, test), Sampler::new(&coin(chance)));
            }
        }
        let links = board.link_chances().iter();
        Self {
            game,
            decide,
            cups: game.cups.iter().map(CupSamplers::new).collect(),
            effects,
            links: links.map(|chance| Sampler::new(&coin(chance))).collect(),
            trials,
        }
    }

    /// The turn on which a target is reached, if it is by `turns`.
    fn journey(&self, mut pawn: Pawn, turns: usize, stream: &mut Stream) -> Result<Option<usize>> {
        let mut played = 0;
        while pawn.yet_to_land || !self.game.walk.targets.contains(pawn.cell) {
            if played >= turns {
                return Ok(None);
            }
            pawn = pawn.starting_turn();
            played += 1 + self.turn(&mut pawn, turns - played - 1, stream)? as usize;
        }
        Ok(Some(played))
    }

    /// Plays one turn, and returns how many are lost after it.
    fn turn(&self, pawn: &mut Pawn, turns_left: usize, stream: &mut Stream) -> Result<u32> {
        if self.game.walk.board.retreats(pawn.cell).next().is_some()
            && let Action::Move(step) = (self.decide)(pawn.at(Phase::Retreat), turns_left)?
        {
            *pawn = self.game.step_back(*pawn, step.landing);
            return Ok(0);
        }
        let mut event = match pawn.status {
            Status::OnTrial { test, left } => Event::Try { test, left },
            _ => Event::Roll,
        };
        for _ in 0..MAX_EVENTS_IN_A_TURN {
            event = match event {
                Event::Roll => self.roll_and_move(pawn, turns_left, stream)?,
                Event::Land { cell, stride } => {
                    (pawn.cell, pawn.yet_to_land) = (cell, false);
                    if self.game.walk.targets.contains(cell) {
                        return Ok(0);
                    }
                    let table = self.effects.get(&cell);
                    let effect = table.map_or(Effect::Nothing, |table| *table.draw(stream));
                    Event::Meet { effect, stride }
                }
                Event::Meet { effect, stride } => self.meet(pawn, effect, stride),
                Event::Try { left: 0, .. } => {
                    pawn.status = Status::Free;
                    Event::EndMove
                }
                Event::Try { test, left } => {
                    pawn.status = Status::OnTrial { test, left };
                    match self.trials[&(pawn.cell, test)].draw(stream) {
                        true => Event::Try {
                            test,
                            left: left - 1,
                        },
                        false => Event::EndTurn { lost: 0 },
                    }
                }
                Event::EndMove if pawn.doubles > 0 => Event::Roll,
                Event::EndMove => return Ok(0),
                Event::EndTurn { lost } => return Ok(lost),
            };
        }
        Err(Error::EndlessTurn(pawn.cell))
    }

    fn meet(&self, pawn: &mut Pawn, effect: Effect, stride: i64) -> Event {
        match effect {
            Effect::Nothing => Event::EndMove,
            Effect::GoTo(cell) => Event::Land { cell, stride },
            Effect::EndTurnAt(cell) => {
                pawn.doubles = 0;
                Event::Land { cell, stride }
            }
            Effect::LoseTurns(lost) => Event::EndTurn { lost },
            Effect::RollAgain => Event::Roll,
            Effect::MoveAgain => {
                let pushed = self.game.walk.board.push(pawn.cell, stride);
                let moved = pushed.filter(|&pushed| pushed != (pawn.cell, stride));
                moved.map_or(Event::EndMove, |(cell, stride)| Event::Land {
                    cell,
                    stride,
                })
            }
            Effect::HoldUntil(least) => {
                pawn.status = Status::Held(least);
                Event::EndTurn { lost: 0 }
            }
            Effect::Offer { index } => {
                pawn.status = Status::Offered(index);
                Event::EndMove
            }
            Effect::Trials { test, count: left } => Event::Try { test, left },
        }
    }

    fn roll_and_move(
        &self,
        pawn: &mut Pawn,
        turns_left: usize,
        stream: &mut Stream,
    ) -> Result<Event> {
        let decide = |pawn: &Pawn, phase| (self.decide)(pawn.at(phase), turns_left);
        if let Status::Offered(_) = pawn.status {
            let answer = decide(pawn, Phase::Offered)?;
            pawn.status = Status::Free;
            if let Action::Move(taken) = answer {
                pawn.doubles = 0;
                return Ok(Event::Land {
                    cell: taken.landing,
                    stride: 0,
                });
            }
        }
        let cup = self.game.cup_index(pawn.cell);
        let throws = self.cups[cup].throws.as_ref().filter(|_| pawn.may_reroll);
        let roll = match throws.map(|throws| *throws.draw(stream)) {
            None => *self.cups[cup].rolls.draw(stream),
            Some(throw) => match decide(pawn, Phase::Thrown(throw))? {
                Action::Reroll(index) => {
                    *pawn = pawn.after_reroll();
                    *self.cups[cup].rerolls[throw][index].draw(stream)
                }
                _ => self.game.cups[cup].throws[throw].roll,
            },
        };
        let Action::Move(chosen) = decide(pawn, Phase::Moving(roll))? else {
            let effect = self.game.penalty(*pawn, roll).unwrap_or(Effect::Nothing);
            (pawn.status, pawn.doubles) = (Status::Free, 0);
            return Ok(Event::Meet { effect, stride: 0 });
        };
        if pawn.is_held_with(chosen.steps) {
            return Ok(Event::EndTurn { lost: 0 });
        }
        (pawn.status, pawn.doubles) = (Status::Free, self.game.doubles_after(*pawn, roll));
        Ok(
            match chosen.tests().find(|&link| !self.links[link].draw(stream)) {
                Some(failed) => Event::Land {
                    cell: self.game.walk.board.links()[failed].from(),
                    stride: 0,
                },
                None if chosen.is_wasted() => Event::EndMove,
                None => Event::Land {
                    cell: chosen.landing,
                    stride: chosen.stride(),
                },
            },
        )
    }
}
