//! The networks that come with the crate.

use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use crate::network::Kind;
use crate::{Network, NeuralNetwork, ReadError};

impl Network {
    /// The bundled plain network: a quantised `4x6` that estimates [survival](crate::Objective::Survival).
    /// [`NeuralNetwork::bundled`] is stronger.
    ///
    /// The first call unpacks it, and later ones share its weights.
    ///
    /// # Errors
    ///
    /// If the 128 MiB that it needs are not available.
    pub fn bundled() -> Result<Self, ReadError> {
        static FILE: &[u8] = include_bytes!("../weights/bundled.ntn");
        static UNPACKED: Mutex<Option<Network>> = Mutex::new(None);
        shared(&UNPACKED, FILE)
    }
}

impl NeuralNetwork {
    /// The network of the default player.
    ///
    /// The first call unpacks it, and later ones share its weights.
    ///
    /// # Errors
    ///
    /// If the 62 MiB that it needs are not available.
    pub fn bundled() -> Result<Self, ReadError> {
        static FILE: &[u8] = include_bytes!("../weights/bundled.nn");
        static UNPACKED: Mutex<Option<Network>> = Mutex::new(None);
        match shared(&UNPACKED, FILE)?.0 {
            Kind::Neural(network) => Ok(network),
            Kind::Plain(_) => unreachable!("the file holds a neural network"),
        }
    }
}

/// A failure is not kept, since there may be more memory later.
fn shared(unpacked: &Mutex<Option<Network>>, file: &[u8]) -> Result<Network, ReadError> {
    let mut unpacked = unpacked.lock().unwrap_or_else(PoisonError::into_inner);
    match &*unpacked {
        Some(network) => Ok(network.clone()),
        None => Ok(unpacked.insert(Network::read(Cursor::new(file))?).clone()),
    }
}
