//! The engine against known answers and a plain grid.

mod cases;
mod forms;
mod games;
mod large;
mod opponents;
mod properties;
mod reading;
mod refusals;
mod replays;
