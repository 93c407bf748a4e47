//! The generations of one tuning run, and its final test.

use std::sync::{Mutex, OnceLock};

use cmaes::{CMAES, CMAESOptions, DVector, Mode, TerminationReason};
use oddsmith_engine::Player;

use super::checkpoint::{self, Generation};
use super::{TuneEvent, Tuned, Tuner};
use crate::parallel::lock;
use crate::{Arena, ArenaError, Summary};

pub(super) fn tune<P: Player>(
    tuner: &Tuner,
    start: &[f64],
    new_player: impl Fn(&[f64]) -> P + Sync,
    on_event: impl FnMut(TuneEvent) + Send,
) -> Result<Tuned, ArenaError> {
    let (mut journal, mut saved) = match &tuner.checkpoint {
        Some((path, player)) => checkpoint::open(path, player, tuner, start)
            .map(|(journal, saved)| (Some(journal), saved))?,
        None => (None, Vec::new()),
    };
    saved.truncate(tuner.generations as usize);
    let arena = tuner.arena();
    let games_a_generation = u64::from(tuner.population) * u64::from(tuner.games);
    let progress = Mutex::new(Progress {
        on_event,
        done: saved.len() as u64 * games_a_generation,
        total: u64::from(tuner.generations) * games_a_generation + 2 * arena.games,
    });
    let announce = |event| (lock(&progress).on_event)(event);
    if !saved.is_empty() {
        announce(TuneEvent::Resumed(saved.len() as u32));
    }

    let play = |generation: u32, candidate: &[f64]| {
        let first = Arena::MAX_GAMES + u64::from(generation) * u64::from(tuner.games);
        let (mut player, mut summary) = (new_player(candidate), Summary::default());
        for index in first..first + u64::from(tuner.games) {
            summary.add(&arena.play_game(&mut player, index)?);
            lock(&progress).count_game();
        }
        Ok(tuner.goal.fitness(&summary))
    };
    let parameters = evolve(tuner, start, &saved, play, |number, generation| {
        if let Some(journal) = &mut journal {
            journal.append(generation)?;
        }
        let fitness = generation.candidates.iter().map(|&(_, fitness)| fitness);
        let average = fitness.sum::<f64>() / f64::from(tuner.population);
        announce(TuneEvent::Generation {
            number,
            average,
            step: generation.step,
        });
        Ok(())
    })?;

    let test = |parameters: &[f64]| {
        arena.play_with(|| new_player(parameters), |_| lock(&progress).count_game())
    };
    Ok(Tuned {
        before: test(start)?,
        after: test(&parameters)?,
        parameters,
    })
}

struct Progress<F> {
    on_event: F,
    done: u64,
    total: u64,
}

impl<F: FnMut(TuneEvent)> Progress<F> {
    fn count_game(&mut self) {
        self.done += 1;
        (self.on_event)(TuneEvent::Games {
            done: self.done,
            total: self.total,
        });
    }
}

/// What the objective knows of the generation under way.
#[derive(Default)]
struct Round {
    index: u32,
    candidates: Vec<(f64, f64)>,
}

/// Replays the `saved` generations, plays the rest, and returns the last mean.
fn evolve(
    tuner: &Tuner,
    start: &[f64],
    saved: &[Generation],
    play: impl Fn(u32, &[f64]) -> Result<f64, ArenaError> + Sync,
    mut on_generation: impl FnMut(u32, &Generation) -> Result<(), ArenaError>,
) -> Result<Vec<f64>, ArenaError> {
    let (round, failure) = (Mutex::new(Round::default()), OnceLock::new());
    // NaN makes the optimiser abandon the generation.
    let objective = |candidate: &DVector<f64>| {
        let (index, candidate) = (lock(&round).index, candidate.as_slice());
        if let Some(generation) = saved.get(index as usize) {
            return generation.fitness(candidate).unwrap_or(f64::NAN);
        }
        let fitness = play(index, candidate).unwrap_or_else(|error| {
            failure.get_or_init(|| error);
            f64::NAN
        });
        lock(&round).candidates.push((candidate[0], fitness));
        fitness
    };
    let begin = |mean: &[f64], step: f64, index: u32| {
        let options = CMAESOptions::new(mean.to_vec(), step)
            .mode(Mode::Maximize)
            .population_size(tuner.population as usize)
            .seed(tuner.test.seed.wrapping_add(index.into()));
        CMAES::new(&objective, options).expect("the settings and the checkpoint were checked")
    };
    let threads = rayon::ThreadPoolBuilder::new().num_threads(tuner.test.threads().get());
    let pool = threads
        .build()
        .map_err(|error| ArenaError::Thread(std::io::Error::other(error)))?;

    let mut optimiser = begin(start, tuner.step, 0);
    for index in 0..tuner.generations {
        lock(&round).index = index;
        // Games are noisy, so the optimiser's signs of convergence are not heeded.
        let reasons = pool
            .install(|| optimiser.next_parallel())
            .map_or(Vec::new(), |end| end.reasons);
        let broke = |reason| {
            matches!(
                reason,
                TerminationReason::InvalidFunctionValue | TerminationReason::PosDefCov
            )
        };
        let broke = reasons.into_iter().any(broke);
        match saved.get(index as usize) {
            // Another CPU or release drew other candidates: only the covariance is lost.
            Some(generation) if broke => {
                optimiser = begin(&generation.mean, generation.step, index + 1)
            }
            Some(_) => {}
            None if broke => break,
            None => {
                let mut candidates = std::mem::take(&mut lock(&round).candidates);
                candidates.sort_by(|a, b| a.0.total_cmp(&b.0));
                let (mean, step) = (optimiser.mean().as_slice().to_vec(), optimiser.sigma());
                on_generation(
                    index + 1,
                    &Generation {
                        candidates,
                        mean,
                        step,
                    },
                )?;
            }
        }
    }
    let mean = optimiser.mean().as_slice().to_vec();
    failure.into_inner().map_or(Ok(mean), Err)
}
