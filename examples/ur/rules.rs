//! The Royal Game of Ur, under Finkel's rules.

use oddsmith::game::{Canonical, Game, Turn};

/// A piece waits on square 0, travels squares 1 to 14, and leaves the board on 15.
pub(crate) const HOME: u8 = 15;
/// Both players' routes use the same squares 5 to 12.
pub(crate) const SHARED: u16 = 0b1111_1111 << 5;
const ROSETTES: u16 = 1 << 4 | 1 << 8 | 1 << 14;

pub(crate) struct Ur {
    pub(crate) pieces: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Side {
    /// One bit for each square that has a piece.
    pub(crate) board: u16,
    pub(crate) waiting: u8,
    pub(crate) home: u8,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(crate) mover: Side,
    pub(crate) opponent: Side,
    pub(crate) light_moves: bool,
    pub(crate) roll: Option<u8>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Action {
    Roll(u8),
    MoveFrom(u8),
    Pass,
}

impl Ur {
    pub(crate) fn start(&self) -> Position {
        let mut start = Position::default();
        (start.mover.waiting, start.opponent.waiting) = (self.pieces, self.pieces);
        start.light_moves = true;
        start
    }
}

impl Game for Ur {
    type State = Position;
    type Action = Action;

    /// The first player to bring all pieces home wins. The payoff is 1 if that is Light.
    fn turn(&self, position: &Position) -> Turn {
        let has_lost = position.opponent.home == self.pieces;
        match position.roll {
            _ if has_lost => Turn::Over((!position.light_moves).into()),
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
        let (mover, opponent) = (position.mover, position.opponent);
        let free = !(mover.board | opponent.board & SHARED & ROSETTES);
        let mut movable = match position.roll {
            None | Some(0) => 0,
            Some(roll) => (mover.board | u16::from(mover.waiting > 0)) & free >> roll,
        };
        let pass = (movable == 0).then_some(Action::Pass);
        let next_move = move || {
            let square = (movable != 0).then(|| movable.trailing_zeros() as u8)?;
            movable ^= 1 << square;
            Some(Action::MoveFrom(square))
        };
        std::iter::from_fn(next_move).chain(pass)
    }

    fn play(&self, position: &Position, action: Action) -> Position {
        let mut next = *position;
        let (mover, opponent) = (&mut next.mover, &mut next.opponent);
        let roll = next.roll.take().unwrap_or(0);
        match action {
            Action::Roll(roll) => {
                next.roll = Some(roll);
                return next;
            }
            Action::Pass => {}
            Action::MoveFrom(from) => {
                let to = from + roll;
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
                    return next;
                }
            }
        }
        std::mem::swap(mover, opponent);
        next.light_moves = !next.light_moves;
        next
    }

    /// Only the positions before a roll are worth storing.
    fn is_stored(&self, position: &Position) -> bool {
        position.roll.is_none()
    }

    /// Dark's probability of winning is the one that Light would have in Dark's place.
    fn canonical(&self, position: &Position) -> Canonical<Position> {
        let mut state = *position;
        state.light_moves = true;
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
