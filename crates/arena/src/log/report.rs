//! Logs read back, with their shards merged.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::io::BufRead;

use oddsmith_engine::{Rules, Tile};

use super::lines::FORMAT;
use super::part::Part;
use crate::journal::Reader;
use crate::{Arena, Difference, FileError, Identity, Shard, Summary};

/// The runs in any number of logs.
///
/// Logs with the same [`Identity`], rules, seed and tile to stop at are merged into one run.
#[derive(Clone, Debug, Default)]
pub struct Report {
    runs: Vec<Run>,
    places: HashMap<(Identity, Rules, u64, Option<Tile>), usize>,
}

/// What the logs hold of one player's run.
#[derive(Clone, Debug)]
pub struct Run(Part);

/// One run of a [`Report`] compared with another. Each difference is the run's figure minus the
/// baseline's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The index of the run in [`Report::runs`].
    pub run: usize,
    /// The index of the run that it is compared with.
    pub baseline: usize,
    /// The difference in mean score, unless the runs have a tile to stop at or
    /// [`Summary::score_difference`] gives none.
    pub score: Option<Difference>,
    /// The smallest tile at which games of either run stop, or otherwise 2048.
    pub tile: Tile,
    /// The difference in the share of games that reached that tile.
    pub reached: Difference,
}

impl Report {
    /// An empty report.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a log, or several that were joined end to end.
    ///
    /// # Errors
    ///
    /// If it is not a log, is damaged, or repeats a game.
    pub fn read(&mut self, log: impl BufRead) -> Result<(), FileError> {
        let parts = Part::read_all(&mut Reader::new(log, FORMAT), |_| {})?;
        if parts.is_empty() {
            return Err(FileError::Format(FORMAT));
        }
        for part in parts {
            let arena = &part.arena;
            let key = (part.player.clone(), arena.rules, arena.seed, arena.stop_at);
            match self.places.entry(key) {
                Entry::Occupied(place) => self.runs[*place.get()].0.merge(part)?,
                Entry::Vacant(place) => {
                    place.insert(self.runs.len());
                    self.runs.push(Run(part));
                }
            }
        }
        Ok(())
    }

    /// The runs, in the order in which they first appeared.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Compares each run with the first one that has the same rules and tile to stop at. Runs without
    /// any games are left out.
    pub fn comparisons(&self) -> Vec<Comparison> {
        let mut baselines = HashMap::new();
        let compare = |(run, Run(Part { arena, summary, .. })): (usize, &Run)| {
            let baseline = *baselines.entry((arena.rules, arena.stop_at)).or_insert(run);
            let other = self.runs[baseline].summary();
            let limits = [arena.stop_at, summary.stopped_at(), other.stopped_at()];
            let tile = limits.into_iter().flatten().min().unwrap_or(Tile::WINNING);
            (run != baseline).then(|| Comparison {
                run,
                baseline,
                score: (summary.score_difference(other)).filter(|_| arena.stop_at.is_none()),
                tile,
                reached: summary.reached_difference(other, tile),
            })
        };
        let runs = self.runs.iter().enumerate();
        runs.filter(|(_, run)| run.summary().games() > 0)
            .filter_map(compare)
            .collect()
    }
}

impl Run {
    /// The player's name.
    pub fn player(&self) -> &str {
        self.0.player.name()
    }

    /// The player's name and fingerprint.
    pub fn identity(&self) -> &Identity {
        &self.0.player
    }

    /// The whole run that the logs are parts of.
    pub fn arena(&self) -> Arena {
        self.0.arena.clone().with_shard(Shard::WHOLE)
    }

    /// The games that were read. If none is missing, this is the summary of the whole run.
    pub fn summary(&self) -> &Summary {
        &self.0.summary
    }

    /// The number of the run's games that are in none of the logs.
    pub fn missing_games(&self) -> u64 {
        self.0.arena.games - self.0.summary.games()
    }

    /// The shards that are missing or unfinished, in order.
    pub fn missing_shards(&self) -> Vec<Shard> {
        let Part { arena, played, .. } = &self.0;
        // A header may claim a billion games, so they are not all tried. The first game that a shard
        // lacks is either its very first, or the one after a game that was read.
        let count = u64::from(arena.shard.count());
        let candidates = (0..count).chain(played.iter().map(|index| index + count));
        let gaps = candidates.filter(|index| *index < arena.games && !played.contains(index));
        let residues: BTreeSet<u64> = gaps.map(|index| index % count).collect();
        let shard_of = |index| arena.shard.sibling_with(index);
        residues.into_iter().map(shard_of).collect()
    }
}
