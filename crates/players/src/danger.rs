//! How dangerous a board is, and so how far to look ahead.

use oddsmith_engine::{Board, Lowering, Size};
use oddsmith_eval::Evaluator;
use oddsmith_ntuple::{Network, Objective};
use oddsmith_search::{Depth, Limits};

/// The depth on a calm board, and where nothing tells how dangerous a board is.
pub(crate) const LEAST_DEPTH: Depth = Depth::clamped(3);
/// Search goes deeper only when the two best moves are close. This sets how fast a clear favourite
/// lowers the depth.
const WEIGHT_OF_LEAD: f32 = 3.0;

/// Limits that add a move for each of `thresholds` that the stakes of a board exceed, if `network`
/// estimates survival.
pub(crate) fn limits(network: &Network, thresholds: &'static [f32]) -> Limits {
    let Objective::Survival { .. } = network.objective() else {
        return LEAST_DEPTH.into();
    };
    let network = network.clone();
    Limits::adaptive(move |board| {
        let stakes = stakes(&network, board);
        let exceeded = thresholds.iter().filter(|&&threshold| stakes > threshold);
        Depth::clamped(LEAST_DEPTH.get() + exceeded.count() as u32)
    })
}

/// How much a deeper search may gain on `board`: the risk of the best move, scaled down by that
/// move's lead over the next.
fn stakes(network: &Network, board: &Board) -> f32 {
    let [best, second] = glance(network, board);
    let (risk, lead) = (1.0 - best, best - second);
    risk * risk / (risk + WEIGHT_OF_LEAD * lead)
}

/// About the chance that search loses from `board` before the next large merge, if `network` knows.
///
/// The network tells the risk of play without search. That of search is roughly its square, and
/// this is a little more.
pub(crate) fn risk_of_search(network: &Network, board: &Board) -> Option<f32> {
    let knows = matches!(network.objective(), Objective::Survival { .. });
    (knows && board.size() == Size::STANDARD).then(|| {
        let risk = 1.0 - glance(network, board)[0];
        risk * (risk * risk.sqrt()).sqrt()
    })
}

/// The chances to survive the best two moves, without search.
fn glance(network: &Network, board: &Board) -> [f32; 2] {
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
    [chances[3], chances[2]]
}
