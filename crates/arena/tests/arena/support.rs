//! Quick players for the tests.

use std::num::NonZeroUsize;

use oddsmith_arena::Summary;
use oddsmith_engine::{Board, Direction, FourChance, Player, Rules, Tile};

pub(crate) struct FirstLegal;

impl Player for FirstLegal {
    fn choose(&mut self, board: &Board) -> Option<Direction> {
        board.legal_moves().next()
    }
}

pub(crate) fn rules(size: &str) -> Rules {
    Rules::new(size.parse().unwrap(), FourChance::STANDARD)
}

pub(crate) fn threads(count: usize) -> NonZeroUsize {
    NonZeroUsize::new(count).unwrap()
}

/// Every figure that does not depend on the clock.
pub(crate) fn untimed(summary: &Summary) -> impl PartialEq + std::fmt::Debug + use<> {
    let reached: Vec<_> = Tile::all().map(|tile| summary.reached(tile)).collect();
    let score = (summary.mean_score(), summary.score_interval());
    (summary.games(), summary.moves(), score, reached)
}
