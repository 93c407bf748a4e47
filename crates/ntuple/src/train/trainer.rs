//! A training run of either kind of network.

use std::num::NonZeroUsize;

use oddsmith_base::{Control, Progress, Simd};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::{Curve, Tally, TrainError, total};
use crate::file::Origin;
use crate::neural::NeuralTrainer;
use crate::plain::PlainTrainer;
use crate::{Network, NeuralOptions, Objective, Shape, TrainOptions, network};

const MAX_THREADS: usize = 1024;

/// Which kind of network a [`Trainer`] trains, and how.
#[derive(Clone, Debug, PartialEq)]
pub enum Settings {
    /// A plain n-tuple network of this shape.
    Plain(Shape, Objective, TrainOptions),
    /// A [`NeuralNetwork`](crate::NeuralNetwork). Training it takes about 200 MB.
    Neural(NeuralOptions),
}

/// Trains a [`Network`] of either kind by letting it play without search.
///
/// ```
/// use std::num::NonZeroUsize;
/// use oddsmith_ntuple::{Method, NeuralOptions, Objective, Settings, TrainOptions, Trainer};
///
/// let options = TrainOptions::new(Method::Tc);
/// let mut trainer = Trainer::new("0123,4567".parse()?, Objective::Points, options)?;
/// let first = trainer.train(100, NonZeroUsize::MIN)?;
/// let later = trainer.train(400, NonZeroUsize::MIN)?;
/// assert!(later.mean_score() > first.mean_score());
///
/// // A strong neural network takes millions of games.
/// let mut trainer = Trainer::with_settings(Settings::Neural(NeuralOptions::new(10)))?;
/// trainer.train(10, NonZeroUsize::MIN)?;
/// assert!(trainer.into_network().is_neural());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "TD learning", alias = "temporal difference")]
#[derive(Debug)]
pub struct Trainer {
    pub(crate) kind: Kind,
    pub(crate) curve: Curve,
    pub(crate) origin: Origin,
    simd: Simd,
    control: Control,
}

#[derive(Debug)]
pub(crate) enum Kind {
    Plain(PlainTrainer),
    Neural(Box<NeuralTrainer>),
}

impl Trainer {
    /// A trainer of a new plain network.
    ///
    /// # Errors
    ///
    /// As for [`with_settings`](Self::with_settings).
    pub fn new(
        shape: Shape,
        objective: Objective,
        options: TrainOptions,
    ) -> Result<Self, TrainError> {
        Self::with_settings(Settings::Plain(shape, objective, options))
    }

    /// A trainer of a new network of either kind.
    ///
    /// # Errors
    ///
    /// If an option is out of range, or there is not enough memory for the weights.
    pub fn with_settings(settings: Settings) -> Result<Self, TrainError> {
        let kind = match settings {
            Settings::Plain(shape, objective, options) => {
                Kind::Plain(PlainTrainer::new(shape, objective, options)?)
            }
            Settings::Neural(options) => Kind::Neural(NeuralTrainer::new(options)?.into()),
        };
        Ok(Self::from_parts(kind, Curve::default(), Origin::Scratch))
    }

    pub(crate) fn from_parts(kind: Kind, curve: Curve, origin: Origin) -> Self {
        Self {
            kind,
            curve,
            origin,
            simd: Simd::detect(),
            control: Control::new(),
        }
    }

    /// Starts from the weights of `network`.
    ///
    /// The stages of a plain network may differ: each new stage begins as a copy of the old stage
    /// that contains its start. The ranking may differ too, and the boards that it presents
    /// differently then have to be learned again.
    ///
    /// # Errors
    ///
    /// If `network` is of the other kind, or has a different objective or different patterns.
    pub fn starting_from(mut self, network: &Network) -> Result<Self, TrainError> {
        match (&mut self.kind, &network.0) {
            (Kind::Plain(trainer), network::Kind::Plain(source)) => trainer.start_from(source)?,
            (Kind::Neural(trainer), network::Kind::Neural(source)) => trainer.start_from(source),
            _ => {
                return Err(TrainError::Mismatch(
                    "kind: one is neural, and the other plain",
                ));
            }
        }
        self.origin = origin_of(network);
        Ok(self)
    }

    /// Uses these vector instructions, which changes no weight.
    #[must_use]
    pub fn with_simd(self, simd: Simd) -> Self {
        Self { simd, ..self }
    }

    /// Reports the `"games"` of each call of [`train`](Self::train) to `control` after every
    /// [round](Self::round), with the [`Tally`] of that round as the report's detail.
    ///
    /// When `control` is cancelled, a plain network finishes the games in progress, and a neural
    /// network the round. The trainer keeps what it has learned, and can be saved or given a new control.
    #[must_use]
    pub fn with_control(self, control: Control) -> Self {
        Self { control, ..self }
    }

    /// The number of games between two progress reports. Several calls of [`train`](Self::train) for
    /// multiples of this are equivalent to one call for their sum.
    pub fn round(&self, threads: NonZeroUsize) -> u64 {
        match self.kind {
            Kind::Plain(_) => PlainTrainer::ROUND.saturating_mul(threads.get() as u64),
            Kind::Neural(_) => NeuralTrainer::ROUND,
        }
    }

