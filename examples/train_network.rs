//! Trains a small n-tuple network in a few seconds, and measures it with and without search.

use std::error::Error;
use std::num::NonZeroUsize;

use oddsmith::arena::Arena;
use oddsmith::ntuple::{Method, Objective, TrainOptions, Trainer};
use oddsmith::search::{Depth, Expectimax};

fn main() -> Result<(), Box<dyn Error>> {
    // Two rows and two squares take 3 MB to train. "4x6" takes 800 MB, and gets much further.
    let shape = "0123,4567,0145,1256".parse()?;
    let mut trainer = Trainer::new(shape, Objective::Points, TrainOptions::new(Method::Tc))?;
    for _ in 0..4 {
        let played = trainer.train(1000, NonZeroUsize::MIN)?;
        let (games, score) = (trainer.total().games(), played.mean_score());
        println!(
            "After {games} games the mean is {:.0}",
            score.unwrap_or(0.0)
        );
    }

    let network = trainer.into_network();
    for depth in [Depth::new(1)?, Depth::new(2)?] {
        let summary = Arena::new(50)?.play(|| Expectimax::new(network.clone(), depth))?;
        println!(
            "At depth {depth}, 50 unseen games average {:.0}",
            summary.mean_score()
        );
    }
    Ok(())
}
