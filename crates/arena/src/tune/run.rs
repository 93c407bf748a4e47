//! The generations of one tuning run, and its final test.

use std::ops::ControlFlow;
use std::sync::{Mutex, OnceLock};

use cmaes::{CMAES, CMAESOptions, DVector, Mode, TerminationReason};
use oddsmith_base::Cancel;
use oddsmith_engine::Player;

use super::checkpoint::{self, Generation};
use super::{TuneEvent, Tuned, Tuner};
use crate::parallel::{self, lock};
use crate::{Arena, ArenaError, GameRecord, Summary};

pub(super) fn tune<P: Player>(
    tuner: &Tuner,
    start: &[f64],
    new_player: impl Fn(&[f64]) -> P + Sync,
    report: impl FnMut(TuneEvent) -> ControlFlow<()> + Send,
) -> Result<Tuned, ArenaError> {
    let (mut journal, mut saved) = match &tuner.checkpoint {
        Some((path, player)) => checkpoint::open(path, player, tuner, start)
            .map(|(journal, saved)| (Some(journal), saved))?,
        None => (None, Vec::new()),
    };
    saved.truncate(tuner.generations as usize);
    let arena = tuner.arena();
    let games_a_generation = u64::from(tuner.population) * u64::from(tuner.games);
    let total = u64::from(tuner.generations) * games_a_generation + 2 * arena.games;
    // `Break` has to stop every thread, but must not raise the caller's signal.
    let outer = tuner.cancel.clone();
    let cancel = Cancel::when(move || outer.is_cancelled());
    let report = Mutex::new(report);
    let announce = |event| {
        if lock(&report)(event).is_break() {
            cancel.cancel();
        }
    };
    let done = Mutex::new(saved.len() as u64 * games_a_generation);
    let count_game = || {
        let mut done = lock(&done);
        *done += 1;
        announce(TuneEvent::Games { done: *done, total });
    };
    if !saved.is_empty() {
        announce(TuneEvent::Resumed(saved.len() as u32));
    }

    let play = |generation: u32, candidate: &[f64]| {
        let first = Arena::MAX_GAMES + u64::from(generation) * u64::from(tuner.games);
        let (mut player, mut summary) = (new_player(candidate), Summary::default());
        for index in first..first + u64::from(tuner.games) {
            summary.add(&GameRecord::play(
                &mut player,
                &arena,
                index,
                &cancel,
                None,
            )?);
            count_game();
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
        let runner = arena.runner().with_cancel(cancel.clone());
        runner
            .with_games(|_| count_game())
            .play(|| new_player(parameters))
    };
    Ok(Tuned {
        before: test(start)?,
        after: test(&parameters)?,
        parameters,
    })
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
    let pool = parallel::pool(tuner.test.threads().get())?;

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
            // The saved fitnesses are of other candidates, which another CPU or release drew. Go on
            // from the saved mean and step, and learn the covariance anew.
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
