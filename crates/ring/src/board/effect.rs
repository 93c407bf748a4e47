//! The things that landing on a cell can do, once chance has had its say.

use crate::Cell;

/// What happens to a player who lands on a cell that is not a target.
///
/// An [`Encounter`](crate::Encounter) describes effects that depend on dice, parameters or lists of
/// cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum Effect {
    /// The move ends there.
    Nothing,
    /// The player lands on another cell at once, and meets its effect in turn.
    GoTo(Cell),
    /// The player stays there, and sits out this many turns.
    LoseTurns(u32),
    /// The player rolls and moves again in the same turn.
    RollAgain,
    /// Like [`GoTo`](Self::GoTo), but a double gives no further roll, as on going to jail in Monopoly.
    EndTurnAt(Cell),
    /// The player moves as far again in the same direction, as on a goose in the Game of the Goose.
    MoveAgain,
    /// The player stays until a movement roll is at least so high, and then moves by it.
    HoldUntil(u32),
    /// The player may go to another cell in place of the next roll. It comes from
    /// [`Encounter::Offer`](crate::Encounter::Offer).
    #[non_exhaustive]
    Offer {
        /// Which of the cell's [`offers`](crate::Board::offers).
        index: u32,
    },
    /// The player must pass a test this many times, and loses a turn for each failure. It comes from
    /// [`Encounter::Trials`](crate::Encounter::Trials).
    #[non_exhaustive]
    Trials {
        /// Which of the cell's [`trial_chances`](crate::Board::trial_chances) applies.
        test: u32,
        /// How often it must be passed.
        count: u32,
    },
}

impl Effect {
    /// The cell that the player is sent to, if any.
    pub fn destination(self) -> Option<Cell> {
        match self {
            Self::GoTo(cell) | Self::EndTurnAt(cell) => Some(cell),
            _ => None,
        }
    }
}
