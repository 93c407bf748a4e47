//! An evaluator of your own, under alpha-beta, tuned and measured.

use std::error::Error;

use oddsmith::arena::{Arena, Tuner};
use oddsmith::engine::{Bitboard, Size};
use oddsmith::eval::Evaluator;
use oddsmith::search::{AlphaBeta, Depth};

/// Likes empty cells, and large tiles near the top left corner.
struct Cornered {
    pull: f32,
    decay: f32,
}

impl Evaluator for Cornered {
    fn evaluate(&self, after: Bitboard) -> f32 {
        let downhill = after.tiles().into_iter().rev();
        let gathered = downhill.fold(0.0, |sum, tile| sum * self.decay + tile.value() as f32);
        self.pull * gathered + after.empty_cells(Size::STANDARD).len() as f32
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // Parameters work best on one scale, with 0 as the first guess: here, no pull at all.
    let player = |parameters: &[f64]| {
        let pull = parameters[0] as f32;
        let decay = (0.8 + 0.1 * parameters[1] as f32).clamp(0.0, 1.0);
        AlphaBeta::new(Cornered { pull, decay }, Depth::clamped(2))
    };
    let tuner = Tuner::new(Arena::new(200)?)
        .with_generations(8)
        .with_population(12)
        .with_games(8);
    let tuned = tuner.tune(&[0.0, 0.0], player, |_| {})?;

    println!(
        "Tuned to {:.2?}. At depth 2, on 200 unseen games:",
        tuned.parameters
    );
    for (when, summary) in [("before", tuned.before), ("after", tuned.after)] {
        println!(
            "{when:>8}: mean score {:.0}, {:.0}% won",
            summary.mean_score(),
            100.0 * summary.win_rate()
        );
    }
    Ok(())
}
