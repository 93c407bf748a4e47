//! Logs read back, with their shards merged.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::io::BufRead;

use oddsmith_engine::{Rules, Tile};

use super::lines::{self, FORMAT, GameLine, Header};
use crate::journal::{Entry, Reader};
use crate::{Arena, Difference, FileError, Shard, Summary};

/// The runs in any number of logs.
///
/// Logs with the same player, rules, seed and tile to stop at are parts of one run.
#[derive(Clone, Debug, Default)]
pub struct Report {
    runs: Vec<Run>,
    places: HashMap<(String, Rules, u64, Option<Tile>), usize>,
}

/// What the logs hold of one player's run.
#[derive(Clone, Debug)]
pub struct Run {
    player: String,
    /// Has the most games of any log, and the shard of the first.
    arena: Arena,
    played: HashSet<u64>,
    summary: Summary,
}

/// The verdict on one run of a [`Report`] against another. Each difference is the run's figure minus
/// the baseline's.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Comparison {
    /// The place of the run in [`Report::runs`].
    pub run: usize,
    /// The place of the run that it is compared with.
    pub baseline: usize,
    /// In the mean score. `None` if the games stopped at a tile, or a run has only one.
    pub score: Option<Difference>,
    /// The tile that the games stopped at, or else 2048.
    pub tile: Tile,
    /// In the share of games that reached that tile.
    pub reached: Difference,
}

impl Report {
    /// A report without runs.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a log, or several that were joined end to end.
    ///
    /// # Errors
    ///
    /// If it is no log, is damaged, or repeats a game. The games before the fault have been added.
    pub fn read(&mut self, log: impl BufRead) -> Result<(), FileError> {
        let mut reader = Reader::new(log, FORMAT);
        let mut current = None;
        while let Some(entry) = reader.next::<Header, GameLine>()? {
            match (entry, &current) {
                (Entry::Header(header), _) => {
                    let arena = header.arena().map_err(|cause| reader.corrupt(cause))?;
                    current = Some((self.place(header.player, arena), arena));
                }
                (Entry::Record(line), Some((place, arena))) => {
                    let game = line.record(arena).map_err(|cause| reader.corrupt(cause))?;
                    let run = &mut self.runs[*place];
                    if !run.played.insert(game.id.index()) {
                        return Err(reader.corrupt(lines::repeated(&game, arena)));
                    }
                    run.summary.add(&game);
                }
                (Entry::Record(_), None) => break,
            }
        }
        current.map(drop).ok_or(FileError::Format(FORMAT))
    }

    /// The runs, in the order in which they first appeared.
    pub fn runs(&self) -> &[Run] {
        &self.runs
    }

    /// Compares each run with the first one that has the same rules and tile to stop at. Runs without
    /// a game are left out.
    pub fn comparisons(&self) -> Vec<Comparison> {
        let mut baselines = HashMap::new();
        let compare = |(run, Run { arena, summary, .. }): (usize, &Run)| {
            let baseline = *baselines.entry((arena.rules, arena.stop_at)).or_insert(run);
            let (other, tile) = (
                &self.runs[baseline].summary,
                arena.stop_at.unwrap_or(Tile::WINNING),
            );
            (run != baseline).then(|| Comparison {
                run,
                baseline,
                score: (summary.score_difference(other)).filter(|_| arena.stop_at.is_none()),
                tile,
                reached: summary.reached_difference(other, tile),
            })
        };
        let runs = self.runs.iter().enumerate();
        runs.filter(|(_, run)| run.summary.games() > 0)
            .filter_map(compare)
            .collect()
    }

    fn place(&mut self, player: String, arena: Arena) -> usize {
        let key = (player.clone(), arena.rules, arena.seed, arena.stop_at);
        let place = *self.places.entry(key).or_insert_with(|| {
            self.runs.push(Run {
                player,
                arena,
                played: HashSet::new(),
                summary: Summary::default(),
            });
            self.runs.len() - 1
        });
        let planned = &mut self.runs[place].arena.games;
        *planned = arena.games.max(*planned);
        place
    }
}

impl Run {
    /// The name given to [`Log::open`](crate::Log::open).
    pub fn player(&self) -> &str {
        &self.player
    }

    /// The whole run that the logs are parts of.
    pub fn arena(&self) -> Arena {
        self.arena.with_shard(Shard::WHOLE)
    }

    /// The games that were read. With none missing, it is the summary of the whole run.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// How many games of the run are in none of the logs.
    pub fn missing_games(&self) -> u64 {
        self.arena.games - self.summary.games()
    }

    /// The shards that are missing or unfinished, in order.
    pub fn missing_shards(&self) -> Vec<Shard> {
        let shard = self.arena.shard;
        // A header may claim a billion games, so they are not all tried. The first game that a shard
        // lacks is either its very first, or the one after a game that was read.
        let count = u64::from(shard.count());
        let candidates =
            (0..count.min(self.arena.games)).chain(self.played.iter().map(|index| index + count));
        let gaps =
            candidates.filter(|index| *index < self.arena.games && !self.played.contains(index));
        let residues: BTreeSet<u64> = gaps.map(|index| index % count).collect();
        residues
            .into_iter()
            .map(|index| shard.sibling_with(index))
            .collect()
    }
}
