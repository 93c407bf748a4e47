//! The trait for choosing new tiles in place of chance.

use crate::{Board, FourChance, Spawn};

/// Chooses the new tiles, for [`Game::play_against`](crate::Game::play_against). `oddsmith-search` has one
/// that looks ahead for the worst.
///
/// ```
/// use oddsmith_engine::{Board, FourChance, Game, GameId, Opponent, Rules, Spawn, Tile};
///
/// /// Puts a 4 on the last empty cell.
/// struct Fours;
///
/// impl Opponent for Fours {
///     fn spawn(&mut self, after: &Board, _: FourChance) -> Option<Spawn> {
///         Some(Spawn { cell: after.empty_cells().last()?, tile: Tile::FOUR })
///     }
/// }
///
/// let mut game = Game::new(Rules::STANDARD, GameId::new(1, 0));
/// while let Some(first) = game.board().legal_moves().next() {
///     assert_eq!(game.play_against(first, &mut Fours)?.spawn.tile, Tile::FOUR);
/// }
/// # Ok::<(), oddsmith_engine::MoveError>(())
/// ```
#[doc(alias = "adversary", alias = "evil", alias = "spawner")]
pub trait Opponent {
    /// A spawn on an empty cell of `after`, of a tile whose probability under `four` is not zero.
    fn spawn(&mut self, after: &Board, four: FourChance) -> Option<Spawn>;
}

impl<O: Opponent + ?Sized> Opponent for Box<O> {
    fn spawn(&mut self, after: &Board, four: FourChance) -> Option<Spawn> {
        (**self).spawn(after, four)
    }
}
