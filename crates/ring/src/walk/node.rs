//! The states of a walk: where the player is, and at what point of a turn.
//!
//! A plain turn goes `Resting -> Moving -> Resting`: the dice are rolled, and the player moves.
//! The other phases come in where the board or the policy needs them:
//!
//! ```text
//! Resting -> [Retreat] -> [Offered] -> [Thrown] -> Moving -> [Landed]... -> [Trying]... -> Resting
//!                      ^                                                                |
//!                      '------------------ Rolling, after a double or "roll again" -----'
//! ```
//!
//! Only leaving `Resting` takes a turn. The player decides at `Retreat`, `Offered`, `Thrown` and `Moving`.

use std::fmt;
use std::hash::{Hash, Hasher};

use crate::targets::Targets;
use crate::{Cell, Move};

/// What an earlier effect still asks of the player, or allows.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Status {
    /// Nothing.
    #[default]
    Free,
    /// Only a roll of at least so much moves the player.
    Held(u32),
    /// The cell's [offer](crate::Board::offers) with this index is open.
    Offered(u32),
    /// A trial has been failed, and is tried again.
    OnTrial {
        /// Which of the cell's tests it is.
        test: u32,
        /// How many more passes are needed.
        left: u32,
    },
    /// The player has turned back, and must go all the way.
    Retreating,
}

/// Where the player is between turns: a state of [`Walk::chain`](crate::Walk::chain).
///
/// It prints as one word, such as `8`, `8_wait_1`, `36_held_4`, `18_offer_0`, `43_trials_2` or
/// `42_retreating`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct Position {
    /// The cell.
    pub cell: Cell,
    /// The turns still to sit out there.
    pub waiting: u32,
    /// What else the cell's effect still means for the player.
    pub status: Status,
}

impl From<Cell> for Position {
    fn from(cell: Cell) -> Self {
        Self {
            cell,
            waiting: 0,
            status: Status::Free,
        }
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.cell)?;
        match (self.status, self.waiting) {
            (Status::Free, 0) => Ok(()),
            (Status::Free, turns) => write!(f, "_wait_{turns}"),
            (Status::Held(least), _) => write!(f, "_held_{least}"),
            (Status::Offered(index), _) => write!(f, "_offer_{index}"),
            (Status::Retreating, _) => write!(f, "_retreating"),
            (Status::OnTrial { test: 0, left }, _) => write!(f, "_trials_{left}"),
            (Status::OnTrial { test, left }, _) => write!(f, "_trials_{left}_of_test_{test}"),
        }
    }
}

/// All that is remembered about the player.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Pawn {
    pub(super) cell: Cell,
    pub(super) status: Status,
    pub(super) tokens: u32,
    /// Whether a token is left, and none has been spent in this turn.
    pub(super) may_reroll: bool,
    /// The doubles in a row that end with the last roll. If there are any, another roll is owed.
    pub(super) doubles: u32,
    /// Whether the player is on a target only by having started there, which is not to count.
    pub(super) yet_to_land: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Phase {
    /// Between turns, with this many to sit out.
    Resting(u32),
    /// About to roll once more in the same turn.
    Rolling,
    /// About to take a step back, or else to go on with the turn.
    Retreat,
    /// About to take an offer, or else to roll.
    Offered,
    /// Looking at the throw with this index, and free to re-roll.
    Thrown(usize),
    /// About to move by the roll with this index.
    Moving(usize),
    /// On a cell whose effect is still to come, with the signed steps of moving as far again.
    Landed(i64),
    /// About to take the test of a trial.
    Trying,
    /// About to take the choice with this index, in a request for advice.
    Asked(usize),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Node {
    pub(super) pawn: Pawn,
    pub(super) phase: Phase,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Action {
    /// Let chance act, keep the throw, or decline an offer or a retreat.
    Proceed,
    /// The index is into the throw's re-rolls.
    Reroll(usize),
    /// Move by the roll, take the offer, or step back.
    Move(Move),
}

impl Pawn {
    pub(super) fn at(self, phase: Phase) -> Node {
        Node { pawn: self, phase }
    }

    pub(super) fn with(self, status: Status) -> Self {
        Self { status, ..self }
    }

    /// Whether a roll of `steps` is too low to free the player.
    pub(super) fn is_held_with(self, steps: i64) -> bool {
        matches!(self.status, Status::Held(least) if steps < least.into())
    }

    pub(super) fn starting_turn(self) -> Self {
        Self {
            may_reroll: self.tokens > 0,
            doubles: 0,
            ..self
        }
    }

    pub(super) fn after_reroll(self) -> Self {
        Self {
            tokens: self.tokens - 1,
            may_reroll: false,
            ..self
        }
    }

    /// Ends the turn, whether or not a roll is owed.
    pub(super) fn rest(self, waiting: u32) -> Node {
        let pawn = Self {
            may_reroll: false,
            doubles: 0,
            ..self
        };
        pawn.at(Phase::Resting(waiting))
    }

    /// Ends the move, and with it the turn, unless a double gives another roll.
    pub(super) fn settle(self) -> Node {
        match self.doubles {
            0 => self.rest(0),
            _ => self.at(Phase::Rolling),
        }
    }
}

impl Node {
    /// Whether the turn is over.
    pub(super) fn is_resting(&self) -> bool {
        matches!(self.phase, Phase::Resting(_))
    }

    /// Whether the walk is over.
    pub(super) fn has_arrived(&self, targets: &Targets) -> bool {
        self.is_resting() && !self.pawn.yet_to_land && targets.contains(self.pawn.cell)
    }

    /// Whether the player has something to decide.
    pub(super) fn is_choice(&self) -> bool {
        matches!(
            self.phase,
            Phase::Retreat | Phase::Offered | Phase::Thrown(_) | Phase::Moving(_)
        )
    }
}

/// Hashing is much of the cost of building a walk's graph, so the fields go in as one word.
impl Hash for Node {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let (kind, number) = match self.phase {
            Phase::Resting(waiting) => (0, waiting.into()),
            Phase::Rolling => (1, 0),
            Phase::Offered => (2, 0),
            Phase::Retreat => (2, 1),
            Phase::Thrown(index) => (3, index as u64),
            Phase::Moving(index) => (4, index as u64),
            Phase::Landed(stride) => (5, stride as u64),
            Phase::Trying => (6, 0),
            Phase::Asked(index) => (7, index as u64),
        };
        let Pawn {
            cell,
            tokens,
            doubles,
            may_reroll,
            status,
            ..
        } = self.pawn;
        let counts = u64::from(tokens << 8 | doubles << 1 | u32::from(may_reroll));
        state.write_u64(number << 36 | counts << 20 | (cell.0 as u64) << 3 | kind);
        if status != Status::Free {
            status.hash(state);
        }
    }
}
