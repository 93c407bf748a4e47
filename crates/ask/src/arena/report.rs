//! The players in arena logs, side by side.

use std::collections::HashMap;

use oddsmith::arena::{Comparison, Difference, Report, Run};
use oddsmith::engine::Rules;
use serde::{Deserialize, Serialize, Serializer};

use super::statistics::ends;
use super::{Setup, Statistics};
use crate::{Context, Error, Question, Result};

/// The most missing shards that a message lists.
const MAX_LISTED_SHARDS: usize = 10;

/// How do the players in these logs compare?
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ReportRequest {
    /// The text of each log. To stream long ones, fill a [`Report`] and use [`ReportAnswer::new`].
    pub logs: Vec<String>,
    /// Report on a run even if some of its games are missing.
    pub partial: bool,
}

/// The runs in some logs, with their shards merged.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct ReportAnswer {
    /// One row for each run.
    pub players: Vec<Row>,
    /// The comparisons, which refer to `players` by index.
    #[serde(serialize_with = "verdicts")]
    pub verdicts: Vec<Comparison>,
}

/// One run of a report.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Row {
    /// What was measured.
    #[serde(flatten)]
    pub setup: Setup,
    /// The results.
    #[serde(flatten)]
    pub statistics: Statistics,
    /// The number of the run's games that are in none of the logs.
    pub missing_games: u64,
    /// The player's name on one line, with whatever tells this run from the others.
    #[serde(skip)]
    pub label: String,
    /// A sentence on the games that are missing, if there are any.
    #[serde(skip)]
    pub gap: Option<String>,
}

impl Question for ReportRequest {
    type Answer = ReportAnswer;

    fn answer(&self, _: &Context) -> Result<ReportAnswer> {
        let mut report = Report::new();
        for (number, log) in (1..).zip(&self.logs) {
            let read = report.read(log.as_bytes());
            read.map_err(|error| Error::from(error).at(format_args!("log {number}")))?;
        }
        ReportAnswer::new(&report, self.partial)
    }
}

impl ReportAnswer {
    /// The answer for logs that have been read already.
    ///
    /// # Errors
    ///
    /// If games of a run are missing, unless `partial` is true.
    pub fn new(report: &Report, partial: bool) -> Result<Self> {
        let runs = report.runs();
        let seeds_differ = (runs.iter()).any(|run| run.arena().seed() != runs[0].arena().seed());
        let mut namesakes = HashMap::<_, u32>::new();
        for run in runs {
            *namesakes.entry(label(run, seeds_differ)).or_default() += 1;
        }
        let row = |run: &Run| {
            let mut label = label(run, seeds_differ);
            let mut advice = "finish the run, or pass --partial";
            if namesakes[&label] > 1 {
                label += &match run.identity().fingerprint() {
                    Some(fingerprint) => format!(", fingerprint {}", on_one_line(fingerprint)),
                    None => ", no fingerprint".to_owned(),
                };
                advice = "logs of the same name are not merged, because their fingerprints differ. \
                    Repeating the arena command of a log that has no fingerprint verifies it and \
                    adds one. Otherwise finish the run, or pass --partial";
            }
            let gap = (run.missing_games() > 0).then(|| format!("{label}: {}", describe_gap(run)));
            if let (Some(gap), false) = (&gap, partial) {
                return Err(Error::bad_input(format!("{gap}; {advice}")));
            }
            let (arena, summary) = (run.arena(), run.summary().clone());
            let size = arena.rules().size();
            Ok(Row {
                setup: Setup::new(run.identity().clone(), &arena),
                statistics: Statistics { summary, size },
                missing_games: run.missing_games(),
                label,
                gap,
            })
        };
        Ok(Self {
            players: runs.iter().map(row).collect::<Result<_>>()?,
            verdicts: report.comparisons(),
        })
    }
}

fn label(run: &Run, seeds_differ: bool) -> String {
    let (arena, mut parts) = (run.arena(), vec![on_one_line(run.player())]);
    let (size, four) = (arena.rules().size(), arena.rules().four());
    parts.extend((arena.rules() != Rules::STANDARD).then(|| format!("{size} with {four} fours")));
    parts.extend(arena.stop_at().map(|tile| format!("to {tile}")));
    parts.extend(seeds_differ.then(|| format!("seed {}", arena.seed())));
    parts.join(", ")
}

fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

fn describe_gap(run: &Run) -> String {
    let (missing, games, shards) = (
        run.missing_games(),
        run.arena().games(),
        run.missing_shards(),
    );
    let mut text = format!("{missing} of {games} games are missing");
    if shards.iter().any(|shard| shard.count() > 1) {
        let listed = shards.iter().take(MAX_LISTED_SHARDS);
        let listed: Vec<_> = listed.map(|shard| format!("shard {shard}")).collect();
        text += &format!(", from {}", listed.join(", "));
        if shards.len() > listed.len() {
            text += &format!(" and {} more", shards.len() - listed.len());
        }
    }
    text
}

fn verdicts<S: Serializer>(all: &[Comparison], serializer: S) -> Result<S::Ok, S::Error> {
    #[derive(Serialize)]
    struct Verdict {
        player: usize,
        baseline: usize,
        mean_score: Option<Test>,
        tile: u32,
        reached: Test,
    }
    #[derive(Serialize)]
    struct Test {
        difference: f64,
        ci95: [f64; 2],
        significant: bool,
    }
    let test = |difference: Difference| Test {
        difference: difference.estimate,
        ci95: ends(difference.interval),
        significant: difference.is_significant(),
    };
    serializer.collect_seq(all.iter().map(|comparison| Verdict {
        player: comparison.run,
        baseline: comparison.baseline,
        mean_score: comparison.score.map(test),
        tile: comparison.tile.value(),
        reached: test(comparison.reached),
    }))
}
