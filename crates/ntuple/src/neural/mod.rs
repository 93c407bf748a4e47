//! A small neural network on top of n-tuples, in the manner of the NNUE of chess engines.
//!
//! In a plain n-tuple network each pattern adds one number, so no pattern can tell what another is
//! worth. Here each adds a row of 128 numbers, and two small layers weigh the sums against each other.
//!
//! ```text
//! afterstate
//!   | `inputs`: turn the large tiles into one corner; read lines, squares, pairs and large tiles
//! about 35 row numbers
//!   | `weights`: add up those rows; then 128 -> 32 -> 32 -> 1, with negative values damped (leaky ReLU)
//! odds, in bits
//!   | `network`: remember them, and turn them into a chance
//! the chance to get through the stretch
//! ```

mod file;
mod inputs;
mod kernel;
mod memo;
mod network;
mod rows;
mod train;
mod weights;

pub use self::network::NeuralNetwork;
pub use self::train::NeuralOptions;
pub(crate) use self::train::NeuralTrainer;
