//! The rules of a problem on bitboards, shared by the solver and the tables.

use std::hint::select_unpredictable;

use oddsmith_engine::{Bitboard, Cell, FourChance, Size, Symmetry, Tile};

use crate::formation::LOCKED;
use crate::{Formation, Goal, Problem};

/// Good play makes the goal before the free tiles add up to this much more than it.
const SPARE_SUM: usize = 80;
const NIBBLE_ONES: u64 = 0x1111_1111_1111_1111;

/// Where the four moves lead, by [`Direction::index`](oddsmith_engine::Direction::index).
///
/// No branch predictor can guess which moves are open, so the passes treat all four alike.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Moves {
    pub(crate) legal: [bool; 4],
    pub(crate) won: [bool; 4],
    /// Whether play goes on. A legal move that is neither open nor won has shifted a locked tile, or
    /// made the goal on a wrong cell.
    pub(crate) open: [bool; 4],
    /// The canonical afterstate of an open move, and else some board of the same layer.
    pub(crate) after: [Bitboard; 4],
}

#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub(crate) size: Size,
    /// The locked tiles alone.
    pub(crate) frame: Bitboard,
    /// The cells that are not locked, row by row.
    pub(crate) cells: Vec<Cell>,
    /// Every free tile of an unfinished board has a smaller exponent.
    pub(crate) radix: u8,
    /// The board to move on, unless play opens with two spawns.
    pub(crate) start: Option<Bitboard>,
    four: FourChance,
    /// Added to the free tiles, this makes a nibble carry if it holds the goal or more.
    goal_addend: u64,
    /// The goal cell's nibble and what it has to hold; zeros without such a cell.
    goal_mask: u64,
    goal_bits: u64,
    /// Those that keep the problem as it is, without the identity.
    symmetries: Vec<Symmetry>,
}

impl Model {
    pub(crate) fn new(problem: &Problem) -> Self {
        let size = problem.rules().size();
        let frame = problem.start().map_or(Bitboard::EMPTY, Formation::frame);
        let cells: Vec<_> = frame.empty_cells(size).collect();
        let start = problem.start().map(|formation| formation.0);
        let goal = match problem.goal() {
            Goal::Tile(tile) => Some(tile),
            Goal::Score | Goal::Forced => None,
        };
        // From its opening, a game on n cells stops at the tile 2^(n + 1).
        let out_of_reach = if start.is_some() { 15 } else { cells.len() + 2 } as u8;
        let goal = goal.filter(|goal| goal.exponent() < out_of_reach);
        let keeps = |&symmetry: &Symmetry| {
            let stays = |cell| symmetry.cell(cell, size) == Some(cell);
            frame.transformed(symmetry, size) == frame && problem.cell().is_none_or(stays)
        };
        let on_goal_cell = |tile| {
            let place = |cell| Bitboard::EMPTY.with_tile(cell, tile).bits();
            problem.cell().map_or(0, place)
        };
        let turns = Symmetry::of(size)[1..].iter().copied();
        Self {
            size,
            frame,
            cells,
            radix: goal.map_or(out_of_reach, Tile::exponent).max(3),
            start: start.filter(|&start| start != frame),
            four: problem.rules().four(),
            goal_addend: goal.map_or(0, |goal| NIBBLE_ONES * u64::from(16 - goal.exponent())),
            goal_mask: on_goal_cell(LOCKED),
            goal_bits: goal.map_or(0, on_goal_cell),
            symmetries: turns.filter(keeps).collect(),
        }
    }

    /// Whether `tile` is ever spawned.
    pub(crate) fn spawns(&self, tile: Tile) -> bool {
        match tile {
            Tile::FOUR => self.four.numerator() > 0,
            _ => self.four.numerator() < self.four.denominator(),
        }
    }

    /// The canonical boards on which the first move is made.
    pub(crate) fn openings(&self) -> Vec<Bitboard> {
        let spawn = |board: Bitboard| {
            let tiles = [Tile::TWO, Tile::FOUR].into_iter();
            tiles
                .filter(|&tile| self.spawns(tile))
                .flat_map(move |tile| {
                    let cells = board.empty_cells(self.size);
                    cells.map(move |cell| board.with_tile(cell, tile))
                })
        };
        match self.start {
            Some(start) => vec![self.canonical(start)],
            None => (spawn(self.frame).flat_map(spawn))
                .map(|board| self.canonical(board))
                .collect(),
        }
    }

    /// Half the sum of the free tiles. A slide keeps it, and a spawn adds its exponent.
    pub(crate) fn layer(&self, board: Bitboard) -> usize {
        self.free_tiles(board).tile_sum() as usize / 2
    }

    /// The first layer of which a pruned solve keeps nothing.
    pub(crate) fn pruned_end(&self) -> usize {
        let first = self.start.map_or(0, |start| self.layer(start));
        first.max(1 << (self.radix - 1)) + SPARE_SUM / 2
    }

    #[inline(always)]
    pub(crate) fn free_tiles(&self, board: Bitboard) -> Bitboard {
        Bitboard::from_bits(board.bits() & !self.frame.bits())
    }

    /// How many boards a canonical one stands for, at most.
    #[inline(always)]
    pub(crate) fn images(&self) -> usize {
        self.symmetries.len() + 1
    }

    pub(crate) fn canonical(&self, board: Bitboard) -> Bitboard {
        let mut boards = [board];
        self.make_canonical(&mut boards);
        boards[0]
    }

    /// Replaces each board by the least of its images, several at a time on the vector path.
    #[inline(always)]
    pub(crate) fn make_canonical<const N: usize>(&self, boards: &mut [Bitboard; N]) {
        if self.images() == Symmetry::of(self.size).len() {
            for board in boards {
                *board = board.canonical(self.size);
            }
            return;
        }
        let originals = *boards;
        for &symmetry in &self.symmetries {
            for (least, board) in boards.iter_mut().zip(originals) {
                *least = board.transformed(symmetry, self.size).min(*least);
            }
        }
    }

    #[inline(always)]
    pub(crate) fn moves(&self, state: Bitboard) -> Moves {
        let mut moves = Moves {
            legal: [false; 4],
            won: [false; 4],
            open: [false; 4],
            after: state.slides(self.size),
        };
        for (way, after) in moves.after.iter_mut().enumerate() {
            let (bits, frame) = (after.bits(), self.frame.bits());
            let (free, addend) = (bits & !frame, self.goal_addend);
            let (sum, overflow) = free.overflowing_add(addend);
            let made = overflow | ((sum ^ free ^ addend) & NIBBLE_ONES != 0);
            moves.legal[way] = *after != state;
            let sound = moves.legal[way] & (bits & frame == frame);
            moves.won[way] = sound & made & (bits & self.goal_mask == self.goal_bits);
            moves.open[way] = sound & !made;
            *after = select_unpredictable(moves.open[way], *after, state);
        }
        self.make_canonical(&mut moves.after);
        moves
    }
}
