//! Seeded draws for the simulator.

use num_traits::{ToPrimitive, Zero};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::markov::{BigRational, Distribution};

/// The random words of one journey. They depend on the seed and the journey's number alone.
pub(super) struct Stream(ChaCha8Rng);

impl Stream {
    pub(super) fn new(seed: u64, journey: u64) -> Self {
        let mut generator = ChaCha8Rng::seed_from_u64(seed);
        generator.set_stream(journey);
        Self(generator)
    }
}

/// Cuts the 64-bit words into one run for each outcome, as long as its probability, rounded down.
pub(super) struct Sampler<T> {
    outcomes: Vec<T>,
    ends: Vec<u128>,
}

impl<T: Clone> Sampler<T> {
    pub(super) fn new(distribution: &Distribution<T>) -> Self {
        let words = BigRational::from_integer((1u128 << 64).into());
        let mut below = BigRational::zero();
        let end = |(_, chance)| {
            below += chance;
            (&below * &words)
                .to_integer()
                .to_u128()
                .unwrap_or(u128::MAX)
        };
        Self {
            ends: distribution.iter().map(end).collect(),
            outcomes: distribution.outcomes().cloned().collect(),
        }
    }

    pub(super) fn draw(&self, stream: &mut Stream) -> &T {
        let word = u128::from(stream.0.next_u64());
        &self.outcomes[self.ends.partition_point(|&end| end <= word)]
    }
}
