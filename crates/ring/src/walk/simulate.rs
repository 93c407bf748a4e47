//! Plays the walk with seeded dice, as a check on the exact answers.

use crate::limits::MAX_SIMULATED_TURNS;
use crate::markov::limits::MAX_TURNS;
use crate::random::{Sampler, Stream};
use crate::{Cell, Error, Result, Walk};

impl Walk {
    /// Plays `journeys` walks, and counts those that have landed by turn 0, 1, ..., `turns`.
    ///
    /// The same seed gives the same counts everywhere.
    pub fn simulate(&self, from: Cell, turns: usize, journeys: u64, seed: u64) -> Result<Vec<u64>> {
        self.check(&[from])?;
        Error::check("turns", turns as u64, MAX_TURNS as u64)?;
        let most = journeys.saturating_mul(turns as u64 + 1);
        Error::check("simulated turns", most, MAX_SIMULATED_TURNS)?;
        let rolls = Sampler::new(self.dice.rolls());
        let mut landed = vec![0; turns + 1];
        for journey in 0..journeys {
            let mut stream = Stream::new(seed, journey);
            let mut cell = from;
            for count in &mut landed {
                if self.targets.contains(cell) {
                    *count += 1;
                    break;
                }
                cell = self.choose(cell, rolls.draw(&mut stream))?.landing;
            }
        }
        for turn in 1..=turns {
            landed[turn] += landed[turn - 1];
        }
        Ok(landed)
    }
}
