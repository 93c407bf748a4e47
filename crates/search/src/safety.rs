//! How long the player can last against the worst spawns.

use std::{cmp::Reverse, collections::HashMap};

use oddsmith_engine::{Bitboard, Board, Direction, FourChance, Size};
use oddsmith_eval::{Contract, Spawned};

use crate::{
    Depth, Limits, SearchError,
    adversary::possible_spawns,
    budget::{Budget, Meter},
    root::Root,
};

/// For each move, how many further moves the player can be sure of, whatever spawns.
///
/// Minimax knows this, and an average over spawns does not. The move itself is the first of the
/// depth, so at depth `n` the most is `n - 1`.
///
/// ```
/// use oddsmith_engine::{Board, Direction, FourChance};
/// use oddsmith_search::{Depth, Safety};
///
/// let board = Board::from_rows(&[[8, 16, 8], [32, 64, 32], [8, 32, 0]])?;
/// let safety = Safety::new(&board, FourChance::STANDARD, Depth::new(3)?)?;
/// assert_eq!(safety.safe_moves(Direction::Down), Some(2));
/// assert_eq!(safety.safe_moves(Direction::Up), None);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Safety {
    safe_moves: [Option<u32>; 4],
    depth: Depth,
}

impl Safety {
    /// Searches `board` within `limits`, where a node is an afterstate whose spawns are tried.
    ///
    /// # Errors
    ///
    /// If a move would merge two 131072 tiles.
    pub fn new(
        board: &Board,
        four: FourChance,
        limits: impl Into<Limits>,
    ) -> Result<Self, SearchError> {
        let root = Root::new(board, Contract::HEURISTIC);
        if let Some(overflow) = root.overflow {
            return Err(overflow.into());
        }
        let limits = limits.into();
        let budget = Budget::new(&limits);
        let mut prover = Prover {
            size: root.size,
            spawned: possible_spawns(four),
            known: HashMap::new(),
            meter: budget.meter(),
        };

        let mut safety = Self {
            safe_moves: [None; 4],
            depth: Depth::MIN,
        };
        for first in root.moves() {
            safety.safe_moves[first.direction.index()] = Some(0);
        }
        for further in 1..limits.depth_for(board).0 {
            let mut safe_moves = safety.safe_moves;
            for first in root.moves() {
                let count = &mut safe_moves[first.direction.index()];
                if *count == Some(u32::from(further) - 1) && prover.lasts(first.after, further) {
                    *count = Some(further.into());
                }
            }
            if budget.is_exhausted() {
                break;
            }
            safety = Self {
                safe_moves,
                depth: Depth(further + 1),
            };
        }
        Ok(safety)
    }

    /// The further moves that are guaranteed after `direction`; `None` if it is illegal.
    pub fn safe_moves(&self, direction: Direction) -> Option<u32> {
        self.safe_moves[direction.index()]
    }

    /// The last depth that was completed.
    pub fn depth(&self) -> Depth {
        self.depth
    }
}

/// The answers kept at a time, which bounds the memory at about 70 MB.
const MOST_KNOWN: usize = 3 << 19;

struct Prover<'a> {
    size: Size,
    spawned: Spawned,
    known: HashMap<(Bitboard, u8), bool>,
    meter: Meter<'a>,
}

impl Prover<'_> {
    /// Whether `moves` more moves can be made from `after`, whatever spawns.
    fn lasts(&mut self, after: Bitboard, moves: u8) -> bool {
        let size = self.size;
        // A board with an empty cell always has a move, and a turn fills at most one cell.
        if moves == 0 || after.empty_cells(size).len() > moves.into() {
            return true;
        }
        if let Some(&lasts) = self.known.get(&(after, moves)) {
            return lasts;
        }
        self.meter.count(1);
        if self.meter.must_stop() {
            return false;
        }
        let tiles = self.spawned.tiles();
        let mut boards = after
            .empty_cells(size)
            .flat_map(|cell| tiles.iter().map(move |&tile| after.with_tile(cell, tile)));
        let lasts = boards.all(|board| {
            let mut replies = board.slides(size);
            replies.sort_by_key(|reply| Reverse(reply.empty_cells(size).len()));
            replies
                .into_iter()
                .any(|reply| reply != board && self.lasts(reply, moves - 1))
        });
        if self.known.len() == MOST_KNOWN {
            self.known.clear();
        }
        self.known.insert((after, moves), lasts);
        lasts
    }
}
