#![doc = include_str!("../README.md")]

mod bitboard;
mod board;
mod chance;
mod direction;
mod error;
mod game;
mod geometry;
mod lowering;
mod opponent;
mod player;
#[cfg(feature = "text")]
mod reading;
#[cfg(feature = "text")]
mod replay;
mod row;
#[cfg(feature = "serde")]
mod serial;
mod slides;
mod spawn;
mod symmetry;
mod tile;

pub use bitboard::{Bitboard, NibbleOrder};
pub use board::{Board, BoardError, Slide};
pub use chance::{FourChance, FourChanceError};
pub use direction::{Direction, ParseDirectionError};
pub use game::{Game, GameBatch, MoveError, Rules, Turn};
pub use geometry::{Cell, Cells, Size, SizeError};
pub use lowering::Lowering;
pub use opponent::Opponent;
pub use player::Player;
#[cfg(feature = "text")]
pub use reading::{BoardForm, BoardReader, BoardReading, ParseBoardError};
#[cfg(feature = "text")]
pub use replay::{Replay, ReplayError, ReplayFault, Step};
pub use row::Row;
pub use spawn::{GameId, Spawn, Spawner};
pub use symmetry::Symmetry;
pub use tile::{Tile, TileError};
