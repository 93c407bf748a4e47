//! What to do with a roll that is on the table, or with an offer.

use super::choice::Choice;
use super::cup::Throw;
use super::game::Game;
use super::node::{Action, Node, Pawn, Phase, Status};
use crate::limits::MAX_DOUBLES;
use crate::markov::{DecisionProcess, Distribution, Goal};
use crate::{BigRational, Board, Cell, Effect, Error, Expectation, Move, Result, Walk, ratio};

/// A moment at which the player has to choose.
///
/// ```
/// use oddsmith_ring::{Board, Choice, Moment, Walk};
///
/// let board = Board::preset("talisman").unwrap();
/// let (tavern, temple) = (board.cell("Tavern")?, board.cell("Temple")?);
/// let ferry = Moment::offered_to(&board, tavern, temple)?;
/// let walk = Walk::on(board.clone(), board.cells("Crown of Command")?)?;
/// assert_eq!(walk.advise_at(&ferry)?.best(), Choice::Accept(temple));
/// # Ok::<(), oddsmith_ring::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Moment {
    cell: Cell,
    rolled: Vec<i64>,
    offer: Option<usize>,
    held: bool,
    doubles: u32,
}

impl Moment {
    /// The player is on `cell`, and has rolled this total, or these faces, one for each die.
    /// Where a move needs no dice, there are no faces.
    pub fn rolled(cell: Cell, rolled: &[i64]) -> Self {
        Self {
            cell,
            rolled: rolled.to_vec(),
            offer: None,
            held: false,
            doubles: 0,
        }
    }

    /// The player is on `cell`, and may take the one of its [`offers`](Board::offers) that has this
    /// `index`, or else roll.
    pub fn offered(cell: Cell, index: usize) -> Self {
        Self {
            offer: Some(index),
            ..Self::rolled(cell, &[])
        }
    }

    /// Like [`offered`](Self::offered), for the narrowest offer that includes `destination`.
    ///
    /// # Errors
    ///
    /// If `cell` makes no such offer.
    pub fn offered_to(board: &Board, cell: Cell, destination: Cell) -> Result<Self> {
        let offers = board.offers(cell).iter().enumerate();
        let fitting = offers.filter(|(_, cells)| cells.contains(&destination));
        match fitting.min_by_key(|(_, cells)| cells.len()) {
            Some((index, _)) => Ok(Self::offered(cell, index)),
            None => {
                let fault = format!("makes no offer to go to {}", board.label(destination));
                Err(impossible(board, cell, &fault))
            }
        }
    }

    /// The same moment for a player who is held by the cell's effect.
    #[must_use]
    pub fn while_held(self) -> Self {
        Self { held: true, ..self }
    }

    /// The same moment after so many doubles in a row earlier in the turn.
    #[must_use]
    pub fn after_doubles(self, doubles: u32) -> Self {
        Self { doubles, ..self }
    }

    fn status(&self, board: &Board) -> Result<Status> {
        let effects = board
            .effect(self.cell)
            .into_iter()
            .flat_map(|table| table.outcomes());
        let holds = effects.filter_map(|effect| match *effect {
            Effect::HoldUntil(least) => Some(least),
            _ => None,
        });
        let penalty = board.doubles().map(|rule| rule.penalty());
        let too_many = match penalty {
            Some(penalty) => penalty.is_some_and(|(limit, _)| self.doubles >= limit),
            None => self.doubles > 0,
        };
        let fault = match (self.offer, self.held, &holds.collect::<Vec<_>>()[..]) {
            _ if too_many => "is on a board that allows no roll after so many doubles",
            (None, false, _) => return Ok(Status::Free),
            (None, true, &[least]) => return Ok(Status::Held(least)),
            (None, true, []) => "holds no player",
            (None, true, _) => "can hold a player in several ways",
            (Some(index), false, _) if index < board.offers(self.cell).len() => {
                return Ok(Status::Offered(index as u32));
            }
            (Some(_), ..) => "makes no such offer",
        };
        Err(impossible(board, self.cell, fault))
    }
}

fn impossible(board: &Board, cell: Cell, fault: &str) -> Error {
    Error::ImpossibleMoment(format!("cell {} {fault}", board.label(cell)))
}

/// Every choice with its value, the best first.
///
/// Among equals, a move comes before a re-roll, a roll before an offer, a nearer landing first, and
/// then clockwise.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Advice<V> {
    ranked: Vec<(Choice, V)>,
}

impl<V> Advice<V> {
    /// The best choice.
    pub fn best(&self) -> Choice {
        self.ranked[0].0
    }

    /// The best move with the roll as it is, which is what to do without a re-roll.
    pub fn best_move(&self) -> Option<Move> {
        self.ranked.iter().find_map(|(choice, _)| match *choice {
            Choice::Move(step) => Some(step),
            _ => None,
        })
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
    /// The face of every die, if there are several and a re-roll or a double depends on them.
    /// Otherwise the numbers of steps to choose from.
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
        self.advise_at(&Moment::rolled(from, rolled))
    }

    /// Like [`advise`](Self::advise), but by the chance of landing within `turns`, this one included.
    pub fn advise_within(
        &self,
        from: Cell,
        rolled: &[i64],
        turns: usize,
    ) -> Result<Advice<BigRational>> {
        self.advise_within_at(&Moment::rolled(from, rolled), turns)
    }

