//! Ranks the moves that the worst case cannot tell apart, by a short search of the average case.
//!
//! Ties matter most when every move loses against the worst spawns, because real spawns often let one
//! of those moves survive.

use oddsmith_engine::{Bitboard, FourChance, Size, Tile};
use oddsmith_eval::Evaluator;

use crate::advice::comparable;
use crate::root::{Root, RootMove, Values};

/// With at most this many empty cells, a loss may be near and the tree is small.
const CROWDED: usize = 4;

/// A lower risk is better, and then a higher mean.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
struct Prospect {
    /// Minus the probability of losing on the way, which is exactly 0 where no spawn can end the game.
    safety: f32,
    mean: f32,
}

/// For each move that ties for the highest of `values`, how many other moves it beats.
pub(crate) fn ranks(
    evaluator: &impl Evaluator,
    root: &Root,
    four: FourChance,
    values: &Values,
) -> Values {
    let value = |first: &RootMove| values[first.direction.index()];
    let best = root.moves().map(value).fold(f32::NEG_INFINITY, f32::max);
    let tied = root.moves().filter(|first| value(first) == best);
    if tied.clone().count() < 2 {
        return [0.0; 4];
    }
    let look = Look {
        evaluator,
        size: root.size,
        four: four.to_f64() as f32,
    };
    let is_crowded = root.lowered.empty_cells(root.size).len() <= CROWDED;
    let is_in_danger = is_crowded || best < evaluator.contract().loss();
    let mut prospects = [None; 4];
    for first in tied {
        let mut prospect = look.after(first.after, if is_in_danger { 2 } else { 1 });
        prospect.mean += first.reward;
        prospects[first.direction.index()] = Some(prospect);
    }
    prospects.map(|own| prospects.iter().filter(|&&other| other < own).count() as f32)
}

struct Look<'a, E> {
    evaluator: &'a E,
    size: Size,
    four: f32,
}

impl<E: Evaluator> Look<'_, E> {
    fn after(&self, after: Bitboard, moves: u8) -> Prospect {
        let mut total = Prospect::default();
        if moves == 0 {
            total.mean = comparable(self.evaluator.evaluate(after));
            return total;
        }
        let cells = after.empty_cells(self.size);
        for (tile, chance) in [(Tile::TWO, 1.0 - self.four), (Tile::FOUR, self.four)] {
            let share = chance / cells.len() as f32;
            for cell in cells.clone().filter(|_| share > 0.0) {
                let best = self.best(after.with_tile(cell, tile), moves);
                total.safety += share * best.safety;
                total.mean += share * best.mean;
            }
        }
        total
    }

    fn best(&self, board: Bitboard, moves: u8) -> Prospect {
        let contract = self.evaluator.contract();
        let mut best = Prospect {
            safety: -1.0,
            mean: contract.loss(),
        };
        let replies = board.slides(self.size).into_iter().zip(board.gains());
        for (after, gain) in replies.filter(|&(after, _)| after != board) {
            let mut prospect = self.after(after, moves - 1);
            prospect.mean += (u32::from(contract.adds_gains()) * gain) as f32;
            if prospect > best {
                best = prospect;
            }
        }
        best
    }
}
