//! Teaching a neural network by self-play: fitted value iteration, a stretch at a time.
//!
//! ```text
//! NeuralTrainer   in each round, plays new stretches while it learns from those of the last
//! ├ Curriculum    picks the stretches and the boards to start from
//! ├ Episode       plays one, and gives each afterstate the mean of its best replies as a target
//! └ Learner       the weights as floats, and backpropagation
//!   └ Dense       one layer of them
//! ```

mod curriculum;
mod dense;
mod episode;
mod learner;
mod options;
mod rounding;
mod trainer;

pub use self::options::NeuralOptions;
pub use self::trainer::{NeuralProgress, NeuralTrainer};

/// A random number from 0 up to 1.
fn fraction(random: &mut impl rand::Rng) -> f32 {
    (random.next_u32() >> 8) as f32 / (1 << 24) as f32
}

/// A random number below `count`.
fn below(random: &mut impl rand::Rng, count: usize) -> usize {
    ((u64::from(random.next_u32()) * count as u64) >> 32) as usize
}
