//! How the player chooses a move once the dice are rolled.

use std::fmt;
use std::sync::Arc;

use crate::targets::Targets;
use crate::{Cell, Error, Move, PolicyName, Result, Ring};

/// What the player sees after rolling, or on getting an offer.
#[derive(Debug, Clone, Copy)]
pub struct Situation<'a> {
    pub(crate) targets: &'a Targets,
    pub(crate) cell: Cell,
    pub(crate) moves: &'a [Move],
}

impl Situation<'_> {
    /// The ring of all the board's cells.
    pub fn ring(&self) -> Ring {
        self.targets.ring
    }

    /// Where the player stands.
    pub fn cell(&self) -> Cell {
        self.cell
    }

    /// The fewest steps from `cell` to a target, along regions and across links that can be passed.
    /// It is the size of the board if no steps lead there.
    pub fn distance_to_target(&self, cell: Cell) -> usize {
        self.targets.distance(cell)
    }

    /// Every move that the roll allows: those that take no link first, then clockwise first, and
    /// then lower steps first.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        self.moves.iter().copied()
    }

    /// The first of the [`moves`](Self::moves) with the least `cost`.
    pub fn best_by<K: Ord>(&self, cost: impl FnMut(&Move) -> K) -> Move {
        self.moves().min_by_key(cost).expect("a roll allows a move")
    }

    /// The move that leaves the least `way_to_go`, if that is less than the player has now.
    fn shortcut(&self, way_to_go: impl Fn(Cell) -> usize) -> Option<Move> {
        let best = self.best_by(|option| way_to_go(option.landing));
        (way_to_go(best.landing) < way_to_go(self.cell)).then_some(best)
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
/// let walk = Walk::new(Ring::new(24)?, "2d6".parse()?, [Cell(1)])?;
/// let (nearest, lurking) = (walk.clone().with_policy(Policy::Nearest), walk.with_policy(lurk));
/// assert!(lurking.duration(Cell(0))?.mean < nearest.duration(Cell(0))?.mean);
/// # Ok::<(), oddsmith_ring::Error>(())
/// ```
pub trait Rule: Send + Sync {
    /// One of `situation.moves()`.
    fn choose(&self, situation: &Situation<'_>) -> Move;

    /// Answers an offer, or the option of turning back. Returns one of `offer.moves()`, or `None`
    /// to go on with the turn. By default it takes the cell nearest to a target, if that is nearer
    /// than the player's own.
    fn accept(&self, offer: &Situation<'_>) -> Option<Move> {
        offer.shortcut(|cell| offer.distance_to_target(cell))
    }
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
///
/// The default is best play, without re-roll tokens.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Policy {
    /// Land as near to a target as possible, counting on every test to be passed. Ties take no link,
    /// then go clockwise, then to the lower face.
    Nearest,
    /// Always go clockwise. Given a choice of faces, links or offers, leave the least way to go.
    Forward,
    /// Best play for the question asked. Ties go to the nearer landing, then clockwise.
    Optimal {
        /// Tokens for the whole walk. Once a turn, one may be spent to roll one die again, and the
        /// new face stands.
        rerolls: u32,
    },
    /// Follow a [`Rule`].
    Custom(Arc<dyn Rule>),
}

impl Default for Policy {
    fn default() -> Self {
        Self::Optimal { rerolls: 0 }
    }
}

impl Policy {
    /// The policy that follows a closure; see [`Rule`] for an example.
    pub fn custom(rule: impl Fn(&Situation<'_>) -> Move + Send + Sync + 'static) -> Self {
        Self::Custom(Arc::new(rule))
    }

    /// The built-in policy of that name, with this many re-roll tokens.
    ///
    /// # Errors
    ///
    /// If there are tokens, and the policy is not the optimal one.
    pub fn named(name: PolicyName, rerolls: u32) -> Result<Self> {
        match (name, rerolls) {
            (PolicyName::Optimal, _) => Ok(Self::Optimal { rerolls }),
            (_, 1..) => Err(Error::NeedsOptimalPolicy),
            (PolicyName::Nearest, 0) => Ok(Self::Nearest),
            (PolicyName::Forward, 0) => Ok(Self::Forward),
        }
    }

    /// The name of a built-in policy, or `None` for a custom one.
    pub fn name(&self) -> Option<PolicyName> {
        match self {
            Self::Nearest => Some(PolicyName::Nearest),
            Self::Forward => Some(PolicyName::Forward),
            Self::Optimal { .. } => Some(PolicyName::Optimal),
            Self::Custom(_) => None,
        }
    }

    /// `None` for the optimal policy.
    pub(crate) fn rule(&self) -> Option<&dyn Rule> {
        match self {
            Self::Nearest => Some(&nearest),
            Self::Forward => Some(&Forward),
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

struct Forward;

impl Rule for Forward {
    fn choose(&self, situation: &Situation<'_>) -> Move {
        let to_go = |cell| situation.targets.distance_forwards(cell);
        situation.best_by(|option| (option.turns_back, to_go(option.landing)))
    }

    fn accept(&self, offer: &Situation<'_>) -> Option<Move> {
        offer.shortcut(|cell| offer.targets.distance_forwards(cell))
    }
}
