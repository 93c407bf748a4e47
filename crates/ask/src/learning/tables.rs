//! Building the standard set of endgame tables.

use std::path::PathBuf;

use oddsmith::base::Progress;
use oddsmith::engine::FourChance;
use oddsmith::players::{Tables, TablesError};
use serde::{Deserialize, Serialize};
use web_time::Instant;

use super::solve::{refusal, solver};
use super::text::parsed;
use crate::{Context, Question, Result};

/// Builds those of the standard tables that are missing, damaged or out of date.
///
/// Before each table, the context's control gets a report whose detail is the file's name, as a `String`.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BuildTables {
    /// The directory of the tables.
    pub tables: PathBuf,
    /// The probability that a new tile is a 4. The default is 1/10.
    #[serde(default, deserialize_with = "parsed")]
    pub four: Option<FourChance>,
    /// The memory limit in bytes. The default is 4 GiB.
    pub memory: Option<u64>,
    /// Whether a table may replace a file that is not a table.
    #[serde(default)]
    pub force: bool,
}

/// The answer to [`BuildTables`].
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct BuiltTables {
    /// The probability of a 4 that the tables assume.
    pub four: FourChance,
    /// The size of the whole set.
    pub bytes: u64,
    /// How long the build took.
    pub seconds: f64,
}

impl Question for BuildTables {
    type Answer = BuiltTables;

    fn answer(&self, context: &Context) -> Result<BuiltTables> {
        let (started, four) = (Instant::now(), self.four.unwrap_or(FourChance::STANDARD));
        let mut begun = 0;
        let announce = |name: &str| {
            begun += 1;
            // The solver notices a cancellation.
            let _ = (context.control())
                .report(Progress::new("tables begun", begun, None).with_detail(&name.to_owned()));
        };
        let solver = solver(self.memory, self.force, context);
        let bytes =
            Tables::build(&self.tables, four, solver, announce).map_err(|error| match error {
                TablesError::Solve(error) => refusal(error),
                _ => error.into(),
            })?;
        Ok(BuiltTables {
            four,
            bytes,
            seconds: started.elapsed().as_secs_f64(),
        })
    }
}
