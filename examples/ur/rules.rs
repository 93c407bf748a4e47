//! The Royal Game of Ur, under Finkel's rules.

use oddsmith::game::{Canonical, Game, Turn};

/// A piece waits on square 0, travels squares 1 to 14, and leaves the board on 15.
pub const HOME: u8 = 15;
/// Both players' routes use the same squares 5 to 12.
pub const SHARED: u16 = 0b1111_1111 << 5;
const ROSETTES: u16 = 1 << 4 | 1 << 8 | 1 << 14;

pub struct Ur {
    pub pieces: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Side {
    /// One bit for each square that has a piece.
    pub board: u16,
    pub waiting: u8,
    pub home: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Position {
    pub mover: Side,
    pub opponent: Side,
    pub light_moves: bool,
    pub roll: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Roll(u8),
    MoveFrom(u8),
    Pass,
}

impl Ur {
    pub fn start(&self) -> Position {
        let side = Side {
            board: 0,
            waiting: self.pieces,
            home: 0,
        };
        Position {
            mover: side,
            opponent: side,
            light_moves: true,
            roll: None,
        }
    }
}

impl Game for Ur {
    type State = Position;
    type Action = Action;

    /// The first player to bring all pieces home wins. The payoff is 1 if that is Light.
    fn turn(&self, position: &Position) -> Turn {
        match position.roll {
            _ if position.opponent.home == self.pieces => {
                Turn::Over((!position.light_moves).into())
            }
            None => Turn::Chance,
            Some(_) if position.light_moves => Turn::Max,
            Some(_) => Turn::Min,
        }
    }

    /// A roll is the sum of four dice that show 0 or 1.
    fn events(&self, _: &Position) -> impl IntoIterator<Item = (Action, u32)> {
        (0..).map(Action::Roll).zip([1, 4, 6, 4, 1])
    }

    /// A player moves one piece by the whole roll, and passes only if no piece can move. A piece
    /// cannot land on its own side's piece or an opponent on the central rosette, or go past home.
    fn actions(&self, position: &Position) -> impl IntoIterator<Item = Action> {
        let Position {
            mover,
            opponent,
            roll,
            ..
        } = *position;
        let free = !(mover.board | opponent.board & SHARED & ROSETTES);
        let movable = match roll {
            None | Some(0) => 0,
            Some(roll) => (mover.board | u16::from(mover.waiting > 0)) & free >> roll,
        };
        let pass = (movable == 0).then_some(Action::Pass);
        squares(movable).map(Action::MoveFrom).chain(pass)
    }

    fn play(&self, position: &Position, action: Action) -> Position {
        let Position {
            mut mover,
            mut opponent,
            light_moves,
            roll,
        } = *position;
        match action {
            Action::Roll(roll) => {
                return Position {
                    roll: Some(roll),
                    ..*position
                };
            }
            Action::Pass => {}
            Action::MoveFrom(from) => {
                let to = from + roll.unwrap_or(0);
                match from {
                    0 => mover.waiting -= 1,
                    _ => mover.board ^= 1 << from,
                }
                match to {
                    HOME => mover.home += 1,
                    _ => mover.board |= 1 << to,
                }
                // Landing on an opponent sends that piece back to its start.
                if opponent.board & SHARED & 1 << to != 0 {
                    opponent.board ^= 1 << to;
                    opponent.waiting += 1;
                }
                // A rosette gives another roll.
                if ROSETTES & 1 << to != 0 {
                    return Position {
                        mover,
                        opponent,
                        light_moves,
                        roll: None,
                    };
                }
            }
        }
        Position {
            mover: opponent,
            opponent: mover,
            light_moves: !light_moves,
            roll: None,
        }
    }

    /// Only the positions before a roll are worth storing.
    fn is_stored(&self, position: &Position) -> bool {
        position.roll.is_none()
    }

    /// Dark's chance to win from a position is the one that Light would have in Dark's place.
    fn canonical(&self, position: &Position) -> Canonical<Position> {
        let state = Position {
            light_moves: true,
            ..*position
        };
        match position.light_moves {
            true => Canonical::Itself,
            false => Canonical::Swapped { state, total: 1 },
        }
    }

    /// Pieces that are home never return, so each pair of scores is a stage.
    fn stage(&self, position: &Position) -> u64 {
        let (a, b) = (position.mover.home, position.opponent.home);
        u64::from(a.max(b)) << 8 | u64::from(a.min(b))
    }
}

/// The squares whose bits are set.
fn squares(mut set: u16) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8)?;
        set &= set - 1;
        Some(lowest)
    })
}
