#![doc = include_str!("../README.md")]

mod rules;

pub use rules::{Chance, Game, Turn};
