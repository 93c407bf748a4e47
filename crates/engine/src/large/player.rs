//! Whatever chooses moves, or spawns, on a large board.

use super::{
    board::{LargeBoard, LargeSpawn},
    size::LargeRules,
};
use crate::{Direction, FourChance, GameId};

/// Chooses moves on a [`LargeBoard`], as a [`Player`](crate::Player) does on a small one.
pub trait LargePlayer {
    /// A legal move on `board`, or `None` when there is none.
    fn choose(&mut self, board: &LargeBoard) -> Option<Direction>;

    /// Announces a game. The player takes up its rules, seeds any randomness of its own from `id`,
    /// and forgets whatever could let an earlier game steer this one.
    fn start(&mut self, rules: LargeRules, id: GameId) {
        let _ = (rules, id);
    }
}

/// Chooses spawns on a [`LargeBoard`], as an [`Opponent`](crate::Opponent) does on a small one.
pub trait LargeOpponent {
    /// A spawn on an empty cell of `after`, of a tile to which `four` gives some chance.
    fn spawn(&mut self, after: &LargeBoard, four: FourChance) -> Option<LargeSpawn>;
}

impl<P: LargePlayer + ?Sized> LargePlayer for Box<P> {
    fn choose(&mut self, board: &LargeBoard) -> Option<Direction> {
        (**self).choose(board)
    }

    fn start(&mut self, rules: LargeRules, id: GameId) {
        (**self).start(rules, id);
    }
}
