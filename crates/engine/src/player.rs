//! The trait for choosing moves.

use crate::{Board, Direction, GameId, Rules, Size};

/// Chooses moves.
///
/// ```
/// use oddsmith_engine::{Board, Direction, Game, GameId, Player, Rules};
///
/// /// Plays the legal move that scores the most.
/// struct Grabber;
///
/// impl Player for Grabber {
///     fn choose(&mut self, board: &Board) -> Option<Direction> {
///         let gain = |&direction: &Direction| board.slide(direction).ok()?.map(|slide| slide.gain);
///         board.legal_moves().max_by_key(gain)
///     }
/// }
///
/// let mut game = Game::new(Rules::STANDARD, GameId::new(7, 0));
/// game.play_out(&mut Grabber)?;
/// assert!(game.is_over() && game.score() > 0);
/// # Ok::<(), oddsmith_engine::MoveError>(())
/// ```
#[doc(alias = "agent", alias = "policy", alias = "strategy")]
pub trait Player {
    /// A legal move on `board`, or `None` when there is none.
    fn choose(&mut self, board: &Board) -> Option<Direction>;

    /// Called before each game. The player should adopt the rules, seed any randomness of its own from
    /// `id`, and drop any state that would let an earlier game affect this one.
    fn start(&mut self, rules: Rules, id: GameId) {
        let _ = (rules, id);
    }

    /// Whether this player can play on boards of `size`. By default it claims every size.
    fn supports(&self, size: Size) -> bool {
        let _ = size;
        true
    }

    /// Why [`choose`](Self::choose) has just returned `None` although a move is legal, for example
    /// because a file that the player reads is damaged.
    fn fault(&self) -> Option<String> {
        None
    }
}

macro_rules! forward_player {
    ($($pointer:ty),*) => {$(
        impl<P: Player + ?Sized> Player for $pointer {
            fn choose(&mut self, board: &Board) -> Option<Direction> {
                (**self).choose(board)
            }

            fn start(&mut self, rules: Rules, id: GameId) {
                (**self).start(rules, id);
            }

            fn supports(&self, size: Size) -> bool {
                (**self).supports(size)
            }

            fn fault(&self) -> Option<String> {
                (**self).fault()
            }
        }
    )*};
}

forward_player!(&mut P, Box<P>);
