//! How long the player can last against the worst spawns.

use std::ops::ControlFlow;

use oddsmith_engine::{Bitboard, Board, Direction, FourChance, Size, Spawn};
use oddsmith_eval::{Contract, Evaluator};
use oddsmith_game::tree::{Budget, Pruned, TableSize, Tree, Window, deepen};

use crate::{
    Depth, Limits, SearchError,
    adversary::{Adversary, Memory, Position},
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
        if !board.size().fits_bitboard() {
            return Err(SearchError::SafetySize(board.size()));
        }
        let root = Root::new(board, Contract::HEURISTIC);
        if let Some(overflow) = root.overflow {
            return Err(overflow.into());
        }
        let limits = limits.into();
        let room = Room(root.size);
        let (game, mut memory) = (Survival::new(&room, &root, four), Memory::default());
        let target = Depth::clamped(limits.depth_for(board).into());

        let pass = |depth: u8, previous: &[Option<u32>; 4], budget: &Budget<'_>| {
            // Each of its nodes stands for several evaluations.
            let (nodes, most_bytes) = (8 * budget.nodes(), TABLE_BYTES);
            let table = TableSize::Growing { nodes, most_bytes };
            let mut tree = Pruned::new(&game, budget, &mut memory, depth, table);
            let (mut safe_moves, further) = (*previous, depth - 1);
            for first in root.moves() {
                let count = safe_moves[first.direction.index()].get_or_insert(0);
                if *count + 1 == u32::from(further)
                    && tree.value(&Position::after(first), further, IS_LOST) >= IS_LOST.beta
                {
                    *count += 1;
                }
            }
            ControlFlow::Continue(safe_moves)
        };
        let deepest = deepen(&limits, 1..=target.0, pass);
        Ok(Self {
            safe_moves: deepest.result,
            depth: Depth(deepest.depth),
        })
    }

    /// The further moves that are guaranteed after `direction`; `None` if it is illegal.
    pub fn safe_moves(&self, direction: Direction) -> Option<u32> {
        self.safe_moves[direction.index()]
    }

    /// The last depth that was completed.
    pub fn depth(&self) -> Depth {
        self.depth
    }

    /// The spawns that end the game soonest after `direction`, each with the reply that holds out
    /// longest. The last has no reply. `board` and `four` must be those that were searched.
    ///
    /// `None` if the move is illegal, or safe as far as the search went.
    #[doc(alias = "principal_variation")]
    pub fn losing_line(
        &self,
        board: &Board,
        four: FourChance,
        direction: Direction,
    ) -> Option<Vec<(Spawn, Option<Direction>)>> {
        // The move itself, the safe ones, and the one that cannot be made.
        let moves = self.safe_moves(direction)? + 2;
        let depth = (moves <= self.depth.get()).then(|| Depth::clamped(moves))?;
        let root = Root::new(board, Contract::HEURISTIC);
        let (room, budget) = (Room(root.size), Budget::default());
        let (game, mut memory) = (Survival::new(&room, &root, four), Memory::default());
        let mut tree = Pruned::new(&game, &budget, &mut memory, depth.0, TableSize::Bits(16));
        Some(Survival::line(&mut tree, root.get(direction)?, depth))
    }
}

/// The most that the transposition table grows to.
const TABLE_BYTES: usize = 48 << 20;

type Survival<'a> = Adversary<'a, Room, true>;

/// Asks only whether a line is lost: such a line is worth -1 or less, and any other at least 0.
const IS_LOST: Window = Window {
    alpha: -1.0,
    beta: 0.0,
};

/// Has the moves that leave the most empty cells tried first.
struct Room(Size);

impl Evaluator for Room {
    #[inline(always)]
    fn evaluate(&self, after: Bitboard) -> f32 {
        after.empty_cells(self.0).len() as f32
    }

    fn contract(&self) -> Contract {
        Contract::HEURISTIC.with_loss(0.0)
    }
}
