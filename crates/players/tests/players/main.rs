//! Tests of the public API.

mod default_player;
mod description;
mod review;
mod tables;
