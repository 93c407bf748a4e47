//! The ways in which hints and strategies can contradict the rules.

use super::Error;

/// One byte stands for an [`Error`] in the inner loops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fault {
    LongTurn,
    EarlierStage,
    UnknownState,
    UnequalForms,
    IllegalAction,
}

impl From<Fault> for Error {
    fn from(fault: Fault) -> Self {
        Self::BadRules(match fault {
            Fault::LongTurn => {
                "`Game::is_stored` leaves out a cycle, or too many states in a row; store more states"
            }
            Fault::EarlierStage => {
                "`Game::stage` decreases during play, but it must never decrease"
            }
            Fault::UnknownState => "the rules gave two different answers about the same state",
            Fault::UnequalForms => {
                "`Game::canonical` merges two states that differ in value or in their successors"
            }
            Fault::IllegalAction => "a fixed strategy chose an action that is not legal",
        })
    }
}
