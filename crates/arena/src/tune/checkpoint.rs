//! What tuning saves to resume.
//!
//! The optimiser's state is private to its crate. It follows from the seed and the fitness of every
//! candidate so far, so those are saved, and resuming feeds them to a new optimiser.

use std::path::Path;

use oddsmith_engine::Tile;
use serde::{Deserialize, Serialize};

use super::Tuner;
use crate::journal::{Entry, Journal};
use crate::{FileError, Identity};

pub(super) const FORMAT: &str = "oddsmith-tune-checkpoint";

#[derive(Serialize, Deserialize)]
struct Header {
    #[serde(flatten)]
    player: Identity,
    size: String,
    four: String,
    seed: u64,
    goal: String,
    stop_at: Option<u32>,
    population: u32,
    games: u32,
    step: f64,
    start: Vec<f64>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Generation {
    /// Each candidate's first coordinate, which identifies it, and its fitness.
    pub(super) candidates: Vec<(f64, f64)>,
    /// The distribution that the generation left behind.
    pub(super) mean: Vec<f64>,
    pub(super) step: f64,
}

impl Generation {
    pub(super) fn fitness(&self, candidate: &[f64]) -> Option<f64> {
        let found = self
            .candidates
            .iter()
            .find(|(first, _)| *first == candidate[0]);
        found.map(|&(_, fitness)| fitness)
    }
}

/// What a checkpoint holds.
#[derive(Default)]
pub(super) struct Saved {
    pub(super) generations: Vec<Generation>,
    /// It has no fingerprint, so the player has to reproduce the first generation.
    pub(super) must_verify: bool,
}

/// Opens or creates the checkpoint.
pub(super) fn open(
    path: &Path,
    player: &Identity,
    tuner: &Tuner,
    start: &[f64],
) -> Result<(Journal, Saved), FileError> {
    let arena = tuner.arena();
    let ours = Header {
        player: player.clone(),
        size: arena.rules.size().to_string(),
        four: arena.rules.four().to_string(),
        seed: arena.seed,
        goal: tuner.goal.to_string(),
        stop_at: arena.stop_at.map(Tile::value),
        population: tuner.population,
        games: tuner.games,
        step: tuner.step,
        start: start.to_vec(),
    };
    let (mut begun, mut saved) = (false, Saved::default());
    let mut journal = Journal::open(path, FORMAT, |reader| {
        while let Some(entry) = reader.next::<Header, Generation>()? {
            match entry {
                Entry::Header(_) if begun => return Err(reader.corrupt("a second header")),
                Entry::Header(theirs) => {
                    saved.must_verify = player.must_verify(&theirs.player)?;
                    ours.check_same(&theirs)?;
                }
                Entry::Record(generation) => {
                    if generation.mean.len() != start.len()
                        || !generation.step.is_normal()
                        || generation.step < 0.0
                    {
                        return Err(reader.corrupt("the mean or the step does not fit the run"));
                    }
                    saved.generations.push(generation);
                }
            }
            begun = true;
        }
        Ok(())
    })?;
    if !begun {
        journal.append_header(&ours)?;
    }
    Ok((journal, saved))
}

impl Header {
    fn check_same(&self, other: &Self) -> Result<(), FileError> {
        FileError::unless_same([
            ("board", self.size == other.size),
            ("probability of a 4", self.four == other.four),
            ("seed", self.seed == other.seed),
            ("goal", self.goal == other.goal),
            ("tile to stop at", self.stop_at == other.stop_at),
            ("population", self.population == other.population),
            ("number of games", self.games == other.games),
            ("step", self.step == other.step),
            ("starting point", self.start == other.start),
        ])
    }
}
