//! The arena through its public API.

mod games;
mod support;
