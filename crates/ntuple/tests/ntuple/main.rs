//! Tests of the public API.

mod files;
mod support;
mod tdl;
mod training;
mod values;
