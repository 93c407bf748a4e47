//! How dangerous a board is, and so how far to look ahead.

use oddsmith_engine::{Bitboard, Board, Lowering, Size, Tile};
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
    if !estimates_survival(network) {
        return LEAST_DEPTH.into();
    }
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
    let board = Lowering::new(board, network.contract().ceiling()).apply(board);
    let mut chances = glance(network, board);
    chances.sort_unstable_by(f32::total_cmp);
    let [.., second, best] = chances;
    let (risk, lead) = (1.0 - best, best - second);
    risk * risk / (risk + WEIGHT_OF_LEAD * lead)
}

pub(crate) fn estimates_survival(network: &Network) -> bool {
    matches!(network.objective(), Objective::Survival { .. })
}

/// The chance to survive each move without search, by `Direction::index`; 0 if it is illegal.
pub(crate) fn glance(network: &Network, board: Bitboard) -> [f32; 4] {
    let afterstates = board.slides(Size::STANDARD);
    let mut chances = [0.0; 4];
    network.evaluate_batch(&afterstates, &mut chances);
    for (chance, after) in chances.iter_mut().zip(afterstates) {
        if after == board {
            *chance = 0.0;
        }
    }
    chances
}

/// The lowering that shows `network` a board like those that it was trained on.
///
/// A network that ranks large tiles is trained only up to the first 32768. It has never met as
/// many ranks as stand beside that tile on the way to 65536.
pub(crate) fn familiar(network: &Network, board: &Board) -> Lowering {
    const TRAINED: Tile = Tile::from_exponent(14).unwrap();
    let ceiling = match network.shape().ranked_from() {
        Some(_) => TRAINED,
        None => network.contract().ceiling(),
    };
    Lowering::new(board, ceiling)
}
