//! Tests of the public API.

mod files;
mod neural;
mod support;
mod tdl;
mod training;
mod values;
