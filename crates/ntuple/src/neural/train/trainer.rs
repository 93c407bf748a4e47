//! The rounds of a run.

use std::num::NonZeroUsize;
use std::ops::ControlFlow;

use oddsmith_engine::Simd;
use rand::SeedableRng;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::below;
use super::curriculum::Curriculum;
use super::episode::{Episode, Rules, Sample};
use super::learner::Learner;
use super::options::{Guidance, NeuralOptions};
use super::rounding::round_row;
use crate::neural::kernel::with_kernel;
use crate::neural::weights::{Odds, VALUE_BITS, Weights};
use crate::train::pool;
use crate::{MemoryError, NeuralNetwork, TrainError, stretch};

/// The stretches that are played with the same weights.
const ROUND: u64 = 160;

/// How far a [`NeuralTrainer`] has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NeuralProgress {
    /// The stretches that it has played.
    pub stretches: u64,
    /// The moves in them.
    pub moves: u64,
    /// The stretches that began where an earlier one ended, by their number of tiles from 512 up.
    pub entered: [u64; 8],
    /// Those of them that were lost.
    pub lost: [u64; 8],
}

/// Trains a [`NeuralNetwork`] by self-play. It takes about 200 MB.
///
/// The weights depend on the options alone, and not on the threads or the instruction set.
///
/// ```
/// use std::num::NonZeroUsize;
/// use std::ops::ControlFlow;
///
/// use oddsmith_ntuple::{NeuralOptions, NeuralTrainer};
///
/// // A strong network takes millions of stretches.
/// let mut trainer = NeuralTrainer::new(NeuralOptions::new(500))?;
/// trainer.train(NonZeroUsize::MIN, |_| ControlFlow::Continue(()))?;
/// assert_eq!(trainer.progress().stretches, 500);
/// trainer.network()?.write(Vec::new())?;
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct NeuralTrainer {
    options: NeuralOptions,
    is_guided: bool,
    learner: Learner,
    /// The learner's weights, rounded for play.
    weights: Weights,
    curriculum: Curriculum,
    /// Those of the last round, which are learned from during the next.
    samples: Vec<Sample>,
    progress: NeuralProgress,
    simd: Simd,
}

impl NeuralTrainer {
    /// Begins with random weights. For its first 400,000 stretches such a network is steered towards
    /// the shape that endgame tables cover.
    ///
    /// # Errors
    ///
    /// If a rate is out of range, or there is too little memory.
    pub fn new(options: NeuralOptions) -> Result<Self, TrainError> {
        let mut learner = Learner::zeroed()?;
        learner.randomise(&mut ChaCha8Rng::seed_from_u64(!options.seed));
        let pars = [Odds(3 << VALUE_BITS); stretch::COUNT];
        Self::with_learner(learner, pars, options, true)
    }

    /// Goes on from the weights of `network`.
    ///
    /// # Errors
    ///
    /// As for [`new`](Self::new).
    pub fn from_network(
        network: &NeuralNetwork,
        options: NeuralOptions,
    ) -> Result<Self, TrainError> {
        let mut learner = Learner::zeroed()?;
        learner.take_up(&network.weights);
        Self::with_learner(learner, network.weights.pars, options, false)
    }

    fn with_learner(
        learner: Learner,
        pars: [Odds; stretch::COUNT],
        options: NeuralOptions,
        is_guided: bool,
    ) -> Result<Self, TrainError> {
        options.check()?;
        let mut weights = Weights::zeroed()?;
        weights.rows.prefer_huge_pages();
        weights.pars = pars;
        learner.round_layers(&mut weights);
        learner.round_rows(&mut weights);
        Ok(Self {
            options,
            is_guided,
            learner,
            weights,
            curriculum: Curriculum::new(pars),
            samples: Vec::new(),
            progress: NeuralProgress::default(),
            simd: Simd::detect(),
        })
    }

    /// This trainer at another vector level, which changes no weight.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// What has been played so far.
    pub fn progress(&self) -> NeuralProgress {
        self.progress
    }

    /// Plays and learns to the end of the run, and calls `report` every 160 stretches. One thread
    /// learns while the others play, so more than four gain nothing.
    ///
    /// # Errors
    ///
    /// If the threads cannot start. [`TrainError::Stopped`] if `report` breaks, after which another
    /// call goes on as if nothing had happened.
    pub fn train(
        &mut self,
        threads: NonZeroUsize,
        mut report: impl FnMut(&Self) -> ControlFlow<()>,
    ) -> Result<(), TrainError> {
        let pool = pool(threads)?;
        while self.progress.stretches < self.options.stretches {
            match &pool {
                Some(pool) => pool.install(|| self.round(true)),
                None => self.round(false),
            }
            if report(self).is_break() {
                return Err(TrainError::Stopped);
            }
        }
        Ok(())
    }

