//! The engine against known answers and a plain grid.

mod cases;
mod games;
mod properties;
mod reading;
mod refusals;
mod replays;
