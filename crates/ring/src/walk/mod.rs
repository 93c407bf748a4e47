//! A walk to a target, and the exact questions about it.

mod advice;
mod game;
mod simulate;
mod turn;

pub use self::advice::{Advice, Choice, RollAdvice};
use self::game::{Action, Game, Node};
use crate::markov::{Chain, Goal, Stop};
use crate::targets::Targets;
use crate::{BigRational, Board, Cell, Dice, Direction, Expectation, Policy, Result};

/// A player who rolls dice each turn and moves round a ring, to land exactly on a target.
///
/// Every question fails if a cell is off the board, if a turn can go on for ever, or if it is past
/// the [`limits`](crate::limits).
#[derive(Debug, Clone)]
pub struct Walk {
    board: Board,
    targets: Targets,
    dice: Dice,
    policy: Policy,
    stop: Stop,
}

/// How many turns a walk takes.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurnCount {
    /// The mean, infinite if the target may never be reached.
    pub mean: Expectation,
    /// The variance, infinite if the mean is.
    pub variance: Expectation,
}

/// Where the player is between turns: a state of [`Walk::chain`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Position {
    /// The cell.
    pub cell: Cell,
    /// The turns still to sit out there.
    pub waiting: u32,
}

impl From<Cell> for Position {
    fn from(cell: Cell) -> Self {
        Self { cell, waiting: 0 }
    }
}

impl Walk {
    /// A walk on a [`Ring`](crate::Ring) or a [`Board`] that ends on any of the `targets`, under
    /// [`Policy::Nearest`].
    ///
    /// # Errors
    ///
    /// If there is no target, or one is off the board.
    pub fn new(
        board: impl Into<Board>,
        dice: Dice,
        targets: impl IntoIterator<Item = Cell>,
    ) -> Result<Self> {
        let board = board.into();
        let targets = Targets::new(board.ring(), targets)?;
        Ok(Self {
            board,
            targets,
            dice,
            policy: Policy::Nearest,
            stop: Stop::default(),
        })
    }

    /// The same walk under another policy.
    #[must_use]
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    /// Lets `stop` end any question early, with [`markov::Error::Stopped`](crate::markov::Error::Stopped).
    #[must_use]
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// The board that is walked.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The chance of having landed on a target by turn 0, 1, ..., `turns`.
    ///
    /// Under [`Policy::Optimal`], each entry is the best chance with that many turns in hand.
    pub fn within(&self, from: Cell, turns: usize) -> Result<Vec<BigRational>> {
        Ok(self.table(&[from], turns)?.remove(0))
    }

    /// What [`within`](Self::within) would be if the turns were independent, which they are not.
    ///
    /// # Errors
    ///
    /// Under [`Policy::Optimal`], which does not say how to walk on past a target.
    pub fn independent_estimate(&self, from: Cell, turns: usize) -> Result<Vec<BigRational>> {
        Ok(self.estimate_table(&[from], turns)?.remove(0))
    }

    /// [`within`](Self::within) for each of the `starts`, at the cost of one.
    pub fn table(&self, starts: &[Cell], turns: usize) -> Result<Vec<Vec<BigRational>>> {
        let (game, starts) = self.game(starts)?;
        let target = |node: &Node| game.is_target(node);
        Ok(match self.policy.rule() {
            Some(_) => game
                .fixed_chain(&starts, true)?
                .reach_by_turn(&starts, target, turns)?,
            None => game
                .process(&starts, &[])?
                .reach_by_turn(Goal::Max, &starts, target, turns)?,
        })
    }

    /// [`independent_estimate`](Self::independent_estimate) for each of the `starts`.
    pub fn estimate_table(&self, starts: &[Cell], turns: usize) -> Result<Vec<Vec<BigRational>>> {
        let (game, starts) = self.game(starts)?;
        let chain = game.fixed_chain(&starts, false)?;
        Ok(chain.independent_estimate(&starts, |node| game.is_target(node), turns)?)
    }

    /// The starts of a table by distance: the cells 0, 1, ... steps before the first target, up to
    /// half way round.
    pub fn starts_by_distance(&self) -> Vec<Cell> {
        let ring = self.board.ring();
        let first = Cell(self.targets.gap(Cell(0), Direction::Clockwise));
        let before = |distance| ring.advance(first, Direction::Anticlockwise, distance);
        (0..=ring.size() as i64 / 2).map(before).collect()
    }

    /// The mean and variance of the number of turns to a target.
    ///
    /// Under [`Policy::Optimal`] the mean is the least possible, and the variance is that policy's.
    pub fn duration(&self, from: Cell) -> Result<TurnCount> {
        let (game, start) = self.game(&[from])?;
        game.check_mean()?;
        let target = |node: &Node| game.is_target(node);
        let chain = if self.policy.rule().is_some() {
            game.fixed_chain(&start, true)?
        } else {
            let process = game.process(&start, &[])?;
            let best = process.steps(Goal::Min, target)?;
            if best.values().start() == Expectation::Infinite {
                return Ok(TurnCount {
                    mean: Expectation::Infinite,
                    variance: Expectation::Infinite,
                });
            }
            game.chain(&start, true, &|node| {
                Ok(*best.action(&node).unwrap_or(&Action::Proceed))
            })?
        };
        let moments = chain.step_moments(target)?;
        Ok(TurnCount {
            mean: moments.mean.start(),
            variance: moments.variance.start(),
        })
    }

    /// The chain of the player's position from turn to turn, walking on past the targets, whose
    /// effects do not apply. Its first states are the cells, in order.
    ///
    /// # Errors
    ///
    /// Under [`Policy::Optimal`], which is not one chain.
    pub fn chain(&self) -> Result<Chain<Position>> {
        let (game, cells) = self.game(&self.board.ring().cells().collect::<Vec<_>>())?;
        let position = |node: &Node| match node {
            Node::Resting(position, _) => *position,
            _ => unreachable!("a turn ends at rest"),
        };
        Ok(game.fixed_chain(&cells, false)?.map_states(position)?)
    }

    fn game(&self, starts: &[Cell]) -> Result<(Game<'_>, Vec<Node>)> {
        let game = Game::new(self)?;
        let starts = starts
            .iter()
            .map(|&cell| game.start(cell))
            .collect::<Result<_>>()?;
        Ok((game, starts))
    }
}
