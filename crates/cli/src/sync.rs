//! State that threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A panic is reported where it happens, and must not fail every later request too.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
