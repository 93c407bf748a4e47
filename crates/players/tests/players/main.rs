//! Tests of the public API.

mod default_player;
mod review;
mod tables;
