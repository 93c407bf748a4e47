//! The network that comes with the crate.

use std::io::Cursor;
use std::sync::{Mutex, PoisonError};

use crate::{Network, ReadError};

static FILE: &[u8] = include_bytes!("../weights/bundled.ntn");

impl Network {
    /// A quantised `4x6` network that estimates [survival](crate::Objective::Survival).
    ///
    /// The first call unpacks it, and later ones share its weights.
    ///
    /// # Errors
    ///
    /// If the 128 MiB that it takes cannot be had.
    pub fn bundled() -> Result<Self, ReadError> {
        static UNPACKED: Mutex<Option<Network>> = Mutex::new(None);
        let mut unpacked = UNPACKED.lock().unwrap_or_else(PoisonError::into_inner);
        match &*unpacked {
            Some(network) => Ok(network.clone()),
            None => Ok(unpacked.insert(Self::read(Cursor::new(FILE))?).clone()),
        }
    }
}