    fn round(&mut self, in_parallel: bool) {
        let (played, simd, seed) = (self.progress.stretches, self.simd, self.options.seed);
        let guidance = match self.is_guided {
            true => Guidance::after(played),
            false => Guidance::NONE,
        };
        self.weights.pars = self.curriculum.pars(guidance);
        let rate = self.options.rate(played);
        let rules = Rules {
            weights: &self.weights,
            four: self.options.four,
            guidance,
            rate,
        };
        let play = |number| {
            let random = &mut stream(seed, 2 * number);
            let start = self.curriculum.pick(random);
            with_kernel!(simd, |kernel| rules.play(kernel, start, random))
        };
        let mut learn = || {
            shuffle(&mut self.samples, &mut stream(seed, 2 * played + 1));
            for batch in self.samples.as_chunks().0 {
                with_kernel!(simd, |_kernel| self.learner.learn(batch, rate));
            }
        };
        let numbers = Vec::from_iter(played..self.options.stretches.min(played + ROUND));
        let episodes: Vec<Episode> = if in_parallel {
            let episodes = numbers.into_par_iter().with_max_len(1).map(play);
            rayon::join(learn, || episodes.collect()).1
        } else {
            learn();
            numbers.into_iter().map(play).collect()
        };
        self.publish(in_parallel);
        episodes.into_iter().for_each(|episode| self.take(episode));
    }

    /// Rounds what has been learned into the weights that play.
    fn publish(&mut self, in_parallel: bool) {
        const CHUNK: usize = 4096;
        let (learner, simd) = (&self.learner, self.simd);
        let round = |(chunk, rows): (usize, &mut [_])| {
            with_kernel!(simd, |_kernel| {
                for (number, row) in (chunk * CHUNK..).zip(rows) {
                    if learner.usage[number].fresh > 0.0 {
                        round_row(&learner.rows[number], 0, row);
                    }
                }
            });
        };
        match in_parallel {
            true => (self.weights.rows.par_chunks_mut(CHUNK).enumerate()).for_each(round),
            false => (self.weights.rows.chunks_mut(CHUNK).enumerate()).for_each(round),
        }
        self.learner.round_layers(&mut self.weights);
        self.learner.forget(self.samples.len());
        self.samples.clear();
    }

    fn take(&mut self, episode: Episode) {
        self.curriculum.record(&episode);
        let large_tiles = episode.start.stretch.count_ones() as usize;
        self.progress.stretches += 1;
        self.progress.moves += episode.samples.len() as u64;
        if episode.start.is_entry {
            self.progress.entered[large_tiles] += 1;
            self.progress.lost[large_tiles] += u64::from(episode.losses > 0);
        }
        self.samples.extend(episode.samples);
    }

    /// The network as it is now. Its file takes up to 30 MB.
    ///
    /// # Errors
    ///
    /// If there is no memory for it.
    pub fn network(&self) -> Result<NeuralNetwork, MemoryError> {
        let mut weights = self.without_rows()?;
        self.learner.round_rows(&mut weights);
        Ok(NeuralNetwork::new(weights))
    }

    /// The network with its rows rounded until its file fits in `max_bytes`, and those the most that
    /// this run has used least.
    ///
    /// # Errors
    ///
    /// If no file is that small, or there is no memory for the network.
    pub fn network_within(&self, max_bytes: u64) -> Result<NeuralNetwork, TrainError> {
        let mut weights = self.without_rows()?;
        match self.learner.round_rows_within(max_bytes, &mut weights) {
            true => Ok(NeuralNetwork::new(weights)),
            false => Err(TrainError::TooSmall(max_bytes)),
        }
    }

    fn without_rows(&self) -> Result<Weights, MemoryError> {
        let mut weights = Weights::zeroed()?;
        weights.pars = self.weights.pars;
        self.learner.round_layers(&mut weights);
        Ok(weights)
    }
}

fn stream(seed: u64, number: u64) -> ChaCha8Rng {
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    random.set_stream(number);
    random
}

/// Our own, since the order that `rand` gives may change between its releases.
fn shuffle(samples: &mut [Sample], random: &mut ChaCha8Rng) {
    for last in 1..samples.len() {
        samples.swap(last, below(random, last + 1));
    }
}
