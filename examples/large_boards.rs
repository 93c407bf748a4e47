//! 2048 beyond 4x4: advice on a 5x5 board, and games on boards up to 8x8.

use std::error::Error;

use oddsmith::arena::Arena;
use oddsmith::engine::{Board, FourChance, Rules, Size, Tile};
use oddsmith::eval::{ScoreHeuristic, TunedFor};
use oddsmith::search::{Depth, Expectimax, Greedy, Search};

fn main() -> Result<(), Box<dyn Error>> {
    // On large boards, the weights that were tuned for alpha-beta play best under every search.
    let score = |size| ScoreHeuristic::tuned(TunedFor::AlphaBeta, size);

    let board = Board::from_rows(&[
        [0, 0, 0, 2, 0],
        [2, 0, 0, 0, 0],
        [4, 8, 2, 0, 0],
        [16, 32, 64, 64, 4],
        [4096, 2048, 512, 256, 128],
    ])?;
    let mut search = Expectimax::new(score(board.size()), Depth::new(3)?);
    let advice = search.advise(&board)?;
    println!("{board}\n");
    for rated in advice.ranked() {
        let forecast = search.forecast(&board, rated, advice.depth());
        let moves = Vec::from_iter(forecast.line().iter().map(|step| step.direction.name()));
        println!("{:>10.1}  {}", rated.value, moves.join(", "));
    }

    // With this much room, even a player that never looks ahead lasts for millions of moves.
    println!("\nGreedy play until 131072, 2 games on each board:");
    for side in [5, 6, 8] {
        let size = Size::new(side, side)?;
        let summary = Arena::new(2)?
            .with_rules(Rules::new(size, FourChance::STANDARD))
            .with_stop_at(Tile::from_value(131_072)?)
            .play(|| Greedy::new(score(size)))?;
        let (mean, tile) = (summary.mean_score(), summary.largest_tile());
        println!("{size}: mean score {mean:.0}, largest tile {tile}");
    }
    Ok(())
}
