//! A Python object as the key of a Rust table.

use std::hash::{Hash, Hasher};

use pyo3::prelude::*;

use crate::watch::attempt;

/// A hashable object. Compare these only inside [`watched`](crate::watch::watched) work.
#[derive(Clone)]
pub(crate) struct Key<'py> {
    pub(crate) object: Bound<'py, PyAny>,
    hash: isize,
}

impl<'py> Key<'py> {
    pub(crate) fn new(object: Bound<'py, PyAny>) -> PyResult<Self> {
        let hash = object.hash()?;
        Ok(Self { object, hash })
    }
}

impl PartialEq for Key<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.object.is(&other.object)
            || self.hash == other.hash && attempt(|| self.object.eq(&other.object)) == Some(true)
    }
}

impl Eq for Key<'_> {}

impl Hash for Key<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.hash.hash(state);
    }
}
