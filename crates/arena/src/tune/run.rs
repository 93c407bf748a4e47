//! The generations of one tuning run, and its final test.

use std::sync::{Mutex, OnceLock};

use cmaes::{CMAES, CMAESOptions, DVector, Mode, TerminationReason};
use oddsmith_base::Progress;
use oddsmith_engine::Player;

use super::checkpoint::{self, Generation, Saved};
use super::{TuneEvent, Tuned, Tuner};
use crate::parallel::{self, lock};
use crate::record::Sides;
use crate::{Arena, ArenaError, FileError, Summary};

pub(super) fn tune<P: Player>(
    tuner: &Tuner,
    start: &[f64],
    new_player: impl Fn(&[f64]) -> P + Sync,
    mut on_event: impl FnMut(TuneEvent),
) -> Result<Tuned, ArenaError> {
    let (mut journal, mut saved) = match &tuner.checkpoint {
        Some((path, player)) => checkpoint::open(path, player, tuner, start)
            .map(|(journal, saved)| (Some(journal), saved))?,
        None => (None, Saved::default()),
    };
    saved.generations.truncate(tuner.generations as usize);
    let resumed = saved.generations.len() as u32;
    if resumed > 0 {
        on_event(TuneEvent::Resumed(resumed));
    }

    let control = &tuner.test.control;
    let arena = tuner.arena().with_control(control.without_progress());
    let to_play = tuner.generations - resumed + u32::from(saved.must_verify && resumed > 0);
    let games_a_generation = u64::from(tuner.population) * u64::from(tuner.games);
    let total = u64::from(to_play) * games_a_generation + 2 * arena.games;
    let done = Mutex::new(0);
    let count_game = || -> Result<(), ArenaError> {
        let mut done = lock(&done);
        *done += 1;
        Ok(control.report(Progress::new("games", *done, total))?)
    };

    let play = |generation: u32, candidate: &[f64]| {
        let first = Arena::MAX_GAMES + u64::from(generation) * u64::from(tuner.games);
        let (mut sides, mut summary) = (Sides::alone(new_player(candidate)), Summary::default());
        for index in first..first + u64::from(tuner.games) {
            summary.add(&sides.play(&arena, index, None)?);
            count_game()?;
        }
        Ok(tuner.goal.fitness(&summary))
    };
    let parameters = evolve(tuner, start, &saved, play, |number, generation| {
        if let Some(journal) = &mut journal {
            journal.append(generation)?;
        }
        let fitness = generation.candidates.iter().map(|&(_, fitness)| fitness);
        on_event(TuneEvent::Generation {
            number,
            average: fitness.sum::<f64>() / f64::from(tuner.population),
            step: generation.step,
        });
        Ok(())
    })?;

    let test = |parameters: &[f64]| {
        arena.play_all(|| Sides::alone(new_player(parameters)), |_| count_game())
    };
    let (before, after) = (test(start)?, test(&parameters)?);
    let (parameters, after, rejected) = if tuner.goal.fitness(&after) < tuner.goal.fitness(&before)
    {
        (start.to_vec(), before.clone(), Some(after))
    } else {
        (parameters, after, None)
    };
    Ok(Tuned {
        parameters,
        before,
        after,
        rejected,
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
    saved: &Saved,
    play: impl Fn(u32, &[f64]) -> Result<f64, ArenaError> + Sync,
    mut on_generation: impl FnMut(u32, &Generation) -> Result<(), ArenaError>,
) -> Result<Vec<f64>, ArenaError> {
    let (round, failure) = (Mutex::new(Round::default()), OnceLock::new());
    let fitness_of = |index: u32, candidate: &[f64]| {
        let Some(generation) = saved.generations.get(index as usize) else {
            let fitness = play(index, candidate)?;
            lock(&round).candidates.push((candidate[0], fitness));
            return Ok(Some(fitness));
        };
        let fitness = generation.fitness(candidate);
        if saved.must_verify && index == 0 && fitness != Some(play(index, candidate)?) {
            return Err(FileError::NotReproduced.into());
        }
        Ok(fitness)
    };
    // NaN makes the optimiser abandon the generation.
    let objective = |candidate: &DVector<f64>| {
        let index = lock(&round).index;
        let fitness = fitness_of(index, candidate.as_slice()).map_err(|error| failure.set(error));
        fitness.ok().flatten().unwrap_or(f64::NAN)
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
        // Games are noisy, so the optimiser's signs of convergence are ignored.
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
        match saved.generations.get(index as usize) {
            _ if failure.get().is_some() => break,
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
