#![doc = include_str!("../README.md")]

mod danger;
mod default_player;
mod description;
mod review;
mod scale;
mod tables;

pub use default_player::DefaultPlayer;
pub use description::{
    Candidates, DepthChoice, Description, DescriptionError, EvaluatorChoice, Recipe, SearchKind,
};
pub use review::{Adviser, Basis, Review, ReviewError, Reviewer, Verdict};
pub use scale::ValueScale;
pub use tables::{TablePlayer, Tables, TablesError};
