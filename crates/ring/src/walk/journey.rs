//! How long a walk takes from one start, and who wins when several players take it.

use super::game::Game;
use super::node::{Action, Node};
use super::turn::AtTarget;
use crate::limits::MAX_PLAYERS;
use crate::markov::{Bounds, Chain, Control, Distribution, Goal};
use crate::race::Course;
use crate::targets::Targets;
use crate::{BigRational, Cell, Error, Expectation, Result, Walk};

/// How many turns a walk takes.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurnCount {
    /// The mean, infinite if the target may never be reached.
    pub mean: Expectation,
    /// The variance, infinite if the mean is.
    pub variance: Expectation,
}

/// A walk from one start under one policy, so that its length in turns is a matter of chance alone.
///
/// ```
/// use oddsmith_ring::markov::Decimal;
/// use oddsmith_ring::{Board, Cell, Walk, ratio};
///
/// let board = Board::preset("snakes-and-ladders").unwrap();
/// let game = Walk::on(board, [Cell(100)])?.journey(Cell(0))?;
/// assert_eq!(format!("{:.4}", game.duration()?.mean), "39.2251");
/// assert_eq!(game.quantile(&ratio(1, 2))?, Some(32));
/// assert_eq!(format!("{:.6}", Decimal(&game.race(2)?[0])), "0.507912");
/// # Ok::<(), oddsmith_ring::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Journey {
    /// From turn to turn. It stays on a target.
    chain: Chain<Node>,
    start: Node,
    targets: Targets,
    control: Control,
}

impl Walk {
    /// The mean and variance of the number of turns to a target.
    ///
    /// Under [`Policy::Optimal`](crate::Policy::Optimal) the mean is the least possible, and the
    /// variance is that policy's.
    pub fn duration(&self, from: Cell) -> Result<TurnCount> {
        let (game, start) = self.game(&[from])?;
        match game.quickest_chain(&start)? {
            Some(chain) => self.journey_along(chain, start[0]).duration(),
            None => Ok(TurnCount {
                mean: Expectation::Infinite,
                variance: Expectation::Infinite,
            }),
        }
    }

    /// The walk from `from`, for questions about its length and about races.
    ///
    /// [`Policy::Optimal`](crate::Policy::Optimal) plays for the fewest turns on average. If no
    /// policy is sure to arrive, it plays for the best chance of ever arriving.
    pub fn journey(&self, from: Cell) -> Result<Journey> {
        let (game, start) = self.game(&[from])?;
        let chain = match game.quickest_chain(&start)? {
            Some(chain) => chain,
            None => {
                let process = game.process(&start, &[])?;
                let best = process.reach(Goal::Max, |node| game.is_target(node))?;
                game.chain(&start, AtTarget::Stay, &|node| {
                    or_proceed(best.action(&node))
                })?
            }
        };
        Ok(self.journey_along(chain, start[0]))
    }

    fn journey_along(&self, chain: Chain<Node>, start: Node) -> Journey {
        Journey {
            chain,
            start,
            targets: self.targets.clone(),
            control: self.control.clone(),
        }
    }
}

impl Game<'_> {
    /// The chain of the fixed policy, or of the one with the least mean if that is finite.
    fn quickest_chain(&self, start: &[Node]) -> Result<Option<Chain<Node>>> {
        if self.walk.policy.rule().is_some() {
            return self.fixed_chain(start, AtTarget::Stay).map(Some);
        }
        self.check_mean()?;
        let process = self.process(start, &[])?;
        let best = process.steps(Goal::Min, |node| self.is_target(node))?;
        if best.values().start() == Expectation::Infinite {
            return Ok(None);
        }
        let chain = self.chain(start, AtTarget::Stay, &|node| {
            or_proceed(best.action(&node))
        });
        chain.map(Some)
    }
}

fn or_proceed(action: Option<&Action>) -> Result<Action> {
    Ok(action.copied().unwrap_or(Action::Proceed))
}

impl Journey {
    /// The mean and variance of its length.
    pub fn duration(&self) -> Result<TurnCount> {
        let moments = self.chain.step_moments(self.has_arrived())?;
        Ok(TurnCount {
            mean: moments.mean.start(),
            variance: moments.variance.start(),
        })
    }

    /// The chance that it is over by turn 0, 1, ..., `turns`.
    pub fn within(&self, turns: usize) -> Result<Vec<BigRational>> {
        let mut rows = self
            .chain
            .reach_by_turn(&[self.start], self.has_arrived(), turns)?;
        Ok(rows.remove(0))
    }

    /// The distribution of its length in turns, where `None` is more than `turns`, or for ever.
    pub fn length(&self, turns: usize) -> Result<Distribution<Option<usize>>> {
        let start = Distribution::certain(self.start);
        Ok(self.chain.length(&start, self.has_arrived(), turns)?)
    }

    /// The fewest turns after which it is over with at least `chance`; `None` if none are enough.
    pub fn quantile(&self, chance: &BigRational) -> Result<Option<usize>> {
        if !self.start.has_arrived(&self.targets)
            && let Some(turns) = self.course(1)?.proved_quantile(chance, &self.control)?
        {
            return Ok(Some(turns));
        }
        Ok(self
            .chain
            .quantile(&self.start, self.has_arrived(), chance)?)
    }

    /// Each seat's chance of being the first to land, when `players` start together, take turns in
    /// order and never meet. The chances sum to less than 1 if all may get stuck.
    ///
    /// No player reacts to the others: each follows the journey's policy.
    ///
    /// # Errors
    ///
    /// If there are no players, or the fractions would be too long, which they soon are for more
    /// than two players. [`race_bounds`](Self::race_bounds) has no such trouble.
    pub fn race(&self, players: usize) -> Result<Vec<BigRational>> {
        self.course(players)?.wins(players, &self.control)
    }

    /// Decimal bounds that are proved to enclose each chance of [`race`](Self::race), and are at
    /// most `10^-digits` apart.
    pub fn race_bounds(&self, players: usize, digits: usize) -> Result<Vec<Bounds>> {
        self.course(players)?
            .win_bounds(players, digits, &self.control)
    }

    fn course(&self, players: usize) -> Result<Course> {
        if players == 0 {
            return Err(Error::NoPlayers);
        }
        Error::check("players", players as u64, MAX_PLAYERS as u64)?;
        Course::new(&self.chain, self.has_arrived())
    }

    fn has_arrived(&self) -> impl Fn(&Node) -> bool {
        |node| node.has_arrived(&self.targets)
    }
}
