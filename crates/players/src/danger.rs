//! How far to look ahead.

use oddsmith_engine::{Board, Lowering, Size};
use oddsmith_eval::Evaluator;
use oddsmith_ntuple::Network;
use oddsmith_search::Depth;

const LEAST_DEPTH: u32 = 3;
/// Each of these that the stakes exceed adds a move.
const THRESHOLDS: [f32; 2] = [0.07, 0.2];
/// A lead of the whole risk divides the stakes by one more than this.
const WEIGHT_OF_LEAD: f32 = 3.0;

/// The depth that `board` deserves, by what a network of survival makes of its moves at a glance.
///
/// Search pays where even the best move is risky, and another is nearly as good.
pub(crate) fn depth(network: &Network, board: &Board) -> Depth {
    let board = Lowering::new(board, network.contract().ceiling()).apply(board);
    let afterstates = board.slides(Size::STANDARD);
    let mut chances = [0.0; 4];
    network.evaluate_batch(&afterstates, &mut chances);
    for (chance, after) in chances.iter_mut().zip(afterstates) {
        if after == board {
            *chance = 0.0;
        }
    }
    chances.sort_unstable_by(f32::total_cmp);
    let [.., second, best] = chances;
    let (risk, lead) = (1.0 - best, best - second);
    let stakes = risk * risk / (risk + WEIGHT_OF_LEAD * lead);
    let exceeded = THRESHOLDS.iter().filter(|&&threshold| stakes > threshold);
    Depth::clamped(LEAST_DEPTH + exceeded.count() as u32)
}
