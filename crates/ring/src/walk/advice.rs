//! What to do with a roll that is on the table.

use std::collections::HashMap;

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

/// A roll that can come up, and what to do with it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RollAdvice {
    /// The face of every die where a token could re-roll one of several; otherwise the steps on offer.
    pub rolled: Vec<i64>,
    /// How likely it is.
    pub chance: BigRational,
    /// The choices, valued by the chance of landing in time.
    pub advice: Advice<BigRational>,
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
        game.check_mean()?;
        let (mut choices, process) = game.ask(from, &[game.read(rolled)?])?;
        let best = process.steps(Goal::Min, |node| game.is_target(node))?;
        let turns = |index| match best.values().get(&Node::Asked(index)) {
            Some(Expectation::Finite(later)) => Expectation::Finite(later + ratio(1, 1)),
            _ => Expectation::Infinite,
        };
        let mut ranked: Vec<_> = choices
            .remove(0)
            .into_iter()
            .zip((0..).map(turns))
            .collect();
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
        Ok(game
            .advise_within(from, &[game.read(rolled)?], turns)?
            .remove(0))
    }

    /// [`advise_within`](Self::advise_within) for every roll in ascending order, at the cost of one.
    pub fn advise_all(&self, from: Cell, turns: usize) -> Result<Vec<RollAdvice>> {
        let game = Game::new(self)?;
        let mut seen: Vec<(Seen, BigRational)> = if self.policy.rerolls() > 0 {
            let throws = game.throws();
            let seen = throws
                .all
                .iter()
                .map(|throw| (game.rolls[throw.roll].clone(), throw.faces.clone()));
            seen.zip(throws.chances.iter().map(|(_, chance)| chance))
                .collect()
        } else {
            self.dice
                .rolls()
                .iter()
                .map(|(roll, chance)| ((roll.clone(), Vec::new()), chance))
                .collect()
        };
        let shown = |(roll, faces): &Seen| {
            if faces.len() > 1 {
                faces.clone()
            } else {
                roll.steps().to_vec()
            }
        };
        seen.sort_by_cached_key(|(seen, _)| shown(seen));
        let (seen, chances): (Vec<_>, Vec<_>) = seen.into_iter().unzip();
        let advice = game.advise_within(from, &seen, turns)?;
        let rolls = seen.iter().map(shown).zip(chances).zip(advice);
        Ok(rolls
            .map(|((rolled, chance), advice)| RollAdvice {
                rolled,
                chance,
                advice,
            })
            .collect())
    }
}

/// A roll, and its faces if they are needed.
type Seen = (Roll, Vec<i64>);

type Process = DecisionProcess<Node, Action>;

impl Game<'_> {
    fn advise_within(
        &self,
        from: Cell,
        seen: &[Seen],
        turns: usize,
    ) -> Result<Vec<Advice<BigRational>>> {
        let (choices, process) = self.ask(from, seen)?;
        let target = |node: &Node| turns > 0 && self.is_target(node);
        let plan = process.reach_within(Goal::Max, target, turns.saturating_sub(1))?;
        let mut chances =
            (0..).map(|index| plan.values().get(&Node::Asked(index)).unwrap_or_default());
        let rank = |choices: Vec<Choice>| {
            let mut ranked: Vec<_> = choices.into_iter().zip(&mut chances).collect();
            // Comparing the fractions themselves would recurse once for each term of their continued fraction.
            ranked.sort_by(|(_, a), (_, b)| (b.numer() * a.denom()).cmp(&(a.numer() * b.denom())));
            Advice { ranked }
        };
        Ok(choices.into_iter().map(rank).collect())
    }

    /// The choices after each roll, and a process in which [`Node::Asked`] stands for each in turn.
    fn ask(&self, from: Cell, seen: &[Seen]) -> Result<(Vec<Vec<Choice>>, Process)> {
        let (cell, tokens) = (
            self.walk.board.ring().check(from)?,
            self.walk.policy.rerolls(),
        );
        let pawn = Pawn {
            cell,
            tokens,
            may_reroll: tokens > 0,
        };
        let indices: HashMap<&Roll, usize> = self.rolls.iter().copied().zip(0..).collect();
        let (mut all, mut outcomes) = (Vec::new(), Vec::new());
        for (roll, faces) in seen {
            let mut choices = Vec::new();
            for step in self.situation(cell, roll).nearest_first() {
                choices.push(Choice::Move(step));
                outcomes.push(Distribution::certain(self.land(pawn, step.landing)));
            }
            if pawn.may_reroll {
                for (die, rolls) in self.walk.dice.rerolls(faces) {
                    choices.push(Choice::Reroll {
                        die,
                        face: faces[die],
                    });
                    outcomes
                        .push(rolls.map(|roll| Node::Moving(pawn.after_reroll(), indices[roll])));
                }
            }
            all.push(choices);
        }
        let starts: Vec<Node> = (0..outcomes.len()).map(Node::Asked).collect();
        Ok((all, self.process(&starts, &outcomes)?))
    }

    fn read(&self, rolled: &[i64]) -> Result<Seen> {
        let dice = &self.walk.dice;
        let impossible = || Error::ImpossibleRoll {
            rolled: rolled.to_vec(),
            dice: dice.to_string(),
        };
        if rolled.len() != 1 {
            let roll = dice.roll_of(rolled);
            return Ok((roll.ok_or_else(impossible)?, rolled.to_vec()));
        }
        let index = self
            .rolls
            .iter()
            .position(|roll| roll.steps() == rolled)
            .ok_or_else(impossible)?;
        let roll = self.rolls[index].clone();
        if self.walk.policy.rerolls() == 0 {
            return Ok((roll, Vec::new()));
        }
        let mut throws = self.throws().all.iter().filter(|throw| throw.roll == index);
        match (throws.next(), throws.next()) {
            (Some(only), None) => Ok((roll, only.faces.clone())),
            _ => Err(Error::NeedsFaces { dice: dice.count() }),
        }
    }
}
