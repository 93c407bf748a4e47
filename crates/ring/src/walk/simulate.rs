//! Plays the walk with seeded dice, as a check on the exact answers.

use std::collections::HashMap;

use super::game::{Action, Game, Node, Pawn};
use crate::limits::{MAX_LANDINGS_IN_A_TURN, MAX_SIMULATED_TURNS};
use crate::markov::Goal;
use crate::markov::limits::MAX_TURNS;
use crate::random::{Sampler, Stream};
use crate::{Cell, Effect, Error, Result, Walk};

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
        let process = self
            .policy
            .rule()
            .is_none()
            .then(|| game.process(&start, &[]))
            .transpose()?;
        let plan = process
            .as_ref()
            .map(|p| p.reach_within(Goal::Max, |n| game.is_target(n), turns));
        let plan = plan.transpose()?;
        let decide = |node, turns_left| match plan
            .as_ref()
            .and_then(|plan| plan.action(&node, turns_left))
        {
            Some(&action) => Ok(action),
            None => Ok(game.actions(node)?[0]),
        };

        let simulator = Simulator::new(&game, &decide);
        let mut landed = vec![0; turns + 1];
        for journey in 0..journeys {
            self.stop.check()?;
            if let Some(turn) = simulator.journey(from, turns, &mut Stream::new(seed, journey))? {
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
    rolls: Sampler<usize>,
    throws: Option<Sampler<usize>>,
    rerolls: Vec<Vec<Sampler<usize>>>,
    effects: HashMap<Cell, Sampler<Effect>>,
}

impl<'a> Simulator<'a> {
    fn new(game: &'a Game<'a>, decide: Decide<'a>) -> Self {
        let board = &game.walk.board;
        let throws = (game.walk.policy.rerolls() > 0).then(|| game.throws());
        let rerolls = throws.iter().flat_map(|throws| &throws.all);
        let effect = |cell| Some((cell, Sampler::new(board.effect(cell)?)));
        Self {
            game,
            decide,
            rolls: Sampler::new(&game.roll_chances),
            throws: throws.map(|throws| Sampler::new(&throws.chances)),
            rerolls: rerolls
                .map(|t| {
                    t.rerolls
                        .iter()
                        .map(|(_, rolls)| Sampler::new(rolls))
                        .collect()
                })
                .collect(),
            effects: board.ring().cells().filter_map(effect).collect(),
        }
    }

    /// The turn on which a target is reached, if it is by `turns`.
    fn journey(&self, cell: Cell, turns: usize, stream: &mut Stream) -> Result<Option<usize>> {
        let walk = self.game.walk;
        let mut pawn = Pawn {
            cell,
            tokens: walk.policy.rerolls(),
            may_reroll: false,
        };
        let mut played = 0;
        while !walk.targets.contains(pawn.cell) {
            if played >= turns {
                return Ok(None);
            }
            pawn.may_reroll = pawn.tokens > 0;
            played += 1 + self.turn(&mut pawn, turns - played - 1, stream)? as usize;
        }
        Ok(Some(played))
    }

    /// Plays one turn, and returns how many are lost after it.
    fn turn(&self, pawn: &mut Pawn, turns_left: usize, stream: &mut Stream) -> Result<u32> {
        let mut effect = Effect::RollAgain;
        for _ in 0..MAX_LANDINGS_IN_A_TURN {
            match effect {
                Effect::Nothing => return Ok(0),
                Effect::LoseTurns(turns) => return Ok(turns),
                Effect::GoTo(cell) => pawn.cell = cell,
                Effect::RollAgain => self.roll_and_move(pawn, turns_left, stream)?,
            }
            let table = self
                .effects
                .get(&pawn.cell)
                .filter(|_| !self.game.walk.targets.contains(pawn.cell));
            effect = table.map_or(Effect::Nothing, |table| *table.draw(stream));
        }
        Err(Error::EndlessTurn(pawn.cell))
    }

    fn roll_and_move(&self, pawn: &mut Pawn, turns_left: usize, stream: &mut Stream) -> Result<()> {
        let throws = self.throws.as_ref().filter(|_| pawn.may_reroll);
        let roll = match throws.map(|throws| *throws.draw(stream)) {
            None => *self.rolls.draw(stream),
            Some(throw) => match (self.decide)(Node::Thrown(*pawn, throw), turns_left)? {
                Action::Reroll(index) => {
                    *pawn = pawn.after_reroll();
                    *self.rerolls[throw][index].draw(stream)
                }
                _ => self.game.throws().all[throw].roll,
            },
        };
        if let Action::Move(chosen) = (self.decide)(Node::Moving(*pawn, roll), turns_left)? {
            pawn.cell = chosen.landing;
        }
        Ok(())
    }
}
