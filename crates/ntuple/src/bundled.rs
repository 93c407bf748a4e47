//! The networks that come with the crate.

use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use crate::{Network, NeuralNetwork, ReadError};

impl Network {
    /// A quantised `4x6` network that estimates [survival](crate::Objective::Survival).
    ///
    /// The first call unpacks it, and later ones share its weights.
    ///
    /// # Errors
    ///
    /// If the 128 MiB that it takes cannot be had.
    pub fn bundled() -> Result<Self, ReadError> {
        static FILE: &[u8] = include_bytes!("../weights/bundled.ntn");
        static UNPACKED: Mutex<Option<Network>> = Mutex::new(None);
        shared(&UNPACKED, || Self::read(Cursor::new(FILE)))
    }
}

impl NeuralNetwork {
    /// The network of the default player.
    ///
    /// The first call unpacks it, and later ones share its weights.
    ///
    /// # Errors
    ///
    /// If the 62 MiB that it takes cannot be had.
    pub fn bundled() -> Result<Self, ReadError> {
        static FILE: &[u8] = include_bytes!("../weights/bundled.nn");
        static UNPACKED: Mutex<Option<NeuralNetwork>> = Mutex::new(None);
        shared(&UNPACKED, || Self::read(Cursor::new(FILE)))
    }
}

/// A failure is not kept, since there may be more memory later.
fn shared<T: Clone>(
    unpacked: &Mutex<Option<T>>,
    read: impl FnOnce() -> Result<T, ReadError>,
) -> Result<T, ReadError> {
    let mut unpacked = unpacked.lock().unwrap_or_else(PoisonError::into_inner);
    match &*unpacked {
        Some(network) => Ok(network.clone()),
        None => Ok(unpacked.insert(read()?).clone()),
    }
}