    /// [`advise`](Self::advise) for any moment.
    pub fn advise_at(&self, moment: &Moment) -> Result<Advice<Expectation>> {
        let game = Game::new(self)?;
        game.check_mean()?;
        let question = game.question(moment)?;
        let (process, asked) = game.ask(std::slice::from_ref(&question))?;
        let best = process.steps(Goal::Min, |node| game.is_target(node))?;
        let turns = |node| match best.values().get(node) {
            Some(Expectation::Finite(later)) => Expectation::Finite(later + ratio(1, 1)),
            _ => Expectation::Infinite,
        };
        let choices = question.into_iter().map(|(choice, _)| choice);
        let mut ranked: Vec<_> = choices.zip(asked.iter().map(turns)).collect();
        ranked.sort_by(|a, b| a.1.cmp(&b.1));
        Ok(Advice { ranked })
    }

    /// [`advise_within`](Self::advise_within) for any moment.
    pub fn advise_within_at(&self, moment: &Moment, turns: usize) -> Result<Advice<BigRational>> {
        let game = Game::new(self)?;
        let mut advice = game.rank_within(&[game.question(moment)?], turns)?;
        Ok(advice.remove(0))
    }

    /// [`advise_within`](Self::advise_within) for every roll in ascending order, at the cost of one.
    pub fn advise_all(&self, from: Cell, turns: usize) -> Result<Vec<RollAdvice>> {
        let game = Game::new(self)?;
        let (pawn, cup) = (game.start(from, true)?.pawn.starting_turn(), game.cup(from));
        let shown = |throw: &Throw| match throw.faces.len() {
            2.. => throw.faces.clone(),
            _ => cup.rolls[throw.roll].0.steps().to_vec(),
        };
        let mut sights = cup.sights()?;
        sights.sort_by_cached_key(|(throw, _)| shown(throw));
        let questions = sights
            .iter()
            .map(|(throw, _)| game.after_throw(pawn, throw));
        let advice = game.rank_within(&questions.collect::<Result<Vec<_>>>()?, turns)?;
        let entry = |((throw, chance), advice)| RollAdvice {
            rolled: shown(&throw),
            chance,
            advice,
        };
        Ok(sights.into_iter().zip(advice).map(entry).collect())
    }
}

/// Each choice of one moment, with where it leads.
type Question = Vec<(Choice, Distribution<Node>)>;

impl Game<'_> {
    fn question(&self, moment: &Moment) -> Result<Question> {
        let pawn = Pawn {
            doubles: moment.doubles.min(MAX_DOUBLES),
            ..self.start(moment.cell, true)?.pawn.starting_turn()
        };
        let pawn = pawn.with(moment.status(&self.walk.board)?);
        match moment.offer {
            Some(_) => self.choices(pawn.at(Phase::Offered)),
            None => self.after_throw(pawn, &self.cup(pawn.cell).read(&moment.rolled)?),
        }
    }

    fn after_throw(&self, pawn: Pawn, throw: &Throw) -> Result<Question> {
        let mut question = self.choices(pawn.at(Phase::Moving(throw.roll)))?;
        question.extend(throw.rerolls.iter().map(|&(die, ref rolls)| {
            let face = throw.faces[die];
            let moving = |&roll: &usize| pawn.after_reroll().at(Phase::Moving(roll));
            (Choice::Reroll { die, face }, rolls.map(moving))
        }));
        Ok(question)
    }

    fn choices(&self, node: Node) -> Result<Question> {
        let choice = |action| match (node.phase, action) {
            (Phase::Moving(_), Action::Move(step)) => Choice::Move(step),
            (Phase::Moving(roll), _) => {
                Choice::Penalty(self.penalty(node.pawn, roll).unwrap_or(Effect::Nothing))
            }
            (_, Action::Move(taken)) => Choice::Accept(taken.landing),
            _ => Choice::Decline,
        };
        let actions = self.options(node)?.into_iter();
        Ok(actions
            .map(|action| (choice(action), self.outcome(node, action).into()))
            .collect())
    }

    /// A process with one start for each choice of each question, and those starts.
    fn ask(&self, questions: &[Question]) -> Result<(DecisionProcess<Node, Action>, Vec<Node>)> {
        let choices = questions.iter().flatten();
        let outcomes: Vec<_> = choices.map(|(_, outcome)| outcome.clone()).collect();
        let nobody = self.start(Cell(0), false)?.pawn;
        let starts: Vec<Node> = (0..outcomes.len())
            .map(|i| nobody.at(Phase::Asked(i)))
            .collect();
        Ok((self.process(&starts, &outcomes)?, starts))
    }

    fn rank_within(
        &self,
        questions: &[Question],
        turns: usize,
    ) -> Result<Vec<Advice<BigRational>>> {
        let (process, asked) = self.ask(questions)?;
        let target = |node: &Node| turns > 0 && self.is_target(node);
        let plan = process.reach_within(Goal::Max, target, turns.saturating_sub(1))?;
        let mut chances = asked
            .iter()
            .map(|node| plan.values().get(node).unwrap_or_default());
        let rank = |question: &Question| {
            let choices = question.iter().map(|&(choice, _)| choice);
            let mut ranked: Vec<_> = choices.zip(&mut chances).collect();
            // `BigRational`'s own comparison recurses, and overflows the stack on long, close values.
            ranked.sort_by(|(_, a), (_, b)| (b.numer() * a.denom()).cmp(&(a.numer() * b.denom())));
            Advice { ranked }
        };
        Ok(questions.iter().map(rank).collect())
    }
}
