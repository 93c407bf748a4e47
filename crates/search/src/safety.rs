//! How long the player can last against the worst spawns.

use oddsmith_engine::{Bitboard, Board, Direction, FourChance, Size, Spawn};
use oddsmith_eval::{Contract, Evaluator};
use oddsmith_game::tree::Budget;
use oddsmith_game::tree::{Pruned, Tree, Window};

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
        let root = Root::new(board, Contract::HEURISTIC);
        if let Some(overflow) = root.overflow {
            return Err(overflow.into());
        }
        let limits = limits.into();
        let budget = Budget::new(&limits.budget);
        let room = Room(root.size);
        let (game, mut memory) = (Survival::new(&room, &root, four), Memory::default());
        memory.begin_decision();

        let mut safety = Self {
            safe_moves: [None; 4],
            depth: Depth::MIN,
        };
        for first in root.moves() {
            safety.safe_moves[first.direction.index()] = Some(0);
        }
        for further in 1..limits.depth_for(board).0 {
            let depth = Depth(further + 1);
            // Each of its nodes stands for several evaluations.
            memory.begin_growing_pass(depth.0, 8 * budget.nodes(), TABLE_BYTES);
            let mut tree = Pruned::new(&game, &mut memory, budget.meter());
            let mut safe_moves = safety.safe_moves;
            for first in root.moves() {
                let count = &mut safe_moves[first.direction.index()];
                if *count == Some(u32::from(further) - 1)
                    && tree.value(&Position::after(first), further, IS_LOST) >= IS_LOST.beta
                {
                    *count = Some(further.into());
                }
            }
            if budget.is_exhausted() {
                break;
            }
            safety = Self { safe_moves, depth };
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
        let (root, limits) = (Root::new(board, Contract::HEURISTIC), Limits::depth(depth));
        let (room, budget) = (Room(root.size), Budget::new(&limits.budget));
        let (game, mut memory) = (Survival::new(&room, &root, four), Memory::default());
        memory.begin_pass(depth.0, 16);
        let mut tree = Pruned::new(&game, &mut memory, budget.meter());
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
