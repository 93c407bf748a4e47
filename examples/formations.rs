//! The evaluators side by side, on the same games under the same search.

use std::error::Error;

use oddsmith::arena::{Arena, ArenaError};
use oddsmith::engine::{Size, Tile};
use oddsmith::eval::{Evaluator, Formation, Matrices, MatrixWeights, ScoreHeuristic};
use oddsmith::search::{AlphaBeta, Depth};

const GAMES: u64 = 100;
const DEPTH: Depth = Depth::clamped(3);

fn measure(name: &str, evaluator: impl Evaluator) -> Result<(), ArenaError> {
    let summary = Arena::new(GAMES)?.play(|| AlphaBeta::new(&evaluator, DEPTH))?;
    let wins = summary.reached_interval(Tile::WINNING);
    println!(
        "{name:<10}{:>4.0}%{:>8.0} to {:>3.0}%{:>14}{:>12.1?}",
        100.0 * summary.win_rate(),
        100.0 * wins.low,
        100.0 * wins.high,
        summary.largest_tile(),
        summary.mean_wait(),
    );
    Ok(())
}

fn main() -> Result<(), Box<dyn Error>> {
    println!("Alpha-beta at depth {DEPTH}, {GAMES} games each\n");
    println!("evaluator  wins    95% interval  largest tile   time/move");
    for formation in [Formation::snake(), Formation::spd(), Formation::zsl()] {
        let name = formation.name.clone();
        measure(&name, Matrices::new(&MatrixWeights::new([formation]))?)?;
    }
    measure("matrices", Matrices::untuned())?;
    measure("score", ScoreHeuristic::untuned(Size::STANDARD))?;
    Ok(())
}
