//! Questions about the strength of 2048 players: seeded games, reports on their logs, and tuning.
//!
//! ```
//! use oddsmith_ask::{Context, Question, arena::ArenaRequest};
//!
//! let json = r#"{ "games": 5, "stop_at": 64, "player": { "search": "greedy" } }"#;
//! let answer = serde_json::from_str::<ArenaRequest>(json)?.answer(&Context::new())?;
//! assert_eq!(answer.statistics.summary.games(), 5);
//! assert!(serde_json::from_str::<ArenaRequest>(r#"{ "gmaes": 5 }"#).is_err());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod games;
mod replays;
mod report;
mod statistics;
mod stretches;
mod tune;

pub use self::games::{ArenaAnswer, ArenaRequest, Batch, Resumed, Spawns};
pub use self::report::{ReportAnswer, ReportRequest, Row};
pub use self::statistics::{Setup, Statistics};
pub use self::stretches::{StretchesAnswer, StretchesRequest};
pub use self::tune::{TuneAnswer, TuneRequest};

use std::path::Path;

use oddsmith::arena::ArenaError;
use oddsmith::engine::Tile;

use crate::{Error, Result};

/// Names the log or checkpoint at `path` if the fault lies with it.
fn in_file(error: impl Into<ArenaError>, path: Option<&Path>) -> Error {
    match (error.into(), path) {
        (error @ ArenaError::File(_), Some(path)) => Error::from(error).at(path.display()),
        (error, _) => error.into(),
    }
}

/// A tile that games can reach, which the empty cell is not.
fn target(tile: Tile) -> Result<Tile> {
    if tile.is_empty() {
        return Err(Error::bad_input("0 is an empty cell, not a tile"));
    }
    Ok(tile)
}
