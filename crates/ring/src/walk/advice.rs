//! What to do with a roll that is on the table.

use std::cmp::Reverse;

use super::game::{Action, Game, Node, Pawn};
use crate::markov::{DecisionProcess, Distribution, Goal};
use crate::{BigRational, Cell, Error, Expectation, Move, Result, Roll, Walk, ratio};

/// Something that the player can do after rolling.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Choice {
    /// Keep the roll, and move.
    Move(Move),
    /// Spend a token to roll one die again.
    Reroll {
        /// Which die, counted from 0 in the order of the notation.
        die: usize,
        /// What it shows now.
        face: i64,
    },
}

/// Every choice with its value, the best first.
///
/// Among equals, a move comes before a re-roll, a nearer landing first, and then clockwise.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Advice<V> {
    ranked: Vec<(Choice, V)>,
}

impl<V> Advice<V> {
    /// The best choice.
    pub fn best(&self) -> Choice {
        self.ranked[0].0
    }

    /// Each choice with its value, the best first.
    pub fn choices(&self) -> &[(Choice, V)] {
        &self.ranked
    }
}

impl Walk {
    /// Values each choice by the mean number of turns to a target, this one included.
    ///
    /// `rolled` is the total, or the face of every die in order. What follows is played by the
    /// walk's policy, whose tokens are those still in hand.
    ///
    /// ```
    /// use oddsmith_ring::{Cell, Choice, Policy, Ring, Walk};
    ///
    /// let walk = Walk::new(Ring::new(24)?, "d6".parse()?, [Cell(3)])?;
    /// let walk = walk.with_policy(Policy::Optimal { rerolls: 1 });
    /// let advice = walk.advise_within(Cell(0), &[4], 1)?;
    /// assert_eq!(advice.best(), Choice::Reroll { die: 0, face: 4 });
    /// # Ok::<(), oddsmith_ring::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the dice cannot show `rolled`, or a re-roll depends on faces that a total does not tell.
    pub fn advise(&self, from: Cell, rolled: &[i64]) -> Result<Advice<Expectation>> {
        let game = Game::new(self)?;
        let (choices, process) = game.ask(from, rolled)?;
        let best = process.steps(Goal::Min, |node| game.is_target(node))?;
        let turns = |index| match best.values().get(&Node::Asked(index)) {
            Some(Expectation::Finite(later)) => Expectation::Finite(later + ratio(1, 1)),
            _ => Expectation::Infinite,
        };
        let mut ranked: Vec<_> = choices.into_iter().zip((0..).map(turns)).collect();
        ranked.sort_by(|a, b| a.1.cmp(&b.1));
        Ok(Advice { ranked })
    }

    /// Like [`advise`](Self::advise), but by the chance of landing within `turns`, this one included.
    pub fn advise_within(
        &self,
        from: Cell,
        rolled: &[i64],
        turns: usize,
    ) -> Result<Advice<BigRational>> {
        let game = Game::new(self)?;
        let (choices, process) = game.ask(from, rolled)?;
        let target = |node: &Node| turns > 0 && game.is_target(node);
        let plan = process.reach_within(Goal::Max, target, turns.saturating_sub(1))?;
        let chance = |index| plan.values().get(&Node::Asked(index)).unwrap_or_default();
        let mut ranked: Vec<_> = choices.into_iter().zip((0..).map(chance)).collect();
        ranked.sort_by_cached_key(|(_, chance)| Reverse(chance.clone()));
        Ok(Advice { ranked })
    }
}

impl Game<'_> {
    /// The choices, and a process in which [`Node::Asked`] stands for each.
    fn ask(
        &self,
        from: Cell,
        rolled: &[i64],
    ) -> Result<(Vec<Choice>, DecisionProcess<Node, Action>)> {
        let (cell, tokens) = (
            self.walk.board.ring().check(from)?,
            self.walk.policy.rerolls(),
        );
        let pawn = Pawn {
            cell,
            tokens,
            may_reroll: tokens > 0,
        };
        let (roll, faces) = self.read(rolled, pawn.may_reroll)?;
        let moves = self.situation(cell, &roll).nearest_first().into_iter();
        let landing = |step: Move| Distribution::certain(self.land(pawn, step.landing));
        let (mut choices, mut outcomes): (Vec<_>, Vec<_>) = moves
            .map(|step| (Choice::Move(step), landing(step)))
            .unzip();
        if pawn.may_reroll {
            for (die, rolls) in self.walk.dice.rerolls(&faces) {
                choices.push(Choice::Reroll {
                    die,
                    face: faces[die],
                });
                let index = |roll: &Roll| self.rolls.iter().position(|&known| known == roll);
                outcomes.push(
                    rolls.map(|roll| Node::Moving(pawn.after_reroll(), index(roll).unwrap_or(0))),
                );
            }
        }
        let starts: Vec<Node> = (0..choices.len()).map(Node::Asked).collect();
        Ok((choices, self.process(&starts, &outcomes)?))
    }

    /// The roll, and the faces if they were given or are needed.
    fn read(&self, rolled: &[i64], needs_faces: bool) -> Result<(Roll, Vec<i64>)> {
        let dice = &self.walk.dice;
        let impossible = || Error::ImpossibleRoll {
            rolled: rolled.to_vec(),
            dice: dice.to_string(),
        };
        if rolled.len() != 1 {
            let roll = dice.can_show(rolled).then(|| dice.evaluate(rolled));
            return Ok((roll.ok_or_else(impossible)?, rolled.to_vec()));
        }
        let index = self
            .rolls
            .iter()
            .position(|roll| roll.steps() == rolled)
            .ok_or_else(impossible)?;
        let roll = self.rolls[index].clone();
        if !needs_faces {
            return Ok((roll, Vec::new()));
        }
        let mut throws = self.throws().all.iter().filter(|throw| throw.roll == index);
        match (throws.next(), throws.next()) {
            (Some(only), None) => Ok((roll, only.faces.clone())),
            _ => Err(Error::NeedsFaces { dice: dice.count() }),
        }
    }
}
