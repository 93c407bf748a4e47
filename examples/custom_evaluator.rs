//! An evaluator of your own, under alpha-beta.

use std::error::Error;

use oddsmith::arena::Arena;
use oddsmith::engine::{Bitboard, Size};
use oddsmith::eval::Evaluator;
use oddsmith::search::{AlphaBeta, Depth};

/// Likes empty cells, and large tiles near the top left corner.
struct Cornered {
    room: f32,
    decay: f32,
}

impl Evaluator for Cornered {
    fn evaluate(&self, after: Bitboard) -> f32 {
        let downhill = after.tiles().into_iter().rev();
        let gathered = downhill.fold(0.0, |sum, tile| sum * self.decay + tile.value() as f32);
        gathered + self.room * after.empty_cells(Size::STANDARD).len() as f32
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let evaluator = Cornered {
        room: 2.0,
        decay: 0.7,
    };
    for depth in 1..=3 {
        let summary = Arena::new(50)?.play(|| AlphaBeta::new(&evaluator, Depth::clamped(depth)))?;
        println!(
            "depth {depth}: mean score {:.0}, {:.0}% won",
            summary.mean_score(),
            100.0 * summary.win_rate()
        );
    }
    Ok(())
}
