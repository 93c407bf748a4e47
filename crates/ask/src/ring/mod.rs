//! Questions about dice walks on boards.
//!
//! Every request holds the same [`Rules`], and every answer names its [`Assumptions`].
//!
//! ```
//! use oddsmith_ask::ring::{Odds, Rules};
//! use oddsmith_ask::{Context, Question};
//!
//! let rules = Rules { dice: Some("2d6".into()), to: Some("1".into()), ..Rules::default() };
//! let odds = Odds { rules, ..Odds::default() }.answer(&Context::new())?;
//! assert_eq!(format!("{:.2} turns, {}", odds.expected_turns, odds.assumptions.policy), "9.93 turns, optimal");
//! # Ok::<(), oddsmith_ask::Error>(())
//! ```

mod advice;
mod journey;
mod odds;
mod picture;
mod roaming;
mod rules;

pub use advice::{
    Advise, Advised, Measure, Overview, OverviewAnswer, RollChoices, Value, ValuedChoice,
};
pub use journey::{Length, LengthAnswer, Race, RaceAnswer, Wins};
pub use odds::{Odds, OddsAnswer, Table, TableAnswer};
pub use picture::{
    CellPicture, Crossing, EffectPicture, Jump, LinkPicture, Picture, Preset, PresetAnswer,
    RegionPicture, Show,
};
pub use roaming::{Matrix, MatrixAnswer, MatrixForm, Shares, SharesAnswer};
pub use rules::{Assumptions, Cells, Rules, Source};
