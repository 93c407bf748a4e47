//! The network that comes with the crate.

use std::io::Cursor;
use std::sync::{Arc, Mutex, PoisonError};

use crate::{Network, ReadError};

static FILE: &[u8] = include_bytes!("../weights/bundled.ntn");
static UNPACKED: Mutex<Option<Network>> = Mutex::new(None);

impl Network {
    /// A quantised `4x6` network that estimates [survival](crate::Objective::Survival).
    ///
    /// The first call unpacks it, and later ones share its weights.
    ///
    /// # Errors
    ///
    /// If the 128 MiB that it takes cannot be had.
    pub fn bundled() -> Result<Self, ReadError> {
        let mut unpacked = UNPACKED.lock().unwrap_or_else(PoisonError::into_inner);
        match &*unpacked {
            Some(network) => Ok(network.clone()),
            None => Ok(unpacked.insert(Self::read(Cursor::new(FILE))?).clone()),
        }
    }

    /// Whether this network came from [`bundled`](Self::bundled), at whatever vector level.
    pub fn is_bundled(&self) -> bool {
        let unpacked = UNPACKED.lock().unwrap_or_else(PoisonError::into_inner);
        (unpacked.as_ref()).is_some_and(|bundled| Arc::ptr_eq(&bundled.model, &self.model))
    }
}
