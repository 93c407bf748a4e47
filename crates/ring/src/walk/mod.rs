//! A walk to a target, and the exact questions about it.

mod simulate;

use crate::markov::Chain;
use crate::markov::limits::MAX_TRANSITIONS;
use crate::targets::Targets;
use crate::{
    BigRational, Cell, Dice, Direction, Error, Expectation, Move, Policy, Result, Ring, Roll,
    Situation,
};

/// A player who rolls dice each turn and moves round a ring, to land exactly on a target.
#[derive(Debug, Clone)]
pub struct Walk {
    targets: Targets,
    dice: Dice,
    policy: Policy,
}

/// How many turns a walk takes.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Duration {
    /// The mean, infinite if the target may never be reached.
    pub mean: Expectation,
    /// The variance, infinite if the mean is.
    pub variance: Expectation,
}

impl Walk {
    /// A walk that ends on any of the `targets`, under [`Policy::Nearest`].
    ///
    /// # Errors
    ///
    /// If there is no target, or one is off the board.
    pub fn new(ring: Ring, dice: Dice, targets: impl IntoIterator<Item = Cell>) -> Result<Self> {
        let targets = Targets::new(ring, targets)?;
        let moves = ring.size() as u64 * dice.rolls().outcomes().len() as u64;
        Error::check("cells times rolls", moves, MAX_TRANSITIONS as u64)?;
        Ok(Self {
            targets,
            dice,
            policy: Policy::Nearest,
        })
    }

    /// The same walk under another policy.
    #[must_use]
    pub fn with_policy(self, policy: Policy) -> Self {
        Self { policy, ..self }
    }

    /// The chance of having landed on a target by turn 0, 1, ..., `turns`.
    pub fn within(&self, from: Cell, turns: usize) -> Result<Vec<BigRational>> {
        Ok(self.table(&[from], turns)?.remove(0))
    }

    /// What [`within`](Self::within) would be if the turns were independent, which they are not.
    pub fn independent_estimate(&self, from: Cell, turns: usize) -> Result<Vec<BigRational>> {
        Ok(self.estimate_table(&[from], turns)?.remove(0))
    }

    /// [`within`](Self::within) for each of the `starts`, at the cost of one.
    pub fn table(&self, starts: &[Cell], turns: usize) -> Result<Vec<Vec<BigRational>>> {
        self.check(starts)?;
        let target = |&cell: &Cell| self.targets.contains(cell);
        Ok(self.chain()?.reach_by_turn(starts, target, turns)?)
    }

    /// [`independent_estimate`](Self::independent_estimate) for each of the `starts`.
    pub fn estimate_table(&self, starts: &[Cell], turns: usize) -> Result<Vec<Vec<BigRational>>> {
        self.check(starts)?;
        let target = |&cell: &Cell| self.targets.contains(cell);
        Ok(self.chain()?.independent_estimate(starts, target, turns)?)
    }

    /// The starts of a table by distance: the cells 0, 1, ... steps before the first target, up to
    /// half way round.
    pub fn starts_by_distance(&self) -> Vec<Cell> {
        let ring = self.targets.ring;
        let gap = self.targets.gap(Cell(0), Direction::Clockwise);
        let before = |distance| ring.advance(Cell(gap), Direction::Anticlockwise, distance);
        (0..=ring.size() as i64 / 2).map(before).collect()
    }

    /// The mean and variance of the number of turns to a target.
    pub fn duration(&self, from: Cell) -> Result<Duration> {
        self.check(&[from])?;
        let chain = self.chain_from([from])?;
        let moments = chain.step_moments(|&cell| self.targets.contains(cell))?;
        Ok(Duration {
            mean: moments.mean.start(),
            variance: moments.variance.start(),
        })
    }

    /// The chain of the player's cell from turn to turn, walking on past the targets.
    pub fn chain(&self) -> Result<Chain<Cell>> {
        self.chain_from(self.targets.ring.cells())
    }

    fn chain_from(&self, starts: impl IntoIterator<Item = Cell>) -> Result<Chain<Cell>> {
        Chain::try_explore(starts, usize::MAX, |&cell| {
            let mut fault = None;
            let next = self.dice.rolls().map(|roll| match self.choose(cell, roll) {
                Ok(chosen) => chosen.landing,
                Err(error) => {
                    fault = Some(error);
                    cell
                }
            });
            fault.map_or(Ok(next), Err)
        })
    }

    fn choose(&self, cell: Cell, roll: &Roll) -> Result<Move> {
        let situation = Situation {
            targets: &self.targets,
            cell,
            roll,
        };
        let chosen = self.policy.rule().choose(&situation);
        let legal = situation.moves().find(|&option| option == chosen);
        legal.ok_or(Error::IllegalMove(cell))
    }

    fn check(&self, cells: &[Cell]) -> Result<()> {
        cells
            .iter()
            .try_for_each(|&cell| self.targets.ring.check(cell).map(drop))
    }
}
