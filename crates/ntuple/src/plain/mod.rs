//! Plain n-tuple networks: one weight for each way to fill each pattern, summed over the symmetries.

mod description;
mod file;
mod network;
mod quantise;
mod sparse;
pub(crate) mod tdl;
mod train;

pub(crate) use self::description::{Description, Kind as FileKind};
pub(crate) use self::network::PlainNetwork;
pub(crate) use self::train::PlainTrainer;
pub use self::train::{Method, TrainOptions};
