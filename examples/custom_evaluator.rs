//! An evaluator of your own, under alpha-beta, tuned and measured.

use std::error::Error;

use oddsmith::arena::{Arena, Tuner};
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
    // Parameters work best on one scale, with 0 as the first guess.
    let player = |parameters: &[f64]| {
        let room = 10.0 * parameters[0] as f32;
        let decay = 0.95 - 0.5 * parameters[1] as f32;
        AlphaBeta::new(Cornered { room, decay }, Depth::clamped(2))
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