    /// Plays and learns from `games` more games on up to 1,024 threads, and returns their totals.
    ///
    /// The threads of a plain network share its weights without locks, so only a run on one thread
    /// is reproducible. A neural network gets the same weights on any number of threads. One of
    /// them learns while the others play, so more than four are no faster.
    ///
    /// # Errors
    ///
    /// If the threads cannot start, the weights diverge, or training is cancelled. Also if a neural
    /// network would exceed the [length of its run](NeuralOptions::games).
    pub fn train(&mut self, games: u64, threads: NonZeroUsize) -> Result<Tally, TrainError> {
        if let Kind::Neural(trainer) = &self.kind
            && games > trainer.options.games.saturating_sub(self.total().games)
        {
            return Err(TrainError::Option(
                "a neural network trains for no more games than its options plan",
            ));
        }
        let (pool, mut tally) = (pool(threads)?, Tally::default());
        while tally.games < games {
            self.control.check()?;
            let (first, count) = (
                self.total().games,
                self.round(threads).min(games - tally.games),
            );
            let (numbers, pool) = (first..first.saturating_add(count), pool.as_ref());
            let round = match &mut self.kind {
                Kind::Plain(trainer) => trainer.play(numbers, self.simd, pool, &self.control)?,
                Kind::Neural(trainer) => {
                    trainer.play(numbers, self.simd, pool, self.origin == Origin::Scratch)
                }
            };
            if round.games > 0 {
                self.curve.push(round);
                tally += round;
                // A cancellation is noticed before the next round, so that the last one still counts.
                let _ = (self.control)
                    .report(Progress::new("games", tally.games, games).with_detail(&round));
            }
        }
        Ok(tally)
    }

    /// Changes the learning rate of a plain network. A high rate learns quickly, and a low one lets
    /// the weights settle.
    ///
    /// # Errors
    ///
    /// Unless `alpha` is above 0 and at most 4. The rate of a neural network follows its
    /// [schedule](NeuralOptions::rates), and cannot be changed.
    pub fn set_alpha(&mut self, alpha: f32) -> Result<(), TrainError> {
        let Kind::Plain(trainer) = &mut self.kind else {
            return Err(TrainError::Option(
                "the learning rate of a neural network follows its schedule",
            ));
        };
        let options = TrainOptions {
            alpha,
            ..trainer.options
        };
        options.check()?;
        trainer.options = options;
        Ok(())
    }

    /// What is being trained, and how.
    pub fn settings(&self) -> Settings {
        match &self.kind {
            Kind::Plain(plain) => {
                Settings::Plain(plain.shape.clone(), plain.objective, plain.options.clone())
            }
            Kind::Neural(neural) => Settings::Neural(neural.options),
        }
    }

    /// Whether this run began with the weights of `network` or, given `None`, with no network. Use it
    /// to check that a [resumed](Self::resume) checkpoint belongs to the run that you mean.
    ///
    /// Returns `None` for a checkpoint in the earliest format, which does not record that.
    pub fn started_from<'a>(&self, network: impl Into<Option<&'a Network>>) -> Option<bool> {
        let origin = || network.into().map_or(Origin::Scratch, origin_of);
        (self.origin != Origin::Unknown).then(|| self.origin == origin())
    }

    /// The totals of the whole run, including the games before a checkpoint.
    pub fn total(&self) -> Tally {
        total(&self.curve.0)
    }

    /// The learning curve: the whole run in up to 200 spans, the earliest first.
    pub fn curve(&self) -> &[Tally] {
        &self.curve.0
    }

    /// Ends the run, and returns the network.
    pub fn into_network(self) -> Network {
        let network: Network = match self.kind {
            Kind::Plain(trainer) => trainer.into_network().into(),
            Kind::Neural(trainer) => trainer.into_network().into(),
        };
        network.with_simd(self.simd)
    }

    /// A 16-bit copy of the network whose file takes at most `bytes`. The weights that this run has
    /// used least are rounded most coarsely, or dropped.
    ///
    /// # Errors
    ///
    /// If the run has not recorded which weights it uses: it needs some games and, for a plain
    /// network, [`Method::Tc`](crate::Method::Tc). Also if even an empty network exceeds `bytes`.
    pub fn pruned(&self, bytes: u64) -> Result<Network, TrainError> {
        let network: Network = match &self.kind {
            Kind::Plain(trainer) => trainer.pruned(bytes)?.into(),
            Kind::Neural(trainer) => trainer.pruned(bytes)?.into(),
        };
        Ok(network.with_simd(self.simd))
    }
}

fn origin_of(network: &Network) -> Origin {
    let checksum = match network.plain() {
        Some(plain) => plain.model.checksum(),
        None => network.fingerprint() as u32,
    };
    Origin::Network { checksum }
}

/// `None` for one thread: that is the caller's, since some platforms have no other.
fn pool(threads: NonZeroUsize) -> Result<Option<ThreadPool>, TrainError> {
    let refusal = TrainError::Threads(threads.get());
    match threads.get() {
        1 => Ok(None),
        count @ ..=MAX_THREADS => {
            let pool = ThreadPoolBuilder::new().num_threads(count).build();
            pool.map(Some).map_err(|_| refusal)
        }
        _ => Err(refusal),
    }
}
