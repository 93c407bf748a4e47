//! How the player chooses a move once the dice are rolled.

use std::fmt;
use std::sync::Arc;

use crate::targets::Targets;
use crate::{Cell, Direction, Ring, Roll};

/// One way to use a roll.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Move {
    /// Which way to go.
    pub direction: Direction,
    /// How far.
    pub steps: i64,
    /// The cell that it ends on.
    pub landing: Cell,
}

/// What the player sees after rolling.
#[derive(Debug, Clone, Copy)]
pub struct Situation<'a> {
    pub(crate) targets: &'a Targets,
    pub(crate) cell: Cell,
    pub(crate) roll: &'a Roll,
}

impl Situation<'_> {
    /// The ring being walked.
    pub fn ring(&self) -> Ring {
        self.targets.ring
    }

    /// Where the player stands.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The distance from `cell` to the nearest target.
    pub fn distance_to_target(&self, cell: Cell) -> usize {
        self.targets.distance(cell)
    }

    /// Every move that the roll allows: clockwise first, and lower steps first.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        Direction::ALL.into_iter().flat_map(move |direction| {
            let steps = self.roll.steps().iter();
            steps.map(move |&steps| self.go(direction, steps))
        })
    }

    /// The first of the [`moves`](Self::moves) with the least `cost`.
    pub fn best_by<K: Ord>(&self, cost: impl FnMut(&Move) -> K) -> Move {
        self.moves().min_by_key(cost).expect("a roll allows a move")
    }

    pub(crate) fn nearest_first(&self) -> Vec<Move> {
        let mut moves: Vec<Move> = self.moves().collect();
        moves.sort_by_key(|option| self.distance_to_target(option.landing));
        moves
    }

    fn go(&self, direction: Direction, steps: i64) -> Move {
        let landing = self.ring().advance(self.cell, direction, steps);
        Move {
            direction,
            steps,
            landing,
        }
    }
}

/// A policy of your own. Any `Fn(&Situation) -> Move` is one.
///
/// The same situation must always give the same move.
///
/// ```
/// use oddsmith_ring::{Cell, Policy, Ring, Walk};
///
/// // With two dice, a miss is best made seven cells from the target.
/// let lurk = Policy::custom(|seen| {
///     seen.best_by(|option| match seen.distance_to_target(option.landing) {
///         0 => 0,
///         distance => 1 + distance.abs_diff(7),
///     })
/// });
/// let nearest = Walk::new(Ring::new(24)?, "2d6".parse()?, [Cell(1)])?;
/// let lurking = nearest.clone().with_policy(lurk);
/// assert!(lurking.duration(Cell(0))?.mean < nearest.duration(Cell(0))?.mean);
/// # Ok::<(), oddsmith_ring::Error>(())
/// ```
pub trait Rule: Send + Sync {
    /// One of `situation.moves()`.
    fn choose(&self, situation: &Situation<'_>) -> Move;
}

impl<F: Fn(&Situation<'_>) -> Move + Send + Sync> Rule for F {
    fn choose(&self, situation: &Situation<'_>) -> Move {
        self(situation)
    }
}

impl fmt::Debug for dyn Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rule")
    }
}

/// How the player chooses.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub enum Policy {
    /// Land as near to a target as possible. Ties go clockwise, then to the lower face.
    #[default]
    Nearest,
    /// Always go clockwise. Given a choice of faces, leave the least way to go.
    Forward,
    /// Whatever is best for the question asked. Ties go to the nearer landing, then clockwise.
    Optimal {
        /// Tokens for the whole walk. Once a turn, one may be spent to roll one die again, and the
        /// new face stands.
        rerolls: u32,
    },
    /// Follow a [`Rule`].
    Custom(Arc<dyn Rule>),
}

impl Policy {
    /// The policy that follows a closure; see [`Rule`] for an example.
    pub fn custom(rule: impl Fn(&Situation<'_>) -> Move + Send + Sync + 'static) -> Self {
        Self::Custom(Arc::new(rule))
    }

    /// `None` for the optimal policy.
    pub(crate) fn rule(&self) -> Option<&dyn Rule> {
        match self {
            Self::Nearest => Some(&nearest),
            Self::Forward => Some(&forward),
            Self::Optimal { .. } => None,
            Self::Custom(rule) => Some(rule.as_ref()),
        }
    }

    pub(crate) fn rerolls(&self) -> u32 {
        match self {
            Self::Optimal { rerolls } => *rerolls,
            _ => 0,
        }
    }
}

fn nearest(situation: &Situation) -> Move {
    situation.best_by(|option| situation.distance_to_target(option.landing))
}

fn forward(situation: &Situation) -> Move {
    let to_go = |cell| situation.targets.gap(cell, Direction::Clockwise);
    situation.best_by(|option| (option.direction, to_go(option.landing)))
}
