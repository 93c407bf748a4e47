//! The situations that a player can ask for advice in.

use super::node::Status;
use crate::{Board, Cell, Effect, Error, Result};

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
    pub(super) cell: Cell,
    pub(super) stage: Stage,
    pub(super) doubles: u32,
    held: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Stage {
    Starting,
    OnTrial { left: u32, against: Option<i64> },
    Offered(usize),
    Rolled(Vec<i64>),
}

impl Moment {
    fn new(cell: Cell, stage: Stage) -> Self {
        Self {
            cell,
            stage,
            doubles: 0,
            held: false,
        }
    }

    /// The player is on `cell`, and has rolled this total, or these faces, one for each die.
    /// If a move needs no dice, `rolled` is empty, and the choices include turning back.
    pub fn rolled(cell: Cell, rolled: &[i64]) -> Self {
        Self::new(cell, Stage::Rolled(rolled.to_vec()))
    }

    /// The player starts a turn on `cell`, and may [turn back](crate::Region::with_retreat_to) or roll.
    pub fn before_rolling(cell: Cell) -> Self {
        Self::new(cell, Stage::Starting)
    }

    /// The player has failed a trial on `cell`, still needs `passes`, and may turn back or try again.
    /// If the trial is against a [total that was rolled once](crate::Encounter::RollOnce), give that.
    pub fn on_trial(cell: Cell, passes: u32, against: Option<i64>) -> Self {
        Self::new(
            cell,
            Stage::OnTrial {
                left: passes,
                against,
            },
        )
    }

    /// The player is on `cell`, and may either roll or take the one of its
    /// [`offers`](Board::offers) that has this `index`.
    pub fn offered(cell: Cell, index: usize) -> Self {
        Self::new(cell, Stage::Offered(index))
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

    /// The same moment after this many doubles in a row earlier in the turn.
    #[must_use]
    pub fn after_doubles(self, doubles: u32) -> Self {
        Self { doubles, ..self }
    }

    /// The player's status, if the board can bring this moment about.
    pub(super) fn status(&self, board: &Board) -> Result<Status> {
        let effects = board
            .effect(self.cell)
            .into_iter()
            .flat_map(|table| table.outcomes());
        let holds = effects.clone().filter_map(|effect| match *effect {
            Effect::HoldUntil(least) => Some(least),
            _ => None,
        });
        let starts_turn = matches!(self.stage, Stage::Starting | Stage::OnTrial { .. });
        let too_many = match board.doubles().filter(|_| !starts_turn) {
            Some(rule) => rule
                .penalty()
                .is_some_and(|(limit, _)| self.doubles >= limit),
            None => self.doubles > 0,
        };
        let fault = match (&self.stage, self.held) {
            _ if too_many => "allows no such choice after that many doubles",
            _ if starts_turn && board.retreats(self.cell).next().is_none() => {
                "does not let the player turn back, so there is nothing to choose before the roll"
            }
            (Stage::Starting | Stage::Rolled(_), false) => return Ok(Status::Free),
            (Stage::Starting | Stage::Rolled(_), true) => match holds.collect::<Vec<_>>()[..] {
                [least] => return Ok(Status::Held(least)),
                [] => "holds no player",
                _ => "can hold a player in several ways",
            },
            (&Stage::Offered(index), false) if index < board.offers(self.cell).len() => {
                return Ok(Status::Offered(index as u32));
            }
            (Stage::Offered(_), _) => "makes no such offer",
            (&Stage::OnTrial { left, against }, _) => {
                let totals = board.trial_totals(self.cell);
                let fits = |test: u32| against.is_none() || totals[test as usize] == against;
                let mut tests = effects.filter_map(|effect| match *effect {
                    Effect::Trials { test, count } if (1..=count).contains(&left) && fits(test) => {
                        Some(test)
                    }
                    _ => None,
                });
                match tests.next().filter(|_| !self.held) {
                    Some(test) if tests.all(|other| other == test) => {
                        return Ok(Status::OnTrial { test, left });
                    }
                    Some(_) => "has several trials; give the total that yours is against",
                    None => "has no such trial",
                }
            }
        };
        Err(impossible(board, self.cell, fault))
    }
}

fn impossible(board: &Board, cell: Cell, fault: &str) -> Error {
    Error::ImpossibleMoment(format!("cell {} {fault}", board.label(cell)))
}
