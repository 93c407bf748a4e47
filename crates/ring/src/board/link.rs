//! The steps that join regions.

use super::encounter::Chance;
use crate::Cell;

/// A step from one cell to another that the player may take in the course of a move.
///
/// It leads one way; add its [`reversed`](Self::reversed) for the way back. A move never steps
/// straight back to the cell that it has just left.
#[derive(Debug, Clone, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(deny_unknown_fields)
)]
pub struct Link {
    from: Cell,
    to: Cell,
    pub(super) test: Option<Chance>,
    pub(super) ends_move: bool,
}

impl Link {
    /// A free step, after which the rest of the move goes on in any direction that is open.
    pub fn new(from: Cell, to: Cell) -> Self {
        Self {
            from,
            to,
            test: None,
            ends_move: false,
        }
    }

    /// The same link behind a test. A player who fails it lands on the cell where it starts.
    #[must_use]
    pub fn with_test(self, test: Chance) -> Self {
        let test = Some(test);
        Self { test, ..self }
    }

    /// The same link, but crossing it ends the move, whatever steps are left.
    #[must_use]
    pub fn ending_move(self) -> Self {
        Self {
            ends_move: true,
            ..self
        }
    }

    /// The same link in the other direction.
    #[must_use]
    pub fn reversed(&self) -> Self {
        Self {
            from: self.to,
            to: self.from,
            ..self.clone()
        }
    }

    /// Where it starts.
    pub fn from(&self) -> Cell {
        self.from
    }

    /// Where it leads.
    pub fn to(&self) -> Cell {
        self.to
    }

    /// The test that guards it, if any.
    pub fn test(&self) -> Option<&Chance> {
        self.test.as_ref()
    }

    /// Whether crossing it ends the move.
    pub fn ends_move(&self) -> bool {
        self.ends_move
    }
}
