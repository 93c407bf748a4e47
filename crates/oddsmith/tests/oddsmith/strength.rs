//! Players stay as strong as the docs say.

use oddsmith::arena::Arena;
use oddsmith::engine::Tile;
use oddsmith::eval::Matrices;
use oddsmith::search::{AlphaBeta, Depth};

#[test]
fn alpha_beta_wins_most_games_at_depth_4() {
    let arena = Arena::new(40).unwrap().with_stop_at(Tile::WINNING);
    let matrices = Matrices::untuned();
    let summary = arena
        .play(|| AlphaBeta::new(&matrices, Depth::clamped(4)))
        .unwrap();
    assert!(summary.win_rate() >= 0.7, "{}", summary.win_rate());
}
