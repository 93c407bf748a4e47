//! 2048 beyond 4x4: advice on a 5x5 board, and whole games on boards up to 8x8.

use std::error::Error;

use oddsmith::arena::Arena;
use oddsmith::engine::{LargeBoard, LargeSize};
use oddsmith::eval::LargeHeuristic;
use oddsmith::search::{Depth, LargeSearch};

fn main() -> Result<(), Box<dyn Error>> {
    let board = LargeBoard::from_rows(&[
        [0, 0, 0, 2, 0],
        [2, 0, 0, 0, 0],
        [4, 8, 2, 0, 0],
        [16, 32, 64, 64, 4],
        [4096, 2048, 512, 256, 128],
    ])?;
    let mut search = LargeSearch::expectimax(LargeHeuristic::tuned()).with_limits(Depth::new(3)?);
    let advice = search.advise(&board);
    println!("{board}\n");
    for rated in advice.ranked() {
        let forecast = search.forecast(rated, advice.depth());
        let moves: Vec<_> = forecast
            .line()
            .iter()
            .map(|step| step.direction.name())
            .collect();
        println!("{:>10.1}  {}", rated.value, moves.join(", "));
    }

    // With this much room, even a player that never looks ahead goes far. A game ends at 131072.
    println!("\nGreedy play, 2 games on each board:");
    let greedy = LargeSearch::greedy(LargeHeuristic::tuned());
    for side in [5, 6, 8] {
        let size = LargeSize::new(side, side)?;
        let arena = Arena::new(2)?.with_large_rules(size);
        let summary = arena.runner().play_large(|| greedy.clone())?;
        let (score, tile) = (summary.mean_score(), summary.largest_tile());
        println!("{size}: mean score {score:.0}, largest tile {tile}");
    }
    Ok(())
}
