//! What the training of both kinds of network shares. The learning itself is in `plain::train` and
//! `neural::train`.

mod curve;
pub(crate) mod disorder;
mod error;
mod trainer;

pub use self::curve::Tally;
pub(crate) use self::curve::{Curve, total};
pub use self::error::TrainError;
pub(crate) use self::trainer::Kind;
pub use self::trainer::{Settings, Trainer};

/// A random number from 0 up to 1.
pub(crate) fn fraction(random: &mut impl rand::Rng) -> f32 {
    (random.next_u32() >> 8) as f32 / (1 << 24) as f32
}
